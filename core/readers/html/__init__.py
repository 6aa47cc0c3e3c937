"""Reads web pages: each <table> becomes a Sheet, laid out as a browser would draw it."""

from collections.abc import Callable

from ...limits import MAX_SLOTS
from ...sheet import Sheet
from ..placement import place
from .cells import read_cells
from .page import Page
from .table import build_sheet


def read_html(text: str, progress: Callable[[float], None] | None = None) -> list[Sheet]:
    """Every table in document order. `progress` is told the share that is done, from 0 to 1."""
    page = Page(text)
    sheets = []
    room = MAX_SLOTS
    for found in page.tables:
        cells = read_cells(found.table, page.looks)
        placement = place(cells.groups, room)
        room -= placement.slots
        sheets.append(build_sheet(found, cells, placement))
        if progress:
            progress(len(sheets) / len(page.tables))
    return sheets
