"""Worksheets drawn as text, a row a line, with | between the cells.

A cell that starts with * is bold. "<" merges a cell with the one to its left, and "^" with the
one above. Each leading ">" is an indent. A "=" in
front centres across the selection. A line that starts with # has borders around each cell.
"""

import io
import re
import textwrap

import xlsxwriter

from core import Settings
from core.document import open_document
from core.model.corrections import Correction


def workbook(drawing=None, excel_table=None, hidden_rows=(), **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, text in (sheets or {"Sheet1": drawing}).items():
            sheet = book.add_worksheet(name)
            if excel_table:
                sheet.add_table(excel_table, {"header_row": False, "style": None})
            _draw(book, sheet, textwrap.dedent(text).strip("\n").split("\n"))
            for row in hidden_rows:
                sheet.set_row(row - 1, options={"hidden": True})
    return file.getvalue()


def _draw(book, sheet, lines):
    grid = [[cell.strip() for cell in line.removeprefix("#").split("|")] for line in lines]
    for row, cells in enumerate(grid):
        for column, text in enumerate(cells):
            bordered = lines[row].startswith("#")
            if text in ("<", "^") or not (text or bordered):
                continue
            indent = len(text) - len(text.lstrip(">"))
            looks = {"bold": text.startswith("*"), "indent": indent, "border": int(bordered)}
            looks |= {"center_across": True} if text.startswith("=") else {}
            style, text = book.add_format(looks), text.lstrip(">=").removeprefix("*")
            width = _run(cells[column + 1 :], "<")
            height = _run(["".join(below[column : column + 1]) for below in grid[row + 1 :]], "^")
            if width or height:
                sheet.merge_range(row, column, row + height, column + width, "", style)
            value = float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text
            sheet.write(row, column, value, style)


def _run(cells, sign):
    return next((at for at, cell in enumerate(cells) if cell != sign), len(cells))


def all_tables(data, *changes, **settings):
    """Corrections, and actions for the first table, which come ahead of those of the settings."""
    data = data.encode() if isinstance(data, str) else data
    corrections = tuple(one for one in changes if isinstance(one, Correction))
    first, *others = open_document(data).tables(Settings(**settings), corrections)
    if actions := [one for one in changes if not isinstance(one, Correction)]:
        first = first.with_actions(actions)
    return [first, *others]


def tables(data, *corrections, **settings):
    return [table for table in all_tables(data, *corrections, **settings) if table.is_data]


def only(data, *corrections, **settings):
    (table,) = tables(data, *corrections, **settings)
    return table


def at_row(action, row, column=0):
    """`row` as Excel counts it."""
    return Correction(action, 0, row - 1, column)


def column_of(table, at=0):
    return [row[at] for row in table.rows()]


def reasons(table, key):
    return " ".join(next(stage.outcome.why for stage in table.stages if stage.key == key))
