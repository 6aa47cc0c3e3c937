"""The readings of a table that lost, each with how far it lies behind the one that won."""

from collections.abc import Hashable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from ...model.doubt import Answer
from ...model.grid import any_in_rows
from ...model.places import Box, column_letter
from ...words.totals import name_totals
from ..evidence.block import Block
from ..regions.detect import content_of
from ..regions.divide import Piece, neighbours
from ..rows.reading import Reading, weighed_reading
from .answers import (
    as_own_table,
    ending_at,
    joined_with,
    split_at_columns,
    split_at_rows,
    taking_in,
    with_header,
    with_ranges,
)

_LAST_ROWS = 15  # the most that are offered to be left out
_MOST_TABLES = 50  # to cut one into


class Alternative(NamedTuple):
    behind: float  # in points; the lower, the likelier
    answer: Answer
    change: Hashable = None  # equal where the same is done to another table with the same header


def alternatives(piece: Piece, pieces: list[Piece], sheet: int) -> Iterator[Alternative]:
    reading = piece.reading
    if not reading.head:
        reading = weighed_reading(reading.block, reading.settings)
    yield from _headers(reading, sheet)
    yield from _ends(reading, sheet)
    yield from _splits_across(reading, sheet)
    yield from _splits_down(reading, sheet)
    yield from _joins(piece, pieces, sheet)
    yield from _sides(piece, sheet)


def _headers(reading: Reading, sheet: int) -> Iterator[Alternative]:
    """The best that starts higher, starts lower, ends sooner and ends later, and none at all."""
    assert reading.head
    points = reading.head.points
    top, data = np.ogrid[: points.shape[0], : points.shape[1]]
    ways = (top < reading.top, top > reading.top, data < reading.data, data > reading.data)
    if reading.head.ruled:  # what the clues alone would have chosen
        first, stop = map(int, np.unravel_index(points.argmax(), points.shape))
        change = "header", first - reading.top, stop - reading.data
        yield Alternative(0.5, with_header(reading, first, stop, sheet), change)
    for way in [*(way & (data > top) for way in ways), (data == top) & (top <= reading.top)]:
        among = np.where(way, points, -np.inf)
        first, stop = map(int, np.unravel_index(among.argmax(), among.shape))
        if np.isfinite(among[first, stop]):
            behind = abs(points[reading.top, reading.data] - among[first, stop]) / 2
            change = "header", first - reading.top, stop - reading.data
            yield Alternative(behind, with_header(reading, first, stop, sheet), change)


def _ends(reading: Reading, sheet: int) -> Iterator[Alternative]:
    block, points, end = reading.block, reading.end_points, reading.end
    ends = reading.foot + np.arange(len(points))
    behind = {}
    for way in (ends > end, (ends < end) & (ends >= end - _LAST_ROWS)):
        if np.isfinite(among := np.where(way, points, -np.inf)).any():
            behind[int(ends[among.argmax()])] = (points.max() - among.max()) / 2
    # Side sums and signatures look like data, so the points say little about them.
    last = np.arange(max(end - _LAST_ROWS, reading.data + 1), end)
    after_total = name_totals(block.cells.texts(block.first_ids[last - 1]))
    for starts, distance in ((after_total, 1.5), (block.gaps[last] > 0, 1.75)):
        for nth, at in enumerate(last[starts][::-1][:2].tolist()):
            behind[at] = min(behind.get(at, np.inf), distance + nth)
    for at, distance in behind.items():
        yield Alternative(distance, ending_at(reading, at, sheet), ("end", at - end))


def _splits_across(reading: Reading, sheet: int) -> Iterator[Alternative]:
    """At the likeliest row, and at each row that begins as the header does."""
    block = reading.block
    rows = np.arange(reading.data + 1, reading.end)
    several = rows[~block.lone[rows]]
    rows, following = several[:-1], several[1:]
    # A header has fewer numbers than the rows under it, and mostly a gap or a title above.
    worded = 2 * block.numbers[rows] < block.numbers[following]
    worded &= 2 * block.count[rows] >= block.count[following]
    signs = 2 * worded + np.minimum(block.gaps[rows], 2) + block.lone[rows - 1]
    may = rows[(signs > 0) & (block.numbers[rows] == 0)][:_MOST_TABLES]
    again = may[np.isin(block.cells.texts(block.first_ids[may]), reading.header_words[:1])]
    likeliest = rows[signs == max(1, signs.max(initial=0))][:1]
    for behind, headers in ((1.0, again), (4 - 0.75 * signs.max(initial=0), likeliest)):
        if starts := [_above_its_titles(reading, at) for at in headers.tolist()]:
            yield Alternative(
                behind, split_at_rows(starts, reading.box, sheet), ("rows", len(starts))
            )


def _above_its_titles(reading: Reading, at: int) -> int:
    while reading.block.lone[at - 1] and at > reading.data + 2:
        at -= 1
    return int(reading.block.rows[at])


def _splits_down(reading: Reading, sheet: int) -> Iterator[Alternative]:
    """At the widest empty columns, and wherever the header's first word comes again."""
    table = reading.table
    ids = table.ids[~table.lone]
    spaces = (np.diff(table.columns) - 1) * ~((ids[:, 1:] == ids[:, :-1]) & (ids[:, 1:] >= 0)).any(
        axis=0
    )
    ways = [(1.5, table.columns[1:][(spaces > 0) & (spaces == spaces.max(initial=0))])]
    if reading.data > reading.top:
        last = table.ids[reading.data - reading.top - 1]
        words = table.cells.texts(last)
        ways.append((1.25, table.columns[(words == words[0]) & (last != last[0]) & (last >= 0)]))
    for behind, found in ways:
        if 0 < len(columns := found.tolist()) < min(_MOST_TABLES, len(table.columns) / 2):
            yield Alternative(
                behind, split_at_columns(reading, columns, sheet), ("columns", *columns)
            )


def _joins(piece: Piece, pieces: list[Piece], sheet: int) -> Iterator[Alternative]:
    box, near = piece.reading.box, neighbours(piece, pieces)
    for side, other in near.items():
        theirs = other.reading.box
        in_line = theirs[1::2] == box[1::2] if side in ("above", "below") else theirs.top == box.top
        behind = (1.5 if in_line else 2.5) + (side in ("above", "left"))
        yield Alternative(behind, joined_with(box, theirs, sheet))
    boxes = [one.reading.box for one in pieces if not one.no_table]
    below = [one for one in boxes if one.top > box.bottom and box.left <= one.left <= box.right]
    if len(below) > 1 and "above" not in near:
        label = f"Join it with the {len(below)} tables below"
        behind = 1.25 if all(one[1::2] == box[1::2] for one in below) else 2.25
        yield Alternative(behind, with_ranges(label, sheet, reduce(Box.union, below, box)))


def _sides(piece: Piece, sheet: int) -> Iterator[Alternative]:
    """Without its last columns, where they have no name; and with what stands around it."""
    reading, region = piece.reading, piece.region
    block, box = reading.block, reading.box
    named = block.columns[any_in_rows(block.ids[reading.top : reading.data].T >= 0)]
    if len(named) > 1 and (beyond := reading.table.columns[reading.table.columns > named[-1]]).size:
        inner = reading.table.within(box._replace(right=int(named[-1]))).box
        label = f"Leave out what stands from column {column_letter(int(beyond[0]))} on"
        yield Alternative(1.0, with_ranges(label, sheet, inner), ("right", inner.right))
    content = content_of(block.cells.sheet)
    for side in (
        box._replace(left=box.right + 1, right=region.right),
        box._replace(left=region.left, right=box.left - 1),
        region._replace(top=box.bottom + 1),
        region._replace(bottom=box.top - 1),
    ):
        if len(rest := content.within(side)):
            yield from _taken_in(rest, reading, sheet)


def _taken_in(rest: Block, reading: Reading, sheet: int) -> Iterator[Alternative]:
    box = reading.box
    is_beside = box.top <= rest.box.top <= box.bottom
    with_figures = rest.part(~rest.lone & (rest.figures > 0))
    if is_beside or (len(with_figures) and rest.box.top > box.bottom):
        more = rest.box if is_beside else with_figures.box
        answer = taking_in(more, box, sheet)
        yield Alternative(2.0, answer, ("more", more.left, more.right))
    if np.count_nonzero(~rest.lone) > 1:
        own = weighed_reading(rest, reading.settings)
        if own.end - own.top > 1:
            answer = as_own_table(own.box, sheet)
            yield Alternative(1.75 if own.is_clear else 3.0, answer)
