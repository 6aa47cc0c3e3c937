"""A second look at the result, with none of the clues that chose it.

A reading can win by a wide margin and still be absurd. These checks ask only whether what came
out looks like a table, and each offers the reading that is next best.
"""

import re
from collections.abc import Iterator

import numpy as np

from ...model.doubt import Doubt
from ...model.grid import among
from ...model.layout import Layout
from ...model.phrases import counted, quoted, rows_named
from ...model.sheet import Flags
from ..evidence.block import Block, Positions, Scores
from ..evidence.series import counting_rows
from ..evidence.shapes import Shape
from ..rows.reading import Reading
from .answers import as_own_table

_AMOUNT = re.compile(r"\W*(\d{2,}[.,]\d\d+|\d{5,})\W*")
_SEVERAL, _MANY_LINES = 3, 15  # rows
_DEEP = 3  # levels
_COMPARED_ROWS = 100


def odd_header(reading: Reading, allowed: Scores) -> tuple[str, tuple[int, int]] | None:
    """What is odd about the header, and the best reading without that: its `top` and `data`."""
    top, data = np.ogrid[: allowed.shape[0], : allowed.shape[1]]
    for what, without_it in _oddities(reading, top, data):
        points = np.where(without_it, allowed, -np.inf)
        if np.isfinite(points).any():
            best = np.unravel_index(points.argmax(), points.shape)
            return what, (int(best[0]), int(best[1]))
    return None


def _oddities(reading: Reading, top: Positions, data: Positions) -> Iterator[tuple[str, Flags]]:
    block, header = reading.block, np.arange(reading.top, reading.data)
    rows = np.arange(reading.data, reading.end)[:_COMPARED_ROWS]
    if not len(rows):
        return
    if not len(header):
        first, rest = block.shape[reading.data], block.shape[rows[1:]]
        figures = (rest >= Shape.DATE).sum(axis=0) > max(2, 0.7 * len(rest))
        if (figures & (first == Shape.WORDS)).any() and not block.figures[reading.data]:
            yield "The first row has words over columns of numbers or dates", data > top
        return
    for at in header.tolist():
        if word := _recurring_word(block, at, rows):
            what = f"{quoted(word)} is in the header, and also in the data below it"
            yield what, (data <= at) | (top > at)
        if amount := _amount(reading, at):
            yield f"The header has the amount {amount} in it", (data <= at) | (top > at)
    used = (block.ids[rows] >= 0).mean(axis=0) > 0.5
    unnamed = np.count_nonzero(used & (block.ids[header] < 0).all(axis=0))
    if unnamed > max(2, 0.6 * used.sum()):
        what = f"{counted(unnamed, 'column')} of {used.sum()} have no name"
        yield what, (data > reading.data) | (data == top)
    if len(header) >= _DEEP and len(header) > len(rows) and not len(block.cells.sheet.spans):
        yield "The header has more rows than the data", data - top < len(header)


def _recurring_word(block: Block, at: int, rows: Positions) -> str:
    """One of the row's words, if most of them stand again in their columns, and often."""
    columns = np.flatnonzero(block.own[at] & np.isin(block.shape[at], (Shape.WORDS, Shape.MIXED)))
    if len(columns) < 3:
        return ""
    words = block.cells.texts(block.ids[at, columns[:12]])
    ids = block.ids[rows][:, columns[:12]]
    same = (block.cells.texts(ids) == words) & (ids != block.ids[at, columns[:12]])
    again = same[same.mean(axis=1) < 0.7].sum(axis=0) > 1  # not where the header is repeated
    return str(words[again][0]) if again.mean() > 0.5 else ""


def _amount(reading: Reading, at: int) -> str:
    """A number with decimals over a column of numbers, in a row that has words or gaps too."""
    block = reading.block
    is_number = block.own[at] & (block.shape[at] == Shape.NUMBER)
    if not 0 < is_number.sum() <= 2 or counting_rows(block, np.array([at]))[0]:
        return ""
    texts = block.cells.texts(block.ids[at, is_number & (reading.body.holds == Shape.NUMBER)])
    return next((text for text in texts if _AMOUNT.fullmatch(text)), "")


def lost_rows(around: Block, reading: Reading, layout: Layout, sheet: int) -> Iterator[Doubt]:
    """Rows above the table that were taken for titles, though they are filled as its data is."""
    box = reading.box
    if (height := int(np.searchsorted(around.rows, box.top))) < _SEVERAL:
        return
    above = around.part(slice(height))
    loose = above.own & ~among(above.ids, layout.field_cells)
    count, numbers = loose.sum(axis=1), (loose & (above.shape == Shape.NUMBER)).sum(axis=1)
    like_data = (count >= 2) & (numbers > 0) | (count >= max(3, reading.body.width))
    kept = reading.end - reading.data
    many_lines = np.count_nonzero(count) > max(_MANY_LINES, 2 * kept)
    if np.count_nonzero(like_data) >= _SEVERAL or many_lines:
        found = above.part(like_data | many_lines & (count > 0)).box
        start = max(int(np.searchsorted(above.rows, found.top)) - 1, 0)
        if above.count[start] > 1:  # it may well be their header
            found = found.union(above.part(slice(start, start + 1)).box)
        rows = above.rows[(above.rows >= found.top) & (above.rows <= found.bottom)].tolist()
        message = f"What stands in {rows_named(rows)} was taken for titles, but may be a table."
        yield Doubt(message, found, (as_own_table(found, sheet),))
