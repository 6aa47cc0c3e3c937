"""Empty columns that part two things, as against spacers inside one table."""

from itertools import pairwise

import numpy as np

from ...model.grid import slots
from ...model.sheet import Ints
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.shapes import Shape
from ..rows.reading import Reading, best_reading

_SAME_ROWS = 0.8
_SAMPLE_ROWS = 20


def side_cuts(block: Block, settings: Settings) -> list[int]:
    """The positions of the columns at which something else begins."""
    used = np.flatnonzero(block.own[~block.lone].any(axis=0)).tolist()
    starts = [
        right
        for left, right in pairwise(used)
        if block.columns[right] - block.columns[left] > 1 and _is_open(block, left, right)
    ]
    cuts: list[int] = []
    for at, stop in pairwise([*starts, len(block.columns)]):
        start = cuts[-1] if cuts else 0
        left, right, rest = (
            block.part(columns=slice(*ends)) for ends in ((start, at), (at, stop), (at, None))
        )
        spaced = any(start < other < at for other in starts)
        if _stand_apart(left, right, rest, spaced, settings):
            cuts.append(at)
    return cuts


def _is_open(block: Block, left: int, right: int) -> bool:
    """No merged cell, but for a title, reaches over the empty columns between these two."""
    ids = block.ids[~block.lone | (block.first > 1), left]
    ids = ids[ids >= 0]
    ends = block.cells.sheet.column[ids] + block.cells.width(ids)
    return bool((ends < block.columns[right]).all())


def _stand_apart(left: Block, right: Block, rest: Block, spaced: bool, settings: Settings) -> bool:
    """`rest` is `right` and all beyond it; `spaced`, that `left` has spacer columns itself."""
    if left.lone.all():
        # Labels belong to the values beside them; a remark in the margin does not.
        rows = rest.rows[~rest.lone]
        unlabelled = np.setdiff1d(left.rows, rest.rows[rest.first == 0])
        among = (unlabelled > rows.min(initial=left.rows[-1])) & (unlabelled < rows.max(initial=0))
        return bool(np.isin(rows, left.rows).sum() < 0.3 * len(rows) and not among.any())
    ours, theirs = best_reading(left, settings), best_reading(right, settings)
    header, data = left.rows[ours.top : ours.data], left.rows[ours.data : ours.end]
    if len(header) and not np.isin(rest.rows, header).any():
        return _has_figures(ours) or (ours.is_clear and np.isin(data, rest.rows).mean() < 0.5)
    words = _last_header_row(theirs)
    if (
        len(header)
        and len(words) > 1
        and words * (len(left.columns) // len(words)) == _last_header_row(ours)
    ):
        # The table goes on beside itself, for the Stack step, unless each part has its own name.
        titles = np.intersect1d(left.rows[: ours.top], right.rows[: theirs.top])
        other_groups = ours.header_words[0].casefold() != theirs.header_words[0].casefold()
        return len(titles) > 0 or (other_groups and _labels(ours) == _labels(theirs))
    if not spaced and _has_figures(ours) and np.isin(data, rest.rows).mean() < 0.4:
        return True
    if not _has_own_labels(theirs):
        return False
    their_data = right.rows[theirs.data : theirs.end]
    shared = len(np.intersect1d(data, their_data)) / len(np.union1d(data, their_data))
    if shared < _SAME_ROWS:
        return True
    boxed = settings.border_weight >= 1 and _are_boxed_apart(left, right, data[:_SAMPLE_ROWS])
    same_key = _last_header_row(ours)[:1] == words[:1] and any(words[:1])
    wide_gap = right.columns[0] - left.columns[-1] > 2
    return (
        _has_figures(ours)
        and _has_figures(theirs)
        and not spaced
        and (boxed or wide_gap or same_key)
    )


def _has_own_labels(reading: Reading) -> bool:
    body = reading.body
    labelled = (
        Shape.WORDS <= body.holds[body.left] < Shape.NUMBER and body.fullness[body.left] > 0.6
    )
    return bool(labelled and body.width > 1)


def _has_figures(reading: Reading) -> bool:
    return bool((reading.body.holds[reading.body.left + 1 :] >= Shape.YEAR).any())


def _last_header_row(reading: Reading) -> list[str]:
    ids = reading.block.ids[reading.top : reading.data][-1:].ravel()
    return [text.casefold() for text in reading.block.cells.sheet.shown(ids)]


def _labels(reading: Reading) -> list[str]:
    return reading.block.cells.sheet.shown(reading.block.ids[reading.data :][:_SAMPLE_ROWS, 0])


def _are_boxed_apart(left: Block, right: Block, rows: Ints) -> bool:
    """Both have borders at their facing edges, and no line runs across the gap."""
    edge = left.columns[-1]
    columns = np.array([edge, edge + 1, right.columns[0]], np.int32)
    looks = left.cells.looks(slots(left.cells.sheet, rows, columns))
    crossed = (looks["top"] | looks["bottom"])[:, 1].any()
    return bool(looks["sides"][:, [0, 2]].mean() > 0.7 and not crossed)
