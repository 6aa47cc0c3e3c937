"""From a sheet's sparse cells to a rectangle of cell ids."""

import numpy as np
from numpy.typing import NDArray

from .errors import UnreadableInput
from .limits import MAX_SLOTS
from .places import Box
from .sheet import Ints, Sheet, per_sheet

LONGEST_GAP = 3  # empty rows or columns kept in a row; more would cost memory and show nothing


def cells_in(sheet: Sheet, box: Box) -> Ints:
    start, stop = np.searchsorted(sheet.row, np.array([box.top, box.bottom + 1], np.int32))
    columns = sheet.column[start:stop]
    inside = np.flatnonzero((columns >= box.left) & (columns <= box.right))
    return (inside + start).astype(np.int32)


def used_box(sheet: Sheet) -> Box | None:
    """The smallest box around all values and the merges they start; None on an empty sheet."""
    filled = sheet.kind.astype(bool)
    if not filled.any():
        return None
    rows, columns = sheet.row[filled], sheet.column[filled]
    box = Box(int(rows[0]), int(columns.min()), int(rows[-1]), int(columns.max()))
    spans = sheet.spans[sheet.kinds(cells_at(sheet, sheet.spans[:, 0], sheet.spans[:, 1])) > 0]
    bottom, right = (spans[:, :2] + spans[:, 2:] - 1).max(axis=0, initial=0).tolist()
    return box._replace(bottom=max(box.bottom, bottom), right=max(box.right, right))


def cells_at(sheet: Sheet, rows: Ints, columns: Ints) -> Ints:
    """The id of the cell in each of these slots, or -1."""
    if not len(rows) or not len(sheet.row):
        return np.full(len(rows), -1, np.int32)
    keys, wanted = _keys(sheet.row, sheet.column), _keys(rows, columns)
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1).astype(np.int32)


def _keys(rows: Ints, columns: Ints) -> NDArray[np.int64]:
    return (rows.astype(np.int64) << 32) | columns


def lines(sheet: Sheet, box: Box) -> tuple[Ints, Ints]:
    """The rows and columns of a box, with long empty stretches cut short."""
    cells = cells_in(sheet, box)
    cells = cells[sheet.kind[cells] > 0]
    rows = _near(sheet.row[cells], box.top, box.bottom)
    columns = _near(sheet.column[cells], box.left, box.right)
    check_size(len(rows) * len(columns))
    return rows, columns


def check_size(slot_count: int) -> None:
    if slot_count > MAX_SLOTS:
        raise UnreadableInput(
            f"A table here would have more than {MAX_SLOTS:,} cells: split it into smaller files."
        )


def _near(used: Ints, first: int, last: int) -> Ints:
    wanted = np.zeros(last - first + 1, bool)
    wanted[used - first] = wanted[0] = True
    for _ in range(LONGEST_GAP):
        wanted[1:] |= wanted[:-1].copy()
    return (np.flatnonzero(wanted) + first).astype(np.int32)


def slots(sheet: Sheet, rows: Ints, columns: Ints) -> Ints:
    """The cell ids at these ascending rows and columns, with -1 for empty slots."""
    ids = np.full((len(rows) + 1, len(columns) + 1), -1, np.int32)
    if len(rows) and len(columns):
        cells = cells_in(sheet, Box(rows[0], columns[0], rows[-1], columns[-1]))
        # Cells in rows or columns that weren't asked for land in the spare last ones.
        ids[_positions(sheet.row[cells], rows), _positions(sheet.column[cells], columns)] = cells
    return np.ascontiguousarray(ids[:-1, :-1])


def _positions(wanted: Ints, among: Ints) -> Ints:
    position = np.full(among[-1] - among[0] + 1, -1, np.int32)
    position[among - among[0]] = np.arange(len(among))
    return position[wanted - among[0]]


def merges_within(sheet: Sheet, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
    """The merges that reach these rows and columns, and the id of each one's first cell.

    A merge is (top, left, bottom, right) in positions among them, bottom and right exclusive.
    """
    row, column, height, width = sheet.spans.T
    edges = [(rows, row), (columns, column), (rows, row + height), (columns, column + width)]
    boxes = np.stack([np.searchsorted(among, edge) for among, edge in edges], axis=1)
    reach = (boxes[:, 2] > boxes[:, 0]) & (boxes[:, 3] > boxes[:, 1])
    return boxes[reach].astype(np.int32), merge_starts(sheet)[reach]


@per_sheet
def merge_starts(sheet: Sheet) -> Ints:
    return cells_at(sheet, sheet.spans[:, 0], sheet.spans[:, 1])


def unmerged(sheet: Sheet, rows: Ints, columns: Ints, ids: Ints) -> Ints:
    """`ids` with each merged cell's id in every slot it covers."""
    boxes, starts = merges_within(sheet, rows, columns)
    if not len(boxes):
        return ids
    spread = ids.copy()
    # An empty merge hides nothing. Where merges overlap the later one shows, as in a browser.
    empty = sheet.kinds(starts) == 0
    for (top, left, bottom, right), start in zip(boxes.tolist(), starts.tolist(), strict=True):
        spread[top:bottom, left:right] = start
    if empty.any():
        uncovered = (sheet.kinds(spread) == 0) & (sheet.kinds(ids) > 0)
        spread[uncovered] = ids[uncovered]
    return spread
