"""What a table needs to be ready for a pivot table."""

from collections.abc import Iterator

import numpy as np

from ..model.draft import Draft
from ..model.outline import Outline
from ..outline.periods import period_named
from ..outline.units import measure_column, mixes_units
from .action import Action
from .fill_down import FillDown
from .levels import IndentLevels
from .pivot import Pivot
from .totals import LeaveOutTotals, has_totals
from .unpivot import Unpivot

_TABLES_ASKED = 5  # of a combined table's
_ORDER = (FillDown, IndentLevels, LeaveOutTotals, Unpivot, Pivot)


def for_a_pivot_table(draft: Draft) -> Iterator[Action]:
    """None for a table that is ready, or has no values to sum."""
    if draft.parts:
        of_parts = {
            type(one): one
            for part in draft.parts[:_TABLES_ASKED]
            for one in for_a_pivot_table(part.draft)
        }
        if draft.is_as_combined:
            yield from (of_parts[kind] for kind in _ORDER if kind in of_parts)
        else:
            yield from LeaveOutTotals.propose(draft)
        return
    outline = draft.outline
    if not outline or draft.lines is None:
        return
    if not (outline.holds_values.any() or outline.rows.repeats.any()):
        return
    is_wide = (np.diff(draft.lines) > 0).all() and _is_cross_table(draft, outline)
    levels = list(IndentLevels.propose(draft))
    apart = []
    if is_wide and (place := measure_column(outline)) is not None:
        # Each measure gets a column. With no other label, a swap is the plainer way to that.
        own = (one for one in draft.columns if one.key == outline.body.keys[place])
        apart = [Pivot(one.identity, "Value") for one in own if place and not levels]
        is_wide = bool(apart)
    yield from FillDown.propose(draft)
    yield from levels
    if has_totals(draft) or (is_wide and outline.columns.repeats.any()):
        yield LeaveOutTotals(also_across=bool(is_wide))
    if is_wide:
        yield from (Unpivot(), *apart)


def _is_cross_table(draft: Draft, outline: Outline) -> bool:
    """Its columns hold one kind of value. Those of Quantity, Price and Amount don't."""
    details = np.flatnonzero(outline.holds_values & ~outline.columns.repeats)
    paths = [outline.body.paths[at] for at in details]
    if len(paths) < 2:
        return False
    periods = sum(any(map(period_named, path)) for path in paths)
    crossed = len({path[-1] for path in paths if len(path) > 1}) < sum(
        len(path) > 1 for path in paths
    )
    summed = {part for one in outline.columns.equations if not one.minus for part in one.parts}
    is_summed = 3 * len(summed.intersection(details.tolist())) > 2 * len(paths)
    if not (periods > 1 or crossed or is_summed):
        return False
    places = (outline.places.get(draft.columns[at].key) for at in Unpivot()._moved(draft))
    moved = [at for at in places if at is not None and at in details]
    return bool(moved) and not mixes_units(outline, moved)
