"""Lists the cells of one <table> as they are written, before any is given a column."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from ..placement import Span
from . import css
from .looks import GroupName, Look, Looks, Surround
from .text import Content, collapsed, read_content


@dataclass
class Cells:
    """The lists run in step, an entry a cell, row after row in the order they are drawn."""

    texts: list[str] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    contents: dict[int, Content] = field(default_factory=dict)  # of cells with more than text
    groups: list[list[list[Span]]] = field(default_factory=list)
    hidden_rows: int = 0  # how many were left out that hold text


def row_groups(table: LexborNode) -> list[tuple[GroupName, LexborNode]]:
    """The first <thead> is drawn on top and the first <tfoot> last, wherever they are written."""
    named: dict[str | None, LexborNode] = {}
    groups: list[tuple[GroupName, LexborNode]] = []
    for group in table.iter():
        if group.tag in ("thead", "tfoot") and group.tag not in named:
            named[group.tag] = group
        elif group.tag in ("thead", "tbody", "tfoot"):
            groups.append(("thead" if group.tag == "thead" else "", group))
    if "thead" in named:
        groups.insert(0, ("thead", named["thead"]))
    if "tfoot" in named:
        groups.append(("tfoot", named["tfoot"]))
    return groups


def children(element: LexborNode, *tags: str) -> Iterator[LexborNode]:
    return (child for child in element.iter() if child.tag in tags)


def shown(element: LexborNode, *tags: str) -> Iterator[LexborNode]:
    return (child for child in children(element, *tags) if not css.is_hidden(child.attributes))


def shown_rows(table: LexborNode) -> Iterator[LexborNode]:
    for _, group in row_groups(table):
        if not css.is_hidden(group.attributes):
            yield from shown(group, "tr")


def read_cells(table: LexborNode, looks: Looks) -> Cells:
    cells = Cells()
    for name, group in row_groups(table):
        surround = looks.surround(Surround(group=name), "tbody", group.attributes)
        group_is_hidden = css.is_hidden(group.attributes)
        rows = []
        for row in children(group, "tr"):
            attributes = row.attributes
            if group_is_hidden or css.is_hidden(attributes):
                cells.hidden_rows += bool(row.text().strip())
                continue
            first = len(cells.looks)
            _read_row(row, looks.surround(surround, "tr", attributes), looks, cells)
            rows.append([look.span for look in cells.looks[first:]])
        cells.groups.append(rows)
    return cells


def _read_row(row: LexborNode, surround: Surround, looks: Looks, cells: Cells) -> None:
    for cell in children(row, "td", "th"):
        look = looks.of_cell(surround, cell.tag or "", cell.attributes)
        if look.hidden:
            continue
        child = cell.first_child
        if child is None:
            text = ""
        elif child.is_text_node and child.next is None:
            text = collapsed(child.text_content or "")
        else:
            content = cells.contents[len(cells.texts)] = read_content(cell, look.font)
            text = content.text()
        cells.texts.append(text)
        cells.looks.append(look)
