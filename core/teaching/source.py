"""Writes a table out as a file holds it, in pieces that know which cell they belong to."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from ..model.phrases import counted
from .written import Group, Placed, Written, WrittenCell

INDENT = "  "


class Snippet(NamedTuple):
    text: str
    cell: WrittenCell | None = None
    spans: bool = False  # this is the part that says how far the cell reaches


class MarkupLine(NamedTuple):
    depth: int
    pieces: list[Snippet]
    note: str = ""


def as_html(table: Written) -> str:
    lines = html_lines(table)
    return "\n".join(INDENT * line.depth + "".join(p.text for p in line.pieces) for line in lines)


def html_lines(table: Written, depth: int = 0) -> Iterator[MarkupLine]:
    """A row a line, so that it shows when a row lists fewer cells than its neighbours."""
    yield MarkupLine(depth, [Snippet("<table>")])
    if [group.tag for group in table.groups] == ["tbody"]:
        yield from _rows(table.groups[0], depth + 1)
    else:
        for group in table.groups:
            yield MarkupLine(depth + 1, [Snippet(f"<{group.tag}>")])
            yield from _rows(group, depth + 2)
            yield MarkupLine(depth + 1, [Snippet(f"</{group.tag}>")])
    yield MarkupLine(depth, [Snippet("</table>")])


def _rows(group: Group, depth: int) -> Iterator[MarkupLine]:
    for row in group.rows:
        line = MarkupLine(depth, [Snippet("<tr>")], counted(len(row), "cell"))
        for cell in row:
            tag = "th" if cell.th else "td"
            counts = zip(("rowspan", "colspan"), cell.span, strict=True)
            line.pieces.append(Snippet(f"<{tag}", cell))
            line.pieces.extend(
                Snippet(f' {name}="{n}"', cell, True) for name, n in counts if n != 1
            )
            line.pieces.append(Snippet(f">{escape(cell.text, quote=False)}", cell))
            if cell.inner:
                yield line
                for table in cell.inner:
                    yield from html_lines(table, depth + 1)
                line = MarkupLine(depth, [])
            line.pieces.append(Snippet(f"</{tag}>", cell))
        line.pieces.append(Snippet("</tr>"))
        yield line


def worksheet_lines(table: Written) -> Iterator[MarkupLine]:
    """A worksheet's XML, less the wrapping that an .xlsx file puts round each value."""
    for row in range(len(table.rows)):
        cells = [_worksheet_cell(table, one) for one in table.placed if one.move.row == row]
        yield MarkupLine(
            0, [Snippet(f'<row r="{table.row_number(row)}">'), *cells, Snippet("</row>")]
        )
    for cell, box in ((one.cell, table.on_sheet(one.box)) for one in table.placed if one.is_merged):
        range_ = Snippet(f' ref="{box}"', cell, spans=True)
        yield MarkupLine(0, [Snippet("<mergeCell", cell), range_, Snippet("/>", cell)])


def _worksheet_cell(table: Written, one: Placed) -> Snippet:
    address = table.address(one.box[:2])
    return Snippet(f'<c r="{address}">{escape(one.cell.text, quote=False)}</c>', one.cell)
