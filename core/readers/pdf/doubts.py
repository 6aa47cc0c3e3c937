"""What a person should check in a table from a PDF."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...model.doubt import Doubt
from ...model.phrases import listed, quoted
from ...model.places import Box, cell_name
from ...words.pages import PAGE
from ..aligned.doubts import row_break_doubts
from ..aligned.lines import TextLine, around, lines_up, phrases_to_lines
from ..aligned.wording import names_a_sum
from .balances import skipped_balances
from .edges import EdgesSetting, edge_doubts
from .join import PdfTable
from .pages import PdfPage

_SAMPLE = 200  # cells
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")


def doubts_on(
    found: PdfTable, pages: Sequence[PdfPage], setting: EdgesSetting, rows: Sequence[int]
) -> Iterator[Doubt]:
    """`rows` are the sheet's for each of its own."""
    first, last = found.parts[0].page, found.parts[-1].page
    for page in pages[max(first - 2, 0) : last + 1]:
        if page.is_damaged:
            yield Doubt(
                f"Page {page.number} is damaged or empty, so rows may be missing or wrong there: "
                "download the PDF again."
            )
        elif is_scan(page) and (page.number > first or not found.table.head_rows):
            yield Doubt(
                f"Page {page.number} is only a picture, so any of these rows there are missing."
            )
    if blacked := [str(page.number) for page in pages[first - 1 : last] if page.blacked_out]:
        yield Doubt(f"Text that is blacked out on page {listed(blacked)} was left out.")
    if _spills_over(found, pages):
        yield Doubt(
            f"More columns of this table may be on page {last + 1} and after, as when a sheet is "
            "wider than the paper: if so, print it again with all columns on one page."
        )
    for page, line in islice(_rows_left_out(found, pages), 1):
        yield Doubt(
            f"{quoted(line.text)} on page {page.number} lines up with this table but was not read "
            "as a row of it: check that no rows are missing."
        )
    yield from skipped_balances(found.table, rows)
    yield from edge_doubts(found.table, setting, rows)
    yield from row_break_doubts(found.table, rows)
    for cell in found.table.cells:
        if any(_UNREADABLE.search(phrase.text) for phrase in cell.phrases):
            place = rows[cell.row], cell.column
            yield Doubt(
                f"The PDF doesn't say which letters it draws in {cell_name(*place)}, so text there "
                "and elsewhere may be garbled: compare it with the page.",
                Box(*place, *place),
            )
            break


def is_scan(page: PdfPage) -> bool:
    area = sum((one.right - one.left) * (one.bottom - one.top) for one in page.images)
    return len(page.phrases) < 5 and area > 0.3 * page.width * page.height


def _rows_left_out(found: PdfTable, pages: Sequence[PdfPage]) -> Iterator[tuple[PdfPage, TextLine]]:
    """Lines after its start, in no table, whose values stand where its own do."""
    own = [one for cell in found.table.cells[:_SAMPLE] for one in cell.phrases]
    start, texts = found.parts[0], {one.text for one in own}
    for page in pages[start.page - 1 : found.parts[-1].page + 1]:
        top = start.top * page.height * (page.number == start.page)
        for line in phrases_to_lines(one for one in page.loose if one.top > top):
            last = line.phrases[-1]
            if (
                line.is_lone
                or not last.is_figure
                or names_a_sum(line.text)
                or PAGE.search(line.text)
            ):
                continue
            if {one.text for one in line.phrases} <= texts:
                continue  # each page repeats it
            under = [
                a
                for a in line.phrases
                if any(a.is_figure == b.is_figure and lines_up(a, b) for b in own)
            ]
            if last in under and len(under) >= max(
                min(3, len(found.table.columns)), len(line.phrases) - 1
            ):
                yield page, line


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
