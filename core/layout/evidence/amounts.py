"""Rows that close a table with a sum: by their words, or because the numbers add up."""

import numpy as np

from ...model.grid import any_in_rows
from ...model.sheet import Flags, Ints
from ...values.figures import figures_in
from ...words.totals import CHARGE, name_totals
from .block import Block, Positions, Scores
from .cells import CellFacts
from .shapes import Shape

_LONGEST_LABEL = 50  # characters
_MOST_ROWS = 200


def amounts(cells: CellFacts, ids: Ints) -> Scores:
    """NaN for all but numbers."""
    return figures_in(cells.sheet, np.where(cells.shape[ids] >= Shape.YEAR, ids, np.int32(-1)))


def opens_a_sum(block: Block, at: int) -> bool:
    """The last amount of a row below adds up those from this row on, in whichever column."""
    rows = np.arange(at, min(at + _MOST_ROWS // 4, len(block)))
    is_number = block.own[rows] & (block.shape[rows] >= Shape.YEAR)
    last = block.ids[rows, -1 - is_number[:, ::-1].argmax(axis=1)]
    values = amounts(block.cells, last[any_in_rows(is_number)])
    return bool(is_number[0].any() and (abs(values.cumsum()[1:-1] - values[2:]) < 0.015).any())


def total_lines(block: Block, at: Positions, first_data: int) -> Flags:
    """Thin rows with an amount under the amounts above, which is named as a total or a charge,
    or adds them up, or stands in a run with such a row. `at` are neighbours.
    """
    above = np.arange(max(first_data, at[0] - _MOST_ROWS), at[-1] + 1)
    is_number = block.own[above] & (block.shape[above] >= Shape.YEAR)
    wide = block.count[above] > 2 if (block.count[above] > 3).any() else ~block.lone[above]
    of_items = np.logical_or.accumulate(is_number & wide[:, None], axis=0)
    under = np.vstack([np.zeros_like(of_items[:1]), of_items[:-1]]) & is_number
    under[:, 0] = False  # the items' own numbers
    may = any_in_rows(under)[-len(at) :] & (
        block.count[at] <= max(3, 0.75 * block.count[above].max())
    )
    found = np.zeros(len(at), bool)
    for n in np.flatnonzero(may).tolist():
        found[n] = _is_named(block, at[n])
    if (may & ~found).any() and len(above) < _MOST_ROWS:
        sums = under[-len(at) :] & _equal_the_sum(block, above, is_number)[-len(at) :]
        found |= may & any_in_rows(sums)
    for n in np.flatnonzero(may & ~found).tolist():
        found[n] = n > 0 and found[n - 1] and not block.gaps[at[n]]
    return found


def _is_named(block: Block, row: int) -> bool:
    ids = block.ids[row, block.own[row] & (block.shape[row] < Shape.DATE)]
    labels = [text for text in block.cells.texts(ids) if len(text) <= _LONGEST_LABEL]
    return bool(name_totals(labels).any() or any(map(CHARGE.search, labels)))


def _equal_the_sum(block: Block, rows: Positions, is_number: Flags) -> Flags:
    """Cells that add up all above them. A bill may have one item only, which proves no sum."""
    values = amounts(block.cells, np.where(is_number, block.ids[rows], np.int32(-1)))
    before = np.nancumsum(values, axis=0) - values
    return np.asarray((abs(before - values) < 0.015) & (values != 0))
