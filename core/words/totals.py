"""The labels that people give to totals, balances and the charges under a bill."""

import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.sheet import Flags, Ints, Sheet

_WORDS = (
    r"(?:grand |sub[- ]?|sous[- ])?(?:totals?|totale[sn]?|totaal|totalt|totaux)"
    r"(?: g[eé]n?[eé]rale?)?"
    r"|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|gesamtergebnis|zusammen|summa|suma|razem|ogółem"
    r"|celkem|i alt|yhteensä|toplam|итого|всего|subtotaal|delsumma|łącznie|spolu|összesen|ukupno"
    r"|skupaj|kokku|iš viso|σύνολο|разом|усього|общо|jumlah|tổng cộng|المجموع|الإجمالي"
    r"|всього|รวม(?:ทั้งสิ้น|ทั้งหมด)?"
)
# These scripts put no space between words, and 計 also ends "accounts", "clock" or "design".
_UNSPACED = r"[合総小中累总總]\s*[計计]|総数|合计|[합소총]\s*계"
_LETTER = r"[^\W\d_]"
_ALONE = re.compile(rf"\W*(?:{_WORDS}|{_UNSPACED}|計|계)\W*", re.IGNORECASE)
_WORD = re.compile(
    rf"(?<!{_LETTER})(?:{_WORDS})(?!{_LETTER})|{_UNSPACED}|[^会時設統家]計$", re.IGNORECASE
)
_EVERYTHING = (
    r"^(?:all|alle|tous|toutes|todos|both|overall|ensemble|combined"
    r"|(?:carried|carry|brought) forward|übertrag|à reporter)\b|\bttl\b"
)
_AMONG = re.compile(rf"{_WORD.pattern}|{_EVERYTHING}", re.IGNORECASE)
_WORTH_A_LOOK = rf"{_WORDS}|{_UNSPACED}|計|계|{_EVERYTHING}"  # one quick pass over all the texts
_MAY_SAY = re.compile(_WORTH_A_LOOK, re.IGNORECASE | re.MULTILINE)
_DIGIT_FREE = re.compile(r"(?:[^\W\d]|[%％‰])[^\d\n]*")
_FEW_CELLS = 300
_AROUND = re.compile(
    rf"^\W*(?:{_WORDS})(?!{_LETTER})(?: (?:for|of|des?|du)\b)?[\s:,–-]*"
    rf"|[\s:,–-]*\(?(?:(?<!{_LETTER})(?:{_WORDS})|{_UNSPACED}|計)\W*$",
    re.IGNORECASE,
)
# At the start of a row, these end a table: what follows on the next page is another one.
FINAL_TOTAL = re.compile(
    rf"(?!sub|sous|zwischen|del)(?:{_WORDS})(?!{_LETTER})|gesamt|amount due", re.IGNORECASE
)
# The lines under a bill's items, besides those that say "total".
CHARGE = re.compile(
    r"""(?<![^\W\d_])(
     tax(es|able)?|vat|[csi]?gst|hst|discount|shipping|freight|delivery|handling|due|payable|paid
    |deposit|balance|net|gross|amount|round(ing|ed)?|mwst|ust|netto\w*|brutto\w*|\w*betrag|rabatt
    |versand\w*|tva|ttc|ht|remise|payer|acompte|iva|igv|impuestos?|imponible|descuento|pagar
    |desconto|frete|imponibile|sconto|btw|korting|moms|alv|dph|kdv|ppn|pajak|diskon|jumlah|cộng
    |tổng|thuế|ндс|пдв|скидка|оплате|разом|всього|الإجمالي|المجموع|รวม\w*
    )(?![^\W\d_])|税|値引|送料|請求|金額|金额|折扣|运费|부가세|금액|총""",
    re.IGNORECASE | re.VERBOSE,
)
CARRIED = re.compile(
    r"(?:carried|carry|brought) (?:forward|down)|\b[bc]/(?:f|d|fwd)\b|opening|übertrag|vortrag"
    r"|à reporter|report à nouveau|suma y sigue|繰越|结转|이월",
    re.IGNORECASE,
)
BALANCE = re.compile(
    r"balance|saldo|solde|kontostand|zůstatek|bakiye|остаток|сальдо|残高|余额|잔액", re.IGNORECASE
)
CLOSING_BALANCE = re.compile(  # at the start of a row, it ends an account's statement
    r"(ending|closing|new) balance|endsaldo|neuer (saldo|kontostand)|nouveau solde|saldo final",
    re.IGNORECASE,
)


class Says(IntEnum):
    NOTHING = 0
    MAYBE = 1  # "Total assets", but also "Total Recall"
    TOTAL = 2  # the word and nothing else


def total_labels(sheet: Sheet, ids: Ints) -> NDArray[np.int8]:
    """What each of these cells says."""
    if ids.size <= _FEW_CELLS:  # Arrow compiles the pattern anew each time
        own = sheet.texts.take(sheet.text_id[ids.ravel()] * (ids.ravel() >= 0)).to_pylist()
        if not _MAY_SAY.search(distinct_words("\n".join(own))):
            return np.zeros(ids.shape, np.int8)
        said = {text: says_of(text) if _DIGIT_FREE.search(text) else 0 for text in set(own)}
        return np.array([said[text] for text in own], np.int8).reshape(ids.shape)
    used = pa.array((sheet.text_id[ids] * (ids >= 0)).ravel()).dictionary_encode()
    texts = sheet.texts.take(used.dictionary)
    hits = np.flatnonzero(pc.match_substring_regex(texts, _WORTH_A_LOOK, ignore_case=True))
    says = np.zeros(len(texts), np.int8)
    says[hits] = [says_of(text) for text in texts.take(hits).to_pylist()]
    of_cells: NDArray[np.int8] = says[used.indices.to_numpy()]
    return of_cells.reshape(ids.shape)


def distinct_words(text: str) -> str:
    """Each phrase once, without the digits: a list's labels then take little time to search."""
    return "\n".join(set(_DIGIT_FREE.findall(text)))


def name_totals(labels: Iterable[str]) -> Flags:
    """For a few labels: each has a word for "total" in it."""
    return np.array(
        [bool(_WORD.search(label) or _ALONE.fullmatch(label)) for label in labels], bool
    )


def says_of(text: str) -> Says:
    if _ALONE.fullmatch(text):
        return Says.TOTAL
    return Says.MAYBE if _AMONG.search(text) else Says.NOTHING


def subject_of(label: str) -> str:
    """What "Total Fruit" or "Fruit total" is the total of; "" for the bare word."""
    subject = "" if _ALONE.fullmatch(label) else _AROUND.sub("", label, count=1)
    return subject[:1].upper() + subject[1:] if label[:1].isupper() else subject
