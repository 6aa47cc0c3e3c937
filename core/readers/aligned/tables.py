"""Tables from lines that stand in columns: the way from a region to its cells."""

from collections.abc import Sequence
from itertools import pairwise

from ...words.currencies import HAS_DECIMALS
from .cells import PrintedCell, PrintedTable, mark_indents
from .columns import column_of, cut_at_gutters, cut_at_headings, lines_to_columns
from .head import head_length, head_to_cells
from .lines import Rect, TextLine, around, is_ruled_off, shared_width
from .rows import lines_to_rows
from .wording import LIST_MARK, digits_of


def lines_to_table(
    lines: Sequence[TextLine], rules: Sequence[Rect], wrapped: str, fills: Sequence[Rect] = ()
) -> PrintedTable:
    box = around(lines)
    fills = [
        one
        for one in fills
        if one.bottom > box.top and one.top < box.bottom and shared_width(one, box) > 0
    ]
    rules = [rule for rule in rules if box.top < rule.top < box.bottom]
    shaded = [one._replace(top=y, bottom=y) for one in fills for y in (one.top, one.bottom)]
    count = head_length(lines, rules, shaded)
    lines = [
        *lines[:count],
        *(cut_at_headings(line, lines[count - 1]) if count else line for line in lines[count:]),
    ]
    columns = lines_to_columns(lines[:count], lines[count:])
    head = list(lines[:count])
    head[-1:] = [cut_at_gutters(line, columns, only_flush=True) for line in head[-1:]]
    body = [
        line if line.is_lone and not line.phrases[0].words[-1].is_figure
        else cut_at_gutters(line, columns, only_flush=line.is_lone)
        for line in lines[count:]
    ]  # fmt: skip
    headings = head_to_cells(head, body[0], columns, rules, fills)
    depth = max((cell.row + cell.height for cell in headings), default=0)
    rows, close_calls = lines_to_rows(body, columns, rules, wrapped)
    cells = rows_to_cells(rows, columns, depth)
    _merge_centred_labels(cells)
    mark_indents(cells)
    under = [*rules, *shaded]
    is_ruled = bool(head) and is_ruled_off(head[-1], body[0], under, head[-1] if count > 1 else box)
    is_bolder = bool(head) and head[-1].bold and not (body[0].bold and body[-1].bold)
    has_more_rules = len(rows) > 1 and is_ruled_off(rows[0][-1], rows[1][0], rules, box)
    over_figures = 4 * sum(line.has_figures for line in body) > 3 * len(rows)
    for cell in headings:
        cell.is_heading = is_bolder or (is_ruled and (over_figures or not has_more_rules))
    return PrintedTable(headings + cells, columns, box, False, depth, is_ruled, close_calls)


def rows_to_cells(
    rows: Sequence[Sequence[TextLine]], columns: Sequence[Rect], first_row: int
) -> list[PrintedCell]:
    cells: dict[tuple[int, int], PrintedCell] = {}
    for row, lines in enumerate(rows, first_row):
        for phrase in (phrase for line in lines for phrase in line.phrases):
            column = column_of(phrase, columns)
            cells.setdefault((row, column), PrintedCell(row, column, [])).phrases.append(phrase)
    return list(cells.values())


def _merge_centred_labels(cells: list[PrintedCell]) -> None:
    """A label in the middle of its group's rows is drawn just before the first of them."""
    labels = {cell.row: cell for cell in cells if cell.column == 0}
    drawn = sorted(cells, key=lambda cell: cell.phrases[0].order)
    last_row = max(cell.row for cell in cells)
    for label, following in pairwise(drawn):
        rows = range(following.row, min(2 * label.row - following.row, last_row) + 1)
        is_alone = all(labels.get(row, label) is label for row in rows)
        if label.column == 0 and following.column and following.row < label.row and is_alone:
            label.row, label.height = rows.start, len(rows)


def holds_data(table: PrintedTable, alone: bool = False) -> bool:
    """False for what only happens to line up: a list, an address, contents, a chart's labels.

    It takes fewer rows to believe in a table that stands `alone`, with no other text around it.
    """
    rows: dict[int, list[PrintedCell]] = {}
    for cell in table.cells:
        if cell.row >= table.head_rows:
            rows.setdefault(cell.row, []).append(cell)
    full = [sorted(row, key=lambda cell: cell.column) for row in rows.values() if len(row) > 1]
    width = len(table.columns)
    figures = sum(any(cell.phrases[0].is_figure for cell in row[1:]) for row in full)
    has_figures = figures > len(full) / 2
    headed = sum(cell.row < table.head_rows for cell in table.cells) >= max(2, width - 1)
    fewest = 4 - headed - (has_figures and width > 2) - (headed and has_figures and width > 3)
    is_bill = headed and any(HAS_DECIMALS.search(row[-1].text) for row in full)
    if is_bill and (table.head_stands_out or width > 2):
        fewest = 1
    if alone:
        fewest = 1 if headed and width > 2 else 2
    if len(full) < fewest or sum(map(len, full)) < 0.45 * width * len(full) * (not is_bill):
        return False
    labels = [row[0].text for row in full]
    is_form = sum(label.endswith(":") for label in labels) > len(full) / 2 and not is_bill
    is_list = width == 2 and not has_figures and all(map(LIST_MARK.fullmatch, labels))
    is_list = is_list and not (
        table.head_stands_out and not LIST_MARK.fullmatch(table.cells[0].text.strip("#№"))
    )
    is_formula = sum(cell.text == "=" for cell in table.cells) > len(full)
    return not (is_form or is_formula or is_list or _is_contents(full, headed) or _is_axis(table))


def _is_contents(rows: list[list[PrintedCell]], headed: bool) -> bool:
    pages = [int(row[-1].text) for row in rows if row[-1].text.isdecimal()]
    is_narrow = max(map(len, rows)) <= 3 and not headed
    has_words = not all(row[-2].phrases[0].is_figure for row in rows)
    return is_narrow and has_words and len(pages) > 0.7 * len(rows) and pages == sorted(pages)


def _is_axis(table: PrintedTable) -> bool:
    """A chart's scale counts down in even steps, under no row of headings."""
    first = [cell for cell in table.cells if cell.column == 0 and cell.phrases[0].is_figure]
    marks = [digits_of(cell.text) for cell in first[:5]]
    steps = {upper - lower for upper, lower in pairwise(marks)}
    headings = sum(any(map(str.isalpha, text)) for text in table.row_texts(0))
    return len(marks) > 2 and len(steps) == 1 and min(steps) > 1 and headings < 2
