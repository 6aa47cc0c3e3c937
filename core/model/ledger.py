"""The fate of every source cell, read off the ids and not taken on trust from the steps."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .draft import Draft
from .fate import Fate
from .grid import id_range
from .lazy import lazy
from .places import cell_name
from .sheet import Ints, Sheet

FATES = tuple(Fate)
_CODES = {fate: np.uint8(number) for number, fate in enumerate(FATES, 1)}
_NO_FATE = 255


class LostCell(AssertionError):
    """A step dropped a cell without saying what became of it: a fault of ours."""


@dataclass(frozen=True, eq=False)
class Ledger:
    """Answers for the non-empty source cells in a table's region."""

    first_id: int
    codes: NDArray[np.uint8]  # of each cell from that one on; 0 for those it doesn't answer for

    def __len__(self) -> int:
        return int(np.count_nonzero(self.codes))

    @lazy
    def cells(self) -> Ints:
        return (np.flatnonzero(self.codes) + self.first_id).astype(np.int32)

    def counts(self) -> dict[Fate, int]:
        counts = np.bincount(self.codes, minlength=len(FATES) + 1)[1:].tolist()
        return {fate: count for fate, count in zip(FATES, counts, strict=True) if count}

    def cells_of(self, *fates: Fate) -> Ints:
        """Their ids, ascending."""
        wanted = np.any([self.codes == _CODES[fate] for fate in fates], axis=0)
        return (np.flatnonzero(wanted) + self.first_id).astype(np.int32)

    def followed_by(self, ids: Ints, later: NDArray[np.uint8]) -> "Ledger":
        """With the fates that these cells came to afterwards."""
        codes, at = self.codes.copy(), ids - self.first_id
        own = (at >= 0) & (at < len(codes)) & (later > 0)
        codes[at[own]] = later[own]
        return Ledger(self.first_id, codes)

    def fates_of(self, ids: Ints) -> list[Fate | None]:
        """None for an empty slot, and for a cell that this table doesn't answer for."""
        codes = np.pad(self.codes, 1).take(ids - self.first_id + 1, mode="clip")
        return [FATES[code - 1] if code else None for code in codes.tolist()]


def ledger_after(start: Draft, result: Draft) -> Ledger:
    """For the cells in a combined draft, whose sheet has no others. Raises LostCell."""
    codes = _fates(result)[: len(start.sheet.kind)] * (start.sheet.kind > 0)
    used = np.zeros(len(codes) + 1, bool)
    used[start.ids] = True
    if lost := np.count_nonzero((codes == _NO_FATE) & used[:-1]):
        raise LostCell(f"{lost} cells of the combined table have no fate.")
    return Ledger(0, codes * used[:-1])


def _fates(result: Draft) -> NDArray[np.uint8]:
    # The spare last entry takes the writes for id -1. Later writes win: being in the table
    # beats having been set aside, as for a merged cell that reaches into a dropped row.
    fates = np.full(len(result.sheet.kind) + 1, _NO_FATE, np.uint8)
    for fate, ids in reversed(result.aside):
        fates[ids] = _CODES[fate]
    fates[result.ids] = _CODES[Fate.DATA]
    for at, column in enumerate(result.columns):
        if column.fate != Fate.DATA:
            fates[result.ids[:, at]] = _CODES[column.fate]
    fates[[cell for column in result.columns for cell in column.header]] = _CODES[Fate.HEADER]
    return fates


def ledger_of(source: Sheet, result: Draft) -> Ledger:
    """Raises LostCell unless each non-empty cell of the region is in the table or set aside."""
    fates = _fates(result)
    region, run = result.region, id_range(source, result.region)
    columns = source.column[run]
    counted = (source.kind[run] > 0) & (columns >= region.left) & (columns <= region.right)
    codes = fates[run] * counted
    codes[counted & (result.sheet.kind[run] == 0)] = _CODES[Fate.CLEANED]
    lost = np.flatnonzero(codes == _NO_FATE) + run.start
    if len(lost):
        first = cell_name(int(source.row[lost[0]]), int(source.column[lost[0]]))
        raise LostCell(f"{len(lost)} cells have no fate, the first at {first}.")
    return Ledger(run.start, codes)
