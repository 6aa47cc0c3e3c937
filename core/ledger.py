"""The fate of every source cell, read off the ids and not taken on trust from the steps."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .draft import Draft, Fate
from .grid import cells_in
from .sheet import Ints, Sheet

FATES = tuple(Fate)
_NO_FATE = -1


class LostCell(AssertionError):
    """A step dropped a cell without saying what became of it: a fault of ours."""


@dataclass(frozen=True, eq=False)
class Ledger:
    cells: Ints  # ascending ids of the non-empty source cells in a table's region
    fates: NDArray[np.int8]  # for each, a position in FATES

    def __len__(self) -> int:
        return len(self.cells)

    def counts(self) -> dict[Fate, int]:
        counts = np.bincount(self.fates, minlength=len(FATES)).tolist()
        return {fate: count for fate, count in zip(FATES, counts, strict=True) if count}

    def cells_of(self, fate: Fate) -> Ints:
        return self.cells[np.equal(self.fates, FATES.index(fate))]

    def fates_of(self, ids: Ints) -> list[Fate | None]:
        """None for an empty slot, and for a cell that this table doesn't answer for."""
        at = np.searchsorted(self.cells, ids)
        known = np.append(self.cells, -2)[at] == ids
        codes = np.append(self.fates, 0)[at].tolist()
        return [FATES[code] if hit else None for code, hit in zip(codes, known, strict=True)]


def account_for(source: Sheet, result: Draft) -> Ledger:
    """Raises LostCell unless each non-empty cell of the region is in the table or set aside."""
    cells = cells_in(source, result.region)
    # A region that is all of its rows is one run of ids, which a slice reads much faster.
    at = (
        slice(cells[0], cells[-1] + 1)
        if len(cells) and cells[-1] - cells[0] < len(cells)
        else cells
    )
    filled = source.kind[at] > 0
    # The spare last entry takes the writes for id -1. Later writes win: being in the table
    # beats having been set aside, as for a merged cell that reaches into a dropped row.
    fates = np.full(len(result.sheet.kind) + 1, _NO_FATE, np.int8)
    for fate, ids in reversed(result.aside):
        fates[ids] = FATES.index(fate)
    fates[result.ids] = np.array([FATES.index(column.fate) for column in result.columns], np.int8)
    fates[[cell for column in result.columns for cell in column.header]] = FATES.index(Fate.HEADER)
    cells, found = cells[filled], fates[at][filled]
    found[result.sheet.kind[at][filled] == 0] = FATES.index(Fate.CLEANED)
    lost = cells[found == _NO_FATE]
    if len(lost):
        row, column = source.row[lost[0]] + 1, source.column[lost[0]] + 1
        raise LostCell(f"{len(lost)} cells have no fate, the first at row {row}, column {column}.")
    return Ledger(cells, found)
