"""Which formulas, charts and pivot tables read the cells that filling would give a value."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...model.places import Box
from .formulas import CELL, Reference, SheetFormula
from .merges import BookMerges, MergedValue


class Dependent(NamedTuple):
    sheet: str
    formula: SheetFormula
    reference: Reference


class CoveredCells:
    """The merges' cells but for their first, as sorted stretches of rows in each column."""

    def __init__(self, book: BookMerges, values: Iterable[MergedValue]) -> None:
        self._book = book
        self._stretches: dict[str, dict[int, list[tuple[int, int, MergedValue]]]] = {}
        for value in sorted(values, key=lambda value: value.box):
            box, columns = value.box, self._stretches.setdefault(value.sheet, {})
            for column in range(box.left + (box.top == box.bottom), box.right + 1):
                top = box.top + (column == box.left)
                columns.setdefault(column, []).append((top, box.bottom, value))
        self._columns = {sheet: sorted(own) for sheet, own in self._stretches.items()}

    def within(self, reference: Reference, once: bool = False) -> Iterator[MergedValue]:
        """`once` forgets what it finds, so that a thousand running totals don't each find it."""
        top, left, bottom, right = reference.box
        for sheet in self._book.sheets_named(reference.sheet):
            columns = self._columns.get(sheet, [])
            for column in columns[bisect_left(columns, left) : bisect_right(columns, right)]:
                stretches = self._stretches[sheet][column]
                first = bisect_left(stretches, top, key=lambda stretch: stretch[1])
                end = bisect_right(stretches, bottom, key=lambda stretch: stretch[0])
                yield from (stretches[at][2] for at in range(first, end))
                if once:
                    del stretches[first:end]

    def first_within(self, reference: Reference) -> MergedValue | None:
        return next(self.within(reference), None)


def dependents(book: BookMerges) -> list[Dependent]:
    """Those that are sure to read a covered cell come first."""
    values = [value for sheet in book.sheets for value in sheet.values]
    if not values or not any(book.formulas.values()):
        return []
    covered = CoveredCells(book, values)
    found = [
        Dependent(sheet, formula, reference)
        for sheet, formulas in book.formulas.items()
        for formula in formulas
        for reference in book.references(sheet, formula)
        if covered.first_within(reference)
    ]
    return sorted(found, key=lambda one: not one.reference.is_sure)


def first_dependents(
    book: BookMerges, values: Iterable[MergedValue], among: Iterable[Dependent]
) -> dict[MergedValue, Dependent]:
    """For each value that is read, one that reads it."""
    covered, found = CoveredCells(book, values), dict[MergedValue, Dependent]()
    for dependent in among:
        for value in covered.within(dependent.reference, once=True):
            found.setdefault(value, dependent)
    return found


def circular(
    book: BookMerges, values: Sequence[MergedValue], among: Iterable[Dependent]
) -> list[MergedValue]:
    """The merged formulas that would come to read themselves, since copies point at the first."""
    sure = (one for one in among if one.reference.is_sure and one.formula.owner == CELL)
    suspects = first_dependents(book, (value for value in values if value.formula), sure)
    if not suspects:
        return []
    copies = CoveredCells(book, suspects)
    cells = {
        sheet: sorted((one for one in own if one.owner == CELL), key=lambda one: one.place)
        for sheet, own in book.formulas.items()
    }
    clear: set[tuple[str, SheetFormula]] = set()  # formulas that lead to no copy at all

    def comes_back(start: MergedValue) -> bool:
        waiting = [(start.sheet, start.formula)] if start.formula else []
        seen, meets_copies = set(waiting), False
        while waiting:
            for reference in (one for one in book.references(*waiting.pop()) if one.is_sure):
                met = list(copies.within(reference))
                if start in met:
                    return True
                meets_copies |= bool(met)
                reached = {(one.sheet, one.formula) for one in met if one.formula}
                for sheet in book.sheets_named(reference.sheet):
                    reached.update((sheet, one) for one in _inside(cells[sheet], reference.box))
                waiting += (new := reached - seen - clear)
                seen |= new
        clear.update(() if meets_copies else seen)
        return False

    return [value for value in suspects if comes_back(value)]


def _inside(formulas: list[SheetFormula], box: Box) -> Iterator[SheetFormula]:
    first = bisect_left(formulas, box[:2], key=lambda one: one.place)
    end = bisect_right(formulas, box[2:], key=lambda one: one.place)
    return (one for one in formulas[first:end] if box.holds(*one.place))
