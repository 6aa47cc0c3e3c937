"""The outline's first layer, by layout alone: the sections that each row stands under."""

from typing import NamedTuple

import numpy as np

from ..model.draft import Draft
from ..model.sheet import Flags, Ints
from ..words.totals import name_totals
from .figures import Lines

_DEEPEST = 12  # levels


class _Section(NamedTuple):
    row: int
    looks: tuple[object, ...]
    run: int  # section rows with no data between them share this number
    end: int  # the row at which the indent of its rows ends, if they have one


def section_labels(draft: Draft, is_section: Flags, first: Ints, depth: Lines) -> Ints:
    """For each row and each level, the id of the label that it stands under, or -1.

    `first` is each row's first cell, and `depth` how far in that stands.
    """
    sheet, starts = draft.sheet, np.flatnonzero(is_section)
    styles = (sheet.styles[at] for at in sheet.style_id[first[starts]].tolist())
    looks = [(one.bold, one.italic, one.fill, one.size) for one in styles]
    grouping = [sheet.outline_levels.get(row, 0) for row in draft.rows[starts].tolist()]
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
    if _ends_in_a_grand_total(draft, first, starts):
        labels[-1] = -1
    return labels[:, (labels[~is_section] >= 0).any(axis=0)]


def _ends_in_a_grand_total(draft: Draft, first: Ints, starts: Lines) -> bool:
    """The last section has one more total than the one before it, and in the last row."""
    if len(starts) < 2:
        return False
    labels = draft.sheet.shown(first[starts[-2] :])
    before, last = np.split(name_totals(labels), [starts[-1] - starts[-2]])
    return bool(last[-1] and last.sum() > before.sum() and len(last) > 2)


def _indent_end(depth: Lines, at: int) -> int:
    if at + 1 == len(depth) or depth[at + 1] <= depth[at]:
        return len(depth)
    reach = 64  # doubled until the end is in sight, so that many short sections stay cheap
    while not (back := depth[at + 1 : at + reach] <= depth[at]).any() and at + reach < len(depth):
        reach *= 2
    return at + 1 + int(back.argmax()) if back.any() else len(depth)
