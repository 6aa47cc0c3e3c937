"""A quick sieve for the gaps and lines of text after which a new table is worth looking for."""

from typing import NamedTuple

import numpy as np

from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.block import Block, Positions
from ..evidence.body import steps_of
from ..evidence.clues import share

WIDE_GAP = 3  # empty rows after which other columns mean another thing
_LOOK_AHEAD = 6  # rows
_FIRST_ROWS = 30  # among which the first header lies


class Break(NamedTuple):
    """Positions of the rows between two that have several values."""

    start: int
    first: int  # the row with several values that follows


def breaks_in(block: Block, settings: Settings, only_at_gaps: bool) -> list[Break]:
    several = np.flatnonzero(~block.lone)
    gaps = np.append(0, np.cumsum(block.gaps))
    empty = np.append(0, gaps[several[1:] + 1] - gaps[several[:-1] + 1])
    has_text = np.append(False, np.diff(several) > 1)
    # Where every row has a gap above it, a gap means nothing.
    usual = np.minimum(np.append(empty[1:], 0), np.append(empty[2:], [0, 0])[: len(empty)])
    at = np.flatnonzero((empty > usual) | has_text & ((empty > 0) | (not only_at_gaps)))
    if not len(at):
        return []
    wide = empty[at] >= min(settings.blank_rows, WIDE_GAP)
    breaks, headers = [], _first_rows(block, several[: min(at[0], _FIRST_ROWS)])
    for index in at[wide | _may_be_header(block, several, at)].tolist():
        words = _words(block, several[index])
        # A header that comes again with no title of its own is only a page break.
        if words not in headers or has_text[index] or empty[index] >= settings.blank_rows:
            breaks.append(Break(int(several[index - 1]) + 1, int(several[index])))
        if not block.numbers[several[index]]:
            headers = [words]
    return breaks


def _words(block: Block, row: int) -> list[str]:
    return block.cells.sheet.shown(block.ids[row, block.own[row]])


def _first_rows(block: Block, rows: Positions) -> list[list[str]]:
    return [_words(block, row) for row in rows[block.numbers[rows] == 0].tolist()]


def _may_be_header(block: Block, several: Positions, at: Positions) -> Flags:
    """The row has fewer numbers than the next ones, counts, or is stressed more."""
    rows = several[at]
    ahead = several[np.minimum(at[:, None] + np.arange(1, _LOOK_AHEAD), len(several) - 1)]
    numbers, figures = block.numbers, block.figures
    wordier = 2 * numbers[rows] < numbers[ahead].max(axis=1)
    wordier |= 2 * figures[rows] < figures[ahead].max(axis=1)

    def stress(these: Positions) -> Flags:
        return share(block.cells.stressed(block.ids[these]), block.own[these]) > 0.7

    stressed = stress(rows) & ~(stress(ahead[:, 0]) & stress(ahead[:, 2]))
    counting = np.array([steps_of(block, row) == {1} for row in rows.tolist()])
    return np.asarray(wordier | counting | stressed & (numbers[rows] == 0))
