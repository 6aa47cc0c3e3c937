"""Reads web pages: each <table> becomes a Sheet, laid out as a browser would draw it."""

from collections.abc import Callable
from itertools import count

from ...errors import UnreadableInput
from ...limits import MAX_SLOTS
from ...model.sheet import Sheet
from ..placement import place
from .cells import read_cells
from .page import Page
from .pieces import join_pieces
from .table import build_sheet

ROWS_BETWEEN_REPORTS = 500


def read_html(text: str, progress: Callable[[float], None] | None = None) -> list[Sheet]:
    """Every table in document order. `progress` is told the share that is done, from 0 to 1."""
    page = Page(text)
    if not page.tables and page.tree.tags("frame"):
        raise UnreadableInput(
            "This page only points to other files, as a workbook saved as a web page does: "
            "open the sheet in the folder saved beside it, or save the workbook as .xlsx."
        )
    return read_page(page, progress)


def read_page(page: Page, progress: Callable[[float], None] | None = None) -> list[Sheet]:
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
