"""The labels that people give to totals."""

import re
from enum import IntEnum

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...sheet import Sheet, per_sheet

_WORDS = (
    r"(?:grand |sub[- ]?|sous[- ])?(?:totals?|totale[sn]?|totaal|totalt|totaux)"
    r"(?: g[eé]n?[eé]rale?)?"
    r"|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|gesamtergebnis|zusammen|summa|suma|razem|ogółem"
    r"|celkem|i alt|yhteensä|toplam|итого|всего"
)
# These scripts put no space between words, and 計 also ends "accounts", "clock" or "design".
_UNSPACED = r"[合総小中累总總]\s*[計计]|総数|合计|[합소총]\s*계"
_LETTER = r"[^\W\d_]"
_ALONE = re.compile(rf"\W*(?:{_WORDS}|{_UNSPACED}|計|계)\W*", re.IGNORECASE)
_AMONG = re.compile(
    rf"(?<!{_LETTER})(?:{_WORDS})(?!{_LETTER})|{_UNSPACED}|[^会時設統家]計$|^all\b", re.IGNORECASE
)
_WORTH_A_LOOK = rf"{_WORDS}|{_UNSPACED}|計|계|^all\b"  # one quick pass over all the texts


class Says(IntEnum):
    NOTHING = 0
    MAYBE = 1  # "Total assets", but also "Total Recall"
    TOTAL = 2  # the word and nothing else


@per_sheet
def total_labels(sheet: Sheet) -> NDArray[np.int8]:
    """What each cell says, and lastly the id -1."""
    says = np.zeros(len(sheet.texts), np.int8)
    hits = np.flatnonzero(pc.match_substring_regex(sheet.texts, _WORTH_A_LOOK, ignore_case=True))
    texts = sheet.texts.take(hits).dictionary_encode()
    says[hits] = np.array([_says(text) for text in texts.dictionary.to_pylist()])[texts.indices]
    return np.append(says[sheet.text_id], np.int8(Says.NOTHING))


def _says(text: str) -> Says:
    if _ALONE.fullmatch(text):
        return Says.TOTAL
    return Says.MAYBE if _AMONG.search(text) else Says.NOTHING
