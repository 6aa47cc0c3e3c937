"""An Excel workbook: a sheet for each table, and a last one for titles, fields and notes.

The XML is written in bulk with Arrow. Libraries take a Python call and an object for each cell,
which costs several times as much as reading and cleaning it. A test holds ours equal to XlsxWriter.
"""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import IO

import pyarrow.compute as pc

from ...model.draft import Typed
from ...model.phrases import listed, quoted
from ...model.strings import is_text, stored_texts
from ...values.parts import parts_of
from ..dataset import Dataset, told_apart
from ..format import QUICK_PACKING, Format, Tick, columns_named, unwatched
from ..names import cut, distinct, utf16_length
from ..remarks import REMARKS, remarks_table
from .cells import MAX_TEXT, is_unshowable, sheet_cells
from .package import package_parts
from .strings import SharedStrings
from .styles import MOST_FORMATS, CellStyles, formats_of, surplus_formats
from .worksheet import worksheet_markup

MAX_ROWS, MAX_COLUMNS, MAX_SHEET_NAME = 1_048_576, 16_384, 31
_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\［］：＊？／＼￥\x00-\x1f\ufffe\uffff]")
_CELL_BYTES, _ESCAPED_BYTES = 64, 7  # the most that a cell, and a byte of text, take as markup


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    *names, last = _sheet_names([*_labels(datasets), REMARKS])
    sheets = dict(zip(names, datasets, strict=True))
    if remarks := remarks_table(sheets, "Sheet", longest=MAX_TEXT // 2):
        sheets[last] = remarks
    strings, styles = SharedStrings(), CellStyles(surplus_formats(datasets))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=QUICK_PACKING) as book:

        def add(path: str, pieces: Iterable[bytes], most_bytes: int = 0) -> None:
            # Not every spreadsheet program opens the zip format for large files.
            with book.open(path, "w", force_zip64=most_bytes > zipfile.ZIP64_LIMIT) as part:
                part.writelines(pieces)

        for path, markup in package_parts({name: one.shape for name, one in sheets.items()}):
            add(path, [markup])
        for number, (name, dataset) in enumerate(sheets.items(), 1):
            cells = sheet_cells(dataset, strings, styles)
            pieces = worksheet_markup(
                dataset, cells, number == 1, unwatched if name == last else tick
            )
            add(f"xl/worksheets/sheet{number}.xml", pieces, cells.style.size * _CELL_BYTES)
        add("xl/styles.xml", [styles.markup()])
        most = strings.count * _CELL_BYTES + strings.size * _ESCAPED_BYTES
        add("xl/sharedStrings.xml", strings.markup(), most)


def _labels(datasets: Sequence[Dataset]) -> list[str]:
    """Twelve files' "Sheet1" go by the names of their files."""
    datasets = told_apart(datasets)
    files = Counter(label for label, _ in {(one.label, one.source) for one in datasets})
    tables = Counter(one.source for one in datasets)
    return [
        f"{PurePath(one.source).stem} {one.label if tables[one.source] > 1 else ''}"
        if files[one.label] > 1 and one.sheet and one.source
        else one.label
        for one in datasets
    ]


def _sheet_names(labels: Sequence[str]) -> list[str]:
    """Excel also forbids an apostrophe at either end, and keeps "History" for itself."""
    allowed = (_NOT_IN_SHEET_NAMES.sub("_", label).strip("' ") for label in labels)
    names = (cut(name, MAX_SHEET_NAME).strip("' ") or "Table" for name in allowed)
    return distinct((name + "_" * (name.casefold() == "history") for name in names), MAX_SHEET_NAME)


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
    values, texts = stored_texts(column.values), [name]
    if is_text(values) and values.nbytes > MAX_TEXT:
        texts += values.filter(pc.greater(pc.binary_length(values), MAX_TEXT)).to_pylist()
    return max(map(utf16_length, texts)) > MAX_TEXT


def _warnings(dataset: Dataset) -> Iterator[str]:
    flags = (any(map(is_unshowable, parts_of(column))) for column in dataset.columns)
    if names := columns_named(dataset, flags):
        yield (
            f"Excel has no dates before March 1900 or negative durations, "
            f"so those in {names} are text."
        )


def _formats_lost(datasets: Sequence[Dataset]) -> Iterator[str]:
    if surplus := surplus_formats(datasets):
        names = dict.fromkeys(
            quoted(name)
            for dataset in datasets
            for name, column in zip(dataset.names, dataset.columns, strict=True)
            if surplus.intersection(formats_of(column))
        )
        yield (
            f"Excel opens no workbook with many more than {MOST_FORMATS} number formats, so the "
            f"rarest are left off, in {listed(list(names))}. The values stay the same."
        )


XLSX = Format(
    "xlsx",
    "Excel",
    "xlsx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    _write,
    holds_several=True,
    stores_text_once=True,
    has_cell_formats=True,
    warnings=_warnings,
    joint_warnings=_formats_lost,
    refusals=_refusals,
)
