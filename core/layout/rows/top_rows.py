"""Facts about the first rows of a block, for weighing them as titles and as header rows."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...model.grid import among, any_in_rows
from ...model.lazy import lazy
from ...model.sheet import Flags, Ints
from ...words.pages import PAGE_NUMBER
from ..evidence.amounts import opens_a_sum
from ..evidence.block import Block, Positions, Scores
from ..evidence.body import MOST, Body
from ..evidence.clues import share
from ..evidence.shapes import Shape
from .complete import find_complete_header

_GROUP_LABEL = 60  # characters


@dataclass(frozen=True, eq=False)
class TopRows:
    """Each property has an entry for each of the first `size` rows."""

    body: Body
    size: int

    @property
    def block(self) -> Block:
        return self.body.block

    @lazy
    def at(self) -> Positions:
        return np.arange(self.size)

    @property
    def ids(self) -> Ints:
        return self.block.ids[: self.size]

    @property
    def own(self) -> Flags:
        return self.block.own[: self.size]

    @property
    def count(self) -> Positions:
        return self.block.count[: self.size]

    @property
    def at_left(self) -> Flags:
        """The row starts over the labels, and not over the values."""
        return self.block.first[: self.size] < self.body.labels

    @lazy
    def lone(self) -> Flags:
        """In a table of one column, a value alone in its row means nothing."""
        return self.block.lone[: self.size] & (not self.block.lone.all())

    @lazy
    def few(self) -> Flags:
        width = self.body.width
        return self.lone | (self.count <= max(2, width / 2)) & (self.count < width)

    @lazy
    def numbered(self) -> Flags:
        """A short number or letter and a text, over the labels: the heading of a chapter."""
        last = self.own.shape[1] - 1 - self.own[:, ::-1].argmax(axis=1)
        return np.asarray(
            (self.count == 2) & (last == 1) & (self.length <= 4) & (self.body.width > 3)
        )

    @lazy
    def has_amount_or_date(self) -> Flags:
        """A year is neither: headers are full of them."""
        shape = self.block.shape[: self.size]
        return any_in_rows(self.own & ((shape == Shape.NUMBER) | (shape == Shape.DATE)))

    @lazy
    def numbers_a_page(self) -> Flags:
        """Just one of its cells reads "Page 1", as in the first line of a printed report."""
        found = np.zeros(self.size, bool)
        mixed = self.own & (self.block.shape[: self.size] == Shape.MIXED)
        for at in np.flatnonzero(any_in_rows(mixed[: self.body.sample[0]])).tolist():
            texts = self.texts[at, mixed[at]]
            found[at] = sum(bool(PAGE_NUMBER.fullmatch(text)) for text in texts) == 1
        over_a_header = (self.unlike[1:] > 0.5) & (self.count[1:] >= self.count[:-1])
        return np.asarray(found & np.append(over_a_header, False))

    @lazy
    def added_up(self) -> Flags:
        """What looks like a year or a label's figure is the first part of a sum below."""
        figures = self.block.figures[: self.size]
        may = np.flatnonzero((figures == 1) & (self.count == 2) & (self.like < 0.5))
        return among(self.at, [at for at in may[:3].tolist() if opens_a_sum(self.block, at)])

    @lazy
    def _contrast(self) -> tuple[Scores, Scores]:
        unlike, like = self.body.contrast(self.at)
        return unlike / (unlike + like + 1), like / (unlike + like + 1)

    @property
    def unlike(self) -> Scores:
        """From 0 to 1, growing with the number of cells that are unlike the data under them."""
        return self._contrast[0]

    @property
    def like(self) -> Scores:
        return self._contrast[1]

    @lazy
    def borders(self) -> tuple[Scores, Scores, Scores]:
        return self.block.borders(0, self.size)

    @lazy
    def across(self) -> Flags:
        """The row's first cell is merged from the labels' columns on into the values'."""
        first = self.block.first[: self.size]
        reach = (self.ids == self.block.first_ids[: self.size, None]).sum(axis=1)
        across: Flags = (first <= self.body.left) & (first + reach > self.body.labels)
        return across

    @lazy
    def reached(self) -> Flags:
        """A merged cell reaches into the row from above."""
        ids = self.ids
        return np.append(False, ((ids[1:] == ids[:-1]) & (ids[1:] >= 0)).any(axis=1))

    @lazy
    def caption_like(self) -> Flags:
        """A few values that start over the labels, and are not merged down into the header."""
        return np.asarray(self.few & self.at_left & ~np.append(self.reached[1:], False))

    @lazy
    def texts(self) -> NDArray[np.object_]:
        return self.block.cells.texts(self.ids)

    @lazy
    def first_texts(self) -> list[str]:
        return list(self.texts[self.at, self.block.first[: self.size]])

    @lazy
    def last_texts(self) -> list[str]:
        return list(self.texts[self.at, -1 - self.own[:, ::-1].argmax(axis=1)])

    @lazy
    def length(self) -> Ints:
        return self.block.cells.length(self.block.first_ids[: self.size])

    @lazy
    def complete_header(self) -> int:
        """The position of a row that names every column, one repeat at most; 0 if none does."""
        like_data = ~self.few & (self.like >= self.unlike)
        # One word among the numbers of an unbroken run of rows is a stray value.
        in_run = np.append(False, like_data[:-1]) & (self.block.gaps[: self.size] == 0)
        worded = np.where(in_run, self.unlike > 0.5, self.unlike >= 0.5)
        marked = worded | (sum(self.stress) > MOST) & (self.like == 0)
        return find_complete_header(self.body, marked & ~self.reached, like_data)

    @lazy
    def calendar(self) -> Flags:
        return among(self.at, self.body.calendar.tolist())

    @lazy
    def outlined(self) -> Flags:
        """Its number and a neighbour's are like 1 and 1.1 in a chart of accounts."""
        pairs = pairwise([*self.first_texts, ""])
        found = [a[:1].isdigit() and b.startswith((f"{a}.", f"{a}-")) for a, b in pairs]
        return np.asarray((np.array(found) | np.array([False, *found[:-1]])) & ~self.lone)

    @lazy
    def declared(self) -> Flags:
        """The first row of one of Excel's table objects."""
        block = self.block
        tops = [box.top for box in block.cells.sheet.declared_tables if box.overlaps(block.box)]
        return among(block.rows[: self.size], tops)

    @lazy
    def apart(self) -> Flags:
        """An empty row lies between the row and the first well-filled one.

        Not so for merged labels over the values, which are often set off by a thin empty row.
        """
        gaps, count = self.block.gaps[: self.size], self.count
        full = (count > 0.6 * self.body.width) & ~self.lone
        runs = np.flatnonzero(full[1:] & full[:-1] & (gaps[1:] == 0))
        start = min(np.flatnonzero(full & (count > 2)), default=min(runs, default=self.size))
        if 0 < start < self.size and self.like[start] > 0.5 and not self.caption_like[start - 1]:
            start -= 1  # that row is data, and the gap above it is the one under the header
        start = max(start, self.complete_header)
        above = self.at < np.flatnonzero(gaps[: start + 1]).max(initial=0)
        merged = share(self.block.cells.width(self.ids) > 1, self.own) == 1
        groups = merged & (count > 1) & ~self.at_left & (self.block.figures[: self.size] == 0)
        groups &= (np.append(gaps[1:], 0) <= 1) & (self.length <= _GROUP_LABEL)
        return np.asarray(above & ~groups)

    @lazy
    def stress(self) -> tuple[Scores, Scores, Scores]:
        """How much of the row is th, bold and filled where the data below is not."""
        body, looks = self.body, self.block.cells.looks(self.ids)
        tagged = np.maximum(*(looks[tag] * (body.usual(tag) < MOST) for tag in ("th", "thead")))
        bold = looks["bold"] * ~looks["th"] * (1 - body.usual("bold"))
        filled = looks["fill"] > 0
        if filled.any():
            filled &= (looks["fill"][:, None] == body.looks["fill"][None]).mean(axis=1) < 0.2
        return share(tagged, self.own), share(bold, self.own), share(filled, self.own)

    @lazy
    def repeats(self) -> Scores:
        """The share of the row's slots that repeat the one to the left."""
        texts = np.where(self.block.numbers[: self.size, None] == 0, self.texts, self.ids)
        same = (texts[:, 1:] == texts[:, :-1]) & (self.ids[:, 1:] >= 0)
        repeats: Scores = same.sum(axis=1) / self.ids.shape[1]
        return repeats

    @lazy
    def like_sections(self) -> Flags:
        """A lone row that has its like among the data."""
        block = self.block
        lone = np.flatnonzero(block.lone[: np.flatnonzero(~block.lone).max(initial=0)])
        last_in_column = np.full(len(block.columns), -1)
        last_in_column[block.first[lone]] = lone
        return self.lone & (last_in_column[block.first[: self.size]] > self.at + 2)
