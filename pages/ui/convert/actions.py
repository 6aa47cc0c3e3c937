"""A person's own steps in the list: changing the arguments of one, and removing it."""

from collections.abc import Callable, Sequence
from dataclasses import Field, fields, replace
from functools import partial
from typing import Any

import streamlit as st

from core.actions.action import Action
from core.model.draft import Draft
from core.model.phrases import counted
from core.table import Table
from core.views.steps import RESULT, StepEntry, StepState

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..component import mount
from ..setting import showing
from ..text import key_of, sentence


def draw_remove(visit: Visit, entry: StepEntry) -> None:
    def remove(key: str, action: Action) -> None:
        visit.looking.go_to(RESULT)
        visit.decide(partial(_editing, key, action, ()))

    key = key_of("once-remove", repr(entry.stage.action), entry.at) + entry.key
    st.button(
        "✕", key, "Remove this step", remove, (entry.key, entry.stage.action), type="tertiary"
    )


def _editing(key: str, action: Action, new: Sequence[Action], workspace: Workspace) -> Workspace:
    """A late click must not count for the step that has taken its place."""
    entry = workspace.steps.entry(key)
    if not (entry and entry.owner and entry.stage.action == action):
        return workspace
    had = entry.owner.actions
    actions = (*had[: entry.at], *new, *had[entry.at + 1 :])
    return workspace.with_job(workspace.job.with_actions(entry.owner, actions))


def draw_action_controls(visit: Visit, entry: StepEntry) -> None:
    action = entry.stage.action
    assert action
    with st.container(gap="xsmall", key="settings"):
        arguments = {one.name: one for one in fields(action)}
        for name in action.controls():
            change = partial(_change, visit, entry.key, action, name)
            key = f"{entry.key}-{action.name}-{name}"
            _draw_argument(arguments[name], action, entry.stage.before, key, change)
        others = (
            visit.loaded.job.similar_tables(entry.owner) if isinstance(entry.owner, Table) else []
        )
        if any(action not in table.actions for table in others):
            words = f"Do it in the {counted(len(others), 'similar table')} too"
            st.button(
                words, "share-step", None, visit.decide, (partial(_sharing, action),), size="medium"
            )
        data = {"isWaiting": entry.state is StepState.WAITING}
        mount("convert/step_list.js", key=f"reveal-{entry.key}", data=data)


def _sharing(action: Action, workspace: Workspace) -> Workspace:
    return workspace.with_job(workspace.job.sharing(workspace.table, action))


def _change(visit: Visit, key: str, action: Action, name: str, value: Any) -> None:
    visit.decide(partial(_editing, key, action, [replace(action, **{name: value})]))


def _draw_argument(
    argument: Field[Any], action: Action, draft: Draft, key: str, change: Callable[[Any], None]
) -> None:
    value, choices = getattr(action, argument.name), argument.metadata["choices"]
    shared: dict[str, Any] = {
        "label": argument.metadata["label"],
        "key": showing(key, list(value) if isinstance(value, tuple) else value),
        "on_change": lambda: change(st.session_state[key]),
    }
    names = {one.identity: name for one, name in zip(draft.columns, draft.names, strict=True)}
    if not argument.name.endswith(("column", "columns")):
        names = {one: one for one in action.options(draft, argument.name)}
    if isinstance(value, tuple):
        names |= {one: one for one in value if one not in names}
        shared["placeholder"] = argument.metadata["empty"] or "Choose"
        st.multiselect(options=names, format_func=lambda one: names.get(one, one), **shared)
    elif argument.name.endswith("column"):
        names.setdefault(value, value)
        st.selectbox(options=names, format_func=lambda one: names.get(one, one), **shared)
    elif choices:
        st.selectbox(options=choices, format_func=sentence, filter_mode=None, **shared)
    elif isinstance(value, bool):
        st.toggle(**shared)
    elif isinstance(value, int):
        st.number_input(min_value=0, step=1, **shared)
    else:
        shared["label"] += " (now a space)" * (value == " ")  # it would look empty
        st.text_input(placeholder=argument.metadata["empty"], **shared)
