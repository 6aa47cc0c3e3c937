"""A visitor's corrections and settings in words, each with a way to take it back."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.job import JobChange, changes_of
from core.model.phrases import counted, listed, quoted
from core.settings import DEFAULTS, SPECS

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import key_of, plain

IN_VIEW = 12  # a recipe may bring a thousand

Change = tuple[str, Callable[[], None]]  # in words, and the way to take it back


def draw_undo(visit: Visit) -> None:
    for words, icon, act, possible in (
        ("Undo", ":material/undo:", visit.undo, bool(visit.history)),
        ("Reset", ":material/restart_alt:", visit.reset, visit.loaded.job.has_changes),
    ):
        st.button(words, words.lower(), None, act, icon=icon, size="medium", disabled=not possible)


def draw_changes(visit: Visit) -> None:
    changes = _changes(visit)
    if not changes:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="fixes"):
        plain("Your corrections", "inline")
        _draw_each(changes[-IN_VIEW:], max(len(changes) - IN_VIEW, 0))
    if earlier := changes[:-IN_VIEW]:
        title = counted(len(earlier), "earlier change")
        more = st.expander(title, type="compact", key="earlier-changes", on_change="rerun")
        with more, st.container(horizontal=True, gap="xsmall"):
            _draw_each(earlier if more.open else [], 0)


def _draw_each(changes: list[Change], first: int) -> None:
    for number, (words, take_back) in enumerate(changes, first):
        with st.container(horizontal=True, width="content", gap=None, key=f"once-change-{number}"):
            plain(words, "inline")
            key = key_of("take-back", words, number)
            st.button("✕", key, "Take back", take_back, type="tertiary")


def _changes(visit: Visit) -> list[Change]:
    workspace = visit.loaded
    changes: list[Change] = [
        (one.sentence + _where(workspace, one), partial(visit.decide_job, one.take_back))
        for one in changes_of(workspace.job)
    ]
    for name, value in workspace.changed_settings.items():
        if SPECS[name].step == "actions":  # it is among the steps
            continue
        words = f"{SPECS[name].label}: {_in_words(value)}"
        changes.append((words, partial(visit.set, **{name: DEFAULTS[name]})))
    return changes


def _where(workspace: Workspace, change: JobChange) -> str:
    """Its file and sheet, where those are not on show."""
    if change.file is None or change.sheet is None:
        return ""
    file, chosen = workspace.job.files[change.file], workspace.chosen
    if change.file != chosen.file:
        return f" ({file.name})"
    if change.sheet == chosen.sheet or change.sheet >= len(file.document.sheets):
        return ""
    return f" ({file.document.sheets[change.sheet].name or 'in another table'})"


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return listed([quoted(item) for item in value]) or "none"
    return f"“{value}”" if isinstance(value, str) else f"{value:g}"
