"""Cells as numbers to add up, and the marks that stand in for numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..model.lazy import lazy
from ..model.sheet import Flags, Ints, Kind, Sheet
from ..values.figures import figures_in
from ..values.marks import stands_for_no_value
from ..values.number_forms import is_mark
from ..values.shapes import short_texts
from .durations import minutes_in
from .figures import Figures, Lines, Numbers

_SMALL = 5000  # cells
_DOTS = re.compile("[.…:]")  # they say "not known", where a dash says "none"
_SYMBOL = re.compile(r"[^\w\s]{1,3}|[A-Za-z]|[<>≤≥].{1,6}")


class CellAmounts(NamedTuple):
    numbers: Numbers  # NaN for any other cell
    withheld: Flags
    nil: Flags
    words: Flags

    def columns_of_numbers(self) -> Flags:
        """Those with numbers, or dashes for them. Several words need more numbers than that."""
        count, words = np.count_nonzero(~np.isnan(self.numbers), axis=0), self.words.sum(axis=0)
        found: Flags = (count + self.nil.sum(axis=0) > 0) & (count >= words + (words > 1))
        return found


@dataclass(frozen=True, eq=False)
class Amounts:
    """A small table is read once and whole; of a large one, only what is asked for."""

    sheet: Sheet
    ids: Ints
    decimal_mark: tuple[str, ...]  # of each column
    timed: Flags  # the columns that hold hours and minutes

    @lazy
    def _whole(self) -> CellAmounts:
        return amounts_in(self.sheet, self.ids, self.decimal_mark, self.timed)

    def cells(self, rows: Lines, columns: Lines) -> CellAmounts:
        at = np.ix_(rows, columns)
        if self.ids.size <= _SMALL:
            return CellAmounts._make(one[at] for one in self._whole)
        marks = [self.decimal_mark[column] for column in columns.tolist()]
        return amounts_in(self.sheet, self.ids[at], marks, self.timed[columns])

    def figures(self, rows: Lines, columns: Lines) -> Figures:
        return Figures.of(*self.cells(rows, columns)[:2])


def amounts_in(
    sheet: Sheet, ids: Ints, decimal_mark: str | Sequence[str], timed: Flags | None = None
) -> CellAmounts:
    """In the `timed` columns, hours and minutes count as so many minutes."""
    kinds = sheet.kinds(ids)
    withheld, nil = kinds == Kind.ERROR, np.zeros(ids.shape, bool)
    numbers = figures_in(sheet, ids, decimal_mark)
    if (kinds == Kind.TEXT).any():
        at, texts = short_texts(sheet, np.where(np.isnan(numbers), ids, -1).ravel())
        dashes = [is_mark(shape) and not _DOTS.search(shape) for shape in texts.shapes]
        marks = [bool(_SYMBOL.fullmatch(one)) or stands_for_no_value(one) for one in texts.shapes]
        nil.flat[at], withheld.flat[at] = texts.having(dashes), texts.having(marks)
    if timed is not None and timed.any():
        minutes = minutes_in(sheet, ids[:, timed])
        numbers[:, timed] = np.where(np.isnan(minutes), numbers[:, timed], minutes)
    return CellAmounts(
        numbers, withheld & ~nil, nil, (kinds > 0) & np.isnan(numbers) & ~withheld & ~nil
    )
