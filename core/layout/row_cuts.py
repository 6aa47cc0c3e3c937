"""The rows at which one table has ended and another begins."""

from dataclasses import dataclass, replace

import numpy as np

from ..grid import any_in_rows, slots
from ..settings import Settings
from ..sheet import Flags
from ..words import counted
from .block import Block, Positions
from .body import steps_of
from .clues import share
from .reading import CLEAR_HEADER, Reading, read
from .shapes import Shape
from .wording import NOTE, starting

_LOOK_AHEAD = 6  # rows
_WIDE_GAP = 3  # empty rows after which other columns mean another thing


@dataclass(frozen=True)
class Cut:
    at: int  # the position of the first row below it
    why: str
    headed: bool  # a header follows, and not just a gap


def row_cuts(block: Block, settings: Settings, only_at_gaps: bool) -> list[Cut]:
    """Found from the bottom up, so that each header is judged against its own data alone."""
    several = np.flatnonzero(~block.lone)
    if len(several) < 2:
        return []
    gaps = np.append(0, np.cumsum(block.gaps))
    empty = gaps[several[1:] + 1] - gaps[several[:-1] + 1]
    is_break = (empty > 0) | ((np.diff(several) > 1) & (not only_at_gaps))
    breaks = np.flatnonzero(is_break) + 1
    maybe = _may_be_header(block, several, breaks) | (
        empty[breaks - 1] >= min(settings.blank_rows, _WIDE_GAP)
    )
    cuts: list[Cut] = []
    for index in breaks[maybe][::-1].tolist():
        after, first = int(several[index - 1]) + 1, int(several[index])
        widest = int(block.gaps[after : first + 1].max())
        if cuts and _is_upper_header(block, after, first, cuts, settings):
            cuts[-1] = replace(cuts[-1], at=_between(block, after, first))
            continue
        below = read(block.part(slice(after, cuts[-1].at if cuts else None)), settings)
        headed = _has_new_header(below, int(block.rows[first]))
        if headed:
            why = f"A new header follows at row {below.box.top + 1}."
        elif widest >= settings.blank_rows and not _is_ruled_through(block, first, settings):
            why = f"{counted(widest, 'empty row')} lie above it, at least {settings.blank_rows}."
        elif widest >= _WIDE_GAP and _has_other_columns(block, several[:index], below):
            why = f"It lies under {counted(widest, 'empty row')}, and in other columns."
        else:
            continue
        cuts.append(Cut(_between(block, after, first), why, headed))
    return cuts[::-1]


def _is_upper_header(
    block: Block, after: int, first: int, cuts: list[Cut], settings: Settings
) -> bool:
    """The rows from `first` on, just above the last cut, are the top of the header below it."""
    rows = slice(first, cuts[-1].at)
    if not cuts[-1].headed or cuts[-1].at - first > 3 or block.numbers[rows].any():
        return False
    reading = read(block.part(slice(after, cuts[-2].at if len(cuts) > 1 else None)), settings)
    return bool(reading.box.top <= block.rows[first] < reading.first_data_row)


def _has_other_columns(block: Block, above: Positions, below: Reading) -> bool:
    """Fewer than half of the columns in use on either side of the gap are in use on both."""
    upper = block.columns[(block.ids[above[-3 * _LOOK_AHEAD :]] >= 0).any(axis=0)]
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


def _may_be_header(block: Block, several: Positions, breaks: Positions) -> Flags:
    """A quick sieve: the row has fewer numbers than the next ones, or is stressed more."""
    if not len(breaks):
        return np.zeros(0, bool)
    rows = several[breaks]
    ahead = several[np.minimum(breaks[:, None] + np.arange(1, _LOOK_AHEAD), len(several) - 1)]
    numbers, figures = block.numbers, block.figures
    wordier = 2 * numbers[rows] < numbers[ahead].max(axis=1)
    wordier |= 2 * figures[rows] < figures[ahead].max(axis=1)

    def stress(at: Positions) -> Flags:
        return share(block.cells.stressed(block.ids[at]), block.own[at]) > 0.7

    stressed = stress(rows) & ~(stress(ahead[:, 0]) & stress(ahead[:, 2]))
    counting = np.array([steps_of(block, row) == {1} for row in rows.tolist()])
    return np.asarray(wordier | counting | stressed & (numbers[rows] == 0))


def _between(block: Block, after: int, first: int) -> int:
    """Where the upper table's notes end and the lower one's titles begin."""
    lines = block.first_ids[after:first]
    is_note = starting(NOTE, block.cells.texts(lines)) | (block.cells.shape[lines] >= Shape.DATE)
    start = after + int(np.flatnonzero(is_note).max(initial=-1)) + 1
    gaps = block.gaps[start : first + 1].astype(float)
    if len(gaps) > 1:
        gaps[-1] /= 2  # titles often stand a row or two above their table
    return start + int(gaps.argmax())
