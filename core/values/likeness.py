"""Whether two headers, or two fields' labels, are one name written two ways."""

import re
import unicodedata
from enum import Enum, auto

from ..words.measures import INNER_CAPITAL
from ..words.periods import MONTHS

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+|\d+|[%#$€£¥<≤≥±]")
_VOWELS = frozenset("aeiou")
# With one of these beside it, a name is that of another figure.
_QUALIFIER = re.compile(
    "tax|vat|net|gross|discount|change|growth|diff|difference|min|max|avg|average|mean|median|"
    "previous|prior|last|next|old|new|start|end|budget|target|planned|non|not|%|rate|share"
)
_SYNONYMS = (
    "quantity qty units pcs menge anzahl quantite cantidad",
    "amount amt total value sum betrag montant importe",
    "revenue sales turnover umsatz",
    "customer client kunde cliente",
    "supplier vendor lieferant",
    "product item article artikel produit producto",
    "description details text beschreibung",
    "note notes comment comments remark remarks",
    "number no nr num id ref #",
    "date day datum fecha",
    "price preis prix precio",
    "shop store branch outlet",
    "phone telephone tel",
    "zip postcode",
    "percent percentage pct %",
    "eur €",
    "usd $",
    "gbp £",
)
_MEANING = {word: line for line in _SYNONYMS for word in line.split()}


class Likeness(Enum):
    SAME = auto()  # but for spaces, accents and punctuation
    VARIANT = auto()  # shortened, misspelt or a synonym: Qty, Quantity
    LONGER = auto()  # one says more: Customer, Customer name
    UNRELATED = auto()
    CONTRAST = auto()  # each says what the other doesn't: Start date, End date
    PERIOD = auto()  # they differ in a number or a month: Sales 2023, Sales 2024


ALIKE = (Likeness.SAME, Likeness.VARIANT, Likeness.LONGER)


def header_words(name: str) -> Words:
    bare = unicodedata.normalize("NFKD", INNER_CAPITAL.sub(" ", name)).casefold()
    return tuple(_WORD.findall(re.sub("[\u0300-\u036f]", "", bare)))


def likeness(first: Words, second: Words) -> Likeness:
    if not (first and second):
        return Likeness.UNRELATED
    if periods(first) != periods(second):
        return Likeness.PERIOD
    if "".join(first) == "".join(second):
        return Likeness.SAME
    short, long = sorted((first, second), key=len)
    if len(long) > 2 and short == ("".join(word[0] for word in long),):
        return Likeness.VARIANT
    spare = list(long)
    for word in sorted(short, key=lambda word: word not in long):
        partners = [other for other in spare if _is_variant(word, other)]
        if partners:
            spare.remove(word if word in partners else partners[0])
    paired = len(long) - len(spare)
    if paired == len(short) and any(map(_QUALIFIER.fullmatch, spare)):
        return Likeness.UNRELATED
    if paired == len(short):
        return Likeness.LONGER if spare else Likeness.VARIANT
    return Likeness.CONTRAST if paired else Likeness.UNRELATED


def likeness_keys(words: Words) -> frozenset[str]:
    """Names that are equal or ALIKE share one at least, which is quick to rule out."""
    starts = {start for word in words for start in (word[0], _MEANING.get(word, word))}
    when = periods(words)
    return frozenset(f"{start} {when}" for start in starts or [""])


def periods(words: Words) -> list[str]:
    return [
        word if word.isdecimal() else f"month {MONTHS[word]}"
        for word in words
        if word.isdecimal() or word in MONTHS
    ]


def _is_variant(first: str, second: str) -> bool:
    if _MEANING.get(first, first) == _MEANING.get(second, second):
        return True
    short, long = sorted((first, second), key=len)
    if short[0] != long[0] or len(short) < 2:
        return False
    if long.startswith(short):  # cut well short, or a plural; but Count is not County
        return len(short) > 2 and (len(long) - len(short) > 2 or long[len(short) :] in ("s", "es"))
    letters = iter(long)
    if _VOWELS.isdisjoint(short[1:]) and all(letter in letters for letter in short):
        return True
    # Letters doubled or swapped make no other word, as a new one may: County, Country.
    alike = len(long) > 5 and short[-1] == long[-1] and len(long) - len(short) < 2
    return alike and _letters(short) == _letters(long)


def _letters(word: str) -> set[str]:
    return set(word.replace("our", "or").replace("z", "s"))
