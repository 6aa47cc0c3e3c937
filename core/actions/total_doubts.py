"""What to ask about totals: one that is wrong, one that may be none, a value that stands twice."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..model.corrections import Correction, Decision
from ..model.doubt import Answer, Doubt
from ..model.draft import Draft
from ..model.outline import Outline
from ..model.phrases import counted, listed, rows_named
from ..model.places import Box
from ..outline.naming import columns_labelled, disagreement, name_of, rows_labelled
from ..outline.sums import audits_of, disagreements
from .action import Action
from .finding import key_of_row
from .replace import SetValue
from .totals import LeaveOutTotals
from .unpivot import Unpivot

_MOST = 3  # of a kind


def doubts_about_totals(draft: Draft, actions: Sequence[Action]) -> list[Doubt]:
    if not (outline := draft.outline) or not audits_of(outline):
        return []
    found = [*_disagreeing(outline), *_merged_values(draft, outline)]
    if any(isinstance(one, LeaveOutTotals | Unpivot) for one in actions):
        found += _coincidences(draft, outline, actions)
    return found


def _disagreeing(outline: Outline) -> list[Doubt]:
    first, count = disagreements(outline, _MOST)
    messages = [disagreement(one) for one in first]
    if more := count - len(first):
        messages[-1] += f" {counted(more, 'more total disagrees', 'more totals disagree')}."
    return [Doubt(text, Box.parse(one.cell)) for text, one in zip(messages, first, strict=True)]


def _merged_values(draft: Draft, outline: Outline) -> Iterator[Doubt]:
    """Filling a merged cell repeats its value, which the source's total counts once."""
    merged = np.concatenate([audit.counted_once for audit in audits_of(outline)])
    slots = {cell: np.argwhere(draft.ids == cell) for cell in merged[: 10 * _MOST].tolist()}
    if not (repeated := [cell for cell, own in slots.items() if len(own) > 1]):
        return
    blanks = tuple(
        SetValue(key_of_row(draft, row), draft.columns[at].identity, "")
        for cell in repeated
        for row, at in slots[cell][1:].tolist()
    )
    cell, sheet = repeated[0], draft.sheet
    name, count = name_of(outline, cell), len(slots[cell])
    (value,) = sheet.shown(np.array([cell], np.int32))
    message = (
        f"The merged {value} in {name} now stands {'twice' if count == 2 else f'{count} times'}, "
        "but its total counts it once."
    )
    if more := [name_of(outline, one) for one in repeated[1:]]:
        message += f" So it is with {listed(more)}."
    yield Doubt(message, Box.parse(name), (Answer("Keep it only once", actions=blanks),))


def _coincidences(draft: Draft, outline: Outline, actions: Sequence[Action]) -> Iterator[Doubt]:
    is_long = any(isinstance(one, Unpivot) for one in actions)
    is_asked = any(isinstance(one, LeaveOutTotals) for one in actions)
    leaving = () if is_asked else (LeaveOutTotals(),)
    body, sheet = outline.body, draft.sheet_index

    def doubt(named: list[str], parts: str, slots: list[Box], yes: Decision, no: Decision) -> Doubt:
        one, many = named[0], len(named) > 1
        message = (
            f"{one[0].upper()}{one[1:]} is the sum of {parts}, but nothing marks it as a total"
        )
        message += f", nor {listed(named[1:], 2)}. They were kept." if many else ", so it was kept."
        said = [
            tuple(Correction(decision, sheet, slot.top, slot.left) for slot in slots)
            for decision in (yes, no)
        ]
        answers = (
            Answer("Leave out as totals" if many else "Leave it out", said[0], actions=leaving),
            Answer("Keep them" if many else "Keep it", said[1]),
        )
        return Doubt(message, slots[0], answers)

    if sums := [one for one in outline.rows.coincidences if not one.minus]:
        lines = np.array(list(dict.fromkeys(one.total for one in sums)))
        parts = rows_named(body.rows[list(sums[0].parts)].tolist())
        slots = [draft.row_place(row) for row in body.rows[lines].tolist()]
        named = rows_labelled(outline, lines)
        yield doubt(named, parts, slots, Decision.TOTAL_ROW, Decision.NOT_TOTAL_ROW)
    if is_long and (sums := [one for one in outline.columns.coincidences if not one.minus]):
        places = np.array(list(dict.fromkeys(one.total for one in sums)))
        parts = listed(columns_labelled(outline, np.array(sums[0].parts)), 3)
        columns = body.sheet.column[body.ids[:, places].max(axis=0)].tolist()
        slots = [Box(draft.box.top, column, draft.box.bottom, column) for column in columns]
        named = columns_labelled(outline, places)
        yield doubt(named, parts, slots, Decision.TOTAL_COLUMN, Decision.NOT_TOTAL_COLUMN)
