"""Cells as numbers to add up, and the marks that stand in for numbers."""

import re

import numpy as np

from ..model.sheet import Flags, Ints, Kind, Sheet
from ..values.figures import figures_in
from ..values.marks import stands_for_no_value
from ..values.number_forms import is_mark
from ..values.shapes import short_texts
from .figures import Figures, Numbers

_DOTS = re.compile("[.…:]")  # they say "not known", where a dash says "none"
_SYMBOL = re.compile(r"[^\w\s]{1,3}|[A-Za-z]|[<>≤≥].{1,6}")


def amounts_in(sheet: Sheet, ids: Ints, decimal_mark: str) -> tuple[Numbers, Flags, Flags]:
    """The numbers, with NaN for other cells; the marks for one withheld; and those for nil."""
    kinds = sheet.kinds(ids)
    withheld, nil = kinds == Kind.ERROR, np.zeros(ids.shape, bool)
    if not (kinds == Kind.TEXT).any():
        stored = kinds == Kind.NUMBER
        return (
            np.where(stored, sheet.number[ids * stored] if stored.any() else 0, np.nan),
            withheld,
            nil,
        )
    numbers = figures_in(sheet, ids, decimal_mark)
    numbers[np.isinf(numbers)] = np.nan
    at, texts = short_texts(sheet, np.where(np.isnan(numbers), ids, -1).ravel())
    dashes = [is_mark(shape) and not _DOTS.search(shape) for shape in texts.shapes]
    marks = [bool(_SYMBOL.fullmatch(shape)) or stands_for_no_value(shape) for shape in texts.shapes]
    nil.flat[at], withheld.flat[at] = texts.having(dashes), texts.having(marks)
    return numbers, withheld & ~nil, nil


def figures_of(sheet: Sheet, ids: Ints, decimal_mark: str) -> Figures:
    return Figures.of(*amounts_in(sheet, ids, decimal_mark)[:2])


def numbers_by_column(sheet: Sheet, ids: Ints, decimal_mark: str) -> tuple[Numbers, Flags]:
    """The numbers, and the columns in which they, with marks for them, outnumber the rest."""
    numbers, withheld, nil = amounts_in(sheet, ids, decimal_mark)
    others = (sheet.kinds(ids) > 0) & np.isnan(numbers) & ~withheld & ~nil
    count = np.count_nonzero(~np.isnan(numbers), axis=0)
    return numbers, (count + nil.sum(axis=0) > 0) & (count >= others.sum(axis=0))
