"""Ways to read a table otherwise, each as a label and the corrections that bring it about."""

from itertools import pairwise

from ...model.corrections import Correction, Decision
from ...model.doubt import Answer
from ...model.phrases import listed, rows_named
from ...model.places import Box, column_letter
from ..rows.reading import Reading, best_reading


def with_header(reading: Reading, top: int, data: int, sheet: int) -> Answer:
    """`top` and `data` are positions, as in a `Reading`."""
    rows, left = reading.block.rows.tolist(), reading.box.left
    if top == data:
        first = rows[min(top, reading.top)]
        none = (Decision.KEEP_ROW, Decision.NO_HEADER)
        label = f"No header: row {first + 1} is data"
        return Answer(label, tuple(Correction(action, sheet, first, left) for action in none))
    starts = Correction(Decision.HEADER_STARTS, sheet, rows[top], left)
    ends = Correction(Decision.HEADER_ENDS, sheet, rows[data - 1], left)
    return Answer(f"Use {rows_named(rows[top:data])} as the header", (starts, ends))


def ending_at(reading: Reading, end: int, sheet: int) -> Answer:
    """`end` is the position after the last row of data."""
    first, stop = sorted((end, reading.end))
    rows, left = reading.block.rows[first:stop].tolist(), reading.box.left
    if end > reading.end:
        kept = Correction(Decision.KEEP_ROW, sheet, rows[-1], left)
        return Answer(f"Keep {rows_named(rows)} as data", (kept,))
    left_out = tuple(Correction(Decision.LEAVE_OUT_ROW, sheet, row, left) for row in rows)
    return Answer(f"Leave out {rows_named(rows)}", left_out)


def with_ranges(label: str, sheet: int, *boxes: Box) -> Answer:
    ranges = (Correction(Decision.TABLE_RANGE, sheet, box.top, box.left, box=box) for box in boxes)
    return Answer(label, tuple(ranges))


def taking_in(more: Box, box: Box, sheet: int) -> Answer:
    return with_ranges(f"Take in the cells at {more}", sheet, box.union(more))


def as_own_table(box: Box, sheet: int) -> Answer:
    return with_ranges(f"Make {box} a table of its own", sheet, box)


def split_at_rows(rows: list[int], box: Box, sheet: int) -> Answer:
    splits = tuple(Correction(Decision.SPLIT, sheet, row, box.left) for row in rows)
    return Answer(f"Start a new table at {rows_named(rows)}", splits)


def split_at_columns(reading: Reading, columns: list[int], sheet: int) -> Answer:
    block, whole = reading.block, reading.block.box
    edges = pairwise([whole.left, *columns, whole.right + 1])
    sides = (block.within(whole._replace(left=left, right=stop - 1)) for left, stop in edges)
    boxes = [best_reading(side, reading.settings).box for side in sides if len(side)]
    named = f"column{'s' * (len(columns) > 1)} {listed([*map(column_letter, columns)])}"
    return with_ranges(f"Start a new table at {named}", sheet, *boxes)


def joined_with(box: Box, other: Box, sheet: int) -> Answer:
    """With a table above, below or beside it."""
    label = f"Join it with the table at {other}"
    if box.top <= other.bottom and other.top <= box.bottom:
        return with_ranges(label, sheet, box.union(other))
    upper = min(box, other)
    return Answer(label, (Correction(Decision.JOIN_BELOW, sheet, upper.top, upper.left),))
