"""A table as Excel stores it: for each cell a number, a type and a style, in three matrices."""

import datetime as dt
from collections.abc import Collection
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.sheet import DAY, Flags, as_text
from ...model.strings import is_text
from ...values.parts import Part, parts_of
from ..dataset import Dataset
from .strings import STRING, SharedStrings
from .styles import HEADER, HEADER_OF_NUMBERS, CellStyles, accepted
from .widths import WIDEST, column_width, moment_width, number_width, text_width

MAX_TEXT = 32_767

Floats = NDArray[np.float64]

_DAY_ZERO = dt.date(1899, 12, 30)
_DAYS_TO_1970 = (dt.date(1970, 1, 1) - _DAY_ZERO).days
_FIRST_DAY = (dt.date(1900, 3, 1) - _DAY_ZERO).days  # before it, Excel is a day out or has none
_WITH_EXPONENT = 1e11  # from here on, General shows 1.23457E+11
_DEFAULT_FORMATS = {
    pa.date32(): "yyyy-mm-dd",
    pa.timestamp("ms"): "yyyy-mm-dd hh:mm:ss",
    pa.time32("ms"): "hh:mm:ss",
    pa.duration("ms"): "[h]:mm:ss",
}
_TEXT_FORMAT = "@"  # so that 0042 stays 0042 when someone edits the cell


class StoredAs(IntEnum):
    NOTHING = 0
    NUMBER = 1
    TEXT = 2  # its number is a place among the shared strings
    BOOLEAN = 3


class SheetCells(NamedTuple):
    """The matrices have a line for each column, with the header first in it."""

    number: Floats
    stored_as: NDArray[np.uint8]
    style: NDArray[np.uint16]
    widths: list[int]


def sheet_cells(dataset: Dataset, strings: SharedStrings, styles: CellStyles) -> SheetCells:
    height, width = dataset.shape
    shape = width, height + 1
    cells = SheetCells(np.zeros(shape), np.zeros(shape, np.uint8), np.zeros(shape, np.uint16), [])
    cells.number[:, 0] = strings.add(pa.array(dataset.names, STRING)) + np.arange(width)
    cells.stored_as[:, 0] = StoredAs.TEXT
    cells.style[:, 0] = [
        HEADER if is_text(one.values) or one.values.type == pa.bool_() else HEADER_OF_NUMBERS
        for one in dataset.columns
    ]
    for at, (name, column) in enumerate(zip(dataset.names, dataset.columns, strict=True)):
        number, stored_as, style = (
            cells.number[at, 1:],
            cells.stored_as[at, 1:],
            cells.style[at, 1:],
        )
        widest = 0
        for part in (one for whole in parts_of(column) for one in _storable(whole)):
            rows, values = part.rows, part.values
            if is_text(values):
                encoded = values.dictionary_encode()
                number[rows] = encoded.indices.to_numpy() + float(strings.add(encoded.dictionary))
                needed, has_lines = text_width(encoded.dictionary)
                stored_as[rows] = StoredAs.TEXT
                style[rows] = styles.number(_TEXT_FORMAT, has_lines or needed > WIDEST)
            else:
                number[rows] = numbers = _numbers(values)
                code = _number_format(part, numbers, styles.surplus)
                is_boolean = pa.types.is_boolean(values.type)
                stored_as[rows] = StoredAs.BOOLEAN if is_boolean else StoredAs.NUMBER
                style[rows] = styles.number(code)
                is_moment = pa.types.is_temporal(values.type)
                needed = moment_width(code) if is_moment else number_width(numbers, code)
            widest = max(widest, needed)
        cells.widths.append(column_width(name, widest))
    return cells


def is_unshowable(part: Part) -> bool:
    values = part.values
    return bool(pa.types.is_temporal(values.type) and _beyond_excel(values.drop_null()).any())


def _storable(part: Part) -> list[Part]:
    """Without its blanks, and with what Excel has no number for as text."""
    rows, values, code = part
    if values.null_count:
        rows, values = rows[np.asarray(values.is_valid())], values.drop_null()
    if not len(values):
        return []
    always_fits = is_text(values) or values.type == pa.int64()
    if always_fits or not (beyond := _beyond_excel(values)).any():
        return [Part(rows, values, code)]
    texts = pa.array(map(as_text, values.filter(beyond).to_pylist()), STRING)
    rest = Part(rows[~beyond], values.filter(~beyond), code)
    return [Part(rows[beyond], texts, ""), *_storable(rest)]


def _beyond_excel(values: pa.Array) -> Flags:
    numbers = _numbers(values)
    if not pa.types.is_temporal(values.type):
        return ~np.isfinite(numbers)
    return numbers < (_FIRST_DAY if _is_date(values.type) else 0)


def _numbers(values: pa.Array) -> Floats:
    """Dates and times are days."""
    kind = values.type
    if not pa.types.is_temporal(kind):
        return np.asarray(values.to_numpy(zero_copy_only=False), np.float64)
    counts = np.asarray(values.view(pa.int64() if kind.bit_width == 64 else pa.int32()), np.int64)
    a_day = 1 if pa.types.is_date32(kind) else DAY * 1000
    return (counts + (_DAYS_TO_1970 * a_day if _is_date(kind) else 0)) / a_day


def _is_date(kind: pa.DataType) -> bool:
    return bool(pa.types.is_date(kind) or pa.types.is_timestamp(kind))


def _number_format(part: Part, numbers: Floats, surplus: Collection[str]) -> str:
    kind = part.values.type
    if pa.types.is_boolean(kind):
        return ""
    is_long = pa.types.is_integer(kind) and np.abs(numbers).max() >= _WITH_EXPONENT
    own = accepted(part.number_format)
    return own if own and own not in surplus else _DEFAULT_FORMATS.get(kind, "0" if is_long else "")
