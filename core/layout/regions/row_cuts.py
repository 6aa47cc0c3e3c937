"""The rows at which one table has ended and another begins."""

from dataclasses import dataclass, replace

import numpy as np

from ...settings import Settings
from ...words.notes import NOTE
from ..evidence.block import Block
from ..evidence.clues import YesOrNo
from ..evidence.shapes import Shape
from ..evidence.wording import starting
from ..rows.reading import Reading, best_reading
from .breaks import breaks_in
from .row_cut_clues import new_table_call

_ENOUGH_ROWS = 300  # to judge a header by


@dataclass(frozen=True)
class Cut:
    at: int  # the position of the first row below it
    first: int  # and of the first with several values
    call: YesOrNo
    headed: bool  # a header follows, and not just a gap
    below: Reading | None  # of all the rows down to the next cut, where they were few enough


def row_cuts(block: Block, settings: Settings, only_at_gaps: bool) -> tuple[list[Cut], list[int]]:
    """The cuts, and the source rows at which one was nearly made.

    Found from the bottom up, so that each header is judged against its own data alone.
    """
    cuts: list[Cut] = []
    nearly = []
    for gap in reversed(breaks_in(block, settings, only_at_gaps)):
        after, first = gap.start, gap.first
        if cuts and _is_upper_header(block, after, first, cuts, settings):
            cuts[-1] = replace(cuts[-1], at=_between(block, after, first), below=None)
            continue
        at, stop = _between(block, after, first), cuts[-1].at if cuts else len(block)
        below = best_reading(block.part(slice(at, min(stop, first + _ENOUGH_ROWS))), settings)
        call, headed = new_table_call(block, gap, below, settings)
        if call.yes:
            cuts.append(
                Cut(at, first, call, headed, below if stop <= first + _ENOUGH_ROWS else None)
            )
        elif call.is_close:
            nearly.append(int(block.rows[at]))
    return cuts[::-1], nearly[::-1]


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
    return bool(
        reading.box.top <= block.rows[first] and block.rows[cuts[-1].first] < reading.first_data_row
    )


def _between(block: Block, after: int, first: int) -> int:
    """Where the upper table's notes end and the lower one's titles begin."""
    if after == first:
        return first
    lines = block.first_ids[after:first]
    is_note = starting(NOTE, block.cells.texts(lines)) | (block.cells.shape[lines] >= Shape.DATE)
    start = after + int(np.flatnonzero(is_note).max(initial=-1)) + 1
    gaps = block.gaps[start : first + 1].astype(float)
    if len(gaps) > 1:
        gaps[-1] /= 2  # titles often stand a row or two above their table
    return start + int(gaps.argmax())
