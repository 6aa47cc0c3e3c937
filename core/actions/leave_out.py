"""Leave out these very rows, or these columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.grid import picking
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Flags
from .action import Action, Effect, MenuLine, Plan, argument, unchanged
from .finding import RowKey, columns_at, key_to_leave_out, row_at


@dataclass(frozen=True)
class LeaveOutRows(Action):
    name, title, about = "leave out rows", "Leave out rows", "Takes these very rows out."
    effect = Effect.KEEPS

    rows: tuple[RowKey | int, ...]

    def plan(self, draft: Draft) -> Plan:
        gone = np.zeros(len(draft.rows), bool)
        gone[[row_at(draft, row) for row in self.rows]] = True
        return without_rows(draft, gone, "It has no row to take out.")

    def pinned(self, draft: Draft) -> Self:
        return self.with_rows(partial(key_to_leave_out, draft))

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is not None:
            yield MenuLine("Leave out this row", cls((row,)))


@dataclass(frozen=True)
class LeaveOutColumns(Action):
    name, title, about = "leave out columns", "Leave out columns", "Takes columns out."

    columns: tuple[str, ...] = argument("Columns")

    def plan(self, draft: Draft) -> Plan:
        if not (gone := columns_at(draft, self.columns)):
            return unchanged(draft, "Choose the columns to leave out.")
        kept = np.ones(len(draft.columns), bool)
        kept[gone] = False
        columns = tuple(one for one, stays in zip(draft.columns, kept, strict=True) if stays)
        did = f"left out {listed([quoted(draft.names[at]) for at in gone])}"
        return Plan(draft.ids[:, picking(kept)], columns, did, fate=Fate.LEFT_OUT)

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None and len(draft.columns) > 1:
            yield MenuLine("Leave out this column", cls((draft.names[column],)))


def without_rows(draft: Draft, gone: Flags, why_none: str, which: str = "") -> Plan:
    if not gone.any():
        return unchanged(draft, why_none)
    kept = np.flatnonzero(~gone).astype(np.int32)
    did = f"left out {counted(gone.sum(), 'row')} {which}".rstrip()
    return Plan(draft.ids[kept], draft.columns, did, parents=kept, fate=Fate.LEFT_OUT)
