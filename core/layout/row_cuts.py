"""The rows at which one table has ended and another begins."""

from dataclasses import dataclass

import numpy as np

from ..settings import Settings
from ..sheet import Flags
from ..words import counted
from .block import Block, Positions
from .clues import share
from .reading import Reading, read
from .shapes import Shape
from .wording import NOTE, starting

NEW_HEADER = 2.5  # the points by which a header must win in the middle of a sheet
_LOOK_AHEAD = 6  # rows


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
    maybe = _may_be_header(block, several, breaks) | (empty[breaks - 1] >= settings.blank_rows)
    cuts, stop = [], len(block)
    for index in breaks[maybe][::-1].tolist():
        after, first = int(several[index - 1]) + 1, int(several[index])
        widest = int(block.gaps[after : first + 1].max())
        below = read(block.part(slice(after, stop)), settings)
        if below.header_points >= NEW_HEADER and _starts_at(below, int(block.rows[first])):
            why = f"A new header follows at row {below.box.top + 1}."
        elif widest >= settings.blank_rows:
            why = f"{counted(widest, 'empty row')} lie above it, at least {settings.blank_rows}."
        else:
            continue
        cuts.append(Cut(_between(block, after, first), why, below.header_points >= NEW_HEADER))
        stop = cuts[-1].at
    return cuts[::-1]


def _starts_at(reading: Reading, row: int) -> bool:
    """The header is, or follows, the row that looked like one, with data to show for it."""
    rows = reading.block.rows
    return bool(reading.data < len(rows) and rows[reading.data] > row)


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
    return wordier | stressed & (numbers[rows] == 0)


def _between(block: Block, after: int, first: int) -> int:
    """Where the upper table's notes end and the lower one's titles begin."""
    lines = block.first_ids[after:first]
    is_note = starting(NOTE, block.cells.texts(lines)) | (block.cells.shape[lines] >= Shape.DATE)
    start = after + int(np.flatnonzero(is_note).max(initial=-1)) + 1
    gaps = block.gaps[start : first + 1].astype(float)
    if len(gaps) > 1:
        gaps[-1] /= 2  # titles often stand a row or two above their table
    return start + int(gaps.argmax())
