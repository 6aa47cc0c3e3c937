"""The cells around a table, with the facts by which they are paired as labels and values."""

from dataclasses import dataclass

import numpy as np

from ...model.lazy import lazy
from ...model.places import Box
from ...model.sheet import Flags, Ints
from ...words.labels import (
    asks_for_a_value,
    bare_label,
    can_be_label,
    is_usual_label,
    label_and_value,
)
from ..evidence.block import Positions
from ..evidence.cells import CellFacts
from ..evidence.shapes import Shape, Shapes

COLONS = (":", "：")


@dataclass(frozen=True, eq=False)
class Margin:
    """Each property has an entry for each cell. A neighbour is a position, or -1 for none."""

    cells: CellFacts
    ids: Ints  # in reading order
    table: Box

    @lazy
    def texts(self) -> list[str]:
        return list(self.cells.texts(self.ids))

    @lazy
    def shape(self) -> Shapes:
        return self.cells.shape[self.ids]

    @lazy
    def row(self) -> Ints:
        return self.cells.sheet.row[self.ids]

    @lazy
    def left(self) -> Ints:
        return self.cells.sheet.column[self.ids]

    @lazy
    def after(self) -> Ints:
        """The first column to its right."""
        return self.left + self.cells.width(self.ids)

    @lazy
    def stressed(self) -> Flags:
        return self.cells.stressed(self.ids)

    @lazy
    def next(self) -> Positions:
        """The next cell in its row, on the same side of the table."""
        box, row, left = self.table, self.row, self.left
        side = (row >= box.top) & (row <= box.bottom) & (left > box.right)
        goes_on = np.append((row[1:] == row[:-1]) & (side[1:] == side[:-1]), False)
        return np.where(goes_on, np.arange(1, len(row) + 1), -1)

    @lazy
    def is_colon(self) -> Flags:
        """Some forms give the colons a column of their own."""
        return np.array([text in COLONS for text in self.texts], bool)

    @lazy
    def beside(self) -> Positions:
        """The next cell in its row that is more than a colon."""
        return np.where(
            (self.next >= 0) & self.is_colon[self.next], self.next[self.next], self.next
        )

    @lazy
    def below(self) -> Positions:
        starts = zip(self.row.tolist(), self.left.tolist(), strict=True)
        at = {place: n for n, place in enumerate(starts)}
        under = (self.row + self.cells.height(self.ids)).tolist()
        return np.array(
            [at.get(place, -1) for place in zip(under, self.left.tolist(), strict=True)]
        )

    @lazy
    def above(self) -> Positions:
        above = np.full(len(self.ids) + 1, -1)
        above[self.below] = np.arange(len(self.ids))
        return above[:-1]

    @lazy
    def place(self) -> Positions:
        """How many cells stand before it in its row, colons apart."""
        counted = np.cumsum(~self.is_colon) - 1
        return np.asarray(counted - counted[np.searchsorted(self.row, self.row)])

    @lazy
    def opens_a_couple(self) -> Flags:
        """It and the next cell touch each other and nothing else, in a row that has more."""
        touches = (self.next >= 0) & (self.left[self.next] == self.after)
        couple = touches & ~touches[self.next] & ~np.append(False, touches[:-1])
        return np.asarray(couple & ((self.place > 0) | (self.next[self.next] >= 0)))

    @lazy
    def asks(self) -> Flags:
        """It ends in a colon, or the next cell begins with one."""
        opens = np.array([text.startswith(COLONS) for text in self.texts], bool)
        ends = np.array([asks_for_a_value(text) for text in self.texts], bool)
        return np.asarray((ends | opens[self.next] & (self.next >= 0)) & ~opens)

    @lazy
    def whole_field(self) -> Flags:
        """It holds a label and a value of its own."""
        return np.array([all(label_and_value(text) or [""]) for text in self.texts], bool)

    @lazy
    def may_label(self) -> Flags:
        fits = np.array([can_be_label(bare_label(text)) for text in self.texts], bool)
        wordy = (self.shape == Shape.WORDS) | (self.shape == Shape.MIXED)
        return np.asarray(fits & wordy & ~self.whole_field)

    @lazy
    def usual(self) -> Flags:
        usual = np.array([is_usual_label(bare_label(text)) for text in self.texts], bool)
        return np.asarray(usual & self.may_label & ((self.shape == Shape.WORDS) | self.asks))
