"""Which section, and which sections around that, each row stands under."""

from typing import NamedTuple

import numpy as np

from ...layout.evidence.block import Positions
from ...layout.evidence.cells import cells_of
from ...model.draft import Draft
from ...model.sheet import Flags, Ints
from ...outline.total_words import name_totals
from .clues import depths, first_cells, outline

_DEEPEST = 12  # levels


class _Section(NamedTuple):
    row: int
    looks: tuple[object, ...]
    run: int  # section rows with no data between them share this number
    end: int  # the row at which the indent of its rows ends, if they have one


def section_labels(draft: Draft, is_section: Flags) -> Ints:
    """For each row and each level, the id of the label that it stands under, or -1."""
    first, depth, starts = first_cells(draft), depths(draft), np.flatnonzero(is_section)
    looks = cells_of(draft.sheet).looks(first[starts])[["bold", "italic", "fill", "size"]].tolist()
    grouping = outline(draft, starts).tolist()
    runs = np.cumsum(np.diff(starts, prepend=-2) > 1)
    left_in_run = (np.searchsorted(runs, runs, "right") - np.arange(len(runs))).tolist()
    labels = np.full((len(first), _DEEPEST), -1, np.int32)
    around: list[_Section] = []  # outermost first
    for n, (at, stop) in enumerate(zip(starts.tolist(), [*starts[1:], len(first)], strict=True)):
        new = _Section(at, (grouping[n], depth[at], *looks[n]), runs[n], _indent_end(depth, at))
        # A label replaces the last one that looks like it; two in a run replace the last two.
        alike = [k for k, old in enumerate(around) if old.looks == new.looks and old.run != new.run]
        closed = [k for k, old in enumerate(around) if old.end <= at or depth[old.row] > depth[at]]
        level = min([*alike[-left_in_run[n] :], *closed, _DEEPEST - 1])
        around = [*around[:level], new]
        for level, section in enumerate(around):
            labels[at : min(stop, section.end), level] = first[section.row]
    if _ends_in_a_grand_total(draft, starts):
        labels[-1] = -1
    return labels[:, (labels[~is_section] >= 0).any(axis=0)]


def _ends_in_a_grand_total(draft: Draft, starts: Positions) -> bool:
    """The last section has one more total than the one before it, and in the last row."""
    if len(starts) < 2:
        return False
    labels = draft.sheet.shown(first_cells(draft)[starts[-2] :])
    before, last = np.split(name_totals(labels), [starts[-1] - starts[-2]])
    return bool(last[-1] and last.sum() > before.sum() and len(last) > 2)


def _indent_end(depth: Positions, at: int) -> int:
    if at + 1 == len(depth) or depth[at + 1] <= depth[at]:
        return len(depth)
    reach = 64  # doubled until the end is in sight, so that many short sections stay cheap
    while not (back := depth[at + 1 : at + reach] <= depth[at]).any() and at + reach < len(depth):
        reach *= 2
    return at + 1 + int(back.argmax()) if back.any() else len(depth)
