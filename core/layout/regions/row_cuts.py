"""The rows at which one table has ended and another begins."""

from dataclasses import dataclass, replace

import numpy as np

from ...model.grid import any_in_rows, slots
from ...model.words import counted
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.shapes import Shape
from ..evidence.wording import NOTE, starting
from ..rows.reading import CLEAR_HEADER, Reading, best_reading
from .breaks import WIDE_GAP, breaks_in

_SURE_HEADER = 4.0  # points, where no title speaks for a new table
_LOOK_BACK = 20  # rows
_ENOUGH_ROWS = 300  # to judge a header by


@dataclass(frozen=True)
class Cut:
    at: int  # the position of the first row below it
    why: str
    headed: bool  # a header follows, and not just a gap
    sure: bool


def row_cuts(block: Block, settings: Settings, only_at_gaps: bool) -> list[Cut]:
    """Found from the bottom up, so that each header is judged against its own data alone."""
    cuts: list[Cut] = []
    for after, first in reversed(breaks_in(block, settings, only_at_gaps)):
        widest = int(block.gaps[after : first + 1].max())
        if cuts and _is_upper_header(block, after, first, cuts, settings):
            cuts[-1] = replace(cuts[-1], at=_between(block, after, first))
            continue
        stop = min(cuts[-1].at if cuts else len(block), first + _ENOUGH_ROWS)
        below = best_reading(block.part(slice(after, stop)), settings)
        headed = _has_new_header(below, int(block.rows[first]))
        if headed:
            why = f"A new header follows at row {below.box.top + 1}."
        elif widest >= settings.blank_rows and not _is_ruled_through(block, first, settings):
            why = f"{counted(widest, 'empty row')} lie above it, at least {settings.blank_rows}."
        elif widest >= WIDE_GAP and _has_other_columns(block, after, below):
            why = f"It lies under {counted(widest, 'empty row')}, and in other columns."
        else:
            continue
        sure = headed and (first > after or below.header_points >= _SURE_HEADER)
        cuts.append(Cut(_between(block, after, first), why, headed, sure))
    return cuts[::-1]


def _is_upper_header(
    block: Block, after: int, first: int, cuts: list[Cut], settings: Settings
) -> bool:
    """The rows from `first` on, just above the last cut, are the top of the header below it."""
    rows = slice(first, cuts[-1].at)
    if not cuts[-1].headed or cuts[-1].at - first > 3 or block.numbers[rows].any():
        return False
    reading = best_reading(
        block.part(slice(after, cuts[-2].at if len(cuts) > 1 else None)), settings
    )
    return bool(reading.box.top <= block.rows[first] < reading.first_data_row)


def _has_other_columns(block: Block, after: int, below: Reading) -> bool:
    """Fewer than half of the columns in use on either side of the gap are in use on both."""
    rows = np.arange(max(after - _LOOK_BACK, 0), after)
    above = rows[~block.lone[rows]]
    upper = block.columns[(block.ids[above] >= 0).any(axis=0)]
    lower = below.block.columns[(below.block.ids[~below.block.lone] >= 0).any(axis=0)]
    many = (~below.block.lone).sum() > 1 and len(above) > 1
    return bool(many and 2 * len(np.intersect1d(upper, lower)) < len(np.union1d(upper, lower)))


def _has_new_header(reading: Reading, row: int) -> bool:
    """A clear header, at or after this row, that names at least half of the columns."""
    block = reading.block
    if not reading.is_clear or reading.data == len(block) or block.rows[reading.data] <= row:
        return False
    last, first = block.cells.sheet.shown(block.ids[reading.data - 1 : reading.data + 1, 0])
    if last == first != "" and reading.header_points < 2 * CLEAR_HEADER:
        return False  # it has the label of the row below
    named = any_in_rows(block.ids[reading.top : reading.data].T >= 0)
    return bool(named[reading.body.holds > 0].mean() >= 0.5)


def _is_ruled_through(block: Block, first: int, settings: Settings) -> bool:
    """The empty row above is part of a grid of borders, as on a form not yet filled in."""
    row = block.rows[[first]] - 1
    looks = block.cells.looks(slots(block.cells.sheet, row, block.columns))
    return bool(looks["sides"].mean() * settings.border_weight > 0.7)


def _between(block: Block, after: int, first: int) -> int:
    """Where the upper table's notes end and the lower one's titles begin."""
    lines = block.first_ids[after:first]
    is_note = starting(NOTE, block.cells.texts(lines)) | (block.cells.shape[lines] >= Shape.DATE)
    start = after + int(np.flatnonzero(is_note).max(initial=-1)) + 1
    gaps = block.gaps[start : first + 1].astype(float)
    if len(gaps) > 1:
        gaps[-1] /= 2  # titles often stand a row or two above their table
    return start + int(gaps.argmax())
