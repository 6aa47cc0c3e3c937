"""A range that a person drew, as edges that move with its header and grow with its rows."""

from dataclasses import replace

import numpy as np

from ..places import Box
from ..sheet import Flags, Sheet
from .area import Area
from .format import Edges, RowMark
from .rows import headings_like


def mark_range(sheet: Sheet, box: Box, header_row: int) -> tuple[RowMark, Edges]:
    inside, whole = Area(sheet, box), Area(sheet)
    own_line = inside.filled_line(header_row)
    labels = inside.labels(own_line) or inside.cells(own_line)
    row = int(inside.rows[own_line])
    line, alike = whole.filled_line(row), headings_like(whole, labels)
    mark = RowMark(labels, box.top - row, nth=alike.index(line) + 1, of=len(alike))

    within = (whole.columns >= box.left) & (whole.columns <= box.right)
    first, last = np.flatnonzero(whole.filled[line] & within)[[0, -1]].tolist()
    beside = whole.columns[whole.filled[line]]
    texts = whole.texts(line)
    edges = Edges(
        texts[first],
        texts[last],
        int(whole.columns[first]) - box.left,
        box.right - int(whole.columns[last]),
        grows_left=box.left - 1 not in beside,
        grows_right=box.right + 1 not in beside,
    )
    under = _under(sheet, whole, box._replace(top=row))
    below = np.flatnonzero(under.filled.any(axis=1) & (under.rows > box.bottom)).tolist()
    if below:
        before = under.labels(below[0]) or under.cells(below[0])
        gap = _end_at_gap(under) == under.rows[under.filled_line(box.bottom, upwards=True)]
        edges = replace(edges, before=before, gap=bool(gap))
    return mark, edges


def find_range(sheet: Sheet, whole: Area, line: int, offset: int, edges: Edges) -> Box | None:
    """`line` is where the range's header now lies in the whole sheet."""
    firsts, lasts = (np.flatnonzero(whole.slots_with(t)[line]) for t in (edges.first, edges.last))
    filled = whole.filled[line]
    # Where one end has gone or is renamed, the cells beside the other still show the width.
    if edges.grows_right and len(firsts) and not len(lasts):
        lasts = firsts[:1]
    if edges.grows_left and len(lasts) and not len(firsts):
        firsts = lasts[:1]
    if not (len(firsts) and len(lasts)) or firsts[0] > lasts[-1]:
        return None
    ends = _ends(firsts.tolist(), lasts.tolist(), filled, edges)
    if not ends:
        return None
    left = int(whole.columns[ends[0]]) - edges.left
    right = int(whole.columns[ends[1]]) + edges.right
    row = int(whole.rows[line])
    box = Box(row, max(left, 0), row, min(right, int(whole.columns[-1])))
    bottom = _bottom(_under(sheet, whole, box), edges)
    if bottom is None or row + offset > bottom:
        return None
    return box._replace(top=max(row + offset, 0), bottom=bottom)


def _ends(firsts: list[int], lasts: list[int], filled: Flags, edges: Edges) -> list[int]:
    """Nothing where the labels could bound more than one range, as in side-by-side twins."""
    found = set()
    for first in firsts:
        for last in (at for at in lasts if at >= first):
            # A merged label counts as one, and a new column at an open end belongs to the range.
            while first - 1 in firsts or (edges.grows_left and first and filled[first - 1]):
                first -= 1
            while last + 1 in lasts or (edges.grows_right and filled[last + 1 : last + 2].any()):
                last += 1
            found.add((first, last))
    return list(found.pop()) if len(found) == 1 else []


def _under(sheet: Sheet, whole: Area, box: Box) -> Area:
    """The box's columns, from its top to the end of the sheet."""
    return Area(sheet, box._replace(bottom=int(whole.rows[-1])))


def _bottom(under: Area, edges: Edges) -> int | None:
    if not edges.before:
        return int(under.rows[under.filled_line(int(under.rows[-1]), upwards=True)])
    after = [line for line in headings_like(under, edges.before) if line]
    if len(after) == 1:
        return int(under.rows[under.filled_line(int(under.rows[after[0]]) - 1, upwards=True)])
    return _end_at_gap(under) if edges.gap else None


def _end_at_gap(under: Area) -> int:
    blank = np.append(~under.filled.any(axis=1), True)
    return int(under.rows[blank.argmax() - 1])
