"""Reads PDFs that have a text layer: each table becomes a Sheet.

pages (text and strokes) -> furniture -> find (ruled, or by alignment) -> join (over pages)
"""

import re
from collections.abc import Iterator

from ...errors import UnreadableInput
from ...model.sheet import Markup, Sheet
from ..aligned.cells import cells_to_sheet
from ..progress import Progress
from .fields import fields_above, with_fields
from .furniture import without_furniture
from .join import pages_to_tables
from .pages import DAMAGED, PdfPage, read_pages
from .remarks import is_scan, remarks_on

_START = re.compile(rb"\s*(?:\xef\xbb\xbf)?%PDF-")
_SCAN = (
    "This PDF is a scan, a picture of its pages with no text to read: "
    "ask for the original, or put it through text recognition (OCR) first."
)
_NO_TABLE = (
    "No table was found in this PDF: if you see one, select it there, copy it and paste it here."
)


def is_pdf(data: bytes) -> bool:
    return bool(_START.match(data))


def read_pdf(data: bytes, progress: Progress) -> list[Sheet]:
    # PDFium would show what is left of a file that was cut off, and say nothing of the rest.
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-4096:]:
        raise UnreadableInput(DAMAGED)
    pages = read_pages(data, lambda done: progress(0.6 * done))

    def counted(pages: list[PdfPage]) -> Iterator[PdfPage]:
        for page in pages:
            yield page
            progress(0.6 + 0.4 * page.number / len(pages))

    whole, pages = pages, without_furniture(pages)
    tables, slight = pages_to_tables(counted(pages))
    if not tables:
        raise UnreadableInput(_SCAN if any(map(is_scan, pages)) else _NO_TABLE)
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
