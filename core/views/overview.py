"""A table's ledger laid out for reading: as counts, as a list and as a map of the sheet."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model.fate import ANOTHER_TABLE, Fate
from ..model.ledger import Ledger
from ..model.places import Box, cell_name
from ..model.sheet import Ints
from ..table import Table
from .texts import masking

IN_THE_TABLE = (Fate.DATA, Fate.HEADER, Fate.SECTION, Fate.JOINED)
SET_ASIDE = "set aside"
MAP_ROWS, MAP_COLUMNS = 120, 40

# Where cells share a patch of the map, the later role shows: the rare must not be drowned.
_MAP_ROLES = (
    *(ANOTHER_TABLE, Fate.DATA, Fate.OUTSIDE, SET_ASIDE),
    *(Fate.SECTION, Fate.NOTE, Fate.TITLE, Fate.FIELD, Fate.HEADER),
)


class AsideCell(NamedTuple):
    name: str
    fate: Fate
    text: str


def fate_counts(table: Table, ledger: Ledger) -> dict[Fate, int]:
    """With the cells of its sheet that lie outside any table."""
    outside = len(_outside(table))
    counts = ledger.counts()
    return counts | ({Fate.OUTSIDE: counts.get(Fate.OUTSIDE, 0) + outside} if outside else {})


def set_aside(table: Table, ledger: Ledger, most: int) -> tuple[list[AsideCell], int]:
    """The first cells that are not in the table, in reading order, and how many there are."""
    sheet = table.original
    taken_out = ledger.cells_of(*(fate for fate in Fate if fate not in IN_THE_TABLE))
    everything = np.union1d(taken_out, _outside(table))
    ids = everything[:most]
    texts = masking(table, ids, sheet.shown(ids))
    cells = [
        AsideCell(cell_name(int(sheet.row[at]), int(sheet.column[at])), fate or Fate.OUTSIDE, text)
        for at, fate, text in zip(ids, ledger.fates_of(ids), texts, strict=True)
    ]
    return cells, len(everything)


def sheet_patches(table: Table) -> list[tuple[Box, str]]:
    """The filled parts of the table's sheet, each with its role, coarser on a larger sheet."""
    sheet = table.original
    role_of = np.zeros(len(sheet.kind), np.int8)
    role_of[_outside(table)] = _MAP_ROLES.index(Fate.OUTSIDE)
    for fate in table.ledger.counts():
        role = fate if fate in _MAP_ROLES else Fate.DATA if fate in IN_THE_TABLE else SET_ASIDE
        role_of[table.ledger.cells_of(fate)] = _MAP_ROLES.index(role)
    filled = np.flatnonzero(sheet.kind)
    rows, columns = sheet.row[filled], sheet.column[filled]
    last_row, last_column = int(rows.max(initial=0)), int(columns.max(initial=0))
    tall, wide = last_row // MAP_ROWS + 1, last_column // MAP_COLUMNS + 1
    patches = np.full((MAP_ROWS, MAP_COLUMNS), -1, np.int8)
    np.maximum.at(patches, (rows // tall, columns // wide), role_of[filled])

    found: list[tuple[Box, str]] = []
    for top, bottom in _runs(patches):
        for left, right in _runs(patches[top, :, None]):
            if patches[top, left] >= 0:
                corner = min(bottom * tall - 1, last_row), min(right * wide - 1, last_column)
                box = Box(top * tall, left * wide, *corner)
                found.append((box, _MAP_ROLES[patches[top, left]]))
    return found


def _runs(lines: NDArray[np.int8]) -> Iterable[tuple[int, int]]:
    """The start and stop of each stretch of equal lines."""
    starts = np.flatnonzero((lines[1:] != lines[:-1]).any(axis=1)) + 1
    return pairwise([0, *starts.tolist(), len(lines)])


def _outside(table: Table) -> Ints:
    """A table that isn't data answers for cells that are outside every data table."""
    return table.find.outside[~np.isin(table.find.outside, table.ledger.cells)]
