"""From a sheet's sparse cells to a rectangle of cell ids."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ..errors import UnreadableInput
from ..limits import MAX_SLOTS
from .places import Box
from .sheet import Flags, Ints, Sheet, per_sheet

LONGEST_GAP = 3  # empty rows or columns kept in a row; more would cost memory and show nothing


def id_range(sheet: Sheet, box: Box) -> slice:
    """The ids of all cells in the box's rows."""
    return slice(
        *np.searchsorted(sheet.row, np.array([box.top, box.bottom + 1], np.int32)).tolist()
    )


def cells_in(sheet: Sheet, box: Box) -> Ints:
    run = id_range(sheet, box)
    columns = sheet.column[run]
    return np.arange(run.start, run.stop, dtype=np.int32)[
        (columns >= box.left) & (columns <= box.right)
    ]


def filled_in(sheet: Sheet, box: Box) -> Ints:
    cells = cells_in(sheet, box)
    return cells[sheet.kind[cells] > 0]


@per_sheet
def used_lines(sheet: Sheet) -> tuple[Ints, Ints]:
    """The rows and the columns in which a value starts."""
    if not sheet.kind.any():
        return sheet.row[:0], sheet.column[:0]
    starts = np.append(0, np.flatnonzero(sheet.row[1:] != sheet.row[:-1]) + 1)
    rows = sheet.row[starts[np.maximum.reduceat(sheet.kind, starts) > 0]]
    used = np.zeros(sheet.column.max() + 2, bool)
    used[(sheet.column + 1) * (sheet.kind > 0)] = True  # empty cells all land in the first
    return rows, np.flatnonzero(used[1:]).astype(np.int32)


def used_box(sheet: Sheet) -> Box | None:
    """The smallest box around all values and the merges they start; None on an empty sheet."""
    rows, columns = used_lines(sheet)
    if not len(rows):
        return None
    box = Box(int(rows[0]), int(columns[0]), int(rows[-1]), int(columns[-1]))
    spans = sheet.spans[sheet.kinds(merge_starts(sheet)) > 0]
    bottom, right = (spans[:, :2] + spans[:, 2:] - 1).max(axis=0, initial=0).tolist()
    return box._replace(bottom=max(box.bottom, bottom), right=max(box.right, right))


def cells_at(sheet: Sheet, rows: Ints, columns: Ints) -> Ints:
    """The id of the cell in each of these slots, or -1."""
    if not len(rows) or not len(sheet.row):
        return np.full(len(rows), -1, np.int32)
    low, end = _row_ends(sheet, rows)
    high, last = end, len(sheet.row) - 1
    while (open_ := low < high).any():  # a binary search in each row, all at once
        middle = (low + high) // 2
        before = open_ & (sheet.column[np.minimum(middle, last)] < columns)
        low, high = np.where(before, middle + 1, low), np.where(before, high, middle)
    found = (low < end) & (sheet.column[np.minimum(low, last)] == columns)
    return np.where(found, low, -1).astype(np.int32)


def _row_ends(sheet: Sheet, rows: Ints) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The id of each row's first cell, and the id after its last."""
    rows = rows.astype(np.int32)  # or numpy would convert all of the sheet's
    return np.searchsorted(sheet.row, rows), np.searchsorted(sheet.row, rows, "right")


def lines(sheet: Sheet, box: Box) -> tuple[Ints, Ints]:
    """The rows and columns of a box, with long empty stretches cut short."""
    cells = filled_in(sheet, box)
    return lines_around(sheet.row[cells], sheet.column[cells], box)


def lines_around(used_rows: Ints, used_columns: Ints, box: Box) -> tuple[Ints, Ints]:
    rows, columns = _near(used_rows, box.top, box.bottom), _near(used_columns, box.left, box.right)
    check_size(len(rows) * len(columns))
    return rows, columns


def check_size(slot_count: int) -> None:
    if slot_count > MAX_SLOTS:
        raise UnreadableInput(
            f"The tables would have more than {MAX_SLOTS:,} cells: split it into smaller files."
        )


def _near(used: Ints, first: int, last: int) -> Ints:
    if len(used) > last - first and used[0] == first and (np.diff(used) == 1).all():
        return used
    wanted = np.zeros(last - first + 1, bool)
    wanted[used - first] = wanted[0] = True
    for _ in range(LONGEST_GAP):
        wanted[1:] |= wanted[:-1].copy()
    return (np.flatnonzero(wanted) + first).astype(np.int32)


def slots(sheet: Sheet, rows: Ints, columns: Ints) -> Ints:
    """The cell ids at these ascending rows and columns, with -1 for empty slots."""
    width = len(columns)
    if not (len(rows) and width and len(sheet.row)):
        return np.full((len(rows), width), -1, np.int32)
    start, stop = _row_ends(sheet, rows)
    # In a row with a cell in just these columns, as most of a large table are, ids count up.
    ids: Ints = np.add.outer(start.astype(np.int32), np.arange(width, dtype=np.int32))
    full = (stop - start == width) & (columns[-1] - columns[0] + 1 == width)
    full[full] = (sheet.column[start[full]] == columns[0]) & (
        sheet.column[stop[full] - 1] == columns[-1]
    )
    if full.all():
        return ids
    others = np.flatnonzero(~full)
    ids[others] = -1
    counts = (stop - start)[others]
    cells = np.arange(counts.sum()) + np.repeat(start[others] - counts.cumsum() + counts, counts)
    position = np.full(columns[-1] + 2, -1, np.int32)
    position[columns] = np.arange(width)
    at = position.take(sheet.column[cells], mode="clip")
    ids[np.repeat(others, counts)[at >= 0], at[at >= 0]] = cells[at >= 0]
    return ids


def among(lines: NDArray[np.signedinteger], wanted: Collection[int]) -> Flags:
    """As `np.isin`, which takes far longer to start than a small table takes to search."""
    if not len(wanted):
        return np.zeros(lines.shape, bool)
    ordered = np.array(sorted(wanted))
    found: Flags = ordered.take(np.searchsorted(ordered, lines), mode="clip") == lines
    return found


def any_in_rows(flags: Flags) -> Flags:
    return np.asarray(flags.any(axis=1))


def picking(wanted: Flags) -> slice | Flags:
    """An index for these positions: where they are one run, a slice, which copies nothing."""
    if wanted.all():
        return slice(None)
    at = np.flatnonzero(wanted)
    return slice(at[0], at[-1] + 1) if len(at) and at[-1] - at[0] < len(at) else wanted


def merges_within(sheet: Sheet, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
    """The merges that reach these rows and columns, and the id of each one's first cell.

    A merge is (top, left, bottom, right) in positions among them, bottom and right exclusive.
    """
    if not len(sheet.spans):
        return np.empty((0, 4), np.int32), np.empty(0, np.int32)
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
