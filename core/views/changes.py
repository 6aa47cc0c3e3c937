"""What a step changed, found by comparing two drafts and not taken on trust from the step."""

from enum import IntEnum

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.draft import Draft
from ..model.sheet import Flags, Kind, Sheet

Marks = NDArray[np.int8]


class Mark(IntEnum):
    NONE = 0
    CHANGED = 1  # rewritten, moved or copied
    REMOVED = 2


def changes(before: Draft, after: Draft) -> tuple[Marks, Marks]:
    """A Mark for each slot of `before`, and one for each slot of `after`."""
    old, new = np.zeros(before.ids.shape, np.int8), np.zeros(after.ids.shape, np.int8)
    if before is after:
        return old, new
    # Arrays by cell id have a spare last entry, for the id -1.
    size = max(len(before.sheet.kind), len(after.sheet.kind)) + 1
    rewritten = _rewritten(before.sheet, after.sheet, size)
    old[rewritten[before.ids]] = new[rewritten[after.ids]] = Mark.CHANGED
    if before.ids is not after.ids:
        had, has = _counts(before, size), _counts(after, size)
        old[before.filled & (has == 0)[before.ids]] = Mark.REMOVED
        old[before.filled & _new_in_header(before, after, size)[before.ids]] = Mark.CHANGED
        new[after.filled & (_moved(before, after, size) | _copies(after, has > had))] = Mark.CHANGED
    if before.typed is None and after.typed is not None and old.shape == new.shape:
        converted = np.array([column.type != "text" for column in after.typed], bool)
        read = (after.sheet.kinds(after.ids) == Kind.TEXT) & converted
        old[read] = new[read] = Mark.CHANGED
    return old, new


def _rewritten(before: Sheet, after: Sheet, size: int) -> Flags:
    rewritten = np.zeros(size, bool)
    if before is not after:
        shared = min(len(before.kind), len(after.kind))
        old, new = (sheet.texts.take(sheet.text_id[:shared]) for sheet in (before, after))
        rewritten[:shared] = pc.not_equal(old, new).to_numpy(zero_copy_only=False)
    return rewritten


def _counts(draft: Draft, size: int) -> NDArray[np.intp]:
    return np.bincount(draft.ids[draft.ids >= 0], minlength=size)


def _new_in_header(before: Draft, after: Draft, size: int) -> Flags:
    lifted = np.zeros(size, bool)
    lifted[[cell for column in after.columns for cell in column.header]] = True
    lifted[[cell for column in before.columns for cell in column.header]] = False
    return lifted


def _moved(before: Draft, after: Draft, size: int) -> Flags:
    """Slots whose cell was not in that column before."""
    was_at = {column.identity or column.key: at for at, column in enumerate(before.columns)}
    moved = np.ones(after.ids.shape, bool)
    last_column = np.full(size, -1, np.int32)
    for at, column in enumerate(after.columns):
        if (was := was_at.get(column.identity, was_at.get(column.key))) is not None:
            last_column[before.ids[:, was]] = at
            moved[:, at] = last_column[after.ids[:, at]] != at
    return moved


def _copies(after: Draft, multiplied: Flags) -> Flags:
    """Every slot but the first of each cell that now stands in more slots than it did."""
    copies = multiplied[after.ids]
    places = np.flatnonzero(copies)
    _, first = np.unique(after.ids.flat[places], return_index=True)
    copies.flat[places[first]] = False
    return copies
