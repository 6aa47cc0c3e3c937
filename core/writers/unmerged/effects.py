"""What filling changes besides the merged cells, in sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...model.phrases import listed, quoted
from ...model.places import Box, cell_name
from .formulas import CellFormula, RangeRead, ranges_read
from .merges import BookMerges, MergedValue, SheetMerges

Fills = Mapping[SheetMerges, Sequence[MergedValue]]

NAMED_IN_FULL, _FORMULA_LENGTH = 3, 80

_ADDING = {"SUM", "SUMSQ", "AVERAGE", "COUNT", "PRODUCT"}
_NUMBERS_ONLY = _ADDING | {"MIN", "MAX", "MEDIAN", "LARGE", "SMALL", "STDEV", "STDEV.S", "VAR"}
_PLACES_ONLY = {"ROW", "ROWS", "COLUMN", "COLUMNS", "OFFSET"}
_BLIND_TO_REPEATS = {"MIN", "MAX"}


class Outdated(NamedTuple):
    """A formula that reads cells which are about to be filled."""

    sheet: SheetMerges
    formula: CellFormula
    filled_sheet: SheetMerges
    merge: Box
    adds: bool  # it adds or counts a number once more for each cell


class _FilledCells:
    """The cells that filling gives a value, as sorted stretches of rows in each column."""

    def __init__(self, values: Iterable[MergedValue]) -> None:
        self._stretches: dict[int, list[tuple[int, int, MergedValue]]] = {}
        for value in sorted(values, key=lambda value: value.box):
            box = value.box
            for column in range(box.left + (box.top == box.bottom), box.right + 1):
                top = box.top + (column == box.left)
                self._stretches.setdefault(column, []).append((top, box.bottom, value))
        self._columns = sorted(self._stretches)

    def within(self, box: Box) -> MergedValue | None:
        first, end = bisect_left(self._columns, box.left), bisect_right(self._columns, box.right)
        for column in self._columns[first:end]:
            stretches = self._stretches[column]
            at = bisect_left(stretches, box.top, key=lambda stretch: stretch[1])
            if at < len(stretches) and stretches[at][0] <= box.bottom:
                return stretches[at][2]
        return None


def reads_itself(book: BookMerges, sheet: SheetMerges, value: MergedValue) -> bool:
    """As =COUNTA(B:B) merged over A1:C1 does. Filled, it would be a circular reference."""
    return value.formula is not None and any(
        read.sheet == sheet.name.casefold() and _FilledCells([value]).within(read.box)
        for read in _values_read(book, sheet, value.formula)
    )


def outdated(book: BookMerges, fills: Fills) -> list[Outdated]:
    """Those that are sure to change come first."""
    if not any(fills.values()) or not any(sheet.formulas for sheet in book.sheets):
        return []
    every = {sheet: _FilledCells(values) for sheet, values in fills.items()}
    numbers = {sheet: _FilledCells(v for v in own if v.is_number) for sheet, own in fills.items()}
    order = {sheet.name.casefold(): at for at, sheet in enumerate(book.sheets)}

    def causes(sheet: SheetMerges, formula: CellFormula) -> Iterator[Outdated]:
        for read in _values_read(book, sheet, formula):
            ends = [order[name] for name in read.sheet.split(":") if name in order]
            cells = numbers if read.function in _NUMBERS_ONLY else every
            for other in book.sheets[min(ends) : max(ends) + 1] if ends else ():
                if other in cells and (value := cells[other].within(read.box)):
                    sees_first = read.box.holds(value.box.top, value.box.left)
                    if not (sees_first and read.function in _BLIND_TO_REPEATS):
                        is_zero = b">0<" in value.first.content
                        adds = read.function in _ADDING and not is_zero
                        yield Outdated(sheet, formula, other, value.box, adds)

    found = [
        max(own, key=lambda one: one.adds)
        for sheet in book.sheets
        for formula in sheet.formulas
        if (own := list(causes(sheet, formula)))
    ]
    return sorted(found, key=lambda one: not one.adds)


def _values_read(book: BookMerges, sheet: SheetMerges, formula: CellFormula) -> Iterator[RangeRead]:
    reads = ranges_read(formula.text, sheet.name, book.names)
    return (read for read in reads if read.function not in _PLACES_ONLY)


def on_formulas(found: Sequence[Outdated]) -> Iterator[str]:
    for one in found[:NAMED_IN_FULL]:
        text = one.formula.text
        text = text if len(text) <= _FORMULA_LENGTH else text[: _FORMULA_LENGTH - 1] + "…"
        formula = f"={text} in {_address(one.sheet, one.formula[:2])}"
        merge = (
            f"{one.filled_sheet.name}!{one.merge}" if one.filled_sheet != one.sheet else one.merge
        )
        yield (
            f"{formula} will change: the number merged over {merge} will count once for each cell."
            if one.adds
            else f"{formula} may change: it reads cells of {merge} that are empty until filled."
        )
    if others := [_address(one.sheet, one.formula[:2]) for one in found[NAMED_IN_FULL:]]:
        yield f"The same goes for the formula{'s' * (len(others) > 1)} in {listed(others)}."


def on_covered_cells(fills: Fills, circular: Fills) -> Iterator[str]:
    values = [(sheet, value) for sheet, own in fills.items() for value in own]
    hidden = [f"{quoted(text)} in {_address(s, at)}" for s, v in values for at, text in v.hidden]
    if hidden:
        yield f"Filling replaces what was hidden under merged cells: {listed(hidden)}."
    if fixed := [_address(sheet, place) for sheet, value in values for place in value.fixed]:
        yield (
            "Formulas and table headings that were hidden under merged cells stay, and come into "
            f"view: {listed(fixed)}."
        )
    if own := [f"{sheet.name}!{one.box}" for sheet, some in circular.items() for one in some]:
        yield (
            "A formula that reads its own merged cells is unmerged but not filled, since it would "
            f"go round in a circle: {listed(own)}."
        )


def _address(sheet: SheetMerges, place: tuple[int, int]) -> str:
    return f"{sheet.name}!{cell_name(*place)}"
