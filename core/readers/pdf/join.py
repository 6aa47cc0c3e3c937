"""A table that runs over pages is one table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...model.sheet import PagePart
from ..aligned.cells import PrintedCell, PrintedTable
from ..aligned.columns import nearest, touched
from ..aligned.labelled import SMALL_TABLE
from ..aligned.lines import lies_in, phrases_to_lines
from ..aligned.tables import holds_data
from ..aligned.wording import CAPTION, FIGURE_CAPTION, GOES_ON, TOTAL
from .find import tables_on
from .furniture import title_of
from .pages import PdfPage

_SHEET_NUMBER = re.compile(r"\D*\d{1,3}(?: \w+ \d+)?")
_MOST_LINES_BETWEEN = 2  # that are not on the page before, over a table without a header


@dataclass
class PdfTable:
    table: PrintedTable  # with the box and the columns of its latest part
    title: str
    parts: list[PagePart]
    first_row: list[str]
    counts: bool  # as a table of data
    is_letterhead: bool = False  # it stands on each page


def pages_to_tables(pages: Iterable[PdfPage]) -> tuple[list[PdfTable], list[PdfTable]]:
    """The tables, and the blocks that are too slight to stand beside them."""
    found: list[PdfTable] = []
    open_table: PdfTable | None = None  # the last one of the page before
    known: set[str] = set()  # that page's text
    for page in pages:
        judged = [(table, _counts(table)) for table in tables_on(page)]
        boxes = [table.box for table, counts in judged if counts]
        loose = [one for one in page.phrases if not any(lies_in(one, box) for box in boxes)]
        new_lines = phrases_to_lines(one for one in loose if one.text not in known)
        last = None
        for table, counts in judged:
            title, part = title_of(table, loose), _part(table, page)
            above = sum(line.bottom < table.box.top for line in new_lines)
            if open_table and (places := _places_in(open_table, table, title, above)):
                _append(open_table, table, places, part)
                last, open_table = open_table, None
            elif open_table and (first := _as_on_an_earlier_page(table, title, part, found)):
                first.is_letterhead = True
            else:
                found.append(PdfTable(table, title, [part], table.row_texts(0), counts))
                last = found[-1] if counts or not (last and last.counts) else last
                open_table = None if counts else open_table
        open_table, known = last, {phrase.text for phrase in loose}
    found = [one for one in found if one.counts and not _is_figure(one)]
    found.sort(key=lambda one: one.is_letterhead)
    tables = [one for one in found if not _is_slight(one)]
    return (tables, list(filter(_is_slight, found))) if tables else (found, [])


def _as_on_an_earlier_page(
    table: PrintedTable, title: str, part: PagePart, found: list[PdfTable]
) -> PdfTable | None:
    """The small table that this one repeats but for a number, as a statement does its account's."""
    for one in found if table.height <= SMALL_TABLE else ():
        is_there = one.parts[0].page < part.page and abs(one.parts[0].top - part.top) < 0.01
        if is_there and (one.table.height, one.title) == (table.height, title):
            new = {cell.text for cell in table.cells} - {cell.text for cell in one.table.cells}
            if len(new) <= 1 and all(map(_SHEET_NUMBER.fullmatch, new)):
                return one
    return None


def _is_figure(found: PdfTable) -> bool:
    """Bars with their values can make a grid too. A table under such a caption has headings."""
    headings = sum(any(map(str.isalpha, text)) for text in found.first_row)
    return headings < 2 and bool(FIGURE_CAPTION.match(found.title))


def _is_slight(found: PdfTable) -> bool:
    """As the address and the summary are, over a statement or an invoice."""
    table = found.table
    is_marked = table.ruled or table.head_stands_out or CAPTION.match(found.title)
    return not is_marked and table.height <= 7 and len(table.columns) <= 3


def _counts(table: PrintedTable) -> bool:
    return table.height > 1 and len(table.columns) > 1 and (table.ruled or holds_data(table))


def _part(table: PrintedTable, page: PdfPage) -> PagePart:
    left, top, right, bottom = table.box
    width, height = page.width, page.height
    return PagePart(page.number, left / width, top / height, right / width, bottom / height)


def _places_in(earlier: PdfTable, table: PrintedTable, title: str, lines_above: int) -> list[int]:
    """The column of the earlier table for each of this one's; [] if this doesn't continue it."""
    columns = earlier.table.columns
    is_retitled = title and title != earlier.title and not GOES_ON.search(title)
    if table.row_texts(0) == earlier.first_row:
        if is_retitled and (CAPTION.match(title) or (earlier.title and lines_above)):
            return []
        closed = any(map(TOTAL.match, earlier.table.row_texts(earlier.table.height - 1)))
        if closed and lines_above and not GOES_ON.search(title):
            return []  # the next of several invoices, say
        if len(table.columns) == len(columns):
            return list(range(len(columns)))
    elif (
        is_retitled
        or lines_above > _MOST_LINES_BETWEEN
        or _has_header(table)
        or earlier.parts[-1].bottom < 0.6
    ):
        return []
    places = [nearest(column, columns) for column in table.columns]
    if table.ruled and earlier.table.ruled:
        edges = [column.left for column in columns]
        fit = all(min(abs(one.left - edge) for edge in edges) < 4 for one in table.columns)
    else:
        fit = all(len(touched(column, columns)) == 1 for column in table.columns)
    enough = len(places) > len(columns) / 2 or lines_above == 0
    return places if fit and enough and len(set(places)) == len(places) else []


def _has_header(table: PrintedTable) -> bool:
    """Of its own: a first row of words, in bold or over figures."""
    first = [phrase for cell in table.cells if not cell.row for phrase in cell.phrases]
    rest = [phrase for cell in table.cells if cell.row for phrase in cell.phrases]
    if len(table.row_texts(0)) <= len(table.columns) / 2 or any(one.is_figure for one in first):
        return False
    is_bolder = all(one.bold for one in first) and not all(one.bold for one in rest)
    return is_bolder or sum(one.is_figure for one in rest) >= table.height - 1 > 0


def _append(earlier: PdfTable, table: PrintedTable, places: list[int], part: PagePart) -> None:
    whole, height = earlier.table, earlier.table.height
    moved = []
    for cell in table.cells:
        left, right = places[cell.column], places[cell.column + cell.width - 1]
        moved.append(replace(cell, row=cell.row + height, column=left, width=right - left + 1))
    repeats = table.row_texts(0) == earlier.first_row
    first = height + repeats * max(1, table.head_rows)
    whole.cells += _with_rest_of_row(whole, moved, first)
    if len(places) == len(whole.columns):
        whole.columns = table.columns
    whole.guessed |= table.guessed
    earlier.parts.append(part)
    earlier.counts = earlier.counts or _counts(whole)


def _with_rest_of_row(whole: PrintedTable, cells: list[PrintedCell], row: int) -> list[PrintedCell]:
    """Where the page broke within a row, move the text of `row` up to the cells that it ends."""
    bottom = whole.height - 1
    last = {cell.column: cell for cell in whole.cells if cell.row == bottom and cell.phrases}
    rest = [cell for cell in cells if cell.row == row and cell.phrases]
    texts = [phrase for cell in rest for phrase in cell.phrases]
    ends = all(cell.column in last and cell.column and cell.width == 1 for cell in rest)
    merged = any(cell.height > 1 and cell.row <= row < cell.row + cell.height for cell in cells)
    if merged or not rest or not ends:
        return cells
    if 2 * len(rest) > len(last) or any(one.is_figure or one.bold for one in texts):
        return cells
    for cell in rest:
        down = last[cell.column].phrases[-1].bottom  # so that it reads after the page before
        last[cell.column].phrases += (
            replace(one, top=one.top + down, bottom=one.bottom + down) for one in cell.phrases
        )
    return [replace(cell, row=cell.row - (cell.row > row)) for cell in cells if cell.row != row]
