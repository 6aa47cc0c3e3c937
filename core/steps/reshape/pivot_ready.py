"""What a table needs to be ready for a pivot table."""

from typing import Any

import numpy as np

from ...model.draft import Draft, unique_names
from ...model.outline import Outline
from ...outline.paths import blank_as_above, has_levels
from ...outline.periods import period_named
from ...settings import Settings


def pivot_settings(result: Draft, settings: Settings) -> dict[str, Any]:
    """The settings to change; none for a table that is ready, or has no values to sum."""
    outline = result.outline
    if (
        not outline
        or settings.transpose
        or not (outline.holds_values.any() or outline.rows.repeats.any())
    ):
        return {}
    body, unpivot = outline.body, _is_cross_table(outline)
    wanted = {
        "indent_levels": has_levels(outline),
        "leave_out_totals": outline.rows.repeats.any()
        or (unpivot and outline.columns.repeats.any()),
        "unpivot": unpivot,
    }
    changes: dict[str, Any] = {
        name: True for name, needed in wanted.items() if needed and not getattr(settings, name)
    }
    headers = zip(body.paths, body.keys, strict=True)
    names = unique_names([result.separator.join(path) or f"Column {key}" for path, key in headers])
    now = {column.key: at for at, column in enumerate(result.columns)}
    chosen = {name.casefold() for name in settings.fill_down}
    blank = [
        names[at]
        for at in blank_as_above(outline)
        if body.keys[at] in now
        and chosen.isdisjoint({names[at].casefold(), result.names[now[body.keys[at]]].casefold()})
    ]
    return changes | ({"fill_down": (*settings.fill_down, *blank)} if blank else {})


def _is_cross_table(outline: Outline) -> bool:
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
    return periods > 1 or crossed or 3 * len(summed.intersection(details.tolist())) > 2 * len(paths)
