"""The readings that one column allows, and the column as it is under one of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model.draft import Typed
from ..model.sheet import Flags, Ints, Kind, Sheet
from ..model.words import quoted
from ..settings import Settings
from .cells import ColumnCells
from .date_forms import form_of
from .dates import DATE_ORDERS, DAY_FIRST, MONTH_FIRST, read_dates, read_times
from .number_forms import COMMA, DECIMAL_MARKS, POINT, is_mark, may_be_number
from .numbers import read_numbers
from .parts import TEXT
from .shapes import Conversion, Texts, narrowed
from .texts import shown

_MOST = 0.5  # with fewer of its texts fitting, a column is no near miss but plain text


class TypeChoice(NamedTuple):
    kind: Kind
    convention: str = ""


# What a person can ask a column to be. Recipes store these words: never change one.
CHOICES = {
    "text": TypeChoice(Kind.TEXT),
    "number": TypeChoice(Kind.NUMBER),
    "number with decimal point": TypeChoice(Kind.NUMBER, POINT),
    "number with decimal comma": TypeChoice(Kind.NUMBER, COMMA),
    "date": TypeChoice(Kind.DATE),
    "date, day first": TypeChoice(Kind.DATE, DAY_FIRST),
    "date, month first": TypeChoice(Kind.DATE, MONTH_FIRST),
    "time": TypeChoice(Kind.TIME),
}


@dataclass(frozen=True, eq=False)
class Candidates:
    """A column, looked at on its own."""

    cells: ColumnCells
    choice: TypeChoice | None = None
    padded: bool = False  # numbers drawn with zeros in front were made text
    texts: Texts | None = None  # without the marks; None where nothing can be read from them
    rows: NDArray[np.intp] | None = None  # of those texts
    marks: Texts | None = None
    readings: tuple[Conversion, ...] = ()  # the best; two where they are equally good

    def accepts(self, reading: Conversion) -> bool:
        """Every value must fit, unless a person asked for this type."""
        if self.choice:
            return True
        stored = self.cells.kinds - {Kind.TEXT}
        # Beside a stored 12, nobody can tell whether the text "15%" is 15 or 0.15.
        agrees = not stored or (stored == {reading.kind} and not reading.unit)
        return agrees and not reading.objection and bool(reading.fits.all())

    @property
    def only_marks(self) -> bool:
        """Whether the only texts are marks, among stored numbers or dates."""
        kinds = self.cells.kinds
        return bool(self.marks) and not self.texts and len(kinds) == 2 and Kind.BOOLEAN not in kinds

    def typed(self, reading: Conversion | None) -> Typed:
        cells = self.cells
        if self.choice and self.choice.kind == Kind.TEXT:
            return Typed(TEXT, shown(cells.typed()))
        if self.marks and (reading or self.only_marks):
            cells = cells.with_numbers(np.flatnonzero(cells.kind == Kind.TEXT), Kind.BLANK, 0)
        if not reading or self.rows is None:
            return cells.typed()
        fits = reading.fits
        if self.marks:
            cells = cells.with_numbers(self.rows[~fits], Kind.TEXT, 0)
        cells = cells.with_numbers(
            self.rows[fits], reading.kind, reading.numbers[fits], reading.number_format
        )
        return replace(cells.typed(), unit=reading.unit)


def candidates_for(
    sheet: Sheet, ids: Ints, name: str, settings: Settings, choice: TypeChoice | None
) -> Candidates:
    cells = ColumnCells.of(sheet, ids)
    if not (settings.convert_types or choice):
        return Candidates(cells)
    wants_text = not choice or choice.kind == Kind.TEXT
    if settings.keep_padded_numbers and wants_text and (codes := cells.padded()):
        return Candidates(cells.with_texts(codes), choice, padded=True)
    rows = np.flatnonzero(cells.kind == Kind.TEXT)
    if not len(rows) or (choice.kind == Kind.TEXT if choice else _is_prose(cells, rows)):
        return Candidates(cells, choice)
    every = Texts.of(sheet, cells.text_id[rows])
    marks = [is_mark(shape) for shape in every.shapes]
    values = [not mark for mark in marks]
    texts = every.only(values)
    readings = _readings(texts, name, settings, choice) if texts else ()
    rows = rows[every.having(values)]
    if sheet.broken_digits and (broken := np.isin(ids[rows], sheet.broken_digits)).any():
        readings = [_unjoined(reading, texts, broken) for reading in readings]
    return Candidates(cells, choice, False, texts, rows, every.only(marks), tuple(readings))


def _unjoined(reading: Conversion, texts: Texts, broken: Flags) -> Conversion:
    """101 above 102 in one cell is tidied to "101 102", which is not 101,102."""
    if reading.kind != Kind.NUMBER:
        return reading
    objection = f"{quoted(texts[int(broken.argmax())])} stood on more than one line"
    return replace(reading, numbers=np.where(broken, np.nan, reading.numbers), objection=objection)


def _is_prose(cells: ColumnCells, rows: NDArray[np.intp]) -> bool:
    """A quick way out for most text columns. One misfit keeps a column text, so none is lost."""
    for row in {rows[0], rows[len(rows) // 2], rows[-1]}:
        text = narrowed(cells.texts[cells.text_id[row]].as_py())
        if may_be_number(text) or is_mark(text) or form_of(text):
            return False
    return True


def _readings(
    texts: Texts, name: str, settings: Settings, choice: TypeChoice | None
) -> list[Conversion]:
    marks = tuple(DECIMAL_MARKS) if settings.decimal_mark == "auto" else (settings.decimal_mark,)
    orders = DATE_ORDERS if settings.date_order == "auto" else (settings.date_order,)
    if choice and choice.convention:
        marks = orders = (choice.convention,)
    forced = choice is not None
    readers: dict[Kind, Callable[[], list[Conversion]]] = {
        Kind.NUMBER: lambda: read_numbers(texts, marks, name, forced),
        Kind.DATE: lambda: read_dates(texts, orders, forced),
        Kind.TIME: lambda: read_times(texts, forced),
    }
    if choice:
        return readers[choice.kind]()
    for read in readers.values():
        readings = read()
        if readings and (readings[0].objection or readings[0].fits.mean() > _MOST):
            return readings
    return []
