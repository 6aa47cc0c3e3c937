"""Totals: what only repeats other figures is left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.outline import Outline, Role
from ..model.phrases import counted, listed
from ..model.sheet import Flags
from ..outline.naming import columns_labelled, rows_labelled
from .action import Action, Plan, argument, unchanged

_AS = {
    Role.TOTAL: "Left out as totals",
    Role.DERIVED: "Left out as shares, averages or tax",
    Role.OF_WHICH: "Left out as part of the figure before",
    Role.UNPROVEN: "Not the sum of anything nearby, so kept as data",
}
_DETAIL, _DOWN, _ACROSS = 1, 2, 4  # bits: an amount, or one in a total's row or column


@dataclass(frozen=True)
class LeaveOutTotals(Action):
    name, title = "leave out totals", "Leave out totals"
    about = "Takes out what only adds up other figures."

    # Beside its parts a total counts nothing twice, until the columns become rows.
    also_across: bool = argument("Columns of totals too", False)

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        rows, across = _totals(draft)
        columns = across & [
            self.also_across or one.said_total or draft.lines is None for one in draft.columns
        ]
        columns &= not columns.all()
        why = tuple(_reasons(draft, columns, across))
        counts = {"total row": rows.sum(), "total column": columns.sum()}
        if not (found := listed([counted(count, noun) for noun, count in counts.items() if count])):
            return unchanged(draft, *why or ["No row or column looks like a total."])
        kept = np.flatnonzero(~rows).astype(np.int32)
        staying = tuple(one for one, gone in zip(draft.columns, columns, strict=True) if not gone)
        ids = draft.ids[kept][:, ~columns]
        return Plan(ids, staying, f"left out {found}", why, parents=kept, fate=Fate.TOTAL)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if has_totals(draft):
            yield cls()


def has_totals(draft: Draft) -> bool:
    """Whether a sum down a column would count anything twice."""
    outlines = (part.outline for part, _, _ in draft.by_part())
    some = any(one and (one.rows.repeats.any() or one.columns.repeats.any()) for one in outlines)
    return some and bool(_totals(draft)[0].any())


def _totals(draft: Draft) -> tuple[Flags, Flags]:
    """Which rows and columns are totals. Their cells tell, however the table has been reshaped."""
    rows, marks = np.zeros(len(draft.rows), bool), np.zeros(draft.ids.shape, np.uint8)
    for part, own, own_ids in draft.by_part():
        if outline := part.outline:
            marks[own] = _marks(outline, len(part.sheet.kind))[own_ids(draft.ids[own])]
            if draft.lines is not None:
                rows[own] = outline.rows.repeats[draft.lines[own]] & (draft.lines[own] >= 0)
    detail, down, across = (marks & bit > 0 for bit in (_DETAIL, _DOWN, _ACROSS))
    own_kind = down if draft.lines is None else across
    columns = np.asarray(own_kind.any(axis=0) & ~detail.any(axis=0))
    if draft.lines is not None and (outline := draft.outline):
        places = [outline.places.get(column.key) for column in draft.columns]
        for at, place in enumerate(places):
            columns[at] = columns[at] if place is None else outline.columns.repeats[place]
    return rows | (across[:, ~columns].any(axis=1) & ~detail.any(axis=1)), columns


def _marks(outline: Outline, cells: int) -> NDArray[np.uint8]:
    """For each cell, and lastly for the id -1."""
    ids, marks = outline.body.ids[:, outline.holds_values], np.zeros(cells + 1, np.uint8)
    down, across = outline.rows.repeats, outline.columns.repeats[outline.holds_values]
    marks[ids[down]] |= _DOWN
    marks[ids[:, across]] |= _ACROSS
    marks[ids[~down][:, ~across]] = _DETAIL
    marks[ids[outline.body.sheet.kinds(ids) == 0]] = 0
    return marks


def _reasons(draft: Draft, columns: Flags, across: Flags) -> Iterator[str]:
    if not (outline := draft.outline) or draft.lines is None:
        return
    places = np.array([outline.places.get(column.key, -1) for column in draft.columns])
    of_columns = np.where(places >= 0, outline.columns.roles[places], Role.DETAIL)
    lines = np.unique(draft.lines)
    for role, words in _AS.items():
        named = rows_labelled(outline, lines[outline.rows.roles[lines] == role])
        named += columns_labelled(
            outline, places[(of_columns == role) & (columns | (role < Role.TOTAL))]
        )
        if named:
            yield f"{words}: {listed(named)}."
    if beside := columns_labelled(outline, places[across & ~columns & (places >= 0)]):
        yield f"Kept beside the columns that it is worked out from: {listed(beside)}."
