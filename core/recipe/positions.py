"""Two actions count columns from the left, where other columns may stand by now."""

from dataclasses import replace

from ..actions.action import Action
from ..actions.leave_out import LeaveOutColumns
from ..actions.transpose import Transpose
from ..actions.unpivot import Unpivot
from ..model.doubt import Doubt
from ..model.fate import Fate
from .doubts import moved_labels
from .format import SavedTable
from .lookup import Lookup


def with_labels_kept(
    saved: SavedTable, lookup: Lookup, actions: tuple[Action, ...], doubts: list[Doubt]
) -> tuple[Action, ...]:
    """So that the same columns stay labels. Where that can't be done, a doubt is added."""
    counting = (
        (at, one)
        for at, one in enumerate(actions)
        if isinstance(one, Transpose) or (isinstance(one, Unpivot) and one.keep)
    )
    if not (found := next(counting, None)):
        return actions
    at, action = found
    before = lookup.table.with_actions(actions).untyped_stages[at - len(actions)].before
    count = action.keep if isinstance(action, Unpivot) else 1
    count -= sum(column.fate == Fate.SECTION for column in before.columns[:count])
    spelled = lookup.headers_as(saved)
    left_out = {
        name for one in actions[:at] if isinstance(one, LeaveOutColumns) for name in one.columns
    }
    gone = {
        h.casefold() for c, h in zip(lookup.columns, spelled, strict=True) if c.identity in left_out
    }
    then, now = (
        [header for header in headers if header.casefold() not in gone][:count]
        for headers in (saved.columns, spelled)
    )
    labels, headers = set(map(str.casefold, then)), list(map(str.casefold, spelled))
    if labels == set(map(str.casefold, now)) or not labels.issubset(headers):
        return actions  # a column that is missing has its own doubt
    reshaped = any(not one.sources and one.fate != Fate.SECTION for one in before.columns)
    if not isinstance(action, Unpivot) or reshaped or len(set(headers)) < len(headers):
        doubts.append(moved_labels(then, now))
        return actions
    said = {*action.label_columns, *action.value_columns}
    own = [
        (c.identity, h)
        for c, h in zip(lookup.columns, spelled, strict=True)
        if c.identity not in said
    ]
    stay = (name for name, header in own if header.casefold() in labels and header not in now)
    move = (name for name, header in own if header.casefold() not in labels and header in now)
    action = replace(
        action,
        label_columns=(*action.label_columns, *stay),
        value_columns=(*action.value_columns, *move),
    )
    return (*actions[:at], action, *actions[at + 1 :])
