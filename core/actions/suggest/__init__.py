"""The few things that are worth offering for a table: all is tried, and the tidiest results win."""

from dataclasses import dataclass

from ...model.doubt import Answer
from ...model.draft import Draft
from ..fill_down import FillDown
from ..sample import sample_of
from .in_cells import cell_trials
from .trials import Trial, trials_of

MOST_SUGGESTIONS = 3

_LEAST_GAIN = 0.14
_MOST_COLUMNS = 2000  # a wider table's sample would be no small one


@dataclass(frozen=True)
class TriedAnswer(Answer):
    preview: Draft | None = None  # the sample after its actions
    gain: float = 0


def suggestions_for(table: Draft) -> list[TriedAnswer]:
    """The best first. Each kind of action has its turn before any has a second."""
    if not table.ids.size or len(table.columns) > _MOST_COLUMNS:
        return []
    every = [one for one in (*trials_of(table), *cell_trials(table)) if one.actions]
    sure = [one for one in every if not one.is_long_shot and one.gain >= _LEAST_GAIN]
    height = len(sample_of(table).rows)
    if not any(len(t.draft.rows) != height or FillDown in map(type, t.actions) for t in sure):
        every = sure
    distinct: dict[object, Trial] = {}
    for trial in sorted(every, key=lambda one: -one.gain):
        if trial.gain >= _LEAST_GAIN and all(trial.label != t.label for t in distinct.values()):
            distinct.setdefault(_contents(trial.draft), trial)
    ranked = list(distinct.values())
    kinds = [type(one.actions[-1]) for one in ranked]
    turns = sorted(range(len(ranked)), key=lambda at: kinds[:at].count(kinds[at]))
    return [
        TriedAnswer(one.label, actions=one.actions, preview=one.draft, gain=one.gain)
        for one in (ranked[at] for at in sorted(turns[:MOST_SUGGESTIONS]))
    ]


def _contents(draft: Draft) -> object:
    """Equal for results that differ only in their names."""
    return tuple(draft.sheet.shown(draft.ids[:60].ravel()))
