"""One step: what it did and why, over its before and after."""

from functools import partial

import streamlit as st

from core.settings import DEFAULTS

from ...gestures import MENUS, on_grid_event
from ...visit import Visit
from ..grid import draw_grids
from ..text import plain
from .step_list import READ_TITLE

READ_ABOUT = "If letters look garbled, or columns run together, choose the encoding or separator."


def draw_step(visit: Visit) -> None:
    stage = visit.stage
    title, about = (stage.step.title, stage.step.about) if stage else (READ_TITLE, READ_ABOUT)
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        st.markdown(f"**{title}** &ensp; :gray[{about}]")
        if visit.step == "unmerge":
            st.page_link(
                "learn.py",
                label="Explain my table",
                icon=":material/school:",
                query_params={"lesson": "mine"},
            )
    if stage and not stage.on:
        _draw_switch(visit, stage.step.switch)
    with st.container(gap=None, key="why"):
        for reason in stage.outcome.why if stage else ():
            plain(reason, "why")
    draw_before_and_after(visit)


def _draw_switch(visit: Visit, setting: str) -> None:
    if not isinstance(DEFAULTS[setting], bool):
        plain("This step is off. Choose its columns under its name in the list of steps.", "why")
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain("This step is off.", "inline")
        st.button(
            "Switch it on", "switch-on", None, visit.set, kwargs={setting: True}, size="medium"
        )


def draw_before_and_after(visit: Visit) -> None:
    view = visit.view
    draw_grids(
        view.panes(visit.spot),
        key="grids",
        scene=f"{visit.openings} {visit.loaded.chosen} {visit.step}",
        menus=MENUS,
        has_changes=view.has_changes,
        on_event=partial(on_grid_event, visit),
    )
