"""Lines up a table whose selection began part-way along a row.

A browser copies it without the cells before that place, and leaves out an empty corner too. Where
those cells were merged downwards, the next rows lack them as well.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, takewhile

from selectolax.lexbor import LexborNode

from .placement import RowGroup

Rows = list[list[LexborNode]]

_ROWS_TO_COMPARE = 50
_MOST_HEADER_ROWS = 4
_A_COMMAND = re.compile(r"[^\d.@/]{0,25}")  # as "Edit" or "Book now", and no address or amount


def missing_at_the_start(groups: Sequence[RowGroup], nodes: Rows, in_a_corner: bool) -> list[int]:
    """How many slots each of the first rows lacks; [] if none does.

    `in_a_corner` says that the selection is known to begin in an empty cell.
    """
    rows = [row for group in groups for row in group]
    if len(rows) < 2 or not rows[0]:
        return []
    widths = _widths(groups)[:_ROWS_TO_COMPARE]
    heads = len(list(takewhile(_is_a_header, nodes[:_MOST_HEADER_ROWS])))
    if heads and heads < len(widths):
        return _of_a_header(widths[:heads], widths[heads:], nodes, in_a_corner)
    full = max(widths)
    short = len(list(takewhile(full.__gt__, widths)))
    if in_a_corner:
        return list(accumulate((full - width for width in widths[:short][:_MOST_HEADER_ROWS]), min))
    if len(rows[0]) < 2:  # a lone cell on top is more likely a title
        return []
    # A row that starts with a merge has its own left edge, though it may lack cells on the right.
    whole = (at for at in range(1, short) if rows[at] and rows[at][0].rows != 1)
    if (anchor := next(whole, None)) and widths[anchor] > max(widths[:anchor]):
        short, full = anchor, widths[anchor]
    first, *later = [full - width for width in widths[:short]] or [0]
    if not later:
        return [first] if first else []
    # Only merges show that the table has such cells on its left.
    if any(span.rows != 1 for row in rows[: len(later) + 2] for span in row):
        return [first, *[min(first, *later)] * len(later)]
    return [first - later[0]] if first > later[0] else []


def _of_a_header(header: list[int], body: list[int], nodes: Rows, in_a_corner: bool) -> list[int]:
    """Its rows end where the body's do, or before a column of buttons that has no heading."""
    usual = max(Counter(body).items(), key=lambda pair: pair[::-1])[0]
    full = max(usual, *header)
    if not (in_a_corner and full - header[0] == 1) and max(header) < full:
        full -= _ends_in_commands(nodes[len(header) :][: len(body)])
    missing = list(takewhile(bool, accumulate((full - width for width in header), min)))
    may_be_a_title = len(nodes[0]) == len(missing) == 1 < header[0] and not in_a_corner
    return [] if may_be_a_title else missing


def _is_a_header(row: list[LexborNode]) -> bool:
    group = row[0].parent.parent if row and row[0].parent else None
    return group is not None and (group.tag == "thead" or all(cell.tag == "th" for cell in row))


def _ends_in_commands(body: Rows) -> bool:
    """Whether the last cells hold buttons, or links that mostly say the same few words."""
    lasts = [row[-1] for row in body if row]
    if not all(cell.css_first("a[href], button, input") for cell in lasts):
        return False
    words = [cell.text(strip=True) for cell in lasts]
    has_buttons = any(cell.css_first("button, input") for cell in lasts)
    repeat = len(set(words)) <= max(len(words) // 2, 2)
    return has_buttons or (repeat and all(map(_A_COMMAND.fullmatch, words)))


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
