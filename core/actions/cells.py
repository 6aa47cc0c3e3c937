"""Reading a column as texts, and writing texts as new cells, so that the old ones keep a fate."""

import re
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.arrays import taken
from ..model.draft import Draft
from ..model.sheet import Ints, Kind, Sheet
from ..values.cells import ColumnCells
from ..values.formats import as_displayed
from ..values.stored import padded_rows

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


def with_zeros(sheet: Sheet, ids: Ints) -> list[str]:
    """Their texts, where a code that is stored as 123 and drawn as 00123 keeps its zeros."""
    texts = sheet.shown(ids)
    rows = padded_rows(ColumnCells.of(sheet, ids))
    for row, text in zip(rows.tolist(), as_displayed(sheet, ids[rows]).to_pylist(), strict=True):
        texts[row] = text
    return texts


def texts_with_breaks(draft: Draft, ids: Ints) -> tuple[list[str], Positions]:
    """As `distinct_texts`, with a line break wherever the source has one."""
    texts, which = distinct_texts(draft.sheet, ids)
    for part in draft.parts or (None,):
        sheet, own = (part.draft.uncleaned, part.own_ids(ids)) if part else (draft.uncleaned, ids)
        if sheet is None or not len(at := np.flatnonzero((own >= 0) & (own < len(sheet.kind)))):
            continue
        distinct, inverse = np.unique(sheet.text_id[own[at]], return_inverse=True)
        raw = taken(sheet.texts, distinct)
        broken = np.asarray(pc.match_substring(raw, "\n"))[inverse]
        codes: dict[tuple[int, int], int] = {}
        for slot, text in zip(at[broken].tolist(), inverse[broken].tolist(), strict=True):
            if (key := (int(which[slot]), text)) not in codes:
                codes[key] = len(texts)
                texts.append(_broken_as(texts[key[0]], raw[text].as_py()))
            which[slot] = codes[key]
    used, which = np.unique(which, return_inverse=True)
    return [texts[code] for code in used.tolist()], which


def _broken_as(text: str, source: str) -> str:
    """A text that has been changed since, in more than its spaces, stays one line."""
    lines = list(filter(None, (" ".join(line.split()) for line in source.split("\n"))))
    return "\n".join(lines) if " ".join(lines) == " ".join(text.split()) else text


def fills_of(sheet: Sheet, ids: Ints) -> tuple[list[str], Positions]:
    """Each fill colour once, "" for none; and for each slot, which of them it has."""
    fills = np.array([*(style.fill for style in sheet.styles), ""], object)
    styles, which = np.unique(np.where(ids >= 0, sheet.style_id[ids], -1), return_inverse=True)
    distinct, codes = np.unique(fills[styles], return_inverse=True)
    return distinct.tolist(), codes[which]


def row_codes(draft: Draft, columns: Sequence[int]) -> Positions:
    """A number for each row: equal where these columns say the same, and rising as they appear."""
    codes = np.zeros(len(draft.rows), np.intp)
    for at in columns:
        texts, which = distinct_texts(draft.sheet, draft.ids[:, at])
        codes = np.unique(codes * len(texts) + which, return_inverse=True)[1]
    _, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def spare_name(draft: Draft, *wanted: str) -> str:
    """The first of these that no column has; or else the last with a number, as "Group 2"."""
    used = {name.casefold() for name in draft.names}
    numbered = (f"{wanted[-1]} {number}" for number in count(2))
    return next(name for name in chain(wanted, numbered) if name.casefold() not in used)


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
