"""What a click in a grid is on, and the correction that a choice made there stands for."""

from dataclasses import dataclass, replace

import numpy as np

from ..model.corrections import Anchor, Correction, Decision, Scope
from ..model.draft import Column, Draft
from ..model.places import Box
from ..steps.repairs import repair_at
from ..table import Table
from .panes import are_source_rows


@dataclass(frozen=True)
class Click:
    table: Table
    row: int | None = None  # in the source; None on a column's letter or name
    column: Column | None = None  # None on a row's number
    cell: int = -1  # its id
    draft: Draft | None = None  # that the id belongs to
    joint: int | None = None  # the column of a combined table

    @classmethod
    def on(cls, table: Table, draft: Draft, row: int, column: int) -> "Click":
        """On a slot of one of the table's drafts; -1 is the edge."""
        return cls(
            table,
            int(draft.rows[row]) if row >= 0 and are_source_rows(draft) else None,
            draft.columns[column] if column >= 0 else None,
            int(draft.ids[row, column]) if min(row, column) >= 0 else -1,
            draft,
        )

    @property
    def text(self) -> str:
        return self.draft.sheet.shown(np.array([self.cell], np.int32))[0] if self.draft else ""

    @property
    def body(self) -> Draft:
        """The table's rows of data, with their repairs and before any is reshaped."""
        return next(stage.after for stage in self.table.stages if stage.step.key == "repairs")

    @property
    def is_on_data(self) -> bool:
        return self.row is not None and self.row in self.body.rows

    def among(self, tables: list[Table]) -> "Click":
        """Before shows a whole sheet, so the click may be on another of its tables."""
        if self.row is None or not (self.column and self.column.sources):
            return self
        holders = (
            table
            for table in (self.table, *tables)
            if table.original is self.table.original
            and table.found.region.holds(self.row, self.column.sources[0])
        )
        return replace(self, table=next(holders, self.table))

    def correction(self, action: Decision, text: str = "") -> Correction:
        """Raises UnreadableInput where a repair is asked of what is no value."""
        result = self.table.result
        row = result.box.top if self.row is None else self.row
        if action.anchor in (Anchor.TABLE, Anchor.HEADING, Anchor.ROW) or not self.column:
            return result.correct_row(action, row)
        one = result.correct_column(action, self.column, text)
        if action.scope is not Scope.CONTENT:
            return one
        column, added = one.column, one.added
        is_own_column = any(own.key == added for own in self.body.columns)
        if action.anchor is not Anchor.COLUMN and self.draft and self.cell >= 0:
            # After Unpivot or Side-by-side lists, only the cell itself knows where it stood.
            sheet = self.draft.sheet
            if not is_own_column and (added or len(self.column.sources) > 1):
                row, column, added = int(sheet.row[self.cell]), int(sheet.column[self.cell]), ""
        return repair_at(self.body, action, row, column, text, added)


def range_correction(table: Table, box: Box) -> Correction:
    return Correction(Decision.TABLE_RANGE, table.result.sheet_index, box.top, box.left, box=box)


def source_range(draft: Draft, slots: Box) -> Box | None:
    """Steps add and reorder rows and columns, but a range is one of the source."""
    rows = draft.rows[slots.top : slots.bottom + 1] if are_source_rows(draft) else ()
    columns = [one.sources[0] for one in draft.columns[slots.left : slots.right + 1] if one.sources]
    if not (len(rows) and columns):
        return None
    return Box(int(min(rows)), min(columns), int(max(rows)), max(columns))
