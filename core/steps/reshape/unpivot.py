"""Unpivot: one value a row, beside its row's labels and one column for each header level."""

from dataclasses import replace

import numpy as np

from ...limits import MAX_SLOTS
from ...model.corrections import Corrections
from ...model.doubt import Doubt
from ...model.draft import Draft, Outcome, added_column
from ...model.words import counted, listed, quoted
from ...settings import Settings
from .header_cells import header_cells, level_columns, period_of
from .labels import first_own_column, holds_numbers, without_left_out


def unpivot(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.unpivot:
        return Outcome(draft)
    height, width = draft.ids.shape
    moved = list(range(settings.unpivot_keep, width)) if settings.unpivot_keep else _values(draft)
    if not moved:
        return Outcome(draft, why=("No columns are left beside the labels to unpivot.",))
    kept = sorted(set(range(width)) - set(moved))
    headed, cells = header_cells(draft, moved)
    if height * len(moved) * (len(kept) + cells.shape[1] + 1) > MAX_SLOTS:
        message = f"Unpivoted, this table would have over {MAX_SLOTS:,} cells, so it stays wide."
        return Outcome(
            draft, doubts=(Doubt(message, other="Keep it wide", settings={"unpivot": False}),)
        )

    levels = level_columns(headed, cells, corrections)
    ids = [
        np.repeat(draft.ids[:, kept], len(moved), axis=0),
        np.tile(cells, (height, 1)),
        draft.ids[:, moved].reshape(-1, 1),
    ]
    result = replace(
        headed,
        ids=np.hstack(ids),
        rows=np.repeat(draft.rows, len(moved)),
        columns=(*(draft.columns[at] for at in kept), *levels, added_column("Value", corrections)),
    )
    names = [quoted(name) for name in result.names]
    why = (
        f"Kept as labels: {listed(names[: len(kept)])}.",
        f"From {counted(len(moved), 'other column')}, the header went to "
        f"{listed(names[len(kept) : -1])} and the values to {names[-1]}.",
    )
    did = f"unpivoted {counted(len(moved), 'column')}"
    return Outcome(without_left_out(result, corrections), did, why)


def _values(draft: Draft) -> list[int]:
    """The columns to unpivot, where a person has not said how many to keep."""
    columns = draft.columns
    candidates = list(range(first_own_column(draft) + 1, len(columns)))
    # Periods across the top, or groups over sub-headers, show where the values begin.
    periods = [at for at in candidates if any(period_of([label]) for label in columns[at].path)]
    grouped = [at for at in candidates if len(columns[at].path) > 1]
    numeric = [at for at in candidates if holds_numbers(draft, at)]
    if len(periods) > 1:
        return [at for at in candidates if at in periods or (at > periods[0] and at in numeric)]
    if not numeric:
        return grouped or candidates
    first = next((at for at in grouped if at in numeric), numeric[0])
    empty = np.flatnonzero(~draft.filled.any(axis=0)).tolist()
    return [at for at in candidates if at >= first and (at in numeric or at in empty)]
