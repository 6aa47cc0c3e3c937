"""The spare lines of a bill's template, in which a formula shows 0 and nothing is filled in."""

import numpy as np

from ...layout.evidence.amounts import amounts
from ...layout.evidence.cells import cells_of
from ...model.draft import Draft
from ...model.sheet import Ints
from ...words.totals import CHARGE, name_totals

_LAST_ROWS = 100


def unused_lines(draft: Draft) -> list[int]:
    """Source rows with only zeros, in a run that ends at a total or a charge."""
    if draft.layout.is_plain or len(draft.columns) < 3:
        return []
    at = np.flatnonzero(draft.filled[-_LAST_ROWS:].any(axis=1)) + max(
        len(draft.rows) - _LAST_ROWS, 0
    )
    ids, filled = draft.ids[at], draft.filled[at]
    is_spare = ~filled[:, 0] & (2 * filled.sum(axis=1) <= len(draft.columns))
    if not is_spare.any():
        return []
    cells = cells_of(draft.sheet)
    is_spare[is_spare] = ((amounts(cells, ids[is_spare]) == 0) | ~filled[is_spare]).all(axis=1)

    def is_total(row: Ints) -> bool:
        texts = cells.texts(row).tolist()
        return bool(name_totals(texts).any() or any(map(CHARGE.search, texts)))

    found: list[int] = []
    for end in np.flatnonzero(is_spare[:-1] & ~is_spare[1:]).tolist():
        if is_total(ids[end + 1]):
            start = int(np.flatnonzero(~is_spare[:end]).max(initial=-1)) + 1
            found += draft.rows[at[start : end + 1]].tolist()
    return found
