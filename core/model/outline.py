"""The outline as data: a tree over a table's rows, and one over its columns."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .lazy import lazy
from .sheet import Flags, Ints, Sheet

Lines = NDArray[np.intp]  # places among the rows, or among the columns


class Role(IntEnum):
    """From TOTAL on, a line only repeats what others hold."""

    DETAIL = 0
    UNPROVEN = 1  # named or placed like a total, but not the sum of anything: kept as a detail
    TOTAL = 2  # a sum or a difference
    DERIVED = 3  # a share, an average, a tax on a subtotal
    OF_WHICH = 4  # some of the line above, which is counted whole


class Equation(NamedTuple):
    """One line as the sum of others, less some more."""

    total: int
    plus: tuple[int, ...]
    minus: tuple[int, ...] = ()
    proven: bool = True  # false where only a label, or a person, says so
    expected: bool = False  # true where more than the numbers says so

    @property
    def parts(self) -> tuple[int, ...]:
        return tuple(sorted(self.plus + self.minus)) if self.minus else self.plus


@dataclass(frozen=True, eq=False)
class Tree:
    """The rows, or the columns, and what adds up what among them."""

    roles: NDArray[np.int8]
    equations: tuple[Equation, ...] = ()
    coincidences: tuple[Equation, ...] = ()  # sums that nothing else marks, whose totals are kept

    @lazy
    def repeats(self) -> Flags:
        return self.roles >= Role.TOTAL

    @lazy
    def equation_of(self) -> dict[int, Equation]:
        """The first of each total's."""
        found: dict[int, Equation] = {}
        for one in self.equations:
            found.setdefault(one.total, one)
        return found


@dataclass(frozen=True, eq=False)
class Labels:
    """What names each row, and how deep that stands."""

    columns: tuple[int, ...]  # one, or several over which the labels are staggered; or none
    cells: Ints  # -1 for a row without one
    depths: Lines  # only their order counts; -1 for a row without a label
    shown_by: str = ""  # "indents", "numbering" and so on; "" where all stand alike
    codes: int | None = None  # a column that numbers them


@dataclass(frozen=True, eq=False)
class AllRows:
    """A table's rows with those that have left it, so that leaving one out changes nothing else."""

    sheet: Sheet
    ids: Ints  # without the columns of section labels
    rows: Ints  # in the source
    sections: Ints  # the ids of the section labels over each row, outermost first
    is_section: Flags
    keys: tuple[str, ...]  # of the columns; see `Column.key`
    paths: tuple[tuple[str, ...], ...]
    hidden: tuple[int, ...] = ()  # source rows that count in the sums, but are never quoted


@dataclass(frozen=True, eq=False)
class Outline:
    body: AllRows
    decimal_mark: tuple[str, ...]  # of each column
    timed: Flags  # of each column: it holds hours and minutes, which are counted in minutes
    holds_values: Flags  # of each column. One of years or codes holds numbers, but labels the rows
    labels: Labels
    parents: Lines  # the row that each row lies under, or -1
    rows: Tree
    columns: Tree
    balances: Flags  # of each column: it runs on from row to row, so its sum means nothing

    @lazy
    def places(self) -> dict[str, int]:
        """Where each column stands, by its key."""
        return {key: at for at, key in enumerate(self.body.keys)}
