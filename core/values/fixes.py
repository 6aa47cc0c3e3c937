"""Proposed fixes for slips among a column's texts: "Ketle" for "Kettle", "41oo" for 4100."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .number_forms import forms_of, may_be_number

SPELLING, TYPO, NEAR_NUMBER = "written another way", "a likely typo", "nearly a number"

_SAMPLE = 200
_LONGEST = 48  # characters of a text in which a typo is looked for
_SHORTEST_WORD = 5  # shorter words differ by a letter all the time: Iran, Iraq
_RARE = 3
_ACCENTS = re.compile("[\u0300-\u036f]")
# Not beside a digit, where they change a number, and no hyphen at the end, as in grade A-.
_PUNCTUATION = re.compile(r"(?<=[^\W\d])(?:[.,'’_ ]+(?!\d)|[- ]+(?=[^\W\d])| (?=\d))")
_WORD = re.compile(r"\w+")
_AS_DIGITS = str.maketrans("oOlI|", "00111")
_NEAR_NUMBER = re.compile(r"(?=.*\d)(?!.*\d ?l$)[\W\doOlI]{2,20}")  # 2l is two litres
_STRAY = re.compile(r"^['`´’]|['`´’.,]$|(?<=[.,])[., ]+(?=\d)|(?<=\d) (?=[.,]\d)")
_KEYS = {
    key: (row, column + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}


class Fix(NamedTuple):
    text: str
    replacement: str
    reason: str  # SPELLING, TYPO or NEAR_NUMBER


def propose_fixes(counts: Mapping[str, int], other_numbers: int = 0) -> list[Fix]:
    """From each distinct text of a column and how often it stands there. No replacement is itself
    replaced. `other_numbers` counts the column's cells that hold a number and no text.
    """
    if _mostly_numbers(counts, other_numbers):
        mended = {text: near_number(text) for text in counts}
        if any(mended.values()):  # then a lone O is a slip too, and no code
            mended |= {
                text: text.translate(_AS_DIGITS) for text in counts if text in ("O", "o", "l")
            }
        return [Fix(text, number, NEAR_NUMBER) for text, number in mended.items() if number]
    spellings: dict[str, list[str]] = {}
    for text in counts:
        spellings.setdefault(_key(text), []).append(text)
    usual = {key: _usual(texts, counts) for key, texts in spellings.items()}
    totals = {key: sum(map(counts.__getitem__, texts)) for key, texts in spellings.items()}
    meant = _typos(usual, totals)
    return [
        Fix(text, replacement, TYPO if key in meant else SPELLING)
        for key, texts in spellings.items()
        for text in texts
        if key and text != (replacement := usual[meant.get(key, key)])
    ]


def near_number(text: str) -> str:
    """The number that a text would be but for a slip, as 41oo, l2 or 1..5 would; or ""."""
    if not (text.strip("0123456789.") or ".." in text or text.endswith(".")):
        return ""
    if not _NEAR_NUMBER.fullmatch(text := text.strip()) or forms_of(text):
        return ""
    mended = _STRAY.sub("", text.translate(_AS_DIGITS))
    return mended if any(not form.zero_in_front for form in forms_of(mended).values()) else ""


def _mostly_numbers(counts: Mapping[str, int], other_numbers: int) -> bool:
    step = len(counts) // _SAMPLE + 1
    sample = list(counts.items())[::step]
    lead = sum(count if may_be_number(text) else -count for text, count in sample)
    return lead * step + other_numbers >= 0


def _key(text: str) -> str:
    """The same for texts that differ only in case, spaces, accents and punctuation."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return _PUNCTUATION.sub("", " ".join(text.casefold().split()))


def _usual(texts: Sequence[str], counts: Mapping[str, int]) -> str:
    """The commonest spelling; of equals, one in mixed case and with its accents."""
    if len(texts) == 1:
        return texts[0]
    best = max(texts, key=lambda t: (counts[t], not (t.islower() or t.isupper()), not t.isascii()))
    return " ".join(best.split())


def _typos(usual: Mapping[str, str], totals: Mapping[str, int]) -> dict[str, str]:
    """From the key of each typo to the key of what was meant."""
    keys = [key for key in usual if _SHORTEST_WORD - 1 <= len(key) <= _LONGEST]
    common = sorted((key for key in keys if totals[key] > 1), key=lambda key: -totals[key])
    most = max(map(totals.__getitem__, common), default=0)
    rare = [key for key in keys if totals[key] < most and totals[key] <= max(_RARE, most // 10)]
    meant: dict[str, str] = {}
    for typo, word in sorted(set(_neighbours(rare, common)), key=lambda p: (totals[p[1]], p)):
        ratio = totals[word] / totals[typo]
        if ratio > (1 if totals[typo] <= _RARE else 10) and ratio >= _least_ratio(
            usual[typo], usual[word]
        ):
            meant[typo] = word  # the commonest comes last
    return {typo: word for typo, word in meant.items() if word not in meant}


def _neighbours(texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs that are equal with a letter or none left out of each, which spares comparing all."""
    if not (texts and others):
        return
    width = max(map(len, (*texts, *others))) + 1
    hashes, owners = _hashes(texts, width)
    known, known_owners = _hashes(others, width)
    order = known.argsort(kind="stable")  # of several that fit, the first is found
    known, known_owners = known[order], known_owners[order]
    sieve = np.zeros(1 << 24, bool)
    sieve[known >> 40] = True
    likely = sieve[hashes >> 40]
    places = known.searchsorted(hashes[likely]).clip(max=len(known) - 1)
    found = known[places] == hashes[likely]
    for text, other in zip(owners[likely][found], known_owners[places[found]], strict=True):
        yield texts[text], others[other]


def _hashes(texts: Sequence[str], width: int) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """Of each text whole and without each of its letters, with the text that each belongs to."""
    letters = np.array(texts, f"U{width}").view(np.uint32).reshape(-1, width)
    weights = np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64)
    hashes = np.zeros(letters.shape, np.uint64)
    hashes[:, 1:] = np.cumsum(letters[:, :-1] * weights[:-1], axis=1)
    hashes[:, :-1] += np.cumsum((letters[:, 1:] * weights[:-1])[:, ::-1], axis=1)[:, ::-1]
    wanted = letters >= ord("a")
    wanted[:, -1] = True
    return hashes[wanted], wanted.nonzero()[0]


def _least_ratio(typo: str, text: str) -> float:
    """How many times commoner than the typo the text must be, by the kind of slip between them."""
    pairs = zip(_WORD.findall(typo), _WORD.findall(text), strict=False)
    differing = [(a, b) for one, other in pairs if (a := _key(one)) != (b := _key(other))]
    if len(differing) != 1:
        return np.inf
    short, long = sorted(differing[0], key=len)
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(long) < _SHORTEST_WORD or not (short + long).isalpha() or not at:  # Gambia, Zambia
        return np.inf
    if short == long[:at] + long[at + 1 :]:
        return 1 if long[at] == long[at - 1] else 2 if at < len(short) else 5  # Daniel, Daniela
    if short == long[:at] + long[at : at + 2][::-1] + long[at + 2 :]:
        return 1
    inside = at < len(long) - 1 and short[at + 1 :] == long[at + 1 :]  # Mario, Maria
    return 3 if inside and _are_confused(short[at], long[at]) else np.inf


def _are_confused(one: str, other: str) -> bool:
    """Keys side by side, or letters that sound alike."""
    if any(one in alike and other in alike for alike in ("aeiouy", "cks", "sz", "fv", "dt")):
        return True
    near = one in _KEYS and other in _KEYS
    return near and all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
