"""The labels that people give to totals."""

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
_ALONE = rf"^[^\pL\pN]*(?:{_WORDS}|{_UNSPACED}|計|계)[^\pL\pN]*$"
_AMONG = rf"(?:^|\PL)(?:{_WORDS})(?:\PL|$)|{_UNSPACED}|(?:^|[^会時設統家])計$|^all\b"


class Says(IntEnum):
    NOTHING = 0
    MAYBE = 1  # "Total assets", but also "Total Recall"
    TOTAL = 2  # the word and nothing else


@per_sheet
def total_labels(sheet: Sheet) -> NDArray[np.int8]:
    """What each cell says, and lastly the id -1."""
    says = np.asarray(pc.match_substring_regex(sheet.texts, _AMONG, ignore_case=True)).astype(
        np.int8
    )
    maybe = np.flatnonzero(says)
    alone = pc.match_substring_regex(sheet.texts.take(maybe), _ALONE, ignore_case=True)
    says[maybe[np.asarray(alone)]] = Says.TOTAL
    return np.append(says[sheet.text_id], np.int8(Says.NOTHING))
