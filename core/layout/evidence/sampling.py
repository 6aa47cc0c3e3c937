"""Which rows of a block can be trusted to be data, before anything else is known."""

import numpy as np

from .block import Block, Positions
from .body import Body
from .forms import field_rows
from .series import calendar_rows

SAMPLE_ROWS = 60  # evidence only: no row is dropped or typed on the strength of the sample
_DEEPEST_START = 30
_TOP_ROWS = 60  # with several values, among which a header is looked for
_CALENDAR_ROWS = 20
_DEEPEST_CALENDAR = 6  # well-filled rows
_LONGEST_FOOT = 30


def body_of(block: Block) -> Body:
    """The later rows with several values, since titles, forms and headers crowd the top."""
    rows = np.flatnonzero(~block.lone)
    calendar = _calendar(block, rows[:_CALENDAR_ROWS])
    if len(calendar):
        below = _until_a_gap(block, np.arange(calendar[-1] + 1, len(block))[:SAMPLE_ROWS])
        if block.lone[below].mean() > 0.6:  # a plan that is drawn in colours, or not yet filled in
            return Body(block, below, calendar)
        rows = rows[rows >= calendar[-1]]
        rows = rows[: 1 + len(_until_a_gap(block, rows[1:]))]
    elif len(rows) < 2:
        rows = np.arange(len(block))
    else:
        rows = _between_form_and_foot(block, rows)
    rows = rows[min(len(rows) // 2, _DEEPEST_START) :][:SAMPLE_ROWS]
    with_figures = rows[block.figures[rows] > 0]
    return Body(block, with_figures if 2 * len(with_figures) >= len(rows) else rows, calendar)


def _calendar(block: Block, rows: Positions) -> Positions:
    """The first rows that are a calendar, unless the data is made of such rows."""
    rows = rows[
        (rows < len(block) - 1) & (2 * block.count[rows] > block.count[rows].max(initial=0))
    ]
    at = rows[:_DEEPEST_CALENDAR][calendar_rows(block, rows[:_DEEPEST_CALENDAR])]
    return np.asarray(at[at <= at[0] + 3] if 0 < len(at) <= 3 else at[:0])


def _until_a_gap(block: Block, rows: Positions) -> Positions:
    """Less the few after the last empty row, which may be a legend."""
    after = np.flatnonzero(block.gaps[rows[0] + 1 :]) + rows[0] + 1 if len(rows) else rows
    kept = rows[rows < after[-1]] if len(after) else rows
    return kept if len(kept) >= 3 and len(rows) - len(kept) <= 8 else rows


def _between_form_and_foot(block: Block, rows: Positions) -> Positions:
    """On a bill, the fields above and the totals below may well outnumber the items."""
    top = rows[:_TOP_ROWS]
    count, numbers = block.count[top], block.numbers[top]
    widest = count.max()
    padded = np.append(count * (numbers > 0), [0, 0])
    following = (
        2 * np.maximum(padded[1:-1], padded[2:] * np.append(2 * count[1:] <= count[:-1], False))
        > count
    )
    # Numbers under numbers and nothing else, as in a meter's log, prove a header of two words.
    all_figures = np.append(block.figures[top[1:]] == count[1:], False)
    heads = (count >= 0.75 * widest) & (block.figures[top] == 0) & following
    heads &= (count > 2) | all_figures & np.append(all_figures[1:], False)
    if not heads.any():
        return rows
    fullest = np.flatnonzero(heads & (count == count[heads].max()))[0]
    # Rows as full as it, right above it, are data or levels of the header.
    above = top[max(fullest - 3, 0) : fullest]
    joined = fullest > 2 and not block.gaps[above[1] : top[fullest] + 1].any()
    if (
        joined
        and (count[fullest] <= block.count[above] / 0.75).all()
        and not field_rows(block, above).any()
    ):
        return rows
    rows = rows[fullest:]
    filled = np.flatnonzero(
        (block.count[rows] > max(2, count[fullest] / 2)) & (block.figures[rows] > 0)
    )
    if len(filled) and len(rows) - filled[-1] <= _LONGEST_FOOT and count[fullest] > 2:
        return rows[: filled[-1] + 1]
    return rows
