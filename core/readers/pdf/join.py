"""A table that runs over pages is one table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from ...model.sheet import PagePart
from ...words.currencies import HAS_DECIMALS
from ...words.notes import FIGURE_CAPTION, TABLE_CAPTION
from ...words.pages import CONTINUED, PAGE
from ...words.totals import CLOSING_BALANCE, FINAL_TOTAL
from ..aligned import tolerances as most
from ..aligned.cells import PrintedCell, PrintedTable
from ..aligned.columns import nearest, touched
from ..aligned.lines import Phrase, TextLine, lines_up, phrases_to_lines, shared_width
from .find import counts, tables_on
from .pages import PdfPage

_SHEET_NUMBER = re.compile(r"\D*\d{1,3}(?: \w+ \d+)?")
_MOST_LINES_BETWEEN = 2  # that are not on the page before, over a table without a header
_HEADING_LINES = 5  # over a table, within which its caption stands
_SMALL_TABLE = 7  # rows


@dataclass(eq=False)
class PdfTable:
    table: PrintedTable  # with the box and the columns of its latest part
    parts: list[PagePart]
    starts: list[int]  # the first row of each part
    first_row: list[str]
    over: list[TextLine]  # the few lines over its first part
    counts: bool  # as a table of data
    is_letterhead: bool = False  # it stands on each page


def pages_to_tables(pages: Iterable[tuple[PdfPage, list[Phrase]]], wrapped: str) -> list[PdfTable]:
    """Each page comes with the text in which tables are looked for."""
    found: list[PdfTable] = []
    open_table: PdfTable | None = None  # the last one of the page before
    known: set[str] = set()  # that page's text
    for page, phrases in pages:
        judged = [(table, counts(table)) for table in tables_on(page, phrases, wrapped)]
        for table in (table for table, does_count in judged if does_count):
            phrases = table.without(phrases)
        lines, last = phrases_to_lines(phrases), None
        for table, does_count in judged:
            part = _part(table, page)
            above = [line for line in lines if line.bottom < table.box.top + 2]
            new = [line for line in above if not known.issuperset(map(_bare, line.phrases))]
            if open_table and (places := _places_in(open_table, table, new)):
                _take_rest_of_cell(open_table.table, table, new)
                _append(open_table, table, places, part)
                last, open_table = open_table, None
            elif open_table and (first := _as_on_an_earlier_page(table, part, new, found)):
                first.is_letterhead = True
            else:
                over = _lines_over(table, above)
                found.append(PdfTable(table, [part], [0], table.row_texts(0), over, does_count))
                last = found[-1] if does_count or not (last and last.counts) else last
                open_table = None if does_count and not _is_slight(found[-1]) else open_table
        if page.phrases:  # a table goes on past a blank or damaged page
            open_table, known = last, set(map(_bare, phrases))
    found = [one for one in found if one.counts and not _is_figure(one)]
    found.sort(key=lambda one: one.is_letterhead)
    return [one for one in found if not _is_slight(one)] or found


def _bare(phrase: Phrase) -> str:
    return PAGE.sub("", phrase.text)


def _lines_over(table: PrintedTable, above: Sequence[TextLine]) -> list[TextLine]:
    lines = [line for line in above if shared_width(line, table.box) > 0][-_HEADING_LINES:]
    return lines if lines and table.box.top - lines[-1].bottom < 4 * lines[-1].size else []


def _as_on_an_earlier_page(
    table: PrintedTable, part: PagePart, new: Sequence[TextLine], found: list[PdfTable]
) -> PdfTable | None:
    """The small table that this one repeats but for a number, as a statement does its account's."""
    for one in found if table.height <= _SMALL_TABLE and not _has_caption(new) else ():
        is_there = one.parts[0].page < part.page and abs(one.parts[0].top - part.top) < 0.01
        if is_there and one.table.height == table.height:
            other = {cell.text for cell in table.cells} - {cell.text for cell in one.table.cells}
            if len(other) <= 1 and all(map(_SHEET_NUMBER.fullmatch, other)):
                return one
    return None


def _has_caption(lines: Sequence[TextLine], caption: re.Pattern[str] = TABLE_CAPTION) -> bool:
    return any(caption.match(line.text) for line in lines)


def _is_figure(found: PdfTable) -> bool:
    """Bars with their values can make a grid too. A table under such a caption has headings."""
    headings = sum(any(map(str.isalpha, text)) for text in found.first_row)
    is_inside = any(FIGURE_CAPTION.match(cell.text) for cell in found.table.cells[:3])
    return is_inside or (headings < 2 and _has_caption(found.over, FIGURE_CAPTION))


def _is_slight(found: PdfTable) -> bool:
    """As an address or a summary is. Beside a real table, it is only text around that."""
    table = found.table
    if table.ruled or table.height > _SMALL_TABLE or _has_caption(found.over):
        return False
    body = [cell for cell in table.cells if cell.row >= table.head_rows and cell.column]
    figures = Counter(cell.column for cell in body if cell.phrases[0].is_figure)
    has_amounts = any(HAS_DECIMALS.search(cell.text) for cell in body if cell.column in figures)
    has_values = has_amounts or 2 * max(figures.values(), default=0) > max(table.height, 4)
    is_headed = table.head_stands_out or (table.head_rows > 0 and len(table.columns) > 2)
    named = {cell.column for cell in table.cells if cell.row < table.head_rows}
    is_headed = is_headed and 2 * len(named) >= len(table.columns)
    has_labels = sum(":" in cell.text for cell in table.cells if not cell.phrases[0].is_figure) > 1
    return not (
        table.head_is_ruled or (is_headed and has_values and (has_amounts or not has_labels))
    )


def _part(table: PrintedTable, page: PdfPage) -> PagePart:
    left, top, right, bottom = table.box
    width, height = page.width, page.height
    return PagePart(page.number, left / width, top / height, right / width, bottom / height, width)


def _places_in(earlier: PdfTable, table: PrintedTable, new: Sequence[TextLine]) -> list[int]:
    """The column of the earlier table for each of this one's; [] if this doesn't continue it.

    `new` are the lines over it that the page before doesn't have.
    """
    columns = earlier.table.columns
    goes_on = any(CONTINUED.search(line.text) for line in new)
    over = [] if goes_on else _lines_over(table, new)
    is_retitled = _has_caption(over) or _has_heading(over, table)
    if table.row_texts(0) == earlier.first_row:
        if _has_caption(over) or (is_retitled and _has_heading(earlier.over, table)):
            return []
        last = _last_row(earlier.table)
        closed = any(FINAL_TOTAL.match(text) or CLOSING_BALANCE.match(text) for text in last)
        if closed and new and not goes_on:
            return []  # the next of several invoices, say
        if len(table.columns) == len(columns):
            return list(range(len(columns)))
    else:
        may_go_on = (
            goes_on or _has_like_rows(earlier.table, table) or _ran_out_of_room(earlier, new)
        )
        if is_retitled or _has_header(table) or not may_go_on:
            return []
    places = [nearest(column, columns) for column in table.columns]
    if table.ruled and earlier.table.ruled:
        edges = [column.left for column in columns]
        fit = all(min(abs(one.left - edge) for edge in edges) < 4 for one in table.columns)
    else:
        fit = all(len(touched(column, columns)) <= 1 for column in table.columns)
    enough = len(places) > len(columns) / 2 or not new
    return places if fit and enough and len(set(places)) == len(places) else []


def _ran_out_of_room(earlier: PdfTable, new: Sequence[TextLine]) -> bool:
    return len(new) <= _MOST_LINES_BETWEEN and earlier.parts[-1].bottom >= most.FULL_PAGE


def _last_row(table: PrintedTable) -> list[str]:
    return [
        cell.text for cell in table.cells[-len(table.columns) :] if cell.row == table.height - 1
    ]


def _has_heading(lines: Sequence[TextLine], table: PrintedTable) -> bool:
    size = median(one.size for cell in table.cells for one in cell.phrases) if lines else 0
    return any(line.is_lone and (line.bold or line.size > 1.25 * size) for line in lines[-3:])


def _has_like_rows(earlier: PrintedTable, table: PrintedTable) -> bool:
    """Whether each value of its first row stands just where one of the same kind did."""
    ours = [cell.phrases[0] for cell in earlier.cells[-60:] if cell.phrases]
    first = [cell.phrases[0] for cell in table.cells if cell.phrases and not cell.row]
    return (
        len(first) > 2
        and all(any(lines_up(a, b) and a.is_figure == b.is_figure for a in ours) for b in first)
        and any(one.is_figure for one in first)
    )


def _has_header(table: PrintedTable) -> bool:
    """Of its own: a first row of words, in bold or over figures."""
    first = [phrase for cell in table.cells if not cell.row for phrase in cell.phrases]
    rest = [phrase for cell in table.cells if cell.row for phrase in cell.phrases]
    if len(table.row_texts(0)) <= len(table.columns) / 2 or any(one.is_figure for one in first):
        return False
    is_bolder = all(one.bold for one in first) and not all(one.bold for one in rest)
    return is_bolder or sum(one.is_figure for one in rest) >= table.height - 1 > 0


def _take_rest_of_cell(earlier: PrintedTable, table: PrintedTable, new: Sequence[TextLine]) -> None:
    """A page without a header may open with the last lines of a description."""
    if table.head_rows or not new or table.box.top - new[-1].bottom > 2 * new[-1].size:
        return
    for cell in earlier.cells[-len(earlier.columns) :]:
        if cell.row == earlier.height - 1 and cell.phrases and not cell.phrases[0].is_figure:
            last = cell.phrases[-1]
            if all(
                one.is_lone
                and not one.bold
                and abs(one.left - last.left) < 1
                and abs(one.size - last.size) < 1
                for one in new
            ):
                cell.run_on += (line.phrases[0] for line in new)
                earlier.take(cell.run_on)
                return


def _append(earlier: PdfTable, table: PrintedTable, places: list[int], part: PagePart) -> None:
    whole, height = earlier.table, earlier.table.height
    for cell in table.cells:
        left, right = places[cell.column], places[cell.column + cell.width - 1]
        cell.row, cell.column, cell.width = cell.row + height, left, right - left + 1
    texts = [cell.text for cell in table.cells if cell.row == height and cell.phrases]
    header = (
        [cell for cell in table.cells if cell.row == height] if texts == earlier.first_row else []
    )
    first = max([height, *(height + max(cell.height, table.head_rows) for cell in header)])
    for cell in table.cells:
        cell.is_heading &= cell.row < first
    ends = {cell.column: cell for cell in whole.cells[-400:] if cell.row + cell.height == height}
    _carry_merges(ends, [cell for cell in table.cells if cell.row == first])
    whole.take(one for cell in table.cells for one in cell.phrases)
    cells = _with_rest_of_row(ends, table.cells, first)
    whole.extend([cell for cell in cells if cell.phrases or whole.ruled])
    whole.close_calls += table.close_calls
    if len(places) == len(whole.columns):
        whole.columns = table.columns
    earlier.parts.append(part)
    earlier.starts.append(height)
    earlier.counts = earlier.counts or counts(whole)


def _carry_merges(ends: dict[int, PrintedCell], first_row: Sequence[PrintedCell]) -> None:
    """A page break cuts a merged cell in two, and its label is printed in only one of them."""
    for cell in first_row:
        upper = ends.get(cell.column)
        if upper and upper.width == cell.width and upper.height + cell.height > 2:
            text = upper.phrases or cell.phrases
            if not (upper.phrases and cell.phrases) and not any(
                HAS_DECIMALS.search(p.text) for p in text
            ):
                upper.phrases = cell.phrases = text


def _with_rest_of_row(
    ends: dict[int, PrintedCell], cells: list[PrintedCell], row: int
) -> list[PrintedCell]:
    """Where the page broke within a row, move the text of `row` up to the cells that it ends."""
    last = {column: cell for column, cell in ends.items() if cell.phrases}
    rest = [cell for cell in cells if cell.row == row and cell.phrases]
    texts = [phrase for cell in rest for phrase in cell.phrases]
    fits = all(
        cell.column in last and cell.width == 1 and (cell.column or cell.text[0].islower())
        for cell in rest
    )
    merged = any(cell.height > 1 and cell.row <= row < cell.row + cell.height for cell in cells)
    if merged or not rest or not last or any(one.bold for one in texts):
        return cells
    is_end = fits and 2 * len(rest) <= len(last) and not any(one.is_figure for one in texts)
    # Some banks print the amount beside the last line of a description.
    begun = [one for cell in last.values() if cell.column for one in cell.phrases]
    is_begun = begun and not any(one.is_figure or one.bold for one in begun)
    is_amount = rest[0].column in last and rest[0].column and any(one.is_figure for one in texts)
    if not (is_end or (is_begun and is_amount)):
        return cells
    upper = next(iter(last.values()))
    moved = []
    for cell in rest:
        if cell.column in ends:
            ends[cell.column].run_on += cell.phrases
        else:
            moved.append(replace(cell, row=upper.row + upper.height - 1))
    others = (cell for cell in cells if cell.row != row)
    return [*moved, *(replace(cell, row=cell.row - (cell.row > row)) for cell in others)]
