"""How deep each row stands: by its indent, or by the totals that close the labels above it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ...layout.evidence.block import Positions
from ...layout.evidence.cells import cells_of
from ...model.draft import Draft
from ...model.sheet import Flags, Ints
from ...words.totals import subject_of, total_labels


def first_cells(draft: Draft) -> Ints:
    first: Ints = draft.ids[np.arange(len(draft.rows)), draft.filled.argmax(axis=1)]
    return first


def depths(draft: Draft, is_section: Flags) -> Positions:
    """Where nothing is indented, the rows from "Rent" down to "Total rent" stand one deeper."""
    depth, at = _indents(draft), np.flatnonzero(is_section)
    if depth.min() < depth.max():
        return depth
    ends = closing_totals(draft, at, draft.sheet.shown(first_cells(draft)[at]))
    steps = np.zeros(len(depth) + 1, np.intp)
    np.add.at(steps, at[ends >= 0] + 1, 1)
    np.add.at(steps, ends[ends >= 0] + 1, -1)
    return steps.cumsum()[:-1]


def closing_totals(draft: Draft, at: Positions, labels: Iterable[str]) -> Positions:
    """For each of these rows, the next one that is a total of its name; -1 where none is."""
    first = first_cells(draft)
    totals, by_name = np.flatnonzero(total_labels(draft.sheet, first)), defaultdict(list)
    for row, text in zip(totals.tolist(), draft.sheet.shown(first[totals]), strict=True):
        by_name[subject_of(text).casefold()].append(row)
    ends = []
    for row, label in zip(at.tolist(), labels, strict=True):
        rows = by_name[label.casefold().rstrip(":")]
        ends += rows[bisect_right(rows, row) :][:1] or [-1]
    return np.array(ends, np.intp)


def stand_deeper(draft: Draft, lower: Positions, upper: Positions) -> Flags:
    """By their indents, or in the workbook's own grouping."""
    depth, levels = _indents(draft), draft.sheet.outline_levels
    below, above = (
        [levels.get(row, 0) for row in draft.rows[at].tolist()] for at in (lower, upper)
    )
    return np.asarray((depth[lower] > depth[upper]) | np.greater(below, above))


def _indents(draft: Draft) -> Positions:
    """Ranks the rows by where their first value starts: its column, and then its indent."""
    indents = cells_of(draft.sheet).looks(first_cells(draft))["indent"]
    return np.asarray(draft.filled.argmax(axis=1) * (indents.max() + 1) + indents)
