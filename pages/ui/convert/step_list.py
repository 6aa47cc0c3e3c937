"""The steps as a list. The chosen one opens to show its settings."""

import streamlit as st

from core.pipeline import Stage
from core.settings import DEFAULTS, SPECS

from ...visit import RESULT, Visit
from ...workspace import READ_STEP
from ..component import mount
from ..setting import draw_setting
from ..text import plain, sentence

READ_TITLE = "Read the file"


def draw_step_list(visit: Visit) -> None:
    _entry(visit, RESULT, "Result", "table", "")
    with st.container(gap=None, key="steps"):  # scrolls, while Result stays in view
        _draw_steps(visit)


def _draw_steps(visit: Visit) -> None:
    table = visit.loaded.table
    plain("Steps", "heading")
    if not table.original.stores_types:  # a workbook has no encoding or separator to choose
        _entry(visit, READ_STEP, READ_TITLE, "check_circle", "")
    for stage in table.stages:
        if not stage.step.reshapes:
            _stage_entry(visit, stage)
    plain("Reshape, if you like", "heading")
    for stage in table.stages:
        if stage.step.reshapes:
            _stage_entry(visit, stage)


def _stage_entry(visit: Visit, stage: Stage) -> None:
    step, outcome = stage.step, stage.outcome
    if outcome.did:
        icon, state = "help" if outcome.doubts else "check_circle", ""
    elif not stage.on:
        icon, state = ("add", "") if step.reshapes else ("block", "off")
    else:
        icon, state = ("help", "") if outcome.doubts else ("remove", "not needed")
    title = f"{step.title} :gray[{state}]" if state else step.title
    _entry(visit, step.key, title, icon, sentence(outcome.did or outcome.offer))


def _entry(visit: Visit, key: str, title: str, icon: str, did: str) -> None:
    chosen = key == visit.step
    with st.container(gap=None, key=f"entry-{key}"):
        st.button(
            title,
            icon=f":material/{icon}:",
            key=f"step-{key}",
            type="secondary" if chosen else "tertiary",
            width="stretch",
            on_click=visit.go_to,
            args=(key,),
        )
        if did:
            plain(did, "did")
    if chosen:
        _settings(visit, key)


def _settings(visit: Visit, step: str) -> None:
    workspace, stage = visit.loaded, visit.stage
    names = [name for name, spec in SPECS.items() if spec.step == step]
    if not names:
        return
    with st.container(gap="xsmall", key="settings"):
        for name in names:
            draw_setting(
                name,
                getattr(workspace.settings, name),
                lambda value, name=name: visit.set(**{name: value}),  # type: ignore[misc]
                key=f"setting-{name}",
                columns=stage.before.names if stage and stage.step.reshapes else None,
            )
        if defaults := {n: DEFAULTS[n] for n in names if n in workspace.changed_settings}:
            st.button("Reset this step", size="medium", on_click=visit.set, kwargs=defaults)
        mount("convert/step_list.js", key=f"reveal-{step}", data={})
