"""Where a text stands in a grid."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.draft import Draft
from ..model.sheet import Flags, Kind, Sheet


def slots_saying(draft: Draft, wanted: str) -> Flags:
    """In any letter case. A stored number goes without its thousands marks, a date year first."""
    sheet = draft.sheet
    found = np.append(_holding(sheet.texts, wanted)[sheet.text_id] & (sheet.kind > 0), False)
    if any(map(str.isdigit, wanted)):
        for cells, values in _stored(sheet):
            found[cells] = _holding(values.cast(pa.string()), wanted.replace(",", ""))
    return found[draft.ids]


def _stored(sheet: Sheet) -> list[tuple[Flags, pa.Array]]:
    numbers, dates = (np.append(sheet.kind == kind, False) for kind in (Kind.NUMBER, Kind.DATE))
    seconds = sheet.number[dates[:-1]].astype(np.int64)
    return [
        (numbers, pa.array(sheet.number[numbers[:-1]])),
        (dates, pa.array(seconds, pa.timestamp("s"))),
    ]


def _holding(texts: pa.Array, wanted: str) -> Flags:
    return np.asarray(pc.match_substring(texts, wanted, ignore_case=True))
