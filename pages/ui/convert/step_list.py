"""The steps as a list, those that did nothing folded away. The chosen one shows its settings."""

from functools import partial
from itertools import groupby

import streamlit as st

from core.settings import DEFAULTS, SPECS
from core.views.steps import RESULT, StepEntry, StepList, StepState

from ...state.visit import Visit
from ..component import mount
from ..setting import draw_setting
from ..text import plain
from .actions import draw_action_controls, draw_remove
from .add_step import draw_add_step
from .chooser import draw_chooser

ICONS = {
    StepState.DONE: "check_circle",
    StepState.UNSURE: "help",
    StepState.OFF: "block",
    StepState.WAITING: "pending",
    StepState.IDLE: "remove",
}


def draw_step_list(visit: Visit, steps: StepList) -> None:
    _button(visit, RESULT, "Result", "table", "")
    with st.container(gap=None, key="steps"):  # scrolls, while Result stays in view
        if visit.loaded.job.one_table:
            draw_chooser(visit, "Show the sheet and steps of")
        runs = groupby(steps.done, lambda entry: entry.owner is not None)
        for number, (is_own, entries) in enumerate(runs):
            plain("Your steps" if is_own else "Then" if number else "What was done", "heading")
            for entry in entries:
                _entry(visit, entry)
        draw_add_step(visit)
        if steps.idle:
            is_open = any(entry.key == visit.looking.step for entry in steps.idle)
            with st.expander(f"Not needed here ({len(steps.idle)})", is_open, type="compact"):
                for entry in steps.idle:
                    _entry(visit, entry)
        if visit.looking.step == RESULT:
            mount("convert/step_list.js", key=f"reveal-{RESULT}", data={})


def _entry(visit: Visit, entry: StepEntry) -> None:
    title = f"{entry.title} :gray[off]" if entry.state is StepState.OFF else entry.title
    _button(visit, entry.key, title, ICONS[entry.state], entry.said, entry)
    if entry.key == visit.looking.step and entry.owner:
        draw_action_controls(visit, entry)
    elif entry.key == visit.looking.step:
        _settings(visit, entry.key)


def _button(
    visit: Visit, key: str, title: str, icon: str, said: str, entry: StepEntry | None = None
) -> None:
    with st.container(gap=None, key=f"entry-{key}"):
        st.button(
            title,
            icon=f":material/{icon}:",
            key=f"step-{key}",
            type="secondary" if key == visit.looking.step else "tertiary",
            width="stretch",
            on_click=visit.looking.go_to,
            args=(key,),
        )
        if entry and entry.owner:
            draw_remove(visit, entry)
        if said:
            plain(said, "did")


def _settings(visit: Visit, step: str) -> None:
    workspace = visit.loaded
    names = [name for name, spec in SPECS.items() if spec.step == step]
    names.sort(key=lambda name: isinstance(DEFAULTS[name], tuple))  # lists of words are long
    with st.container(gap="xsmall", key="settings"):
        for name in names:
            draw_setting(
                name,
                getattr(workspace.settings, name),
                partial(visit.set_one, name),
                key=f"setting-{name}",
            )
            if name == visit.looking.idle_setting:
                plain("That changes nothing in this table.", "quiet")
        if defaults := {n: DEFAULTS[n] for n in names if n in workspace.changed_settings}:
            st.button("Reset this step", size="medium", on_click=visit.set, kwargs=defaults)
        mount("convert/step_list.js", key=f"reveal-{step}", data={})
