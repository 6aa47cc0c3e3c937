"""Actions from recipes of versions 1 and 2, put where their fixed order of steps had them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...actions.action import Action
from ...actions.finding import DoesNotFit, column_at
from ...actions.join_above import JoinAbove
from ...actions.leave_out import LeaveOutColumns
from ...actions.read_as import ReadAs
from ...actions.rename import Rename
from ...actions.replace import Replace, SetValue
from ...actions.unpivot import Unpivot
from ...model.corrections import Decision, row_decisions
from ...model.doubt import Answer, Doubt
from ...model.draft import Column, Draft
from ...model.fate import Fate
from ...model.lineage import fingerprint
from ...model.phrases import quoted
from ...table import Table
from ..doubts import change_not_made, its_row
from ..format import OlderAction, SavedCorrection, SavedTable
from ..lookup import Lookup
from .rows import find_older_rows
from .upgrade import ADDED_COLUMNS, COLUMNS, REPAIRS, UNPIVOT

_OF_LABELS = re.compile(r"(?:Level|.* level) (\d+)", re.DOTALL)
_OF_HEADER = re.compile(r"(Category|Group|Year|Quarter|Month|Date)(?: \((\d+)\))?")


def in_old_order(
    lookup: Lookup,
    table: Table,
    older: Sequence[tuple[SavedTable, bool, OlderAction]],
    doubts: list[Doubt],
) -> Table:
    """Repairs, then what was said of columns, each as soon as a setting's action has added it."""
    actions = list(table.own_actions)

    def now() -> Draft:
        return (
            table.with_actions(actions).untyped_stages[len(table.made_out) + len(actions) - 1].after
        )

    for saved, shared, one in older:
        if one.stage == REPAIRS:
            new = _at_rows(lookup, saved, shared, one, now, doubts) if one.row else [one.action]
            for action in new:
                actions.append(action)
    waiting = _last_words([one for *_, one in older if one.stage in (COLUMNS, ADDED_COLUMNS)])
    said = [one.action for *_, one in older if one.stage == UNPIVOT]
    if table.settings.transpose:  # the source's columns were gone by then
        own = {column.identity for column in lookup.columns}
        said = [one for one in said if _column(one) not in own]
    asked = [_amended(one, said) for one in table.actions[len(table.own_actions) :]]
    for step in (None, *asked):
        actions += [step.pinned(now())] if step else []
        waiting = [replace(one, action=_by_identity(now(), one.action)) for one in waiting]
        ready = [one for one in waiting if _has_column(now(), one.action)]
        waiting = [one for one in waiting if one not in ready]
        gone = tuple(
            _column(one.action) for one in ready if isinstance(one.action, LeaveOutColumns)
        )
        actions += [LeaveOutColumns(gone)] if gone else []
        actions += [one.action for one in ready if _column(one.action) not in gone]
    meant = {
        (type(one.action), _column(one.action)) for *_, one in older if one.stage == ADDED_COLUMNS
    }
    for one in waiting:
        column = _successor(now(), one.action) if one.by_place else None
        if column and (type(one.action), column.identity) not in meant:
            actions.append(one.action.with_columns(lambda _, name=column.identity: name))  # type: ignore[misc]
        else:
            doubts.append(
                change_not_made(one.action.name, f"the column {quoted(_column(one.action))}")
            )
    had = table.own_actions  # a recipe that was saved again has them in its tables' lists too
    return table.with_actions((*had, *(one for one in actions[len(had) :] if one not in had)))


def _column(action: Action) -> str:
    if isinstance(action, LeaveOutColumns | ReadAs):
        return "".join(action.columns[:1])
    if isinstance(action, Unpivot):
        return "".join(action.value_columns + action.label_columns)
    return action.column if isinstance(action, Rename) else ""


def _last_words(said: Sequence[OlderAction]) -> list[OlderAction]:
    """Of two names or types for one column, the later held."""
    return list({(type(one.action), _column(one.action)): one for one in said}.values())


def _by_identity(draft: Draft, action: Action) -> Action:
    """An added column went by its key, which joins header levels otherwise."""
    identities = {
        one.key: one.identity for one in draft.columns if not one.sources and len(one.path) > 1
    }
    return action.with_columns(
        lambda name: name if _has_column(draft, action) else identities.get(name, name)
    )


def _has_column(draft: Draft, action: Action) -> bool:
    return _column(action).casefold() in (column.identity.casefold() for column in draft.columns)


def _amended(action: Action, said: Sequence[Action]) -> Action:
    """Single columns were moved to or from the values of the setting's Unpivot."""
    if not isinstance(action, Unpivot):
        return action
    moved: dict[str, bool] = {}
    for one in said:
        if isinstance(one, Unpivot):
            moved |= dict.fromkeys(one.value_columns, True) | dict.fromkeys(
                one.label_columns, False
            )
    values, labels = (tuple(name for name in moved if moved[name] is way) for way in (True, False))
    return replace(action, value_columns=values, label_columns=labels)


def _at_rows(
    lookup: Lookup,
    saved: SavedTable,
    shared: bool,
    one: OlderAction,
    now: Callable[[], Draft],
    doubts: list[Doubt],
) -> Iterator[Action]:
    """No value is changed on a guess: a row that is only like the saved one is offered."""
    mark = SavedCorrection(Decision.LEAVE_OUT_ROW, older_row=one.row, every=one.every)
    sure, likely, alike = find_older_rows(lookup, saved, mark)
    if not (sure or likely or alike or (shared and lookup.lacks(mark))):
        doubts.append(change_not_made(one.action.name, its_row(one.row)))
    decided = row_decisions(lookup.table.corrections)
    for row in (*sure, *likely, *alike):
        if decided.get(row) == Decision.LEAVE_OUT_ROW:
            continue
        if not (action := _at_row(one, now(), row)):
            doubts.append(change_not_made(one.action.name, f"what it changed in row {row + 1}"))
        # A row that also has the value that was changed is the one that was meant.
        elif row not in alike or (one.old not in ("", fingerprint("")) and _is_figure(one)):
            yield action
        else:
            message = (
                f"The recipe's change {quoted(action.name)} was not made: "
                f"row {row + 1} is like its row, but may be another."
            )
            answer = Answer(action.title, actions=(action,))
            doubts.append(Doubt(message, now().row_place(row), (answer,)))


def _is_figure(one: OlderAction) -> bool:
    """Whether the changed value says more of the row than its saved words do."""
    assert one.row
    return not one.row.cells and one.old not in (*one.row.labels, *one.row.also)


def _at_row(one: OlderAction, draft: Draft, row: int) -> Action | None:
    """A value is changed only while its cell says what it said."""
    action, lines = one.action, np.flatnonzero(draft.rows == row).tolist()
    if isinstance(action, JoinAbove):
        return JoinAbove(lines[0]).pinned(draft) if lines else None
    if not isinstance(action, SetValue):
        return None
    if not lines:  # a section's label has left its row, and stands in the rows below it
        for column, cells in zip(draft.columns, draft.ids.T, strict=True):
            own = draft.sheet.shown(cells[(cells >= 0) & (draft.sheet.row[cells] == row)][:1])
            if column.fate == Fate.SECTION and list(map(fingerprint, own)) == [one.old]:
                return Replace(column.identity, (own[0],), (action.value,))
        return None
    try:
        texts = draft.sheet.shown(draft.ids[lines, column_at(draft, action.column)])
    except DoesNotFit:
        return None
    said = dict(zip(map(fingerprint, texts), lines, strict=True))
    return replace(action, row=said[one.old]).pinned(draft) if one.old in said else None


def _successor(draft: Draft, action: Action) -> Column | None:
    """Where a column that version 1 added stands today, under another name."""
    found: list[Column] = []
    if (level := _OF_LABELS.fullmatch(_column(action))) and draft.settings.indent_levels:
        found = _label_columns(draft)
        # Where there are fewer levels now, the last has the deeper labels, but others too.
        if not isinstance(action, LeaveOutColumns):
            found += found[-1:] * int(level[1])
        found = found[int(level[1]) - 1 :]
    elif named := _OF_HEADER.fullmatch(_column(action)):
        levels = [column for column in draft.columns if column.fate == Fate.HEADER]
        if named[1] == "Group":
            found = levels[int(named[2] or 1) - 1 : -1]
        elif named[1] == "Category" or len(levels) == 1:
            found = levels[-1:]
    return found[0] if found else None


def _label_columns(draft: Draft) -> list[Column]:
    """The levels that were added or, where none were needed, the labels' own columns."""
    added = [one for one in draft.columns if not one.sources and _OF_LABELS.fullmatch(one.key)]
    if added or not (outline := draft.outline):
        return added
    return [one for one in draft.columns if outline.places.get(one.key) in outline.labels.columns]
