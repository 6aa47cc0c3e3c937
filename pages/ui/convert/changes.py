"""The table's range, and the visitor's own changes in words, each with a way to take it back."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.job import JobChange, changes_of
from core.model.words import listed, quoted
from core.settings import DEFAULTS, SPECS

from ...gestures import on_typed_range
from ...visit import Visit
from ...workspace import Workspace
from ..setting import showing
from ..text import key_of, plain


def draw_undo(visit: Visit) -> None:
    for words, icon, act, possible in (
        ("Undo", ":material/undo:", visit.undo, bool(visit.history)),
        ("Reset", ":material/restart_alt:", visit.reset, visit.loaded.job.has_changes),
    ):
        st.button(words, words.lower(), None, act, icon=icon, size="medium", disabled=not possible)


def draw_changes(visit: Visit) -> None:
    changes = _changes(visit)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="fixes"):
        plain("The table is at", "inline")
        st.text_input(
            "Table range",
            key=showing("range", visit.loaded.table.range),
            label_visibility="collapsed",
            width=130,
            on_change=lambda: on_typed_range(visit, st.session_state["range"]),
        )
        if changes:
            plain("Your changes", "inline apart")
        for number, (words, take_back) in enumerate(changes):
            with st.container(
                horizontal=True, width="content", gap=None, key=f"once-change-{number}"
            ):
                plain(words, "inline")
                st.button(
                    "✕", key_of("take-back", words, number), "Take back", take_back, type="tertiary"
                )


def _changes(visit: Visit) -> list[tuple[str, Callable[[], None]]]:
    workspace = visit.loaded
    changes: list[tuple[str, Callable[[], None]]] = [
        (one.sentence + _where(workspace, one), partial(visit.decide_job, one.take_back))
        for one in changes_of(workspace.job)
    ]
    for name, value in workspace.changed_settings.items():
        words = f"{SPECS[name].label}: {_in_words(value)}"
        changes.append((words, partial(visit.set, **{name: DEFAULTS[name]})))
    return changes


def _where(workspace: Workspace, change: JobChange) -> str:
    is_here = change.file in (None, workspace.chosen.file)
    return "" if is_here else f" ({workspace.job.files[change.file or 0].name})"


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return listed([quoted(item) for item in value]) or "none"
    return f"“{value}”" if isinstance(value, str) else f"{value:g}"
