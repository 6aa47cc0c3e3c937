"""Reading a column as texts, and writing texts as new cells, so that the old ones keep a fate."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..model.draft import Draft
from ..model.sheet import Ints, Kind, Sheet

Positions = NDArray[np.intp]

_PLAIN_NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?)(%?)")
_NEAR = 3  # rows; a blank that gets a value looks like a cell this close


def distinct_texts(sheet: Sheet, ids: Ints) -> tuple[list[str], Positions]:
    """Each text once, "" for a blank; and for each slot, which of them it says."""
    kinds = sheet.kinds(ids)
    which, texts = np.zeros(len(ids), np.intp), dict[str, int]()
    for kind in np.unique(kinds).tolist():
        at = np.flatnonzero(kinds == kind)
        stored = sheet.text_id if kind in (Kind.TEXT, Kind.ERROR) else sheet.number
        values = stored[ids[at]] if kind else np.zeros(len(at))
        _, first, inverse = np.unique(values, return_index=True, return_inverse=True)
        codes = [texts.setdefault(text, len(texts)) for text in sheet.shown(ids[at[first]])]
        which[at] = np.array(codes)[inverse]
    return list(texts), which


class CellWriter:
    """Gathers an action's new cells, so that the sheet is copied once."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._texts: list[str] = []
        self._batches: list[tuple[Ints, Ints, Ints, Positions]] = []  # like, row, column, text
        self._next = len(draft.sheet.kind)

    def write(
        self, at: int, rows: Positions, texts: Sequence[str], which: Positions | None = None
    ) -> Ints:
        """Cells to succeed those in these rows of a column, with the texts that `which` names.

        Rows that shared a cell share its successor. An empty text gives an empty slot.
        """
        draft, old = self._draft, self._draft.ids[rows, at]
        which = np.arange(len(rows)) if which is None else which
        filled = np.array([bool(text) for text in texts], bool)[which]
        slot = np.where(old >= 0, old, -1 - rows)[filled].astype(np.int64)
        _, first, inverse = np.unique(
            slot * len(texts) + which[filled], return_index=True, return_inverse=True
        )
        rows, old, which = (one[filled][first] for one in (rows, old, which))
        sources = (one.sources[0] for one in draft.columns[at::-1] if one.sources)
        near = np.clip(rows[:, None] + np.arange(-_NEAR, _NEAR + 1), 0, len(draft.rows) - 1)
        like = np.where(old >= 0, old, draft.ids[near, at].max(axis=1, initial=-1))
        row = np.where(old >= 0, draft.sheet.row[old], draft.rows[rows].clip(0))
        column = np.where(old >= 0, draft.sheet.column[old], next(sources, draft.box.left))
        self._batches.append((like, row, column, which + len(self._texts)))
        self._texts += texts
        ids = np.full(len(filled), -1, np.int32)
        ids[filled] = self._next + inverse
        self._next += len(first)
        return ids

    def sheet(self) -> Sheet:
        old = self._draft.sheet
        if self._next == len(old.kind):
            return old
        like, row, column, which = map(np.concatenate, zip(*self._batches, strict=True))
        sheet, added = old.with_cells(pa.array(self._texts, old.texts.type), like, which)
        sheet.row[added], sheet.column[added] = row, column
        # A number typed over a workbook's number is a number, and keeps the cell's format.
        for at in np.flatnonzero(old.kinds(like) == Kind.NUMBER).tolist():
            if number := _PLAIN_NUMBER.fullmatch(self._texts[which[at]]):
                cell = added[at]
                sheet.kind[cell], sheet.text_id[cell] = Kind.NUMBER, 0
                sheet.number[cell] = float(number[1] + ("e-2" if number[2] else ""))
        return sheet
