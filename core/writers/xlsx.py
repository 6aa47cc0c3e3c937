"""An Excel workbook: a sheet for each table, and a last one for titles and notes."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter

from ..model.draft import Typed
from ..model.sheet import DAY, Value, as_text
from ..values.parts import Part, parts_of
from ..values.texts import shown
from .dataset import Dataset
from .format import Format, Tick, columns_named, unwatched
from .names import distinct

MAX_ROWS, MAX_COLUMNS, MAX_TEXT, MAX_SHEET_NAME = 1_048_576, 16_384, 32_767, 31
_FIRST_DAY = dt.date(1900, 3, 1)  # before it, Excel's calendar is a day out or absent
_DAY_ZERO = dt.datetime(1899, 12, 30)
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f\ufffe\uffff]|^history$", re.IGNORECASE)
_NOTES = "Titles and notes"
_NOTES_WIDTHS = {"Sheet": 24, "Kind": 8, "Text": 100}
_NARROWEST, _WIDEST, _MARGIN = 8, 60, 4  # characters; the margin leaves room for a filter button
_DEFAULT_FORMATS = {
    pa.date32(): "yyyy-mm-dd",
    pa.timestamp("ms"): "yyyy-mm-dd hh:mm:ss",
    pa.time32("ms"): "hh:mm:ss",
    pa.duration("ms"): "[h]:mm:ss",
    pa.large_string(): "@",  # so that 0042 stays 0042 when someone edits the cell
}


class _AllDigits(float):
    """XlsxWriter formats numbers to 16 digits, where a float can need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).upper()


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    *names, notes_name = _sheet_names([*(dataset.label for dataset in datasets), _NOTES])
    # In memory, since a person's data must not pass through temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True, "use_zip64": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        styles = cache(lambda code: book.add_format({"num_format": code}) if code else None)
        notes = []
        for name, dataset in zip(names, datasets, strict=True):
            widths = dict(
                zip(dataset.names, map(_width, dataset.names, dataset.columns), strict=True)
            )
            sheet = _add_sheet(book, name, widths, bold)
            sheet.autofilter(0, 0, dataset.shape[0], dataset.shape[1] - 1)
            for at, column in enumerate(dataset.columns):
                for part in parts_of(column):
                    _write_part(sheet, at, part, styles)
            notes += [
                (name, kind, text[start : start + MAX_TEXT])
                for kind, text in dataset.remarks
                for start in range(0, len(text), MAX_TEXT)
            ]
        if notes:
            sheet = _add_sheet(book, notes_name, _NOTES_WIDTHS, bold)
            for row, texts in enumerate(notes, 1):
                for at, text in enumerate(texts):
                    _write_text(sheet, row, at, text)


def _sheet_names(labels: Sequence[str]) -> list[str]:
    """Excel also forbids an apostrophe at either end, and keeps "History" for itself."""
    allowed = (_NOT_IN_SHEET_NAMES.sub(_stand_in, label)[:MAX_SHEET_NAME] for label in labels)
    return distinct((name.strip("' ") or "Table" for name in allowed), MAX_SHEET_NAME)


def _stand_in(forbidden: re.Match[str]) -> str:
    return f"{forbidden[0]}_" if forbidden[0].isalpha() else "_"


def _add_sheet(book: Any, name: str, widths: dict[str, int], bold: Any) -> Any:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    for at, (header, width) in enumerate(widths.items()):
        sheet.set_column(at, at, width)
        _write_text(sheet, 0, at, header, bold)
    return sheet


def _write_part(sheet: Any, column: int, part: Part, styles: Callable[[str], Any]) -> None:
    style = styles(part.number_format or _DEFAULT_FORMATS.get(part.values.type, ""))
    for row, value in zip((part.rows + 1).tolist(), part.values.to_pylist(), strict=True):
        if value is None:
            continue
        if isinstance(value, str):
            _write_text(sheet, row, column, value, style)
        elif isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif (number := _number(value)) is None:
            _write_text(sheet, row, column, as_text(value))
        else:
            sheet.write_number(row, column, number, style)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for XML of its own. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)


def _number(value: Value) -> float | None:
    """The number that Excel stores, or None for a date or duration that it can't show."""
    if isinstance(value, int | float):
        return value if isinstance(value, int) else _AllDigits(value)
    if isinstance(value, dt.time):
        value = dt.datetime.combine(_DAY_ZERO, value) - _DAY_ZERO
    elif isinstance(value, dt.date):
        moment = value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())
        value = moment - _DAY_ZERO if moment.date() >= _FIRST_DAY else None
    if isinstance(value, dt.timedelta) and value >= dt.timedelta():
        return value.total_seconds() / DAY
    return None


def _width(name: str, column: Typed) -> int:
    texts = shown(column)
    lengths = pc.binary_length(texts)
    longest = (
        texts[pc.index(lengths, pc.max(lengths)).as_py()].as_py()
        if texts.null_count < len(texts)
        else ""
    )
    # A format adds thousands marks, decimals, a sign or a month's name; too narrow shows ####.
    added = max((len(part.number_format.split(";")[0]) for part in parts_of(column)), default=0)
    widest = max(_shown_width(name), _shown_width(longest) + added // 2)
    return min(max(widest + _MARGIN, _NARROWEST), _WIDEST)


def _shown_width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text[:_WIDEST])


def _refusals(dataset: Dataset) -> Iterator[str]:
    height, width = dataset.shape
    if height >= MAX_ROWS or width > MAX_COLUMNS:
        yield (
            f"A sheet in Excel holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns, and this table "
            f"needs {height + 1:,} and {width:,}: choose CSV or Parquet."
        )
    too_long = map(_too_long, dataset.names, dataset.columns)
    if names := columns_named(dataset, too_long):
        yield (
            f"A cell in Excel holds {MAX_TEXT:,} characters, and a text in {names} is longer: "
            "choose CSV or JSON."
        )


def _too_long(name: str, column: Typed) -> bool:
    is_text = pa.types.is_large_string(column.values.type)
    longest = (pc.max(pc.utf8_length(column.values)).as_py() or 0) if is_text else 0
    return max(len(name), longest) > MAX_TEXT


def _warnings(dataset: Dataset) -> Iterator[str]:
    if names := columns_named(dataset, map(_cannot_show, dataset.columns)):
        yield (
            f"Excel has no dates before March 1900 or negative durations, "
            f"so those in {names} are text."
        )


def _cannot_show(column: Typed) -> bool:
    moments = (part.values for part in parts_of(column) if pa.types.is_temporal(part.values.type))
    return any(
        _number(_earliest(values)) is None for values in moments if values.is_valid().true_count
    )


def _earliest(values: pa.Array) -> Value:
    """By the numbers underneath, since Arrow has no `min` for durations."""
    counts = values.view(pa.int64() if values.type.bit_width == 64 else pa.int32())
    earliest: Value = pc.min(counts).cast(values.type).as_py()
    return earliest


XLSX = Format(
    "xlsx",
    "Excel",
    "xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    _write,
    holds_several=True,
    has_cell_formats=True,
    warnings=_warnings,
    refusals=_refusals,
)
