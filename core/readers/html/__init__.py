"""Reads web pages: each <table> becomes a Sheet, laid out as a browser would draw it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count, groupby
from operator import itemgetter

from ...errors import UnreadableInput
from ...limits import MAX_SLOTS
from ...model.hidden import holding_back
from ...model.phrases import counted
from ...model.sheet import Sheet
from ..placement import place
from .cells import read_cells
from .page import Page
from .pieces import join_pieces
from .table import build_sheet

ROWS_BETWEEN_REPORTS = 500
_FRAME = re.compile(r"<frame\s", re.IGNORECASE)


def read_html(text: str, progress: Callable[[float], None] | None = None) -> list[Sheet]:
    """Every table in document order. `progress` is told the share that is done, from 0 to 1."""
    sheets = read_page(text, progress=progress)
    if not sheets and _FRAME.search(text):
        raise UnreadableInput(
            "This page only points to other files, as a workbook saved as a web page does: "
            "open the sheet in the folder saved beside it, or save the workbook as .xlsx."
        )
    return sheets


def read_page(
    text: str, location: str = "", progress: Callable[[float], None] | None = None
) -> list[Sheet]:
    page = Page(text, location, as_styled=True)
    shown = _sheets(page, progress)
    if not page.hides:
        return shown
    return list(map(_holding_back, shown, _sheets(Page(text, location))))


def _holding_back(shown: Sheet, whole: Sheet) -> Sheet:
    """What the page's stylesheets take from a table."""
    rows, all_rows = _rows(shown), _rows(whole)
    gone, shortened = all_rows.total() - rows.total(), (rows - all_rows).total()
    parts = [counted(gone, "row")] * (gone > 0)
    parts += [f"text in {counted(shortened, 'row')}"] * (shortened > 0)
    # The notice stands in for a doubt about these rows.
    return holding_back(replace(shown, doubts=whole.doubts), whole, *parts)


def _rows(sheet: Sheet) -> Counter[tuple[object, ...]]:
    by_row = groupby(sheet.cells(), itemgetter(0))
    return Counter(tuple(cell[-1] for cell in cells) for _, cells in by_row)


def _sheets(page: Page, progress: Callable[[float], None] | None = None) -> list[Sheet]:
    on_row = _row_counter(len(page.tree.tags("tr")), progress) if progress else None
    sheets = []
    room = MAX_SLOTS
    of_each = [read_cells(found.table, page.looks, on_row) for found in page.tables]
    join_pieces(page.tables, of_each)
    for found, cells in zip(page.tables, of_each, strict=True):
        placement = place(cells.groups, room)
        room -= placement.slots
        sheets.append(build_sheet(page, found, cells, placement))
    return sheets


def _row_counter(rows: int, progress: Callable[[float], None]) -> Callable[[], None]:
    counter = count(1)

    def on_row() -> None:
        done = next(counter)
        if done % ROWS_BETWEEN_REPORTS == 0 and done <= rows:  # `rows` has none from comments
            progress(done / rows)

    return on_row
