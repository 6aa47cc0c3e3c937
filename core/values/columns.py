"""The readings that one column allows, and the column as it is under one of them."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..model.draft import Typed
from ..model.phrases import quoted
from ..model.sheet import Flags, Ints, Kind, Sheet
from ..settings import Settings
from ..words.periods import DATE_HEADER
from .cells import ColumnCells, type_name, values_of
from .choices import BUDDHIST_YEAR, SWAPPED, TypeChoice
from .date_forms import form_of
from .dates import DATE_ORDERS, read_dates, read_times
from .durations import is_clock, read_durations
from .formats import as_displayed
from .number_forms import DECIMAL_MARKS, is_mark, may_be_number
from .numbers import read_numbers, words_of
from .shapes import Conversion, Texts, narrowed
from .sides import SIDES, read_sides, with_side
from .stored import (
    are_recent,
    from_buddhist,
    padded_rows,
    swapped_back,
    unit_shown,
    with_number_dates,
)

_MOST = 0.5  # with fewer of its texts fitting, a column is no near miss but plain text
_LONGEST_VALUE = 80  # characters
_NINES = str.maketrans("12345678", "9" * 8)
_DIGIT = re.compile(r"\d")
_RUN_TOGETHER = "9" * 8  # the shape of 20250131


@dataclass(frozen=True, eq=False)
class Candidates:
    """A column, looked at on its own."""

    cells: ColumnCells
    choice: TypeChoice | None = None
    padded: bool = False  # numbers drawn with zeros in front were made text
    redated: bool = False  # stored numbers were made dates, or stored dates were put right
    texts: Texts | None = None  # without the marks; None where nothing can be read from them
    rows: NDArray[np.intp] | None = None  # of those texts
    marks: Texts | None = None
    readings: tuple[Conversion, ...] = ()  # the best; two where they are equally good
    among_values: bool = False  # the same column of other tables holds numbers or dates

    def agrees(self, reading: Conversion) -> bool:
        """Whether the stored values are of the same kind, and nothing speaks against it."""
        cells = self.cells
        # Beside a plain stored 12, nobody can tell whether the text "15%" is 15 or 0.15.
        units = {unit_shown(cells.formats[one]) for one in cells.number_formats if reading.unit}
        same = cells.kinds <= {Kind.TEXT, reading.kind} and units <= {reading.unit}
        return same and not reading.objection

    def accepts(self, reading: Conversion) -> bool:
        """Every value must fit, unless a person asked for this type."""
        return bool(self.choice or (self.agrees(reading) and reading.all_fit))

    @property
    def misfits(self) -> NDArray[np.intp]:
        """The rows of the texts that alone stand in the way of the best reading."""
        if self.rows is None or not self.readings or not self.agrees(self.readings[0]):
            return np.zeros(0, np.intp)
        return self.rows[~self.readings[0].fits]

    @property
    def only_marks(self) -> bool:
        """Whether the only texts are marks, among numbers or dates."""
        kinds = self.cells.kinds
        among = self.among_values or (len(kinds) == 2 and Kind.BOOLEAN not in kinds)
        return bool(self.marks) and not self.texts and among

    def typed(self, reading: Conversion | None) -> Typed:
        cells = self.cells
        if reading and reading.fitting == len(cells.kind):  # the usual case, by a shorter way
            values = values_of(reading.kind, reading.numbers)
            return Typed(type_name(values), values, reading.number_format, reading.unit)
        if self.marks and (reading or self.only_marks):
            cells = cells.with_numbers(cells.rows_of(Kind.TEXT), Kind.BLANK, 0)
        if not reading or self.rows is None:
            return cells.typed()
        fits = reading.fits
        if self.marks:
            cells = cells.with_numbers(self.rows[~fits], Kind.TEXT, 0)
        cells = cells.with_numbers(
            self.rows[fits], reading.kind, reading.numbers[fits], reading.number_format
        )
        return replace(cells.typed(), unit=reading.unit) if reading.unit else cells.typed()


def candidates_for(
    sheet: Sheet, ids: Ints, name: str, settings: Settings, choice: TypeChoice | None
) -> Candidates:
    cells = ColumnCells.of(sheet, ids)
    if not (settings.convert_types or choice):
        return Candidates(cells)
    column = _with_stored(sheet, ids, cells, name, settings, choice)
    rows = cells.rows_of(Kind.TEXT)
    if column.padded or not len(rows):
        return column
    if choice.kind == Kind.TEXT if choice else _is_prose(cells, rows):
        return column
    every = Texts.of(sheet, cells.text_id[rows])
    marks = [is_mark(shape) for shape in every.shapes]
    values = [not mark for mark in marks]
    texts = every.only(values)
    readings = _readings(texts, name, settings, choice) if texts else []
    marked = None
    if any(marks):
        rows, marked = rows[every.having(values)], every.only(marks)
    if sheet.broken_digits and (broken := np.isin(ids[rows], sheet.broken_digits)).any():
        readings = [_unjoined(reading, texts, broken) for reading in readings]
    return Candidates(
        column.cells, choice, False, column.redated, texts, rows, marked, tuple(readings)
    )


def _with_stored(
    sheet: Sheet,
    ids: Ints,
    cells: ColumnCells,
    name: str,
    settings: Settings,
    choice: TypeChoice | None,
) -> Candidates:
    """The column, with what a workbook stores in it read as its format, name or a person says."""
    if cells.kinds <= {Kind.TEXT}:
        return Candidates(cells, choice)
    if choice and choice.kind == Kind.TEXT:
        rows = np.flatnonzero(cells.kind > Kind.TEXT)
        return Candidates(cells.with_texts(rows, as_displayed(sheet, ids[rows])), choice)
    if not choice and settings.keep_padded_numbers and len(rows := padded_rows(cells)):
        return Candidates(cells.with_texts(rows, as_displayed(sheet, ids[rows])), padded=True)
    dated = None
    if choice and choice.convention in (SWAPPED, BUDDHIST_YEAR):
        dated = swapped_back(cells) if choice.convention == SWAPPED else from_buddhist(cells)
    elif choice.kind == Kind.DATE if choice else DATE_HEADER.search(words_of(name)):
        dated = with_number_dates(cells, asked=bool(choice))
    return Candidates(dated or cells, choice, redated=bool(dated))


def _unjoined(reading: Conversion, texts: Texts, broken: Flags) -> Conversion:
    """101 above 102 in one cell is tidied to "101 102", which is not 101,102."""
    if reading.kind != Kind.NUMBER:
        return reading
    objection = f"{quoted(texts[int(broken.argmax())])} stood on more than one line"
    return replace(reading, numbers=np.where(broken, np.nan, reading.numbers), objection=objection)


def _is_prose(cells: ColumnCells, rows: NDArray[np.intp]) -> bool:
    """A quick way out for most text columns. One misfit keeps a column text, so none is lost."""
    # Apart from the ends, where a column has its totals and balances.
    for at in (len(rows) // 4, len(rows) // 2, -1 - len(rows) // 4):
        text = cells.texts[cells.text_id.item(rows.item(at))].as_py()
        if len(text) <= _LONGEST_VALUE and _may_be_value(text.translate(_NINES)):
            return False
    return True


@functools.lru_cache(maxsize=4096)  # the same few shapes come in table after table
def _may_be_value(text: str) -> bool:
    if not _DIGIT.search(text):
        return is_mark(text)
    return any(reads(narrowed(text)) for reads in (may_be_number, form_of, with_side, is_clock))


def _readings(
    texts: Texts, name: str, settings: Settings, choice: TypeChoice | None
) -> list[Conversion]:
    forced, told = choice is not None, choice.convention if choice else ""
    marks = _allowed(tuple(DECIMAL_MARKS), told, settings.decimal_mark)
    orders = _allowed(DATE_ORDERS, told, settings.date_order)

    def numbers() -> list[Conversion]:
        plain = read_numbers(texts, marks, name, forced)
        if plain and plain[0].all_fit and told not in SIDES:
            return plain
        return read_sides(texts, marks, _allowed(SIDES, told, "auto")) or plain

    readers: dict[Kind, Callable[[], list[Conversion]]] = {
        Kind.NUMBER: numbers,
        Kind.DATE: lambda: read_dates(texts, orders, words_of(name), forced),
        Kind.TIME: lambda: read_times(texts, forced),
    }
    if choice:
        return readers[choice.kind]()
    if _RUN_TOGETHER in texts.shapes and DATE_HEADER.search(words_of(name)):
        dates = read_dates(texts, orders, words_of(name), forced=True)
        compact = texts.having([shape == _RUN_TOGETHER for shape in texts.shapes])
        if dates and dates[0].fits[compact].all() and are_recent(dates[0].numbers[compact]):
            return dates
    if durations := read_durations(texts, words_of(name)):
        return durations
    for read in readers.values():
        readings = read()
        if readings and (readings[0].objection or readings[0].fitting > _MOST * len(texts)):
            return readings
    return []


def _allowed(conventions: tuple[str, ...], told: str, setting: str) -> tuple[str, ...]:
    return next(((one,) for one in (told, setting) if one in conventions), conventions)
