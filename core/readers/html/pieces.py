"""A header or footer that a page keeps in a table of its own, so that the rows scroll under it."""

import re
from itertools import takewhile

from selectolax.lexbor import LexborNode

from .cells import HtmlCells
from .page import Found

_MOST_ROWS = 4
_NAMES_A_HEADER = re.compile(r"head|hdr", re.IGNORECASE)
_WRAPPERS = 3  # elements around a table, in whose names we look


def join_pieces(tables: list[Found], cells: list[HtmlCells]) -> None:
    """Moves such cells to the table of their rows. The table that they leave stays, empty."""
    for at in range(len(tables) - 1):
        (upper, lower), (above, below) = tables[at : at + 2], cells[at : at + 2]
        is_header, is_footer = _is_header(upper, above, below), _is_footer(below)
        if not (is_header or is_footer) or upper.setting != lower.setting:
            continue
        if not _same_columns(above, below) or not _touch(upper.table, lower.table):
            continue
        if is_footer:
            cells[at : at + 2] = above.followed_by(below), HtmlCells()
        elif _words(above.texts) == _words(below.texts[: len(above.texts)]):
            cells[at] = HtmlCells()  # the rows have the same header, drawn with no height
        elif not _has_a_header(below):
            cells[at : at + 2] = HtmlCells(), above.followed_by(below)


def _is_header(found: Found, cells: HtmlCells, below: HtmlCells) -> bool:
    if not 0 < len(cells.layouts) <= _MOST_ROWS or not below.layouts:
        return False
    if all(look.style.th or look.style.row_group == "thead" for look in cells.looks):
        return True
    return len(cells.layouts) == 1 and _is_named_a_header(found.table)


def _is_named_a_header(table: LexborNode) -> bool:
    element: LexborNode | None = table
    for _ in range(1 + _WRAPPERS):
        if element is None or not element.is_element_node:
            break
        if _NAMES_A_HEADER.search(f"{element.id} {element.attributes.get('class')}"):
            return True
        element = element.parent
    return False


def _is_footer(cells: HtmlCells) -> bool:
    return bool(cells.looks) and all(look.style.row_group == "tfoot" for look in cells.looks)


def _has_a_header(cells: HtmlCells) -> bool:
    first = cells.layouts[0].looks
    is_marked = all(look.style.th or look.style.row_group == "thead" for look in first)
    return is_marked and any(cells.texts[: len(first)])


def _words(texts: list[str]) -> list[str]:
    return [text for text in texts if text]


def _same_columns(*pieces: HtmlCells) -> bool:
    """A header may end in an empty cell, over the scroll bar."""
    if not all(cells.layouts for cells in pieces):
        return False
    upper, lower = (
        max(sum(span.columns for span in row.spans) for row in cells.layouts[:_MOST_ROWS])
        for cells in pieces
    )
    top = pieces[0].texts[: len(pieces[0].layouts[0].spans)]
    spare = len(list(takewhile(lambda text: not text, reversed(top))))
    return len(pieces[1].texts) > 1 and lower > 1 and upper - spare <= lower <= upper


def _touch(upper: LexborNode, lower: LexborNode) -> bool:
    """Whether no text stands between the end of one table and the start of the next."""
    node: LexborNode | None = upper
    while node is not None:
        if node.mem_id == lower.mem_id:
            return True
        if node.is_text_node and (node.text_content or "").strip():
            return False
        enters = node.mem_id != upper.mem_id and node.tag not in ("script", "style")
        node = (node.first_child if enters else None) or _after(node)
    return False


def _after(node: LexborNode | None) -> LexborNode | None:
    while node is not None and node.next is None:
        node = node.parent
    return node and node.next
