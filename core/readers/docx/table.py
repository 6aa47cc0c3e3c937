"""Lays out the cells of one Word table on its grid."""

from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from ...model.doubt import Doubt
from ...model.places import Box, cell_name
from ...model.sheet import Kind, Markup, Sheet
from ..builder import SheetBuilder
from ..safe_xml import Element, attributes, name
from .markup import at, count_at, switch_at, value_at, within
from .styles import WordStyles, borders_of, fill_of
from .text import text_of, unstruck_text_of

_MOST_COLUMNS = 1000  # that one cell can span; Word itself stops at 63
_SLIVER = 60  # twips, a millimetre: a column of the grid that only evens out ragged edges


@dataclass
class WordCell:
    element: Element
    paragraphs: list[Element]
    row: int
    column: int
    width: int
    repeats: bool  # its row is repeated at the top of each page
    height: int = 1


def table_to_sheet(
    table: Element, styles: WordStyles, markup: Markup, fields: dict[str, str]
) -> Sheet:
    """The `fields` take a row each, over the table's own."""
    cells = [replace(cell, row=cell.row + len(fields)) for cell in _placed(table)]
    stressed = styles.stresses_first_row(table)
    builder = SheetBuilder()
    for row, (label, value) in enumerate(fields.items()):
        builder.add(row, 0, Kind.TEXT, text=f"{label}: {value}")
    numbered, holders = [], 0
    unstruck = {}
    for cell_id, cell in enumerate(cells, len(fields)):
        text = "\n".join(filter(str.strip, map(text_of, cell.paragraphs)))
        standing = "\n".join(filter(str.strip, map(unstruck_text_of, cell.paragraphs)))
        if standing not in ("", text):
            unstruck[cell_id] = standing
        looks, borders = styles.of_text(cell.paragraphs), borders_of(cell.element)
        style = replace(
            looks,
            bold=looks.bold or (stressed and cell.row == len(fields)),
            fill=fill_of(cell.element),
            top="top" in borders,
            bottom="bottom" in borders,
            th=cell.repeats,
            row_group="thead" if cell.repeats else "",
        )
        builder.add(cell.row, cell.column, Kind.TEXT, text=text, style=builder.style_id(style))
        holders += at(cell.element, "tbl") is not None
        if not text and any(map(styles.is_numbered, cell.paragraphs)):
            numbered.append(cell)
    sheet = builder.build(
        markup=replace(markup, cells_holding_tables=holders),
        unstruck=unstruck,
        doubts=_on_numbering(numbered),
    )
    merged = [(c.row, c.column, c.height, c.width) for c in cells if c.height * c.width > 1]
    return replace(sheet, spans=np.array(merged, np.int32).reshape(-1, 4))


def _placed(table: Element) -> list[WordCell]:
    cells: list[WordCell] = []
    above: dict[int, WordCell] = {}
    rows = (row for row in within(table, "tr") if at(row, "trPr/del") is None)
    repeats = True  # Word repeats only the rows that a table opens with
    for index, row in enumerate(rows):
        repeats = repeats and bool(switch_at(row, "trPr/tblHeader"))
        here: dict[int, WordCell] = {}
        for column, width, element in _across(row):
            paragraphs = _paragraphs(element)
            upper = above.get(column)
            if upper and upper.width == width and _continues(element, "tcPr/vMerge"):
                upper.height += 1
                upper.paragraphs += paragraphs
                here[column] = upper
            else:
                here[column] = WordCell(element, paragraphs, index, column, width, repeats)
                cells.append(here[column])
        above = here
    return _without_slivers(cells, table)


def _across(row: Element) -> list[tuple[int, int, Element]]:
    """The column and width of each cell."""
    found: list[tuple[int, int, Element]] = []
    column = min(count_at(row, "trPr/gridBefore"), _MOST_COLUMNS)
    for cell in within(row, "tc"):
        if at(cell, "tcPr/cellDel") is not None:
            continue
        width = min(count_at(cell, "tcPr/gridSpan") or 1, _MOST_COLUMNS)
        if found and _continues(cell, "tcPr/hMerge") and not text_of(cell):
            start, so_far, first = found.pop()
            found.append((start, so_far + width, first))
        else:
            found.append((column, width, cell))
        column += width
    return found


def _continues(cell: Element, merge: str) -> bool:
    return at(cell, merge) is not None and value_at(cell, merge) != "restart"


def _paragraphs(cell: Element) -> list[Element]:
    """Without those of a nested table, which is a table of its own."""
    return [block for block in within(cell, "p", "tbl") if name(block) == "p"]


def _without_slivers(cells: list[WordCell], table: Element) -> list[WordCell]:
    """Rows whose edges differ by a hair get columns of their own in Word's grid."""
    widths = [attributes(one).get("w", "") for one in table.iterfind("{*}tblGrid/{*}gridCol")]
    seen = [not width.isdecimal() or int(width) > _SLIVER for width in widths]
    end = max((cell.column + cell.width for cell in cells), default=0)
    edges = [0, *accumulate(seen + [True] * (end - len(seen)))]
    moved = [
        replace(c, column=edges[c.column], width=edges[c.column + c.width] - edges[c.column])
        for c in cells
    ]
    return moved if all(cell.width for cell in moved) else cells


def _on_numbering(cells: list[WordCell]) -> tuple[Doubt, ...]:
    if len(cells) < 2:
        return ()
    row, column = cells[0].row, cells[0].column
    message = (
        f"{cell_name(row, column)} and other cells hold only Word's automatic numbering or a "
        "bullet, which is no part of their text, so they are empty here."
    )
    return (Doubt(message, Box(row, column, row, column)),)
