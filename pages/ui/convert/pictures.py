"""What a person could have, each as a small picture to click: suggestions, and other readings."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

import streamlit as st

from core.model.phrases import counted
from core.views.pictures import Thumbnail, picture_of

from ...state.gestures import on_typed_range
from ...state.visit import Visit
from ...state.workspace import Workspace
from ..setting import showing
from ..text import key_of, label, plain

_MOST_DRAWN = 2  # tables of one reading


def draw_suggestions(visit: Visit) -> None:
    if suggestions := visit.loaded.suggestions:
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key="once-could"
        ):
            plain("You could:", "inline")
            for number, one in enumerate(suggestions):
                take = partial(visit.decide, partial(_suggested, one.label))
                _draw_card("suggestion", number, one.label, [picture_of(one.preview)], take)


def _suggested(words: str, workspace: Workspace) -> Workspace:
    """One that is taken already is not there to take again."""
    for one in workspace.suggestions:
        if one.label == words:
            return workspace.with_job(workspace.job.taking(one.answer, one.of))
    return workspace


def draw_other_readings(visit: Visit) -> None:
    # A new key closes the menu.
    menu = st.popover(
        "Not right?", size="medium", key=f"readings-{visit.worker.asked}", on_change="rerun"
    )
    with menu, st.container(gap="xsmall", width=380, key="once-readings"):
        if not menu.open:
            return
        table = visit.loaded.table
        if visit.loaded.combined:
            plain(
                f"{table.source} could be read in another way:" * bool(table.other_readings),
                "quiet",
            )
        for number, one in enumerate(table.other_readings):
            tables = one.changed
            sizes = " and ".join(
                f"{counted(rows, 'row')} × {counted(columns, 'column')}"
                for rows, columns in (t.shape for t in tables[:_MOST_DRAWN])
            )
            pictures = [picture_of(t.untyped, with_last_row=True) for t in tables[:_MOST_DRAWN]]
            take = partial(visit.decide, partial(_read_otherwise, one.label))
            _draw_card("reading", number, one.label, pictures, take, sizes)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            plain("The table is at", "inline")
            st.text_input(
                "Table range",
                key=showing("range", table.range),
                label_visibility="collapsed",
                width=130,
                on_change=lambda: on_typed_range(visit, st.session_state["range"]),
            )
        plain(
            "You can also drag over the table under Before, or click a row to say what it is.",
            "quiet",
        )


def _read_otherwise(words: str, workspace: Workspace) -> Workspace:
    for one in workspace.table.other_readings:
        if one.label == words:
            return workspace.with_job(workspace.job.taking(one.answer, workspace.table))
    return workspace


def _draw_card(
    kind: str,
    number: int,
    words: str,
    pictures: Sequence[Thumbnail],
    take: Callable[[], None],
    below: str = "",
) -> None:
    with st.container(gap=None, width="content", key=f"card-{kind}-{number}"):
        st.button(label(words), key_of(kind, words, number), None, take, type="tertiary")
        st.html("".join(map(_drawn, pictures)) + f"<small>{escape(below)}</small>" * bool(below))


def _drawn(picture: Thumbnail) -> str:
    def line(tag: str, texts: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"

    rows = "".join(line("td", row) for row in picture.rows)
    return f'<table class="picture" aria-hidden="true">{line("th", picture.names)}{rows}</table>'
