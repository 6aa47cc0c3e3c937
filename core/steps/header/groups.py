"""Group labels that were typed once, and not merged over the columns they stand for."""

from ...layout.evidence.cells import cells_of
from ...layout.evidence.shapes import Shape
from ...model.draft import Draft
from ...model.sheet import Flags, Ints

_SAMPLE_ROWS = 40


def with_groups_spread(header: Ints, draft: Draft, is_header: Flags) -> Ints:
    """`header` with each such label also in the empty slots to its right that have one below."""
    if len(header) < 2 or (header[:-1] >= 0).all():
        return header
    cells, spread = cells_of(draft.sheet), header.copy()
    shape = cells.shape[draft.ids[~is_header][:_SAMPLE_ROWS]]
    wordy = (shape == Shape.WORDS).sum(axis=0) > (shape >= Shape.DATE).sum(axis=0)
    raw = draft.ids[is_header]
    for level in range(len(header) - 1):
        row = header[level]
        if (cells.width(row) > 1).any():
            continue  # who merges one label merges them all
        has_label_below = ((header[level + 1 :] >= 0) & (header[level + 1 :] != row)).any(axis=0)
        looks = cells.looks(raw[level])
        open_slot = (row < 0) & has_label_below & ~looks["th"]
        # "Centre across selection" says just how far a label reaches.
        open_slot[1:] &= looks["centred_across"][1:] | ~looks["centred_across"][:-1]
        for at in range(1, len(row)):
            same_group = (spread[:level, at] == spread[:level, at - 1]).all()
            leaves_labels = wordy[:at].all() and not wordy[at]
            if open_slot[at] and has_label_below[at - 1] and same_group and not leaves_labels:
                spread[level, at] = spread[level, at - 1]
    return spread
