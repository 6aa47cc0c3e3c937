"""Merges and splits the cells of a written table, leaving every other cell where it was."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import accumulate

from ..model.places import Box
from ..readers.placement import Span
from .written import Group, Placed, Slot, Written, WrittenCell, rewritten, slots_of


def within(table: Written, part: Written, edited: Written) -> Written:
    """The table with `edited` in place of `part`, which is itself or a table nested in it."""
    if table is part:
        return edited

    def cell(old: WrittenCell) -> WrittenCell:
        return replace(old, inner=tuple(within(inner, part, edited) for inner in old.inner))

    groups = [Group(tag, [list(map(cell, row)) for row in rows]) for tag, rows in table.groups]
    return replace(table, groups=groups)


def merged(table: Written, box: Box, as_excel: bool = False) -> Written:
    """Merge every cell that the box touches. Raises ValueError if HTML can't say that.

    The values are joined or, as Excel does it, all but the first are lost.
    """
    touched = _touched(table, box)
    while (grown := reduce(Box.union, (one.box for one in touched), box)) != box:
        box, touched = grown, _touched(table, grown)
    if any(box.top < end <= box.bottom for end in accumulate(len(g.rows) for g in table.groups)):
        raise ValueError("A cell can't be merged across the edge of a thead, tbody or tfoot.")
    texts = list(dict.fromkeys(one.cell.text for one in touched if one.cell.text))
    cell = WrittenCell(
        text=" ".join(texts[:1] if as_excel else texts),
        span=Span(box.bottom - box.top + 1, box.right - box.left + 1),
        th=any(one.cell.th for one in touched),
        inner=tuple(inner for one in touched for inner in one.cell.inner),
    )
    return rewritten(table, _others(table, touched) | {(box.top, box.left): cell})


def values_lost(before: Written, after: Written) -> list[str]:
    """The texts that fewer cells hold after an edit than before it."""
    had, has = (Counter(one.cell.text for one in table.placed) for table in (before, after))
    return list(filter(None, had - has))


def split(table: Written, box: Box) -> Written:
    """Give each slot of the cells that the box touches a cell of its own, with the same value."""
    touched = _touched(table, box)
    cells: dict[Slot, WrittenCell] = {}
    for one in touched:
        first, *rest = slots_of(one.box)
        cells[first] = replace(one.cell, span=Span())
        cells |= {slot: WrittenCell(one.cell.text, th=one.cell.th) for slot in rest}
    return rewritten(table, cells | _others(table, touched))


def _touched(table: Written, box: Box) -> list[Placed]:
    return [one for one in table.placed if one.box.overlaps(box)]


def _others(table: Written, touched: list[Placed]) -> dict[Slot, WrittenCell]:
    return {(one.box.top, one.box.left): one.cell for one in table.placed if one not in touched}
