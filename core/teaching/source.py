"""Writes a table out as a file holds it, in pieces that know which cell they belong to."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ..places import cell_name
from ..words import counted
from .written import Cell, Group, Placed, Written

INDENT = "  "


class Piece(NamedTuple):
    text: str
    cell: Cell | None = None
    spans: bool = False  # this is the part that says how far the cell reaches


class Line(NamedTuple):
    depth: int
    pieces: list[Piece]
    note: str = ""


def as_html(table: Written) -> str:
    lines = html_lines(table)
    return "\n".join(INDENT * line.depth + "".join(p.text for p in line.pieces) for line in lines)


def html_lines(table: Written, depth: int = 0) -> Iterator[Line]:
    """A row a line, so that it shows when a row lists fewer cells than its neighbours."""
    yield Line(depth, [Piece("<table>")])
    if [group.tag for group in table.groups] == ["tbody"]:
        yield from _rows(table.groups[0], depth + 1)
    else:
        for group in table.groups:
            yield Line(depth + 1, [Piece(f"<{group.tag}>")])
            yield from _rows(group, depth + 2)
            yield Line(depth + 1, [Piece(f"</{group.tag}>")])
    yield Line(depth, [Piece("</table>")])


def _rows(group: Group, depth: int) -> Iterator[Line]:
    for row in group.rows:
        line = Line(depth, [Piece("<tr>")], counted(len(row), "cell"))
        for cell in row:
            tag = "th" if cell.th else "td"
            counts = zip(("rowspan", "colspan"), cell.span, strict=True)
            line.pieces.append(Piece(f"<{tag}", cell))
            line.pieces.extend(Piece(f' {name}="{n}"', cell, True) for name, n in counts if n != 1)
            line.pieces.append(Piece(f">{escape(cell.text, quote=False)}", cell))
            if cell.inner:
                yield line
                for table in cell.inner:
                    yield from html_lines(table, depth + 1)
                line = Line(depth, [])
            line.pieces.append(Piece(f"</{tag}>", cell))
        line.pieces.append(Piece("</tr>"))
        yield line


def worksheet_lines(table: Written) -> Iterator[Line]:
    """A worksheet's XML, less the wrapping that an .xlsx file puts round each value."""
    for row in range(len(table.rows)):
        cells = [_worksheet_cell(one) for one in table.placed if one.move.row == row]
        yield Line(0, [Piece(f'<row r="{row + 1}">'), *cells, Piece("</row>")])
    for cell, box in ((one.cell, one.box) for one in table.placed if one.is_merged):
        range_ = Piece(f' ref="{box}"', cell, spans=True)
        yield Line(0, [Piece("<mergeCell", cell), range_, Piece("/>", cell)])


def _worksheet_cell(one: Placed) -> Piece:
    address = cell_name(one.move.row, one.move.column)
    return Piece(f'<c r="{address}">{escape(one.cell.text, quote=False)}</c>', one.cell)
