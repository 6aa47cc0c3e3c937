"""Reads Excel's .xlsx and .xlsm workbooks, strict ones too."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from lxml import etree

from ...limits import MAX_SLOTS
from ...model.arrays import utf8_bytes
from ...model.sheet import Flags, Kind, Sheet
from ..archive import Archive
from ..damage import Damaged
from ..dates import with_dates
from ..formulas import XlsxFormulas
from ..progress import Meter, Progress
from ..room import check_text_size, count_ahead, counted_in
from ..safe_xml import Element, attributes, is_true, parse
from ..worksheet import Place, WorksheetFacts, finish
from .cells import NOT_SHARED, Formula, XlsxCells
from .extras import boxes, note_filter, note_named_filter
from .fast import scan_cells
from .fast_strings import scan_strings
from .link_formulas import links_saved_as_zero, with_words
from .package import Relation, main_part, parts, relations
from .plain import read_cells
from .strings import read_strings, unescaped
from .styles import XlsxStyles, read_styles
from .tags import Unfamiliar
from .tick_boxes import tick_boxes, with_tick_boxes

_NO_TEXT = pa.array([""], pa.large_string())
_FEWEST_BYTES_A_CELL = len('<c r="A1"/>')
_OTHER_PROGRAMS = ("word/", "ppt/", "visio/")
# The last two: a value that Arrow can't convert, and a text that lxml can't parse by itself.
BEYOND_THE_FAST_READER = (Unfamiliar, pa.ArrowInvalid, etree.XMLSyntaxError)


@dataclass(frozen=True)
class _Book:
    """What the worksheets have in common."""

    archive: Archive
    meter: Meter
    styles: XlsxStyles
    strings: pa.Array  # "", and then the shared ones
    computes_on_opening: bool


def is_xlsx(archive: Archive) -> bool:
    path = main_part(archive)
    return path.endswith(".xml") and not path.startswith(_OTHER_PROGRAMS)


def read_xlsx(archive: Archive, progress: Progress) -> list[Sheet]:
    path = main_part(archive)
    workbook, related = parse(archive.read(path)), relations(archive, path)
    shared, grids = (parts(archive, related, role) for role in ("sharedStrings", "worksheet"))
    check_text_size(sum(map(archive.size, shared)))
    if sum(map(archive.size, grids)) > MAX_SLOTS * _FEWEST_BYTES_A_CELL:
        count_ahead(map(archive.open, grids), b"<c ")
    meter = Meter(sum(map(archive.size, shared + grids)), progress)
    styles, strings = XlsxStyles(), _NO_TEXT
    for part in parts(archive, related, "styles"):
        styles = read_styles(archive.read(part))
    for part in shared:
        try:
            listed = scan_strings(meter.watch(archive.open(part)))
        except BEYOND_THE_FAST_READER:
            listed = read_strings(meter.watch(archive.open(part)))
        strings = pa.concat_arrays([_NO_TEXT, listed])
    computes = is_true(attributes(workbook.find("{*}calcPr")).get("fullCalcOnLoad"))
    return counted_in(_sheets(_Book(archive, meter, styles, strings, computes), workbook, related))


def _sheets(book: _Book, workbook: Element, related: dict[str, Relation]) -> Iterator[Sheet]:
    from_1904 = is_true(attributes(workbook.find("{*}workbookPr")).get("date1904"))
    text_size = 0
    for place, entry in enumerate(map(attributes, workbook.iterfind("{*}sheets/{*}sheet"))):
        if entry.get("id") and entry["id"] not in related:
            raise Damaged("the workbook lists a sheet that it doesn't have")
        # Charts, macros and dialogues are listed too, and hold no cells.
        if entry.get("id") and related[entry["id"]].role == "worksheet":
            hidden = entry.get("state", "visible") != "visible"
            name = unescaped(entry.get("name", ""))
            cells, layout = _read_sheet(book, related[entry["id"]].target, name, hidden)
            if layout.is_filtered:
                note_named_filter(layout, workbook, place)
            sheet = finish(cells, layout)
            text_size += sheet.texts.nbytes
            check_text_size(text_size)
            yield with_dates(sheet, from_1904)


def _read_sheet(book: _Book, path: str, name: str, hidden: bool) -> tuple[Sheet, WorksheetFacts]:
    archive, related = book.archive, relations(book.archive, path)
    try:
        layout = WorksheetFacts(name, hidden)
        cells = scan_cells(book.meter.watch(archive.open(path)), layout, related)
    except BEYOND_THE_FAST_READER:
        layout = WorksheetFacts(name, hidden)
        formats = [book.styles.distinct[at].number_format for at in book.styles.positions]
        cells = read_cells(book.meter.watch(archive.open(path)), layout, related, formats)
    for table in map(parse, map(archive.read, parts(archive, related, "table"))):
        layout.tables += boxes(table)
        for element in table.iterfind("{*}autoFilter"):
            note_filter(layout, element)
    layout.recoloured |= bool(parts(archive, related, "pivotTable"))
    links = _note_formulas(book, path, cells, layout) if np.count_nonzero(cells.formula) else {}
    drawings = map(archive.read, parts(archive, related, "vmlDrawing"))
    ticks = [box for drawing in drawings for box in tick_boxes(drawing)]
    return with_tick_boxes(with_words(_as_sheet(cells, book), links), ticks), layout


def _note_formulas(
    book: _Book, path: str, cells: XlsxCells, layout: WorksheetFacts
) -> dict[Place, str]:
    """Fills in those with no true result. Returns the words of the links among them."""
    layout.uncomputed = _places(cells, cells.formula == Formula.NO_RESULT)
    if len(at := cells.formula.nonzero()[0]) == len(cells.formulas):
        layout.formulas = XlsxFormulas(cells.row[at], cells.column[at], cells.formulas)
    computed = cells.formula == Formula.WITH_RESULT
    # Programs that can't compute write 0 for every result, and ask Excel to compute on opening.
    if book.computes_on_opening and (cells.kind[computed] == Kind.NUMBER).all():
        layout.false_zeros = [] if cells.number[computed].any() else _places(cells, computed)
    links = links_saved_as_zero(book.archive, path, cells)
    layout.false_zeros = sorted({*layout.false_zeros, *links} - {at for at in links if links[at]})
    return links


def _places(cells: XlsxCells, which: Flags) -> list[Place]:
    return list(zip(cells.row[which].tolist(), cells.column[which].tolist(), strict=True))


def _as_sheet(cells: XlsxCells, book: _Book) -> Sheet:
    """The texts are "", then the shared strings, then the worksheet's own."""
    text_id = cells.shared + 1
    has_text = (cells.kind == int(Kind.TEXT)) | (cells.kind == int(Kind.ERROR))
    own = has_text & (cells.shared == NOT_SHARED)
    out_of_range = (cells.shared < NOT_SHARED) | (text_id >= len(book.strings))
    if out_of_range.any() or np.count_nonzero(own) != len(cells.texts):
        raise Damaged("a cell names a shared string that is missing")
    texts = pa.concat_arrays([book.strings, cells.texts]) if len(cells.texts) else book.strings
    text_id[own] = np.arange(len(texts) - len(cells.texts), len(texts))
    starts = utf8_bytes(texts)[1]
    is_empty = starts[1:] == starts[:-1]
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
