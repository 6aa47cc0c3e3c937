"""A before and an after side by side: which part of each to show, and where the changes are."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..combine import Combined
from ..combine.combined import ONE_TABLE
from ..errors import UnreadableInput
from ..model.draft import Column, Draft
from ..model.grid import lines, slots, used_box
from ..model.places import Box
from ..model.sheet import Ints, Sheet, per_sheet
from ..pipeline import Stage
from ..table import Table
from .changes import changes
from .clicks import Click
from .links import linked_ids
from .panes import Pane, Side, pane
from .search import slots_saying
from .totals import mark_totals

BEFORE, AFTER = 0, 1
CONTEXT = 3  # rows and columns shown ahead of a place that is jumped to


class Spot(NamedTuple):
    """A slot of one side to show. The other side follows it."""

    side: int
    row: int
    column: int
    pointed: Box | None = None  # slots to outline there; without them the window starts at it


_CORNER = Spot(BEFORE, 0, 0)


@dataclass(frozen=True, eq=False)
class View:
    table: Table
    sides: tuple[Side, Side]
    home: Spot = _CORNER  # where the before opens

    def panes(self, spot: Spot | None = None) -> list[Pane]:
        """The before and the after, each a window that holds the spot or what became of it."""
        if spot is None:
            return [self._pane(self.home), self._pane(Spot(AFTER, self._first_own_row(), 0))]
        leading = self._pane(spot)
        following = self._pane(self._partner(spot, leading))
        return [leading, following] if spot.side == BEFORE else [following, leading]

    @property
    def has_changes(self) -> bool:
        return any(side.marks is not None and side.marks.any() for side in self.sides)

    def next_change(self, spot: Spot | None) -> Spot | None:
        """The next row with a change, starting again at the top after the last."""
        for number, side in enumerate(self.sides):
            if side.marks is not None and len(rows := np.flatnonzero(side.marks.any(axis=1))):
                first = spot.row + bool(spot.pointed) if spot and spot.side == number else 0
                row = int(rows[np.searchsorted(rows, first) % len(rows)])
                left, right = np.flatnonzero(side.marks[row])[[0, -1]].tolist()
                return Spot(number, row, left, Box(row, left, row, right))
        return None

    def search(self, side: int, wanted: str, last: Spot | None) -> tuple[Spot | None, str]:
        """The next slot that says this after the last one found, and which of how many it is."""
        draft = self.sides[side].draft
        slots, width = np.flatnonzero(slots_saying(draft, wanted)), len(draft.columns)
        if not len(slots):
            return None, "Not found"
        after = (
            last.row * width + last.column if last and last.side == side and last.pointed else -1
        )
        at = int(np.searchsorted(slots, after, "right")) % len(slots)
        row, column = divmod(int(slots[at]), width)
        return Spot(
            side, row, column, Box(row, column, row, column)
        ), f"{at + 1:,} of {len(slots):,}"

    def click(self, side: int, row: int, column: int) -> Click:
        return Click(
            self.table, self.sides[side], row if row >= 0 else None, column if column >= 0 else None
        )

    def spot_of(self, place: Box) -> Spot:
        """Where a place of the source lies in the before."""
        return _spot(self.sides[BEFORE], place)

    def _first_own_row(self) -> int:
        """A combined table opens at the rows that come from the sheet beside it."""
        before, after = (side.draft for side in self.sides)
        if before.parts or after.origins is None or not len(after.rows):
            return 0
        own = [part.draft.layout is before.layout for part in after.parts]
        return int(np.array(own)[after.origins[:, 0]].argmax())

    def _pane(self, spot: Spot) -> Pane:
        side = self.sides[spot.side]
        lead = CONTEXT if spot.pointed else 0
        top, left = (
            0 if size <= page else max(0, min(at, size - 1) - lead)
            for at, size, page in zip(spot[1:3], side.draft.ids.shape, side.page, strict=True)
        )
        drawn = pane(self.table, side, (top, left))
        mark_totals(drawn, self.table.untyped)
        drawn["scroll"] = (spot.row - top, spot.column - left)
        if box := spot.pointed:
            drawn["pointed"] = Box(
                box.top - top, box.left - left, box.bottom - top, box.right - left
            )
        return drawn

    def _partner(self, spot: Spot, drawn: Pane) -> Spot:
        """The first slot of the other side that holds a cell of the spot's row, or of one below."""
        other = self.sides[1 - spot.side].draft
        linked = linked_ids(self.table, other, other.ids)
        present = np.zeros(max(int(linked.max(initial=0)), *_cells_of(drawn)) + 2, bool)
        present[linked] = True
        for line in drawn["cells"][drawn["scroll"][0] :]:
            shared = [cell for slot in line for cell in slot["sources"] if present[cell]]
            # A merged cell stands in many rows, so the row is told by the last cell to start.
            if shared:
                row = int((linked == max(shared)).any(axis=1).argmax())
                column = int(np.isin(linked[row], shared).argmax())
                return Spot(1 - spot.side, row, column if drawn["start"][1] else 0)
        return Spot(1 - spot.side, 0, 0)


def _cells_of(drawn: Pane) -> list[int]:
    return [0, *(cell for line in drawn["cells"] for slot in line for cell in slot["sources"])]


def result_view(table: Table, combined: Combined | None = None) -> View:
    """The sheet as it came, beside the result."""
    result = combined or table
    return _beside_sheet(
        table, Side("After", result.result, owner=result, done=len(result.actions))
    )


def stage_view(table: Table, stage: Stage, combined: Combined | None = None) -> View:
    """One step's before and after, with what it changed marked."""
    before, after = stage.before, stage.after
    if stage is table.made_out[0] or stage.key == ONE_TABLE:
        return _beside_sheet(table, _side("After", after, table, combined))
    old, new = changes(before, after)
    names = frozenset(() if before.header_rows is None else before.names)
    sides = (
        replace(_side("Before", before, table, combined), marks=old),
        replace(_side("After", after, table, combined), marks=new, old_names=names),
    )
    return View(table, sides)


def _side(title: str, draft: Draft, table: Table, combined: Combined | None) -> Side:
    """An action that is made on a step's grid goes into the list at that step."""
    for owner in filter(None, (table, combined)):
        stages = owner.untyped_stages
        for at, stage in enumerate(reversed(stages[-len(owner.actions) - 1 :])):
            if stage.after is draft:
                return Side(title, draft, owner=owner, done=len(owner.actions) - at)
    if draft.typed is not None:
        result = combined or table
        return Side(title, draft, owner=result, done=len(result.actions))
    return Side(title, draft)


def _beside_sheet(table: Table, after: Side) -> View:
    """The whole sheet is shown, so that a person can choose a range beyond the one we found."""
    found = table.made_out[0].after
    try:
        rows, columns, ids = _whole_sheet(found.sheet)
    except UnreadableInput:  # cells so scattered that only the table's own part can be laid out
        return View(table, (Side("Before", found), after))
    columns_of_sheet = tuple(Column((column,)) for column in columns.tolist())
    before = Side("Before", replace(found, ids=ids, rows=rows, columns=columns_of_sheet))
    # A long preamble must not push the table itself out of the first window.
    top = max(found.region.top, table.untyped.box.top - before.page[0] // 2)
    home = _spot(before, found.region._replace(top=top))._replace(pointed=None)
    return View(table, (before, after), home)


@per_sheet
def _whole_sheet(sheet: Sheet) -> tuple[Ints, Ints, Ints]:
    first = Box(0, 0, 0, 0)
    rows, columns = lines(sheet, first.union(used_box(sheet) or first))
    return rows, columns, slots(sheet, rows, columns)


def _spot(side: Side, place: Box) -> Spot:
    top, bottom = np.searchsorted(side.draft.rows, [place.top, place.bottom + 1]).tolist()
    left, right = np.searchsorted(side.source_columns, [place.left, place.right + 1]).tolist()
    return Spot(BEFORE, top, left, Box(top, left, bottom - 1, right - 1))
