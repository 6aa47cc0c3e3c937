"""What a table's data rows are like, as the yardstick for the rows around them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...model.grid import among
from ...model.lazy import lazy
from ...model.sheet import Flags, Ints
from ...words.headings import VALUE_COLUMN
from .block import Block, Positions, Scores
from .clues import share
from .series import COMPARED_COLUMNS, counting_rows, rises, steps_of
from .shapes import Shape, Shapes
from .wording import starting

MOST = 0.7
_PAIRS = 60  # rows
_CLOSE_LIKENESS = 0.25  # cells; about outweighed by the expectation of a header

# How far a cell of one shape (across) speaks for a label, 1, or for data, -1, in a column that
# holds another (down).
_CONTRAST = np.array(
    [  # blank mark  sign  words mixed date  year  number
        [0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0,  0.0],  # blank
        [0.0, -0.5,  0.5,  0.5,  0.5,  0.5,  0.0, -0.5],  # mark
        [0.0,  0.0, -0.5,  0.5,  0.5,  0.5,  0.0, -0.5],  # sign
        [0.0, -0.2,  0.0,  0.0,  0.0,  0.0,  0.0, -0.2],  # words
        [0.0, -0.2,  0.5,  0.4, -0.1, -0.3, -0.3, -0.5],  # mixed
        [0.0, -0.5,  1.0,  1.0,  0.0, -1.0, -0.5, -1.0],  # date
        [0.0, -0.5,  1.0,  1.0,  0.0, -0.5, -1.0, -1.0],  # year
        [0.0, -0.5,  1.0,  1.0,  0.8,  1.0, -1.0, -1.0],  # number
    ]
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Body:
    block: Block
    sample: Positions  # rows from well inside the table
    calendar: Positions  # rows above them that name a day, a week or a month in each column

    @lazy
    def ids(self) -> Ints:
        return self.block.ids[self.sample]

    @lazy
    def looks(self) -> NDArray[np.void]:
        return self.block.cells.looks(self.ids)

    @lazy
    def fullness(self) -> Scores:
        """For each column, the share of the rows that have a value in it."""
        fullness: Scores = (self.ids >= 0).mean(axis=0)
        return fullness

    @lazy
    def width(self) -> float:
        """How many values a well-filled row has."""
        return float(np.sort(self.block.count[self.sample])[len(self.sample) * 3 // 4])

    @lazy
    def holds(self) -> Shapes:
        """The usual shape of each column."""
        shape = self.block.shape[self.sample].T
        said = shape >= Shape.WORDS
        holds: Shapes = np.minimum(shape.max(axis=1), Shape.WORDS).astype(np.uint8)
        holds[share(shape >= Shape.MIXED, said) >= MOST] = Shape.MIXED
        holds[share(shape == Shape.DATE, said) >= MOST] = Shape.DATE
        holds[share(shape >= Shape.YEAR, said) >= MOST] = Shape.NUMBER
        holds[share(shape == Shape.YEAR, said) >= MOST] = Shape.YEAR
        return holds

    @lazy
    def left(self) -> int:
        """The position of the first column that the data uses."""
        return int((self.holds > 0).argmax())

    @lazy
    def labels(self) -> int:
        """The position of the first column after those that hold the rows' labels."""
        later = self.holds[self.left + 1 :]
        numeric = np.flatnonzero((later >= Shape.YEAR) | (later == Shape.SIGN))
        return self.left + 1 + (int(numeric[0]) if len(numeric) else 0)

    @lazy
    def is_pairs(self) -> bool:
        """It is a list of names, each with a value of a kind of its own."""
        block = self.block
        if len(block.columns) != 2 or self.holds[0] >= Shape.DATE:
            return False
        stressed = block.cells.stressed(block.ids[~block.lone][:2, -1]).tolist()
        if stressed == [True, False]:  # a header
            return False
        names, values = block.shape[~block.lone][1:_PAIRS].T
        kinds = np.bincount(values, minlength=len(Shape))
        words, dates = kinds[Shape.WORDS] + kinds[Shape.MIXED], kinds[Shape.DATE]
        kinds = np.array([words, dates, kinds[Shape.YEAR :].sum()])
        varied = kinds.all() or (np.sort(kinds)[1] >= 2 and np.count_nonzero(np.diff(values)) > 3)
        named = (names == Shape.WORDS).sum() >= MOST * len(names)
        return bool(named and varied and kinds.max() <= 0.75 * kinds.sum())

    def usual(self, look: str) -> Scores:
        """For each column, the share of its values that have this look."""
        return share(self.looks[look].T > 0, self.ids.T >= 0)

    def contrast(self, at: Positions) -> tuple[Scores, Scores]:
        """For these rows, how many cells are unlike the data in their column, and how many like."""
        block = self.block
        shape, ids = block.shape[at], block.ids[at]
        points = _CONTRAST[self.holds, shape]
        years = (shape == Shape.YEAR) & (self.holds == Shape.NUMBER)
        points[years & (block.numbers[at, None] == 0)] = 0.8
        counts = (shape >= Shape.YEAR) & self._counting(at)[:, None]
        # With a label in front and no years, 1 2 3 4 may well be data.
        labelled = (shape[:, self.left] == Shape.WORDS) & (block.numbers[at] == block.count[at] - 1)
        labelled |= block.numbers[at] == 4  # too short a run to be sure of
        points = np.where(counts, np.where(labelled, 0.25, 1.0)[:, None], points)
        points[(shape == Shape.NUMBER) & self._level(at)[:, None]] = 0
        if at[0] == 0 and (scale := self._scale()) is not None and scale < len(at):
            # It may be a header of doses or sizes, or data that happens to rise: a close call.
            numbers = points[scale] < 0
            points[scale, numbers] = -_CLOSE_LIKENESS / max(numbers.sum(), 1)
        if self.fullness[: self.labels].max() > 0.5:
            # Under the header, with no label in front, "(p)" marks a column and is no value.
            unlabelled = (ids[:, : self.labels] < 0).all(axis=1) & (block.figures[at] == 0)
            points[(shape == Shape.MARK) & unlabelled[:, None]] = 0.25
        if len(self.calendar):
            points[among(at, self.calendar.tolist())[:, None] & (shape > 0)] = 1
        if self.is_pairs:
            points[:, -1] = self._contrast_of_values(at)
        # A merged label speaks for each column under it; a merged value only once.
        here = block.cells.sheet.row[ids] == block.rows[at, None]
        unlike = (np.maximum(points, 0) * here).sum(axis=1)
        return unlike, (np.maximum(-points, 0) * block.own[at]).sum(axis=1)

    def _contrast_of_values(self, at: Positions) -> Scores:
        """In a list of names and values, anything is like the values but the word "Value"."""
        shape = self.block.shape[at, -1]
        heads = starting(VALUE_COLUMN, self.block.cells.texts(self.block.ids[at, -1]))
        return np.select([heads, shape == Shape.WORDS, shape > 0], [1, -0.75, -1], 0)

    def _counting(self, at: Positions) -> Flags:
        """Rows that count, as 2019 2020 2021 or (1) (2) (3) do, where the data doesn't."""
        counting = counting_rows(self.block, at)
        if counting.any():
            others = np.setdiff1d(self.sample, at[counting])[:4].tolist()
            regular = sum(len(steps_of(self.block, row)) == 1 for row in others)
            counting &= 2 * regular < len(others)
        return counting

    def _scale(self) -> int | None:
        """The first row with several values, if its numbers rise and the data's don't."""
        block, first = self.block, int(self.block.lone.argmin())
        if block.numbers[first] < 4 or not rises(block, first):
            return None
        others = self.sample[self.sample != first][:8].tolist()
        return None if not others or any(rises(block, row) for row in others) else first

    def _level(self, at: Positions) -> Flags:
        """Rows with one number nearly all the way across, which says nothing either way."""
        block = self.block
        is_number = block.shape[at] == Shape.NUMBER
        stored = block.cells.sheet.number[block.ids[at]]
        same = (stored[:, 1:] == stored[:, :-1]) & (stored[:, 1:] != 0)
        level: Flags = (share(same, is_number[:, 1:]) >= MOST) & (block.numbers[at] >= 4)
        return level

    def recurring(self, at: Positions) -> tuple[Scores, Scores]:
        """For these rows, how far their words come again in their column, and how far they are
        strangers in columns where all other words do.
        """
        columns = np.flatnonzero(np.isin(self.holds, (Shape.WORDS, Shape.MIXED)))
        columns, cells = columns[:COMPARED_COLUMNS], self.block.cells
        ids, below = self.block.ids[at][:, columns], self.ids[:, columns]
        words = cells.texts(below)
        same = cells.texts(ids)[:, None] == words[None]
        # A row that comes again whole may be a repeated header, which proves nothing.
        other_row = ~same.all(axis=2, keepdims=True)
        again = (same & other_row & (ids[:, None] != below[None])).any(axis=1) & (ids >= 0)
        if len(columns) > 3:  # in a grid, such as a roster, the columns share their words
            shared = {word for word, n in Counter(words[:, 1:].ravel()).items() if n > 2}
            used = [[word in shared for word in row] for row in cells.texts(ids[:, 1:]).tolist()]
            is_grid = (
                sum(word in shared for word in words[:, 1:].ravel() if word)
                > MOST * (below[:, 1:] >= 0).sum()
            )
            again[:, 1:] |= (
                np.array(used)
                & (ids[:, 1:] >= 0)
                & is_grid
                & ~among(at, self.calendar.tolist())[:, None]
            )
        few_kinds = np.array(
            [0 < 3 * len(set(one) - {""}) <= (one != "").sum() for one in words.T], bool
        )
        strangers = ((ids >= 0) & few_kinds).sum(axis=1) * ~again.any(axis=1)
        return share(again, ids >= 0), strangers / (strangers + 1)
