"""Turns what the clipboard holds into the bytes of a file that says the same."""

import csv
import io
import re
from collections.abc import Sequence
from html import escape
from itertools import accumulate, takewhile

from selectolax.lexbor import LexborNode

from ..errors import UnreadableInput
from ..limits import MAX_PASTE_BYTES, MEGABYTE
from .html.cells import read_cells, shown, shown_rows
from .html.page import Page
from .html.table import STARTED_MID_ROW, TOO_NARROW
from .placement import RowGroup, place
from .refusals import WEB_ADDRESS
from .sniff import is_web_address

_ROWS_TO_COMPARE = 50
_FROM_A_SPREADSHEET = re.compile(r"office:excel|google-sheets-html-origin|LibreOffice")


def pasted_bytes(html: str, text: str) -> bytes:
    """`html` and `text` are the two flavours of one paste. Raises UnreadableInput."""
    page = Page(html) if _fits(html) else None
    if page and page.tables:
        return _as_file(_mended(page, text, bool(_FROM_A_SPREADSHEET.search(html))))
    if page is None or not _fits(text):
        raise UnreadableInput(
            f"That is more than {MAX_PASTE_BYTES // MEGABYTE} MB, too much to paste; "
            "save it as a file and drop the file here."
        )
    if not text.strip():
        raise UnreadableInput(
            "There is no text in what you pasted; select a table's cells, copy them and try again."
        )
    if is_web_address(text):
        raise UnreadableInput(WEB_ADDRESS)
    return _as_file(text)


def _fits(flavour: str) -> bool:
    return len(flavour.encode(errors="replace")) <= MAX_PASTE_BYTES


def _as_file(text: str) -> bytes:
    """The byte order mark outranks any encoding that the text itself names."""
    return text.removeprefix("\ufeff").encode("utf-8-sig", errors="replace")


def _mended(page: Page, text: str, from_a_spreadsheet: bool) -> str:
    table = page.tables[0].table
    rows = [list(shown(row, "td", "th")) for row in shown_rows(table)]
    groups = read_cells(table, page.looks).groups
    columns = place(groups).columns
    if from_a_spreadsheet:
        _restore_narrow_cells(rows, columns, text)
    elif (missing := _missing_at_the_start(groups, rows)) and _opens_with(page, rows[0]):
        table.attrs[STARTED_MID_ROW] = ""
        for row, cells in zip(rows, missing, strict=False):
            for _ in range(cells if row else 0):
                row[0].insert_before(page.tree.create_node(row[0].tag or "td"))
    return page.tree.html or ""


def _restore_narrow_cells(rows: list[list[LexborNode]], columns: list[int], text: str) -> None:
    """Excel copies a number too wide for its column as ####, and has it only in the plain text."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
    except csv.Error:
        return
    if len(lines) != len(rows):
        return  # a value could land in the wrong cell; the reader points out the #### instead
    cells = ((cell, line) for row, line in zip(rows, lines, strict=True) for cell in row)
    for (cell, line), column in zip(cells, columns, strict=True):
        if TOO_NARROW.fullmatch(cell.text().strip()) and column < len(line):
            cell.inner_html = escape(line[column])


def _opens_with(page: Page, row: list[LexborNode]) -> bool:
    """Text before the row shows that the selection took in the whole of it."""
    copied = page.tree.body.text(strip=True) if page.tree.body else ""
    return copied.startswith("".join(cell.text(strip=True) for cell in row))


def _missing_at_the_start(groups: Sequence[RowGroup], nodes: list[list[LexborNode]]) -> list[int]:
    """How many cells each of the first rows lacks; [] if none does.

    A selection that starts part-way along a row is copied without the cells before it. Where
    those were merged downwards, the next rows lack them too.
    """
    rows = [row for group in groups for row in group]
    if len(rows) < 2 or len(rows[0]) < 2:  # a lone cell on top is more likely a title
        return []
    widths = _widths(groups)
    full = max(widths[:_ROWS_TO_COMPARE])
    short = len(list(takewhile(full.__gt__, widths)))
    # A row that starts with a merge has its own left edge, though it may lack cells on the right.
    whole = (at for at in range(1, short) if rows[at] and rows[at][0].rows != 1)
    if (anchor := next(whole, None)) and widths[anchor] > max(widths[:anchor]):
        short, full = anchor, widths[anchor]
    first, *later = [full - width for width in widths[:short]] or [0]
    if not later:
        return [first] if first else []
    # Only merges show that the table has such cells on its left.
    has_merges = any(span.rows != 1 for row in rows[: len(later) + 2] for span in row)
    if has_merges and nodes[0][0].tag != "th":
        return [first, *[min(first, *later)] * len(later)]
    return [first - later[0]] if first > later[0] else []


def _widths(groups: Sequence[RowGroup]) -> list[int]:
    """How many slots of each row are taken, by its own cells or by those merged from above."""
    widths = []
    for group in groups:
        changes = [0] * (len(group) + 1)
        for at, row in enumerate(group):
            for span in row:
                changes[at] += span.columns
                changes[min(at + (span.rows or len(group)), len(group))] -= span.columns
        widths += list(accumulate(changes[:-1]))
    return widths
