"""Tells a grid which of its cells are totals, so that pointing at one can light its parts."""

import numpy as np

from ..model.draft import Draft
from ..model.phrases import counted
from ..outline.pointing import totals_among
from .panes import WINDOW_ROWS, Pane


def mark_totals(drawn: Pane, result: Draft) -> None:
    cells = [cell for line in drawn["cells"] for cell in line if cell["sources"]]
    ids = np.array([cell["sources"][0] for cell in cells], np.int32)
    totals = totals_among(result, ids)
    for cell in cells:
        if total := totals.get(cell["sources"][0]):
            near = np.argsort(np.abs(total.parts - cell["sources"][0]))[:WINDOW_ROWS]
            cell["parts"] = np.sort(total.parts[near]).tolist()
            verb = "comes from" if total.agrees else "does not agree with"
            cell["total"] = f"This total {verb} {counted(len(total.parts), 'cell')}."
