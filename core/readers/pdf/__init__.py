"""Reads PDFs that have a text layer: each table becomes a Sheet.

process (PDFium) -> pages (text and strokes) -> find (ruled, or by alignment) -> join (over pages)
-> sheets (with the text around them)
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee

from ...errors import UnreadableInput
from ...model.hidden import holding_back
from ...model.phrases import counted
from ...model.sheet import PagePart, Sheet
from ..aligned.choices import PrintChoices
from ..progress import Progress
from .doubts import is_scan
from .edges import as_read
from .join import pages_to_tables
from .margins import with_bodies
from .pages import PdfPage, page_of
from .process import DAMAGED, drawn_pages
from .sheets import tables_to_sheets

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


def read_pdf(data: bytes, progress: Progress, choices: PrintChoices) -> list[Sheet]:
    # PDFium would show what is left of a file that was cut off, and say nothing of the rest.
    end = data.rfind(b"%%EOF")
    if end < 0 or _OBJECT.search(data, end):
        raise UnreadableInput(DAMAGED)
    shown: list[PdfPage] = []
    whole: list[PdfPage] = []

    def pages() -> Iterator[PdfPage]:
        for number, (drawn, count) in enumerate(drawn_pages(data), 1):
            shown.append(page := page_of(number, drawn))
            whole.append(page_of(number, drawn, with_hidden=True) if page.hides_text else page)
            progress(0.95 * number / count)
            yield page

    sheets = _sheets(pages(), choices)
    if not sheets:
        is_damaged = any(page.is_damaged for page in shown)
        raise UnreadableInput(
            DAMAGED if is_damaged else _SCAN if any(map(is_scan, shown)) else _NO_TABLE
        )
    if any(page.hides_text for page in shown):
        return list(_holding_back(sheets, _sheets(whole, choices)))
    return sheets


def _sheets(pages: Iterable[PdfPage], choices: PrintChoices) -> list[Sheet]:
    """Each page is searched while PDFium reads the next."""
    searched, kept = tee(pages)
    tables = pages_to_tables(with_bodies(searched), choices.wrapped_lines)
    for number, found in enumerate(tables, 1):
        found.table = as_read(found.table, choices.edges_of(number))
    return tables_to_sheets(tables, list(kept), choices)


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
