"""A range that a person drew, as edges that move with its header and grow with its rows."""

from dataclasses import replace

import numpy as np

from ..actions.finding import is_label, is_record, is_summary
from ..model.lineage import RowKey, fingerprint
from ..model.places import Box
from .area import Area
from .format import Edges, Heading, RangeEnd
from .rows import find_first_heading, mark_heading

LEFT, RIGHT = -1, 1


def mark_range(whole: Area, box: Box, header_row: int) -> tuple[Heading, int, Edges]:
    """Its header, how far its top lies below that, and its edges."""
    inside = whole.part(box)
    row = int(inside.rows[inside.filled_line(header_row)])
    mark = mark_heading(inside, row, among=whole)
    line = whole.filled_line(row)
    edges = Edges(_mark_side(whole, line, box, LEFT), _mark_side(whole, line, box, RIGHT))

    under = _under(whole, box._replace(top=row))
    below = under.rows[under.filled.any(axis=1) & (under.rows > box.bottom)].tolist()
    if below:
        gap = _end_at_gap(under) == _last_filled(under, box.bottom)
        edges = replace(edges, before=mark_heading(under, below[0]), gap=gap)
        at = under.filled_line(below[0])
        texts = under.texts(at)
        has_figures = not all(map(is_label, filter(None, texts)))
        if has_figures and not gap and not is_summary(texts, under.is_full(at)):
            is_one = is_record(texts, [""] * len(texts), len(under.rows))
            record = RowKey.at(under.keys, at) if is_one else None
            edges = replace(edges, cut_off=_run_from(under, at), record=record)
    return mark, box.top - row, edges


def find_range(whole: Area, line: int, offset: int, edges: Edges) -> Box | None:
    """`line` is where the range's header now lies in the whole sheet."""
    first, last = _find_side(whole, line, edges.left), _find_side(whole, line, edges.right)
    # Where the label at an open side has gone, the cells beside the other still show the width.
    first = last if first is None and edges.left.open else first
    last = first if last is None and edges.right.open else last
    if first is None or last is None or first > last:
        return None
    filled, row = whole.filled[line], int(whole.rows[line])
    while edges.left.open and first and filled[first - 1]:
        first -= 1
    while edges.right.open and filled[last + 1 : last + 2].any():
        last += 1
    left = max(int(whole.columns[first]) - edges.left.beyond, 0)
    right = min(int(whole.columns[last]) + edges.right.beyond, int(whole.columns[-1]))
    bottom = _bottom(_under(whole, Box(row, left, row, right)), edges)
    if bottom is None or row + offset > bottom:
        return None
    return Box(max(row + offset, 0), left, bottom, right)


def _mark_side(whole: Area, line: int, box: Box, direction: int) -> RangeEnd:
    within = (whole.columns >= box.left) & (whole.columns <= box.right)
    filled = np.flatnonzero(whole.filled[line] & within).tolist()
    at, edge = (filled[0], box.left) if direction == LEFT else (filled[-1], box.right)
    label = fingerprint(whole.texts(line)[at])
    alike = np.flatnonzero(whole.slots_with(label, line)).tolist()
    is_open = edge + direction not in whole.columns[whole.filled[line]]
    return RangeEnd(
        label, alike.index(at) + 1, len(alike), abs(edge - int(whole.columns[at])), is_open
    )


def _find_side(whole: Area, line: int, side: RangeEnd) -> int | None:
    alike: list[int] = np.flatnonzero(whole.slots_with(side.label, line)).tolist()
    return alike[side.nth - 1] if len(alike) == side.of else None


def _under(whole: Area, box: Box) -> Area:
    """The box's columns, from its top to the end of the sheet."""
    return whole.part(box._replace(bottom=int(whole.rows[-1])))


def _bottom(under: Area, edges: Edges) -> int | None:
    if not edges.before:
        return _last_filled(under, int(under.rows[-1]))
    if after := find_first_heading(under, edges.before):
        # A customer's name further up the list would cut off rows that nobody has seen.
        if 0 < edges.cut_off < _run_from(under, after[0]):
            return None
        if edges.record and after[0] not in edges.record.equal(under.keys):
            return None
        return _last_filled(under, int(under.rows[after[0]]) - 1)
    return _end_at_gap(under) if edges.gap else None


def _last_filled(area: Area, row: int) -> int:
    return int(area.rows[area.filled_line(row, upwards=True)])


def _end_at_gap(under: Area) -> int:
    return int(under.rows[_run_from(under, 0) - 1])


def _run_from(area: Area, line: int) -> int:
    """How many rows there are from this one to the next blank."""
    return int(np.append(~area.filled[line:].any(axis=1), True).argmax())
