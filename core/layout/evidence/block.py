"""A rectangle of a sheet without its empty rows and columns, and the evidence of each row."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...model.grid import any_in_rows, check_size, picking, slots, unmerged, used_lines
from ...model.lazy import lazy
from ...model.places import Box
from ...model.sheet import Flags, Ints, Sheet, per_sheet
from .cells import CellFacts, cells_of
from .shapes import Shape, Shapes

Positions = NDArray[np.intp]
Scores = NDArray[np.float64]
_MOST_TITLES, _SHORTEST_TITLE = 8, 5  # rows, and characters
_FIRST_ROWS, _LONGEST_STEP = 500, 12  # rows, and years
_WORDY = (Shape.WORDS, Shape.MIXED)
_Item = TypeVar("_Item", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Block:
    cells: CellFacts
    rows: Ints  # the source rows and columns in which a value starts
    columns: Ints
    ids: Ints  # merged values in every slot; -1 where there is no value
    own: Flags  # the value starts in this slot
    shape: Shapes
    unseen: Ints | None = None  # ascending source rows that were taken out, and leave no gap

    def __len__(self) -> int:
        return len(self.rows)

    def part(self, rows: slice | Flags = slice(None), columns: slice = slice(None)) -> "Block":
        """Some of the rows and columns, less those that this leaves empty."""
        own = self.own[rows, columns]
        used = any_in_rows(own), any_in_rows(own.T)
        if own.shape == self.own.shape and used[0].all() and used[1].all():
            return self
        down, across = map(picking, used)

        def cut(array: NDArray[_Item]) -> NDArray[_Item]:
            return array[rows, columns][down][:, across]

        lines = self.rows[rows][down], self.columns[columns][across]
        return Block(self.cells, *lines, cut(self.ids), cut(self.own), cut(self.shape), self.unseen)

    def within(self, box: Box) -> "Block":
        rows = np.searchsorted(self.rows, [box.top, box.bottom + 1]).tolist()
        columns = np.searchsorted(self.columns, [box.left, box.right + 1]).tolist()
        return self.part(slice(*rows), slice(*columns))

    @lazy
    def box(self) -> Box:
        """Around the slots where values start."""
        return Box(*map(int, (self.rows[0], self.columns[0], self.rows[-1], self.columns[-1])))

    @lazy
    def count(self) -> Positions:
        """How many values start in each row."""
        return _per_row(self.own)

    @lazy
    def first(self) -> Positions:
        """The position of each row's first value."""
        first: Positions = self.own.argmax(axis=1)
        return first

    @lazy
    def first_ids(self) -> Ints:
        return self.ids[np.arange(len(self)), self.first]

    @lazy
    def numbers(self) -> Positions:
        return _per_row((self.shape == np.uint8(Shape.NUMBER)) & self.own)

    @lazy
    def figures(self) -> Positions:
        """Numbers, years and dates in each row."""
        return _per_row((self.shape >= np.uint8(Shape.DATE)) & self.own)

    @lazy
    def lone(self) -> Flags:
        """Rows that show one value and nothing else, be it merged or written out many times."""
        lone = np.zeros(len(self), bool)
        at = np.flatnonzero(self.count == 1)
        ids = self.ids[at]
        lone[at] = ((ids < 0) | (ids == self.first_ids[at, None])).all(axis=1)
        return lone

    @lazy
    def gaps(self) -> Ints:
        """The empty rows above each row. A row that a merge reaches into is not empty."""
        bottoms = self.rows.copy()
        apart = np.flatnonzero(np.diff(self.rows) > 1)
        if len(apart):
            ids, sheet = self.ids[apart], self.cells.sheet
            ends = np.where(ids >= 0, sheet.row[ids] + self.cells.height(ids) - 1, 0)
            bottoms[apart] = ends.max(axis=1)
        gaps = np.append(0, np.maximum(self.rows[1:] - bottoms[:-1] - 1, 0)).astype(np.int32)
        if self.unseen is not None:
            taken = np.diff(np.searchsorted(self.unseen, self.rows), prepend=0)
            gaps = np.where(taken > 0, gaps > taken, gaps).astype(np.int32)
        return gaps

    def row_texts(self, at: int) -> list[str]:
        """Of the values that start in the row."""
        return list(self.cells.texts(self.ids[at, self.own[at]]))

    def borders(self, start: int, stop: int) -> tuple[Scores, Scores, Scores]:
        """For a few rows, the share of the columns with a line above, below and beside."""
        rows, sheet = self.rows[start:stop], self.cells.sheet
        if not self.cells.has_borders:
            return (np.zeros(len(rows)),) * 3
        near = np.unique(np.concatenate([rows - 1, rows, rows + 1]))
        looks = self.cells.looks(slots(sheet, near, self.columns))
        at = np.searchsorted(near, rows)
        above = looks["top"][at] | looks["bottom"][at - 1]
        below = looks["bottom"][at] | looks["top"][at + 1]
        return above.mean(axis=1), below.mean(axis=1), looks["sides"][at].mean(axis=1)


def _per_row(flags: Flags) -> Positions:
    return np.asarray(flags.view(np.uint8).sum(axis=1, dtype=np.int32), np.intp)


@per_sheet
def block_of(sheet: Sheet) -> Block:
    """The whole sheet."""
    cells, (rows, columns) = cells_of(sheet), used_lines(sheet)
    check_size(len(rows) * len(columns))
    own = slots(sheet, rows, columns)
    ids = unmerged(sheet, rows, columns, own)
    shape = cells.shape.take(ids)
    starts = (ids == own) & (shape > 0)
    ids |= -(shape == 0).view(np.int8)  # -1 where blank; many times as fast as a mask
    block = Block(cells, rows, columns, ids, starts, shape)
    _tell_amounts_from_years(block)
    return _with_written_out_titles(block).part()


def _tell_amounts_from_years(block: Block) -> None:
    """Years in a row run in order or come round again: 2010 1990 2005 over amounts are amounts."""
    shape = block.shape[:_FIRST_ROWS]
    is_year = shape == np.uint8(Shape.YEAR)
    if not is_year.any():
        return
    is_year &= is_year.sum(axis=0) <= 2 * (shape == Shape.NUMBER).sum(axis=0)
    for at in np.flatnonzero((is_year & block.own[:_FIRST_ROWS]).sum(axis=1) > 1).tolist():
        texts = block.cells.texts(block.ids[at, is_year[at] & block.own[at]])
        years = np.array([int(text[:4]) for text in texts])
        steps = np.diff(years)
        is_even = (abs(steps) <= _LONGEST_STEP) | (steps % 5 == 0)
        in_order = max((is_even & (steps >= 0)).mean(), (is_even & (steps <= 0)).mean()) > 0.7
        if not in_order and len(set(years)) > 0.7 * len(years):
            shape[at, is_year[at]] = Shape.NUMBER


def _with_written_out_titles(block: Block) -> Block:
    """A first row with one text in all its cells is a merged title that was unmerged and filled."""
    for at in range(min(len(block) - 2, _MOST_TITLES)):
        columns = np.flatnonzero(block.own[at])
        if len(columns) < 2:
            continue
        ids = block.ids[at, columns]
        lengths, wordy = block.cells.length(ids), block.shape[at, columns[0]] in _WORDY
        if not wordy or lengths.min() < max(lengths.max(), _SHORTEST_TITLE):
            break
        if (
            len({*block.cells.texts(ids)}) > 1
            or columns[0] > block.own[at + 1 : at + _MOST_TITLES].any(axis=0).argmax()
        ):
            break
        block.ids[at, columns], block.own[at, columns[1:]] = ids[0], False
    return block
