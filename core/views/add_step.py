"""The actions that need no click on a cell: a few likely ones, and the rest by their group."""

from dataclasses import fields
from typing import NamedTuple

from ..actions import GROUPS
from ..actions.action import Action
from ..actions.copies import LeaveOutCopies
from ..actions.filter_rows import FilterRows
from ..actions.join_columns import JoinColumns
from ..actions.sample import first_rows, sample_of
from ..actions.transpose import Transpose
from ..result import Result

MOST_LIKELY = 7
_EVERYDAY = (FilterRows, LeaveOutCopies, JoinColumns, Transpose)  # wanted with no sign in the table


class StepsToAdd(NamedTuple):
    likely: list[Action]
    others: dict[str, list[Action]]


def steps_to_add(result: Result) -> StepsToAdd:
    draft = result.untyped
    groups = {
        group: [one for kind in kinds if (one := kind.default_for(draft)) and _can_do(one, result)]
        for group, kinds in GROUPS.items()
    }
    every = [one for own in groups.values() for one in own]
    everyday = [one for one in every if isinstance(one, _EVERYDAY)]
    fitting = [one for one in every if one not in everyday and any(one.propose(sample_of(draft)))]
    likely = fitting[: MOST_LIKELY - len(everyday)] + everyday
    others = {group: [one for one in own if one not in likely] for group, own in groups.items()}
    return StepsToAdd(likely, {group: own for group, own in others.items() if own})


def has_choices(action: Action) -> bool:
    """Whether it has more to set than a switch, and so may do nothing until that is set."""
    return any(one.name in action.controls() and one.type is not bool for one in fields(action))


def _can_do(action: Action, result: Result) -> bool:
    """Only a small table is worth the trial."""
    if has_choices(action) or first_rows(result.untyped) is not result.untyped:
        return True
    return not result.apply(action).why_idle(len(result.actions))
