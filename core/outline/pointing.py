"""What the outline says of single cells, for a grid to show."""

from typing import NamedTuple

import numpy as np

from ..model.draft import Column, Draft
from ..model.sheet import Ints
from .sums import audits_of


class Pointed(NamedTuple):
    """A total's cell."""

    parts: Ints  # their ids
    agrees: bool


def totals_among(result: Draft, ids: Ints) -> dict[int, Pointed]:
    """Those of these cells that are totals, by id. A corner has the parts in its column."""
    found: dict[int, Pointed] = {}
    for audit in audits_of(result.outline) if result.outline else ():
        cells = audit.ids[[one.total for one in audit.equations]]
        is_sum = (audit.checks.agrees | audit.disagrees | ~audit.checks.misses) & (cells >= 0)
        is_sum &= ~np.isnan(audit.figures.values[[one.total for one in audit.equations]])
        for equation, at in np.argwhere(is_sum & np.isin(cells, ids)).tolist():
            parts = audit.ids[list(audit.equations[equation].parts), at]
            parts = parts[result.sheet.kinds(parts) > 0]
            cell, agrees = int(cells[equation, at]), not audit.disagrees[equation, at]
            if len(parts) and (cell not in found or not agrees):
                found[cell] = Pointed(parts, agrees)
    return found


def is_total_row(result: Draft, row: int) -> bool:
    """Whether Leave out totals would take this source row out."""
    outline = result.outline
    return bool(outline and outline.rows.repeats[outline.body.rows == row].any())


def is_total_column(result: Draft, column: Column) -> bool:
    outline = result.outline
    if not outline or column.key not in outline.places:
        return False
    return bool(outline.columns.repeats[outline.places[column.key]])
