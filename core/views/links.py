"""Which cell of a table's sheet stands behind each slot, so that grids can light one another."""

import numpy as np

from ..model.draft import Draft
from ..model.grid import cells_at
from ..model.sheet import Flags, Ints, Sheet
from ..table import Table


def linked_ids(table: Table, draft: Draft, ids: Ints, rows: slice = slice(None)) -> Ints:
    """For ids in these rows. A cell from another table gets a number that none of its own has."""
    sheet = table.original
    if draft.origins is None:
        return _at_source(sheet, draft.sheet, ids, ids >= len(sheet.kind))
    linked = np.where(ids >= 0, ids + np.int32(len(sheet.kind)), ids)
    for at, part in enumerate(draft.parts):
        if part.draft.layout is table.found.layout:
            own = part.own_ids(ids)
            written = (ids >= draft.first_written) & (draft.origins[rows, :1] == at)
            linked = np.where(own >= 0, own, linked)
            return _at_source(sheet, draft.sheet, ids, written | (own >= len(sheet.kind)), linked)
    return linked


def also_joined(draft: Draft, cell: int) -> list[int]:
    """The further cells whose texts a written one holds."""
    more = [int(old) for new, olds in draft.joined for old in olds[new == cell]]
    return [own for old in more for own in (old, *also_joined(draft, old))]


def _at_source(
    source: Sheet, sheet: Sheet, ids: Ints, written: Flags, linked: Ints | None = None
) -> Ints:
    """A cell that an action wrote has the row and column of the one that it succeeds."""
    linked = ids if linked is None else linked
    if not written.any():
        return linked
    found, linked = (
        cells_at(source, sheet.row[ids[written]], sheet.column[ids[written]]),
        linked.copy(),
    )
    linked[written] = np.where(found >= 0, found, linked[written])
    return linked
