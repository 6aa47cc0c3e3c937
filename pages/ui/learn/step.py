"""A lesson on one cleaning step: its before and after, with its settings to try."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.document import Document
from core.errors import UnreadableInput
from core.readers.html import read_html
from core.settings import Settings
from core.table import Table
from core.teaching.source import as_html
from core.teaching.written import MAX_CHARACTERS, from_html
from core.views.compare import stage_view

from ..grid import draw_grids
from ..setting import draw_setting, showing
from ..text import draw_problems, plain, sentence
from .lessons import Lesson


def draw_step(lesson: Lesson, *, key: str) -> None:
    """The settings here are the lesson's own: those of the Convert page stay as they are."""
    original = {"html": as_html(from_html(lesson.html)), "settings": Settings()}
    tried: dict[str, Any] = st.session_state.setdefault(f"{key}-tried", dict(original))

    def change(name: str, value: Any) -> None:
        tried["settings"] = replace(tried["settings"], **{name: value})

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for name in lesson.settings:
            with st.container(width=300):
                value = getattr(tried["settings"], name)
                draw_setting(name, value, partial(change, name), key=f"{key}-{name}")
        shape = None
        if lesson.shapes:
            shape = st.segmented_control(
                "Shape",
                list(lesson.shapes),
                default=next(iter(lesson.shapes)),
                key=f"{key}-shape",
                required=True,
                label_visibility="collapsed",
            )
        st.button(
            "Undo my changes", on_click=tried.update, args=(original,), disabled=tried == original
        )
    try:
        table = _table(tried["html"], tried["settings"]).apply(*lesson.shapes.get(shape or "", ()))
        _draw_stage(table, lesson.step or table.actions[-1].name, key)
    except UnreadableInput as error:
        draw_problems([str(error)])
    with st.expander("Change the table's HTML"):
        editor = showing(f"{key}-html", tried["html"])
        st.text_area(
            "HTML to edit",
            key=editor,
            on_change=lambda: tried.update(html=st.session_state[editor]),
            height="content",
            max_chars=MAX_CHARACTERS,
            label_visibility="collapsed",
        )


def _table(html: str, settings: Settings) -> Table:
    from_html(html)  # refuses, in a lesson's words, what is no table or too large for one
    return Document("", tuple(read_html(html))).tables(settings)[0]


def _draw_stage(table: Table, step: str, key: str) -> None:
    stage = next(stage for stage in table.stages if stage.key == step)
    with st.container(gap=None, border=True):
        did = stage.outcome.did or (
            "this step has nothing to do" if stage.on else "this step is off"
        )
        plain(f"{sentence(did)}.", "lead")
        for reason in (*stage.outcome.why, *map(str, stage.outcome.doubts)):
            plain(reason, "why")
        plain(f"In the end the columns are called: {' | '.join(table.names)}", "why")
    draw_grids(stage_view(table, stage).panes(), key=f"{key}-grids")
