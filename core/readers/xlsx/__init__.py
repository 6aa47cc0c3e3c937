"""Reads Excel's .xlsx and .xlsm workbooks, strict ones too."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from lxml import etree

from ...model.sheet import Flags, Kind, Sheet
from ..archive import Archive
from ..damage import Damaged
from ..dates import with_dates
from ..progress import Meter, Progress
from ..safe_xml import attributes, is_true, parse
from ..worksheet import Place, WorksheetFacts, check_cell_count, finish
from .cells import NOT_SHARED, Formula, XlsxCells
from .extras import boxes
from .fast import scan_cells
from .fast_strings import scan_strings
from .package import main_part, parts, relations
from .plain import read_cells
from .strings import read_strings, unescaped
from .styles import XlsxStyles, read_styles
from .tags import Unfamiliar
from .tick_boxes import tick_boxes, with_tick_boxes

_OTHER_PROGRAMS = ("word/", "ppt/", "visio/")
# The last two: a value that Arrow can't convert, and a text that lxml can't parse by itself.
BEYOND_THE_FAST_READER = (Unfamiliar, pa.ArrowInvalid, etree.XMLSyntaxError)


@dataclass(frozen=True)
class _Book:
    """What the worksheets have in common."""

    archive: Archive
    meter: Meter
    styles: XlsxStyles
    strings: pa.Array
    computes_on_opening: bool


def is_xlsx(archive: Archive) -> bool:
    path = main_part(archive)
    return path.endswith(".xml") and not path.startswith(_OTHER_PROGRAMS)


def read_xlsx(archive: Archive, progress: Progress) -> list[Sheet]:
    path = main_part(archive)
    workbook, related = parse(archive.read(path)), relations(archive, path)
    large = parts(archive, related, "sharedStrings") + parts(archive, related, "worksheet")
    meter = Meter(sum(map(archive.size, large)), progress)
    styles, strings = XlsxStyles(), pa.array([], pa.large_string())
    for part in parts(archive, related, "styles"):
        styles = read_styles(parse(archive.read(part)))
    for part in parts(archive, related, "sharedStrings"):
        try:
            strings = scan_strings(meter.watch(archive.open(part)))
        except BEYOND_THE_FAST_READER:
            strings = read_strings(meter.watch(archive.open(part)))
    from_1904 = is_true(attributes(workbook.find("{*}workbookPr")).get("date1904"))
    computes = is_true(attributes(workbook.find("{*}calcPr")).get("fullCalcOnLoad"))
    book = _Book(archive, meter, styles, strings, computes)
    sheets = []
    for entry in map(attributes, workbook.iterfind("{*}sheets/{*}sheet")):
        if entry.get("id") and entry["id"] not in related:
            raise Damaged("the workbook lists a sheet that it doesn't have")
        # Charts, macros and dialogues are listed too, and hold no cells.
        if entry.get("id") and related[entry["id"]].role == "worksheet":
            hidden = entry.get("state", "visible") != "visible"
            name = unescaped(entry.get("name", ""))
            sheet = finish(*_read_sheet(book, related[entry["id"]].target, name, hidden))
            sheets.append(with_dates(sheet, from_1904))
            check_cell_count(sum(len(sheet.row) for sheet in sheets))
    return sheets


def _read_sheet(book: _Book, path: str, name: str, hidden: bool) -> tuple[Sheet, WorksheetFacts]:
    archive, related = book.archive, relations(book.archive, path)
    try:
        layout = WorksheetFacts(name, hidden)
        with archive.unpacking_ahead(path) as markup:
            cells = scan_cells(book.meter.watch(markup), layout, related)
    except BEYOND_THE_FAST_READER:
        layout = WorksheetFacts(name, hidden)
        formats = [book.styles.distinct[at].number_format for at in book.styles.positions]
        cells = read_cells(book.meter.watch(archive.open(path)), layout, related, formats)
    for table in parts(archive, related, "table"):
        layout.tables += boxes(parse(archive.read(table)))
    layout.uncomputed = _places(cells, cells.formula == Formula.NO_RESULT)
    computed = cells.formula == Formula.WITH_RESULT
    # Programs that can't compute write 0 for every result, and ask Excel to compute on opening.
    if book.computes_on_opening and (cells.kind[computed] == Kind.NUMBER).all():
        layout.false_zeros = [] if cells.number[computed].any() else _places(cells, computed)
    drawings = map(archive.read, parts(archive, related, "vmlDrawing"))
    ticks = [box for drawing in drawings for box in tick_boxes(drawing)]
    return with_tick_boxes(_as_sheet(cells, book), ticks), layout


def _places(cells: XlsxCells, which: Flags) -> list[Place]:
    return list(zip(cells.row[which].tolist(), cells.column[which].tolist(), strict=True))


def _as_sheet(cells: XlsxCells, book: _Book) -> Sheet:
    """The texts are "", then the shared strings, then the worksheet's own."""
    text_id = cells.shared + 1
    has_text = (cells.kind == Kind.TEXT) | (cells.kind == Kind.ERROR)
    own = has_text & (cells.shared == NOT_SHARED)
    out_of_range = (cells.shared < NOT_SHARED) | (cells.shared >= len(book.strings))
    if out_of_range.any() or np.count_nonzero(own) != len(cells.texts):
        raise Damaged("a cell names a shared string that is missing")
    texts = pa.concat_arrays([pa.array([""], pa.large_string()), book.strings, cells.texts])
    text_id[own] = np.arange(len(texts) - len(cells.texts), len(texts))
    is_empty = np.asarray(pc.binary_length(texts)) == 0
    return Sheet(
        row=cells.row,
        column=cells.column,
        kind=np.where(has_text & is_empty.take(text_id), np.uint8(Kind.BLANK), cells.kind),
        number=cells.number,
        text_id=text_id,
        texts=texts,
        style_id=book.styles.ids(cells.style),
        styles=book.styles.distinct,
        spans=np.empty((0, 4), np.int32),
    )
