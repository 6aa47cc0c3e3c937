"""Lists the cells of one <table> as they are written, before any is given a column."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import compress, count

from selectolax.lexbor import LexborNode

from ..placement import Span
from . import css
from .looks import MAX_COLSPAN, GroupName, Look, Looks, RowPattern, Surround, span_of
from .repeats import CutRow
from .text import Content, collapsed, read_content

_MOST_COLUMNS = 16_384


@dataclass
class HtmlCells:
    """The lists run in step, an entry a cell, row after row in the order they are drawn."""

    texts: list[str] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)
    contents: dict[int, Content] = field(default_factory=dict)  # of cells with more than text
    groups: list[list[list[Span]]] = field(default_factory=list)
    layouts: list[RowPattern] = field(default_factory=list)  # of each row; like rows share one
    hidden_rows: int = 0  # how many were left out that hold text

    def followed_by(self, more: "HtmlCells") -> "HtmlCells":
        return HtmlCells(
            self.texts + more.texts,
            self.looks + more.looks,
            self.contents | {len(self.texts) + at: one for at, one in more.contents.items()},
            self.groups + more.groups,
            self.layouts + more.layouts,
            self.hidden_rows + more.hidden_rows,
        )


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


def hidden_columns(table: LexborNode, columns: list[int]) -> frozenset[int]:
    """Those that a <col> hides, as in the pages that Excel saves.

    Where there are more of them than columns, their cells are hidden too, and took no slots.
    `columns` has that of each cell.
    """
    hidden: list[bool] = []
    for group in children(table, "colgroup"):
        for column in list(children(group, "col")) or [group]:
            is_hidden = css.is_unseen(column.attributes) or css.is_unseen(group.attributes)
            room = min(MAX_COLSPAN, _MOST_COLUMNS - len(hidden))
            hidden += [is_hidden] * min(span_of(column.attributes.get("span")), room)
    as_many = any(hidden) and len(hidden) == max(columns, default=-1) + 1
    return frozenset(compress(count(), hidden) if as_many else ())


def read_cells(
    table: LexborNode, looks: Looks, on_row: Callable[[], None] | None = None, fast: bool = True
) -> HtmlCells:
    """Without `fast` every cell is visited, which is the reference for the fast path."""
    cells = HtmlCells()
    layouts = looks.rows
    was_plain = bool(layouts)  # rows come in runs; cutting up one with markup is wasted work
    outermost = looks.of_table(table.attributes)
    for name, group in row_groups(table):
        around = looks.surround(outermost._replace(group=name), group.attributes)
        group_is_hidden = css.is_hidden(group.attributes)
        cells.groups.append([])
        for row in children(group, "tr"):
            if on_row:
                on_row()
            attributes = row.attributes
            if group_is_hidden or css.is_hidden(attributes):
                cells.hidden_rows += bool(row.text().strip())
                continue
            surround = looks.surround(around, attributes)
            cells.hidden_rows += surround.font.unseen and bool(row.text().strip())
            cut = CutRow(row, surround) if fast and was_plain else None
            if cut and (layout := layouts.get(cut.pattern)):
                cells.texts += cut.texts()
            else:
                with_markup = len(cells.contents)
                layout = _read_row(row, surround, looks, cells)
                was_plain = len(cells.contents) == with_markup
                if cut and cut.is_plain(len(layout.looks)) and all(map(_is_plain, layout.looks)):
                    layouts[cut.pattern] = layout
            cells.looks += layout.looks
            cells.layouts.append(layout)
            cells.groups[-1].append(layout.spans)
    return cells


def _is_plain(look: Look) -> bool:
    """Whether a lone text in such a cell is shown as it is anywhere."""
    return not (look.font.keeps_lines or look.font.unseen)


def _read_row(row: LexborNode, surround: Surround, looks: Looks, cells: HtmlCells) -> RowPattern:
    """Add the row's texts and contents to `cells`."""
    layout = RowPattern([], [])
    for cell in children(row, "td", "th"):
        look = looks.of_cell(surround, cell.tag or "", cell.attributes)
        if look.hidden:
            continue
        child = cell.first_child
        if child is None:
            text = ""
        elif child.is_text_node and child.next is None and _is_plain(look):
            text = collapsed(child.text_content or "")
        else:
            content = cells.contents[len(cells.texts)] = read_content(cell, look.font)
            text = content.text()
        cells.texts.append(text)
        layout.looks.append(look)
        layout.spans.append(look.span)
    return layout
