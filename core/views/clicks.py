"""What a click in a grid is on: a slot of the table as it is shown, and its place in the source."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..actions.cells import Positions
from ..actions.finding import key_of_row
from ..actions.leave_out import LeaveOutColumns, LeaveOutRows
from ..actions.read_as import ReadAs
from ..actions.rename import Rename
from ..actions.replace import Replace, SetValue
from ..combine import Combined
from ..errors import UnreadableInput
from ..model.corrections import Anchor, Correction, Decision
from ..model.draft import Column, Draft
from ..model.grid import cells_in
from ..model.lazy import lazy
from ..model.places import Box
from ..model.sheet import Flags
from ..result import Result
from ..table import Table
from .panes import Side

_EDITS_IN_PLACE = (SetValue, Replace, Rename, ReadAs, LeaveOutRows, LeaveOutColumns)


class Target(NamedTuple):
    """Where an action goes, and the slot that it is about."""

    owner: Result
    done: int  # the number of its actions that come before
    draft: Draft
    row: int | None
    column: int | None


@dataclass(frozen=True)
class Click:
    shown: Table  # whose sheet or steps are on show
    side: Side
    row: int | None  # None on a column's letter or name
    column: int | None  # None on a row's number

    @lazy
    def table(self) -> Table:
        """The one that the clicked row comes from."""
        owner, origins = self.side.owner, self.side.draft.origins
        if isinstance(owner, Combined) and origins is not None and self.row is not None:
            return owner.tables[max(origins[self.row, 0], 0)]
        return self.shown

    @property
    def source_row(self) -> int | None:
        row = -1 if self.row is None else int(self.side.draft.rows[self.row])
        return row if row >= 0 else None

    @property
    def source_column(self) -> Column | None:
        column = None if self.column is None else self.side.draft.columns[self.column]
        return column if column and column.sources else None

    @property
    def cell(self) -> int:
        if self.row is None or self.column is None or self.side.draft.parts:
            return -1
        return int(self.side.draft.ids[self.row, self.column])

    @property
    def body(self) -> Draft:
        """The table's rows of data, before any action."""
        return self.table.made_out[-1].after

    @property
    def is_on_data(self) -> bool:
        return self.source_row is not None and self.source_row in self.body.rows

    @lazy
    def target(self) -> Target | None:
        """A click on the source is about that very cell, so its action comes before any that
        copies or moves it."""
        side = self.side
        if side.owner:
            return Target(side.owner, side.done, side.draft, self.row, self.column)
        if side.draft.columns and side.draft.columns[0].identity:
            return None  # one table's share of a step that is done in each
        body, row, column = self.body, self.source_row, self.column
        clicked = None if column is None else side.draft.columns[column]
        found = (at for at, one in enumerate(body.columns) if clicked and _is_same(one, clicked))
        column = next(found, None)
        if clicked and column is None:
            return None
        if row is None or row in (body.header_rows or ()):
            return None if column is None else _target(self.table, None, column)
        rows = np.flatnonzero(body.rows == row)
        if len(rows) > 1:  # lists that stood side by side
            rows = rows[_blocks(body, rows, column, clicked)]
        return _target(self.table, int(rows[0]), column) if len(rows) == 1 else None

    def among(self, tables: list[Table]) -> "Click":
        """Before shows a whole sheet, so the click may be on another of its tables."""
        row, column = self.source_row, self.source_column
        if self.side.owner or row is None or not column:
            return self
        holders = (
            table
            for table in (self.shown, *tables)
            if table.original is self.shown.original
            and table.found.region.holds(row, column.sources[0])
        )
        return replace(self, shown=next(holders, self.shown))

    def correction(self, decision: Decision) -> Correction:
        body, row = self.body, self.source_row
        if decision.anchor is Anchor.COLUMN and self.source_column:
            return body.correct_column(decision, self.source_column)
        return body.correct_row(decision, body.box.top if row is None else row)


def _target(table: Table, row: int | None, column: int | None) -> Target:
    """For a slot of the body. It follows earlier edits, which would otherwise write over it."""
    body = table.made_out[-1].after
    done = len(list(takewhile(lambda one: isinstance(one, _EDITS_IN_PLACE), table.actions)))
    if not done:
        return Target(table, 0, body, row, column)
    draft = table.untyped_stages[len(table.made_out) + done - 1].after
    places = {one.identity: at for at, one in enumerate(draft.columns)}
    new_row = None if row is None else key_of_row(body, row).find(draft.row_keys())
    new_column = None if column is None else places.get(body.columns[column].identity)
    if (new_row is None, new_column is None) != (row is None, column is None):  # it was left out
        return Target(table, 0, body, row, column)
    return Target(table, done, draft, new_row, new_column)


def _is_same(column: Column, clicked: Column) -> bool:
    return clicked.sources[0] in column.sources if clicked.sources else clicked.key == column.key


def _blocks(body: Draft, rows: Positions, at: int | None, clicked: Column | None) -> Flags:
    """Which of these rows comes from the list that the clicked column belongs to."""
    if at is None or not clicked or not clicked.sources:
        return np.zeros(len(rows), bool)
    nth = body.columns[at].sources.index(clicked.sources[0])
    block = [place for column in body.columns for place in column.sources[nth : nth + 1]]
    ids = body.ids[rows][:, [bool(column.sources) for column in body.columns]]
    return np.asarray((np.isin(body.sheet.column[ids], block) & (ids >= 0)).any(axis=1))


def range_correction(table: Table, box: Box) -> Correction:
    """Raises UnreadableInput where the range is empty."""
    if not table.original.kind[cells_in(table.original, box)].any():
        raise UnreadableInput(f"There is nothing in {box}, so the table stays where it is.")
    return Correction(Decision.TABLE_RANGE, table.found.sheet_index, box.top, box.left, box=box)


def source_range(draft: Draft, slots: Box) -> Box | None:
    """Steps add and reorder rows and columns, but a range is one of the source."""
    rows = draft.rows[slots.top : slots.bottom + 1]
    columns = [one.sources[0] for one in draft.columns[slots.left : slots.right + 1] if one.sources]
    if not (len(rows) and columns) or rows.min() < 0:
        return None
    return Box(int(min(rows)), min(columns), int(max(rows)), max(columns))
