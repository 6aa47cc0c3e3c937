"""Empty columns that part two things, as against spacers inside one table."""

from itertools import pairwise

import numpy as np

from ...settings import Settings
from ..evidence.block import Block
from ..evidence.clues import Call
from .side_cut_clues import apart_call


def side_cuts(block: Block, settings: Settings) -> tuple[dict[int, Call], list[int]]:
    """By position, the columns at which something else begins; and the source columns at which
    that was nearly so.
    """
    if block.columns[-1] - block.columns[0] < len(block.columns):
        return {}, []
    used = np.flatnonzero(block.own[~block.lone].any(axis=0)).tolist()
    starts = [
        right
        for left, right in pairwise(used)
        if block.columns[right] - block.columns[left] > 1 and _is_open(block, left, right)
    ]
    cuts: dict[int, Call] = {}
    nearly = []
    for at, stop in pairwise([*starts, len(block.columns)]):
        start = max(cuts, default=0)
        left, right, rest = (
            block.part(columns=slice(*ends)) for ends in ((start, at), (at, stop), (at, None))
        )
        spaced = any(start < other < at for other in starts)
        call = apart_call(left, right, rest, spaced, settings)
        if call.yes:
            cuts[at] = call
        elif call.is_close:
            nearly.append(int(block.columns[at]))
    return cuts, nearly


def _is_open(block: Block, left: int, right: int) -> bool:
    """No merged cell, but for a title, reaches over the empty columns between these two."""
    ids = block.ids[~block.lone | (block.first > 1), left]
    ids = ids[ids >= 0]
    ends = block.cells.sheet.column[ids] + block.cells.width(ids)
    return bool((ends < block.columns[right]).all())
