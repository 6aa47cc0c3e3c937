"""Add a step: the few that suit the table, each with what it does, and the others folded away."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.actions.action import Action
from core.views.add_step import has_choices, steps_to_add
from core.views.steps import action_key

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import plain

TITLE = "Add a step"


def draw_add_step(visit: Visit) -> None:
    if visit.loaded.result:
        opening = partial(_set_open, visit, True)
        st.button(TITLE, "more-steps", None, opening, icon=":material/add:", type="tertiary")


def draw_steps_to_add(visit: Visit) -> None:
    if visit.looking.is_adding:
        st.dialog(TITLE, on_dismiss=partial(_set_open, visit, False))(_draw)(visit)


def _set_open(visit: Visit, is_open: bool) -> None:
    visit.looking.is_adding = is_open


def _draw(visit: Visit) -> None:
    if not (result := visit.loaded.result):
        return
    likely, others = steps_to_add(result)
    plain("To rename, split or leave out a column, click its name in the table.", "quiet")
    with st.container(gap=None, key="steps-to-add"):
        _draw_each(visit, likely)
        for group, actions in others.items():
            with st.expander(f"More for the {group.lower()}", type="compact"):
                _draw_each(visit, actions)


def _draw_each(visit: Visit, actions: Sequence[Action]) -> None:
    for action in actions:
        name = action.name.replace(" ", "-")
        with st.container(gap=None, key=f"entry-add-{name}"):
            if st.button(action.title, f"step-add-{name}", type="tertiary", width="stretch"):
                _set_open(visit, False)
                visit.decide(partial(_adding, visit, action))
                st.rerun()
            plain(action.about, "did")


def _adding(visit: Visit, action: Action, workspace: Workspace) -> Workspace:
    """A step with something to choose opens, and may do nothing until that is chosen."""
    if not (result := workspace.result):
        return workspace
    if not has_choices(action):
        return workspace.with_job(workspace.job.acting(result, action))
    visit.looking.go_to(action_key(result, len(result.actions)))
    return workspace.with_job(workspace.job.with_actions(result, result.apply(action).actions))
