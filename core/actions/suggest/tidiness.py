"""One measure for every table: a column holds one kind of value, a cell one value, a row one
record, and the header no data. Each fault counts from 0 to about 1."""

from collections.abc import Callable, Iterable

import numpy as np

from ...model.draft import Draft
from ..evidence import headers, labels, rows, sets, within
from ..evidence.profile import per_draft, profile_of, unlikeness
from ..sample import sample_of

Fault = Callable[[Draft], float]

# Faults within cells, which are mended one column at a time.
PARTS, SLIPS, UNITS, COLOUR = 0.45, 0.4, 0.28, 0.15

_LEFT = 0.25  # how much of a fault of shape that a reshaped table still has counts against it
_MIXING = 0.5


def _strongest(strengths: Iterable[float]) -> float:
    return max(strengths, default=0.0)


def values_across(draft: Draft) -> float:
    return _strongest(run.strength for run in headers.value_runs(draft))


def sets_across(draft: Draft) -> float:
    return _strongest(grid.strength for grid in sets.measure_grids(draft))


def fields_down(draft: Draft) -> float:
    return headers.on_its_side(draft)


def tall_records(draft: Draft) -> float:
    return _strongest(sign.strength for sign in rows.record_lengths(draft))


def labels_in_cells(draft: Draft) -> float:
    return 1.4 * labels.form_strength(draft)


def names_down(draft: Draft) -> float:
    return sign.strength if (sign := labels.names_and_values(draft)) else 0


def headings(draft: Draft) -> float:
    return 0.7 * rows.heading_rows(draft).any()


def blank_labels(draft: Draft) -> float:
    return 0.6 * bool(rows.typed_once(draft)) + 0.6 * len(rows.named_below(draft))


def stray_rows(draft: Draft) -> float:
    return 0.35 * bool(rows.stray_values(draft)) + 0.7 * bool(rows.wrapped_rows(draft))


def copies(draft: Draft) -> float:
    return 0.3 * rows.has_copies(draft)


def lists(draft: Draft) -> float:
    return sum(cut.strength for cut in within.lists_in_cells(draft))


def footnotes(draft: Draft) -> float:
    return 0.25 * bool(within.footnoted(draft))


_OF_SHAPE = (values_across, sets_across, fields_down, tall_records, labels_in_cells, names_down)


@per_draft
def mixing(draft: Draft) -> float:
    """How unlike the cells of a column are. One that stands in many rows counts once."""
    profile = profile_of(draft)
    if not (counted := profile.sorts > 0).any():
        return 0
    _, which, times = np.unique(draft.ids[counted], return_inverse=True, return_counts=True)
    unlike = unlikeness(profile.sorts, profile.sizes, profile.forms)[counted]
    return float(np.average(unlike, weights=1 / times[which]))


def gain(before: Draft, after: Draft, aim: Fault) -> float:
    """How much tidier a sample has become.

    Of the faults that are gone only the one aimed at counts: turning a table hides many from view.
    """
    after = sample_of(after)
    if aim not in _OF_SHAPE:
        return aim(before) - aim(after)
    left = max(fault(after) for fault in _OF_SHAPE)
    return aim(before) - _LEFT * left + _MIXING * (mixing(before) - mixing(after))
