"""A quick sieve for the rows at which a new table is worth looking for."""

from typing import NamedTuple

import numpy as np

from ...model.grid import among, any_in_rows
from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.block import Block, Positions
from ..evidence.clues import share
from ..evidence.forms import field_rows
from ..evidence.series import counting_rows
from ..evidence.shapes import Shape

WIDE_GAP = 3  # empty rows after which other columns mean another thing
_LOOK_AHEAD = 6  # rows
_FIRST_ROWS = 30  # among which the first header lies


class Break(NamedTuple):
    """Positions of the rows between two that have several values."""

    start: int
    first: int  # the row with several values that follows
    repeats: bool  # that row says what the last header said


def breaks_in(block: Block, settings: Settings, only_at_gaps: bool) -> list[Break]:
    several = np.flatnonzero(~block.lone)
    several = several[~_are_fields_again(block, several)]
    if len(several) < 2:
        return []
    gaps = np.append(0, np.cumsum(block.gaps))
    empty = np.append(0, gaps[several[1:] + 1] - gaps[several[:-1] + 1])
    has_text = np.append(False, np.diff(several) > 1)
    # Where every row has a gap above it, a gap means nothing.
    usual = np.minimum(np.append(empty[1:], 0), np.append(empty[2:], [0, 0])[: len(empty)])
    parted = (empty > usual) | has_text & ((empty > 0) | (not only_at_gaps))
    at = np.flatnonzero(parted if only_at_gaps else parted | _words_among_data(block, several))
    if not len(at):
        return []
    headers = _first_rows(block, several[: min(at[0], _FIRST_ROWS)])
    wide = empty[at] >= min(settings.blank_rows, WIDE_GAP)
    breaks = []
    for index in at[wide | _may_be_header(block, several, at, headers)].tolist():
        words = block.row_texts(several[index])
        if not parted[index] and len(set(words)) < len(words):
            continue  # a level of a deep header, such as its units
        # A header that comes again with no title of its own is only a page break.
        if words not in headers or has_text[index] or empty[index] >= settings.blank_rows:
            breaks.append(Break(int(several[index - 1]) + 1, int(several[index]), words in headers))
        if not block.numbers[several[index]]:
            headers = [words]
    return breaks


def _are_fields_again(block: Block, several: Positions) -> Flags:
    """Rows that begin as a field above the first header does. They count as lines of text."""
    found, top = np.zeros(len(several), bool), several[:_LOOK_AHEAD]
    thin = (block.count[top] == 2) & (block.first[top] == 0) & (block.count.max() > 2)
    first = int(np.append(thin | field_rows(block, top), False).argmin())
    if 0 < first < len(top) and not block.numbers[top[first]]:
        cells, ids = block.cells, block.first_ids[several]
        labels = {*cells.texts(ids[:first])}
        at = np.flatnonzero(
            among(cells.length(ids), [*map(len, labels)]) & (block.count[several] <= 4)
        )
        found[at[first:]] = [text in labels for text in cells.texts(ids[at[first:]])]
    return found


def _first_rows(block: Block, rows: Positions) -> list[list[str]]:
    return [block.row_texts(row) for row in rows[block.numbers[rows] == 0].tolist()]


def _words_among_data(block: Block, several: Positions) -> Flags:
    """Full rows of words under two of data, where the rows after are filled in another way."""
    found = np.zeros(len(several), bool)
    at = np.flatnonzero(block.figures[several[3:-1]] == 0) + 3
    at = at[block.count[several[at]] >= np.maximum(block.count[several[at + 1]], 3)]
    has_figures = block.figures[several[at - 1]] + block.figures[several[at + 1]] > 0
    first = [block.cells.stressed(block.first_ids[several[at + n]]) for n in (0, 1)]
    at = at[has_figures | first[0] & ~first[1]]
    if len(at):
        rows, above, below = several[at], several[at - 1], several[at + 1]
        labels = (block.shape[rows] == Shape.WORDS) & block.own[rows]
        worded = labels.sum(axis=1) >= 0.75 * block.count[rows]
        over_figures = (labels & (block.shape[below] >= Shape.DATE)).sum(axis=1)
        count = block.count
        resized = (count[rows] == count[below]) & (count[rows] != count[above])
        resized &= (count[above] == count[several[at - 2]]) & (
            block.figures[above] > block.figures[below]
        )
        stressed = _stressed(block, rows) & ~_stressed(block, above) & ~_stressed(block, below)
        # The rows of a deep header differ from one another, and those of data don't.
        one, two = (np.minimum(block.shape[several[at - n]], Shape.YEAR) for n in (1, 2))
        both = (one > 0) & (two > 0) & ((one >= Shape.DATE) | (two >= Shape.DATE))
        found[at] = (
            (share(one != two, both) < 0.5)
            & worded
            & (stressed | resized | (over_figures >= np.maximum(block.figures[below], 1)))
        )
    return found


def _stressed(block: Block, rows: Positions) -> Flags:
    return share(block.cells.stressed(block.ids[rows]), block.own[rows]) > 0.7


def _may_be_header(
    block: Block, several: Positions, at: Positions, headers: list[list[str]]
) -> Flags:
    """The row or the next has labels over figures, counts, is stressed more, or was a header."""
    rows = several[at]
    ahead = several[np.minimum(at[:, None] + np.arange(1, _LOOK_AHEAD), len(several) - 1)]
    numbers, figures = block.numbers, block.figures
    found = 2 * numbers[rows] < numbers[ahead].max(axis=1)
    found |= 2 * figures[rows] < figures[ahead].max(axis=1)
    # A row that is merely cut short has nothing where the others have their figures.
    near, further = np.stack([rows, *ahead[:, :2].T], axis=1)[found], ahead[found]
    kinds, lowest = block.shape[further].max(axis=1), block.shape[near]
    labels = (lowest >= Shape.SIGN) & (lowest < Shape.NUMBER) & (lowest < kinds[:, None])
    found[found] = any_in_rows(labels.any(axis=1) & (kinds >= Shape.DATE))
    wordy = numbers[rows] == 0
    stressed = _stressed(block, rows) & ~(
        _stressed(block, ahead[:, 0]) & _stressed(block, ahead[:, 2])
    )
    count, before = block.count, several[at - 1]
    other_width = (count[rows] == count[ahead[:, 0]]) & (count[before] == count[several[at - 2]])
    other_width &= (
        (count[rows] != count[before]) & (figures[rows] == 0) & (block.gaps[before + 1] > 0)
    )
    all_words = (figures[rows] + figures[ahead[:, 0]] == 0) & (figures[before] > 0)
    found |= all_words & (count[rows] >= np.maximum(count[ahead[:, 0]], 3))
    again = np.isin(count[rows], [len(words) for words in headers]) & wordy & ~found
    again[again] = np.isin(block.cells.texts(block.first_ids[rows[again]]), [w[0] for w in headers])
    return np.asarray(found | counting_rows(block, rows) | stressed & wordy | other_width | again)
