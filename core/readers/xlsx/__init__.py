"""Reads Excel's .xlsx and .xlsm workbooks, strict ones too."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...sheet import Kind, Sheet
from ..archive import Archive
from ..dates import with_dates
from ..safe_xml import attributes, is_true, parse
from ..worksheet import Layout, finish
from . import plain
from .cells import NOT_SHARED, Cells
from .extras import boxes
from .package import main_part, parts, relations
from .strings import read_strings
from .styles import Styles, read_styles


@dataclass(frozen=True)
class _Book:
    """What the worksheets have in common."""

    archive: Archive
    styles: Styles
    strings: pa.Array
    from_1904: bool


def is_xlsx(archive: Archive) -> bool:
    return main_part(archive).lower().rpartition("/")[2].startswith("workbook")


def read_xlsx(archive: Archive, progress: Callable[[float], None]) -> list[Sheet]:
    path = main_part(archive)
    workbook, related = parse(archive.read(path)), relations(archive, path)
    styles, strings = Styles(), pa.array([], pa.large_string())
    for part in parts(archive, related, "styles"):
        styles = read_styles(parse(archive.read(part)))
    for part in parts(archive, related, "sharedStrings"):
        strings = read_strings(archive.open(part))
    from_1904 = is_true(attributes(workbook.find("{*}workbookPr")).get("date1904"))
    book = _Book(archive, styles, strings, from_1904)
    sheets = []
    for entry in map(attributes, workbook.iterfind("{*}sheets/{*}sheet")):
        if entry.get("id") and related[entry["id"]].role == "worksheet":
            layout = Layout(entry["name"], hidden=entry.get("state", "visible") != "visible")
            sheets.append(_read_sheet(book, related[entry["id"]].target, layout))
    return sheets


def _read_sheet(book: _Book, path: str, layout: Layout) -> Sheet:
    related = relations(book.archive, path)
    formats = [book.styles.distinct[at].number_format for at in book.styles.positions]
    cells = plain.read_cells(book.archive.open(path), layout, related, formats)
    for table in parts(book.archive, related, "table"):
        layout.tables += boxes(parse(book.archive.read(table)))
    return with_dates(finish(_as_sheet(cells, book), layout), book.from_1904)


def _as_sheet(cells: Cells, book: _Book) -> Sheet:
    """The texts are "", then the shared strings, then the worksheet's own."""
    if cells.shared.max(initial=NOT_SHARED) >= len(book.strings):
        raise ValueError("a cell names a shared string that is missing")
    if min(cells.row.min(initial=0), cells.column.min(initial=0)) < 0:
        raise ValueError("a cell lies outside the worksheet")
    texts = pa.concat_arrays([pa.array([""], pa.large_string()), book.strings, cells.texts])
    text_id = cells.shared + 1
    has_text = (cells.kind == Kind.TEXT) | (cells.kind == Kind.ERROR)
    text_id[has_text & (text_id == 0)] = np.arange(len(texts) - len(cells.texts), len(texts))
    is_empty = np.asarray(pc.binary_length(texts)) == 0
    return Sheet(
        row=cells.row,
        column=cells.column,
        kind=np.where(has_text & is_empty[text_id], np.uint8(Kind.BLANK), cells.kind),
        number=cells.number,
        text_id=text_id,
        texts=texts,
        style_id=book.styles.ids(cells.style),
        styles=book.styles.distinct,
        spans=np.empty((0, 4), np.int32),
    )
