"""Turns what the clipboard holds into the bytes of a file that says the same."""

import csv
import io
import re
from html import escape

from selectolax.lexbor import LexborNode

from ..errors import UnreadableInput
from ..limits import MAX_PASTE_BYTES, MEGABYTE
from .html.cells import read_cells, shown, shown_rows
from .html.page import Page
from .html.table import STARTED_MID_ROW, TOO_NARROW
from .placement import place
from .refusals import WEB_ADDRESS
from .selection import missing_at_the_start
from .sniff import is_web_address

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
    in_a_corner = text.startswith("\t")
    if from_a_spreadsheet:
        _restore_narrow_cells(rows, columns, text)
    elif (missing := missing_at_the_start(groups, rows, in_a_corner)) and _opens_with(
        page, rows[0]
    ):
        if not in_a_corner:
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
