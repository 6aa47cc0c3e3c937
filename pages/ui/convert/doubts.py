"""The close calls, each with a way to see it and a way to take the other reading."""

from functools import partial

import streamlit as st

from core.model.doubt import Doubt
from core.model.phrases import counted
from core.model.places import Box

from ...state.visit import Visit
from ...state.workspace import Place, Workspace
from ..setting import draw_setting
from ..text import key_of, label, plain
from .result import GRIDS_TAB, PDF_TAB

IN_VIEW = 2  # more would push the grids off the screen
CHOOSER_WIDTH = 250


def draw_doubts(visit: Visit) -> None:
    doubts = list(enumerate(visit.loaded.doubts))
    in_view = len(doubts) if len(doubts) <= IN_VIEW + 1 else IN_VIEW
    for number, doubt in doubts[:in_view]:
        _draw_doubt(visit, doubt, number)
    if rest := doubts[in_view:]:
        title = f"{counted(len(rest), 'more thing')} to check"
        with st.expander(title, type="compact", key="more-doubts", on_change="rerun") as more:
            for number, doubt in rest if more.open else ():
                _draw_doubt(visit, doubt, number)


def _draw_doubt(visit: Visit, doubt: Doubt, number: int) -> None:
    workspace = visit.loaded
    combined = workspace.combined
    tables = [combined.tables[at] for at in doubt.parts[:1]] if combined else [workspace.table]
    key = f"once-doubt-{number}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
        plain(doubt.message, "doubt")
        if name := doubt.chooser:
            with st.container(width=CHOOSER_WIDTH):
                value, change = getattr(workspace.settings, name), partial(visit.set_one, name)
                draw_setting(name, value, change, key=f"chooser-{number}", labelled=False)
        for table in tables:
            show = partial(_show, visit, workspace.place_of(table))
            if doubt.place:
                st.button(
                    "Show", f"show-{number}", None, show, (doubt.place, GRIDS_TAB), size="medium"
                )
            elif table.original.page_parts:
                st.button(
                    "See the page", f"show-{number}", None, show, (None, PDF_TAB), size="medium"
                )
        for which, reading in enumerate(doubt.answers):
            st.button(
                label(reading.label),
                key_of(f"take-{which}", doubt.message, number),
                size="medium",
                on_click=visit.decide,
                args=(partial(_taking, visit, doubt.message, which),),
            )


def _show(visit: Visit, table: Place, place: Box | None, tab: str) -> None:
    st.session_state["tab"] = tab
    visit.choose(table, place)


def _taking(visit: Visit, message: str, which: int, workspace: Workspace) -> Workspace:
    """A doubt that is answered already is not there to answer again."""
    for doubt in workspace.doubts:
        if doubt.message == message and workspace.result:
            job = workspace.job.taking(doubt.answers[which], workspace.result, visit.report)
            return workspace.with_job(job)
    return workspace
