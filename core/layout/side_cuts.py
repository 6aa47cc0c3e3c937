"""Empty columns that part two things, as against spacers inside one table."""

from itertools import pairwise

import numpy as np

from ..settings import Settings
from .block import Block
from .body import body_of
from .reading import read
from .shapes import Shape

_SAME_ROWS = 0.8
_LOOK_AHEAD = 40  # rows


def side_cuts(block: Block, settings: Settings) -> list[int]:
    """The positions of the columns at which something else begins."""
    if block.lone.all():
        return []
    several = ~block.lone
    used = np.flatnonzero(block.own[several].any(axis=0))
    strips = [int(used[0])]
    for left, right in pairwise(used.tolist()):
        if block.columns[right] - block.columns[left] > 1 and _is_open(block, left, right):
            strips.append(right)
    cuts, start = [], 0
    for at, stop in pairwise([*strips[1:], len(block.columns)]):
        left, right = block.part(columns=slice(start, at)), block.part(columns=slice(at, stop))
        if _stand_apart(left, right, block.part(columns=slice(at, None)), settings):
            cuts.append(start := at)
    return cuts


def _is_open(block: Block, left: int, right: int) -> bool:
    """No merged cell, but for a title, reaches over the empty columns between these two."""
    ids = block.ids[~block.lone, left]
    ids = ids[ids >= 0]
    ends = block.cells.sheet.column[ids] + block.cells.width[ids]
    return bool((ends < block.columns[right]).all())


def _stand_apart(left: Block, right: Block, rest: Block, settings: Settings) -> bool:
    """`rest` is `right` and all beyond it."""
    left_rows = left.rows[~left.lone] if (~left.lone).sum() > 1 else left.rows
    has_partner = np.isin(right.rows, left.rows)
    if len(left.columns) == 1 or left.lone.all():
        # Labels belong to the values beside them; a remark in the margin does not.
        rows = rest.rows[~rest.lone]
        return bool(np.isin(rows, left.rows).sum() < 0.3 * len(rows))
    ours, theirs = read(left, settings), read(right, settings)
    header = left.rows[ours.top : ours.data]
    data = left.rows[ours.data : ours.end]
    named = bool(np.isin(right.rows, header).any())
    covers = float(np.isin(data, rest.rows).mean())
    if len(header) and not named:
        return covers < 0.5 or _has_own_labels(right) and theirs.data > theirs.top
    if _header_texts(ours) == _header_texts(theirs) and len(header):
        return False  # the same table going on beside itself, for the Stack step
    if not _has_own_labels(right):
        return False
    their_data = right.rows[theirs.data : theirs.end]
    together = len(np.intersect1d(data, their_data)) / max(len(np.union1d(data, their_data)), 1)
    return together < _SAME_ROWS or _has_figures(left) and right.columns[0] - left.columns[-1] > 2


def _has_own_labels(block: Block) -> bool:
    body = body_of(block)
    return (
        body.width > 1 and body.holds[body.left] != Shape.NUMBER and body.fullness[body.left] > 0.6
    )


def _has_figures(block: Block) -> bool:
    return bool((body_of(block).holds[1:] >= Shape.YEAR).any())


def _header_texts(reading) -> list[str]:
    block = reading.block
    at = max(reading.data - 1, 0)
    ids = block.ids[at]
    return [text.casefold() for text in block.cells.texts(ids[ids >= 0])]
