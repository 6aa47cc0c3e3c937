"""Totals: what only repeats other figures is pointed out and, on request, left out."""

from functools import partial

import numpy as np

from ...model.corrections import Corrections, Decision
from ...model.doubt import Doubt
from ...model.draft import Draft, Outcome, Unasked
from ...model.fate import Fate
from ...model.outline import Outline, Role
from ...model.phrases import counted, listed
from ...model.places import Box
from ...outline.naming import columns_labelled, disagreement, rows_labelled
from ...outline.sums import disagreements
from ...settings import Settings

_MOST_DOUBTS = 3
_AS = {
    Role.TOTAL: ("Left out as totals", "These are totals"),
    Role.DERIVED: ("Left out as shares, averages or tax", "These are shares, averages or tax"),
    Role.OF_WHICH: ("Left out as part of the figure before", "These are part of the figure before"),
    Role.UNPROVEN: ("Not the sum of anything nearby, so kept as data",) * 2,
}  # fmt: skip
_KEEPING = (Decision.KEEP_ROW, Decision.NOT_TOTAL_ROW)


def leave_out_totals(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    work = partial(_totals, draft, settings, corrections)
    return work() if settings.leave_out_totals else Unasked(draft, work)


def _totals(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    outline, lines = draft.outline, draft.lines
    if not outline or lines is None:
        return Outcome(draft)
    places = np.array([outline.places.get(column.key, -1) for column in draft.columns])
    of_rows = outline.rows.roles[lines]
    of_columns = np.where(places >= 0, outline.columns.roles[places], Role.DETAIL)
    # Beside its parts a total counts nothing twice, until the columns become rows.
    asked = [bool(one.correction(Decision.TOTAL_COLUMN, corrections)) for one in draft.columns]
    columns = (of_columns >= Role.TOTAL) & (np.array(asked) | settings.unpivot | settings.transpose)
    columns &= not columns.all()
    rows = of_rows >= Role.TOTAL

    why = []
    for role, (gone, seen) in _AS.items():
        named = rows_labelled(outline, lines[of_rows == role])
        named += columns_labelled(
            outline, places[(of_columns == role) & (columns | (role < Role.TOTAL))]
        )
        if named:
            why.append(f"{gone if settings.leave_out_totals else seen}: {listed(named)}.")
    if beside := columns_labelled(outline, places[(of_columns >= Role.TOTAL) & ~columns]):
        why.append(
            f"Worked out from other columns, and only left out to unpivot: {listed(beside)}."
        )
    kept = np.isin(draft.rows, [one.row for one in corrections if one.action in _KEEPING]) & ~rows
    if kept.any():
        why.append(f"Kept as data, as you asked: {listed(rows_labelled(outline, lines[kept]))}.")

    counts = {"total row": rows.sum(), "total column": columns.sum()}
    found = listed([counted(count, noun) for noun, count in counts.items() if count])
    reasons, doubts = tuple(why) or ("No row or column looks like a total.",), _doubts(outline)
    if not (found and settings.leave_out_totals):
        return Outcome(draft, why=reasons, doubts=doubts, offer=found and f"found {found}")
    result = draft.without_rows(rows, Fate.TOTAL).without_columns(columns, Fate.TOTAL)
    return Outcome(result, f"left out {found}", reasons, doubts)


def _doubts(outline: Outline) -> tuple[Doubt, ...]:
    first, count = disagreements(outline, _MOST_DOUBTS)
    messages = [disagreement(one) for one in first]
    if count > len(first):
        messages[-1] += (
            f" {counted(count - len(first), 'more total disagrees', 'more totals disagree')}."
        )
    return tuple(
        Doubt(text, Box.parse(one.cell)) for text, one in zip(messages, first, strict=True)
    )
