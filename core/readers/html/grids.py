"""Tables that a page builds from other elements, rewritten as the <table> that they stand for.

Such an element says what it is by its ARIA role, or by the `display` in its style.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from . import css

ROWS_IN_ALL = "aria-rowcount"  # of a grid that keeps only the rows on screen in the page

_ROW_SELECTOR = '[role="row" i]:not(tr), [style*="table-row"]:not(tr)'
_HAS_ROWS = re.compile(r"""role=["']?row\b|table-row""")
_PARTS = {
    **dict.fromkeys(("table", "grid", "treegrid", "inline-table"), "table"),
    **dict.fromkeys(("row", "table-row"), "tr"),
    **dict.fromkeys(("cell", "gridcell", "table-cell"), "td"),
    **dict.fromkeys(("columnheader", "rowheader"), "th"),
}
_SPANS = ("rowspan", "colspan")
_Row = tuple[LexborNode, list[LexborNode]]


def rewrite_grids(tree: LexborHTMLParser, text: str) -> None:
    if not _HAS_ROWS.search(text):
        return
    grids: dict[int, tuple[LexborNode, list[LexborNode]]] = {}
    for row in {node.mem_id: node for node in tree.css(_ROW_SELECTOR)}.values():
        if _part(row) == "tr" and (grid := _grid_of(row)):
            grids.setdefault(grid.mem_id, (grid, []))[1].append(row)
    for grid, rows in reversed(grids.values()):  # an inner one before the cell that holds it
        with_cells = [(row, cells) for row in rows if (cells := list(_cells(row)))]
        # Pages set things side by side with display:table-cell too.
        if len(with_cells) > 1 and ("role" in rows[0].attributes or len(with_cells[0][1]) > 1):
            table = tree.create_node("table")
            table.inner_html = _markup(grid, with_cells)
            table.attrs[ROWS_IN_ALL] = grid.attributes.get(ROWS_IN_ALL) or ""
            rows[0].insert_before(table)
            for row, _ in with_cells:
                row.remove(recursive=False)


def _part(element: LexborNode) -> str:
    attributes = element.attributes
    display = css.declarations(attributes.get("style")).get("display", "")
    by_style = _PARTS.get(display, "") if "table" in display else ""
    return _PARTS.get((attributes.get("role") or "").strip().lower(), by_style)


def _grid_of(row: LexborNode) -> LexborNode | None:
    """Rows copied without their grid are known by their parent."""
    ancestor = row.parent
    while ancestor is not None and ancestor.is_element_node and _part(ancestor) != "tr":
        if _part(ancestor) == "table":
            return ancestor
        ancestor = ancestor.parent
    return row.parent


def _cells(row: LexborNode) -> Iterator[LexborNode]:
    waiting = list(row.iter())[::-1]
    while waiting:
        if not (node := waiting.pop()).is_element_node:
            continue
        if _part(node) in ("td", "th"):
            yield node
        elif not _part(node):
            waiting += list(node.iter())[::-1]


def _index(element: LexborNode, axis: str) -> int:
    written = element.attributes.get(f"aria-{axis}index") or ""
    return int(written) if written.isdecimal() and len(written) < 10 else 0


def _markup(grid: LexborNode, rows: list[_Row]) -> str:
    """Where rows are numbered they may come in any order, and frozen columns apart."""
    if all(_index(row, "row") for row, _ in rows):
        by_number: dict[int, list[_Row]] = defaultdict(list)
        for row in rows:
            by_number[_index(row[0], "row")].append(row)
        rows = [
            (parts[0][0], [cell for _, cells in parts for cell in cells])
            for _, parts in sorted(by_number.items())
        ]
    every = [cell for _, cells in rows for cell in cells]
    columns = sorted({_index(cell, "col") for cell in every})
    by_place = columns[0] > 0 and not any(_span(cell, way) for cell in every for way in _SPANS)
    name = grid.attributes.get("aria-label")
    lines = [f"<caption>{escape(name)}</caption>"] if name else []
    for element, cells in rows:
        at = {_index(cell, "col"): cell for cell in cells}
        if by_place and len(at) == len(cells):
            written = (_cell(at[column]) if column in at else "<td>" for column in columns)
        else:
            written = (_cell(cell) for cell in sorted(cells, key=lambda cell: _index(cell, "col")))
        lines.append(f"<tr{_looks(element)}>{''.join(written)}</tr>")
    return "".join(lines)


def _span(cell: LexborNode, way: str) -> str:
    written = cell.attributes.get(f"aria-{way}") or "1"
    return "" if written == "1" else f' {way}="{escape(written)}"'


def _looks(element: LexborNode) -> str:
    kept = (pair for pair in element.attributes.items() if pair[0] in ("style", "class", "hidden"))
    return "".join(f' {name}="{escape(value or "")}"' for name, value in kept)


def _cell(cell: LexborNode) -> str:
    tag, spans = _part(cell), "".join(_span(cell, way) for way in _SPANS)
    return f"<{tag}{spans}{_looks(cell)}>{cell.inner_html or ''}</{tag}>"
