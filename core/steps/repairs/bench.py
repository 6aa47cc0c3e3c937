"""A draft under repair. A changed value is a new cell, so the old one keeps a fate."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.corrections import Correction
from ...model.draft import Column, Draft
from ...model.fate import Fate
from ...model.lazy import lazy
from ...model.sheet import Ints, Kind, Sheet

Lines = NDArray[np.intp]

_PLAIN_NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?)(%?)")


class Bench:
    """The sheet is copied once, however many repairs there are. A `line` is a row's position."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.columns = list(draft.columns)
        self.ids = list(draft.ids.T.copy())
        self.kept = np.ones(len(draft.rows), bool)
        self.left_out = np.zeros(len(draft.rows), bool)
        self._texts: dict[Column, NDArray[np.object_]] = {}
        self._new: list[tuple[str, int, int, int]] = []  # text, row, column, a cell to look like

    @lazy
    def _by_row(self) -> tuple[Lines, Lines]:
        order = np.argsort(self.draft.rows, kind="stable")
        return order, self.draft.rows[order].astype(np.intp)

    def lines_of(self, row: int) -> Lines:
        """Several where blocks were stacked."""
        order, rows = self._by_row
        lines = order[slice(*rows.searchsorted([row, row + 1]))]
        return lines[self.kept[lines]]

    def position(self, one: Correction) -> int | None:
        meant = (at for at, c in enumerate(self.columns) if c.correction(one.action, (one,)))
        return next(meant, None)

    def slots_at(self, one: Correction) -> tuple[int, list[int]]:
        """The column and the lines where a source slot's value stands."""
        at, lines = self.position(one), self.lines_of(one.row).tolist()
        if at is not None and lines:
            return at, [max(lines, key=lambda line: self._from_block(line, at, one.column))]
        # A section's label has left its row, and stands in the lines below it.
        sheet = self.draft.sheet
        for column, cells in zip(self.draft.columns, self.draft.ids.T, strict=True):
            here = (
                (cells >= 0) & (sheet.row[cells] == one.row) & (sheet.column[cells] == one.column)
            )
            if not column.sources and here.any():
                return self.columns.index(column), np.flatnonzero(here & self.kept).tolist()
        return 0, []

    def _from_block(self, line: int, at: int, source: int) -> bool:
        """Of stacked blocks, each gave the source row a line."""
        sources, cells = self.columns[at].sources, self.draft.ids[line]
        if source not in sources:
            return False
        nth = slice(sources.index(source), sources.index(source) + 1)
        block = {place for column in self.columns for place in column.sources[nth]}
        own = cells[(cells >= 0) & [bool(column.sources) for column in self.draft.columns]]
        return not block.isdisjoint(self.draft.sheet.column[own].tolist())

    def texts(self, at: int) -> NDArray[np.object_]:
        column = self.columns[at]
        if column not in self._texts:
            self._texts[column] = np.array(self.draft.sheet.shown(self.ids[at]), object)
        return self._texts[column]

    def add_column(self, at: int, column: Column) -> None:
        self.columns.insert(at, column)
        self.ids.insert(at, np.full(len(self.kept), -1, np.int32))

    def move(self, at: int, source: int, target: int) -> None:
        self.texts(at)[target], self.ids[at][target] = self.texts(at)[source], self.ids[at][source]

    def write(self, at: int, lines: Sequence[int], texts: Sequence[str]) -> None:
        """Lines that shared a merged cell share its successor."""
        shown, ids, sheet = self.texts(at), self.ids[at], self.draft.sheet
        successors: dict[tuple[int, str], int] = {}
        for line, text in zip(lines, texts, strict=True):
            old = int(ids[line])
            new = successors.get((old, text), len(sheet.kind) + len(self._new)) if text else -1
            if new == len(sheet.kind) + len(self._new):
                self._new.append((text, *self._place(at, line)))
                if old >= 0:
                    successors[old, text] = new
            shown[line], ids[line] = text, new

    def _place(self, at: int, line: int) -> tuple[int, int, int]:
        sheet, old = self.draft.sheet, int(self.ids[at][line])
        if old >= len(sheet.kind):
            return self._new[old - len(sheet.kind)][1:]
        if old >= 0:
            return int(sheet.row[old]), int(sheet.column[old]), old
        sources = (column.sources[0] for column in self.columns[at::-1] if column.sources)
        near = self.ids[at][max(line - 3, 0) : line + 4]
        like = near[near < len(sheet.kind)].max(initial=-1)
        return int(self.draft.rows[line]), next(sources, self.draft.box.left), int(like)

    def done(self) -> Draft:
        ids = np.column_stack(self.ids)
        draft = replace(self.draft, sheet=self._sheet(), ids=ids, columns=tuple(self.columns))
        draft = draft.without_rows(self.left_out, Fate.LEFT_OUT)
        draft = draft.without_rows(~self.kept[~self.left_out])
        # This fate holds only for the cells that are now nowhere else.
        return draft.setting_aside(Fate.CHANGED, np.setdiff1d(self.draft.ids, draft.ids))

    def _sheet(self) -> Sheet:
        old = self.draft.sheet
        if not self._new:
            return old
        texts, rows, columns, likes = zip(*self._new, strict=True)
        like: Ints = np.array(likes, np.int32)
        sheet, added = old.with_cells(pa.array(texts, old.texts.type), like)
        sheet.row[added], sheet.column[added] = rows, columns
        # A number typed over a workbook's number is a number, and keeps the cell's format.
        for at in np.flatnonzero(old.kinds(like) == Kind.NUMBER).tolist():
            if number := _PLAIN_NUMBER.fullmatch(texts[at]):
                cell = added[at]
                sheet.kind[cell], sheet.text_id[cell] = Kind.NUMBER, 0
                sheet.number[cell] = float(number[1] + ("e-2" if number[2] else ""))
        return sheet
