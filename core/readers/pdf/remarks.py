"""What a person should check in a table from a PDF."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...model.doubt import Doubt
from ...model.phrases import listed
from ...model.places import Box, cell_name
from ..aligned.lines import TextLine, around, middle, phrases_to_lines
from .join import PdfTable
from .pages import PdfPage

_GUESSED = Doubt(
    "This table has no lines around every cell, so its columns and rows were guessed from how "
    "the text lines up: compare it with the page."
)
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")


def remarks_on(
    found: PdfTable,
    tables: Sequence[PdfTable],
    slight: Sequence[PdfTable],
    pages: Sequence[PdfPage],
) -> Iterator[Doubt]:
    if found.table.guessed:
        yield _GUESSED
    first, last = found.parts[0].page, found.parts[-1].page
    for page in (*pages[max(first - 2, 0) : first - 1], *pages[last : last + 1]):
        if is_scan(page):
            yield Doubt(
                f"Page {page.number} is only a picture, so any of these rows there are missing."
            )
    for page in pages[max(first - 2, 0) : last + 1]:
        if page.is_damaged:
            yield Doubt(
                f"Page {page.number} is damaged or empty, so rows may be missing or wrong there: "
                "download the PDF again."
            )
    blacked = [str(page.number) for page in pages[first - 1 : last] if page.blacked_out]
    if blacked:
        yield Doubt(f"Text that is blacked out on page {listed(blacked)} was left out.")
    for number, line in islice(_rows_left_out(found, tables, pages), 1):
        yield Doubt(
            f"“{line.text}” on page {number} lines up with this table but was not read as a row "
            "of it: check that no rows are missing."
        )
    for block in slight:
        page_number = block.parts[0].page
        nearest = min(tables, key=lambda one: _pages_apart(one, page_number))
        for row in _rows_with_other_figures(block, found)[:1] if nearest is found else ():
            yield Doubt(
                f"“{row}” on page {page_number} is in a small block that was not read as a table: "
                "if you need it, copy the block and paste it here."
            )
    if _spills_over(found, pages):
        yield Doubt(
            f"More columns of this table may be on page {last + 1} and after, as when a sheet is "
            "wider than the paper: if so, print it again with all columns on one page."
        )
    for cell in found.table.cells:
        if any(_UNREADABLE.search(phrase.text) for phrase in cell.phrases):
            yield Doubt(
                "The PDF doesn't say which letters it draws in "
                f"{cell_name(cell.row, cell.column)}, so text there and elsewhere may be garbled: "
                "compare it with the page.",
                Box(cell.row, cell.column, cell.row, cell.column),
            )
            break


def is_scan(page: PdfPage) -> bool:
    area = sum((one.right - one.left) * (one.bottom - one.top) for one in page.images)
    return len(page.phrases) < 5 and area > 0.3 * page.width * page.height


def _pages_apart(found: PdfTable, page: int) -> int:
    return min(abs(part.page - page) for part in found.parts)


def _rows_with_other_figures(block: PdfTable, found: PdfTable) -> list[str]:
    """Than those that stand over the table as its fields."""
    fields = " ".join(cell.text for cell in found.table.cells if not cell.column)
    lines = phrases_to_lines(one for cell in block.table.cells for one in cell.phrases)
    return [
        line.text
        for line in lines
        if any(one.is_figure and one.text not in fields for one in line.phrases)
    ]


def _rows_left_out(
    found: PdfTable, tables: Sequence[PdfTable], pages: Sequence[PdfPage]
) -> Iterator[tuple[int, TextLine]]:
    """Lines after its start, in no table, that end in a figure just where its own figures end."""
    cells = (cell for cell in found.table.cells if cell.column)
    edges = {round(one.right) for cell in cells for one in cell.phrases if one.is_figure}
    start = found.parts[0]
    for page in pages[start.page - 1 : found.parts[-1].page + 1] if edges else ():
        parts = [part for table in tables for part in table.parts if part.page == page.number]
        for line in phrases_to_lines(page.phrases):
            y, last = middle(line)[1] / page.height, line.phrases[-1]
            is_read = any(part.top <= y <= part.bottom for part in parts)
            is_row = not line.is_lone and last.is_figure and round(last.right) in edges
            if is_row and not is_read and (page.number, y) > (start.page, start.top):
                yield page.number, line


def _spills_over(found: PdfTable, pages: Sequence[PdfPage]) -> bool:
    """Whether as many pages again hold text that begins and ends just where the table does."""
    start, count = found.parts[-1].page, len(found.parts)
    later = pages[start : start + count]
    if len(later) < count or not (later[0].phrases and later[-1].phrases):
        return False
    top = around(later[0].phrases).top - found.parts[0].top * later[0].height
    bottom = around(later[-1].phrases).bottom - found.parts[-1].bottom * later[-1].height
    em = later[0].phrases[0].size
    is_other = not set(found.first_row) <= {phrase.text for phrase in later[0].phrases}
    return is_other and abs(top) < em and abs(bottom) < 5 * em
