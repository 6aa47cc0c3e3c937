"""Reads PDFs that have a text layer: each table becomes a Sheet.

pages (text and strokes) -> furniture -> find (ruled, or by alignment) -> join (over pages)
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import UnreadableInput
from ...model.hidden import holding_back
from ...model.phrases import counted
from ...model.sheet import Markup, PagePart, Sheet
from ..aligned.cells import cells_to_sheet
from ..progress import Progress
from .fields import fields_above, with_fields
from .furniture import without_furniture
from .join import pages_to_tables
from .pages import PdfPage, page_of
from .process import DAMAGED, drawn_pages
from .remarks import is_scan, remarks_on

_START = re.compile(rb"%PDF-\d\.\d[^\r\n]{0,40}[\r\n]")
_OPENING = 4096  # bytes of something else, such as a web server's answer, that may come first
_OBJECT = re.compile(rb"\d+ \d+ obj\b")
_SCAN = (
    "This PDF is a scan, a picture of its pages with no text to read: "
    "ask for the original, or put it through text recognition (OCR) first."
)
_NO_TABLE = (
    "No table was found in this PDF: if you see one, select it there, copy it and paste it here."
)


def is_pdf(data: bytes) -> bool:
    if data.lstrip().startswith(b"%PDF-"):
        return True
    start = _START.search(data, 0, _OPENING)
    return bool(start and _OBJECT.search(data, start.end(), start.end() + _OPENING))


def read_pdf(data: bytes, progress: Progress) -> list[Sheet]:
    # PDFium would show what is left of a file that was cut off, and say nothing of the rest.
    end = data.rfind(b"%%EOF")
    if end < 0 or _OBJECT.search(data, end):
        raise UnreadableInput(DAMAGED)
    shown: list[PdfPage] = []
    whole: list[PdfPage] = []
    for number, (drawn, count) in enumerate(drawn_pages(data[data.find(b"%PDF-") : end + 6]), 1):
        shown.append(page := page_of(number, drawn))
        whole.append(page_of(number, drawn, with_hidden=True) if page.hides_text else page)
        progress(0.9 * number / count)
    sheets = _sheets(shown)
    if not sheets:
        is_damaged = any(page.is_damaged for page in shown)
        raise UnreadableInput(
            DAMAGED if is_damaged else _SCAN if any(map(is_scan, shown)) else _NO_TABLE
        )
    if any(page.hides_text for page in shown):
        return list(_holding_back(sheets, _sheets(whole)))
    return sheets


def _sheets(whole: list[PdfPage]) -> list[Sheet]:
    pages = without_furniture(whole)
    tables, slight = pages_to_tables(pages)
    tables = [
        with_fields(one, fields_above(one, tables, whole[one.parts[0].page - 1])) for one in tables
    ]
    return [
        cells_to_sheet(
            found.table.cells,
            markup=Markup(caption=found.title),
            page_parts=tuple(found.parts),
            doubts=tuple(remarks_on(found, tables, slight, pages)),
        )
        for found in tables
    ]


def _holding_back(shown: list[Sheet], whole: list[Sheet]) -> Iterator[Sheet]:
    """Each table with its twin from the reading with hidden text, then the wholly hidden ones."""
    for sheet in shown:
        twin = next((one for one in whole if _overlap(one.page_parts, sheet.page_parts[0])), sheet)
        whole = [one for one in whole if one is not twin]
        seen = set(sheet.texts.to_pylist())
        more = sum(text not in seen for text in twin.texts.take(twin.text_id).to_pylist())
        yield holding_back(sheet, twin, f"text in {counted(more, 'cell')}") if more else sheet
    yield from (replace(one, hidden=True) for one in whole)


def _overlap(parts: tuple[PagePart, ...], other: PagePart) -> bool:
    return any(
        one.page == other.page
        and max(one.top, other.top) < min(one.bottom, other.bottom)
        and max(one.left, other.left) < min(one.right, other.right)
        for one in parts
    )
