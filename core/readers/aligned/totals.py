"""The totals under a bill's items, which are rows of its table however far below they stand."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .cells import PrintedCell, PrintedTable
from .columns import column_of, nearest, touched
from .lines import Phrase, Rect, TextLine, around, lines_up, shared_width
from .wording import names_a_sum

_NIL = re.compile(r"\W{1,3}")  # a dash, with or without its currency
_MOST_LINES_PASSED = 4  # of other text between the items and their totals


def with_totals(table: PrintedTable, below: Sequence[TextLine]) -> PrintedTable:
    """`below` are the lines under it that no other table has."""
    last = table.height - 1
    amounts = [
        phrase
        for cell in table.cells
        if cell.row >= last - 3 and cell.column and cell.width == 1
        for phrase in cell.phrases
        if phrase.is_figure
    ]
    rows: list[TextLine] = []
    passed = beside = 0
    bottom = table.box.bottom
    for line in below:
        is_near = line.top - bottom < 2 * line.size
        if row := _total_in(line, table, amounts, is_near and (table.ruled or bool(rows))):
            beside += len(row.phrases) < len(line.phrases)
            rows.append(row)
            passed, bottom = 0, line.bottom
            continue
        passed += 1
        if rows and is_near and lines_up(line.phrases[-1], rows[-1].phrases[0]):
            bottom = line.bottom  # a charge that was left blank
            continue
        is_in_the_way = shared_width(line, table.columns[-1]) > 0 and (rows or not line.is_lone)
        if is_in_the_way or passed > _MOST_LINES_PASSED:
            break
    if not rows or len(rows) == beside == 1:  # one amount at the end of a remark is a field
        return table
    cells = [
        cell for at, row in enumerate(rows, last + 1) for cell in _cells(row, table.columns, at)
    ]
    return replace(table, cells=table.cells + cells, box=around([table.box, *rows]))


def _total_in(
    line: TextLine, table: PrintedTable, amounts: list[Phrase], is_near: bool
) -> TextLine | None:
    """Its label and figures, if those stand under the table's. Text further left is a remark."""
    start = len(line.phrases)
    while start and (
        line.phrases[start - 1].is_figure or _NIL.fullmatch(line.phrases[start - 1].text)
    ):
        start -= 1
    figures = line.phrases[start:]
    if not (start and figures) or len(touched(figures[-1], table.columns)) != 1:
        return None
    if not nearest(figures[-1], table.columns):
        return None
    label = line.phrases[start - 1]
    is_under = any(shared_width(figures[-1], one) > 0 for one in amounts)
    if not (is_near or (is_under and names_a_sum(label.text))):
        return None
    return TextLine([label, *figures])


def _cells(row: TextLine, columns: Sequence[Rect], at: int) -> list[PrintedCell]:
    label, *figures = row.phrases
    places = [nearest(one, columns) for one in figures]
    cells = {max(min(column_of(label, columns), places[0] - 1), 0): [label]}
    for place, figure in zip(places, figures, strict=True):
        cells.setdefault(place, []).append(figure)
    return [PrintedCell(at, column, phrases) for column, phrases in cells.items()]
