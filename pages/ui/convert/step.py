"""One step: what it did and why, over its before and after."""

from functools import partial

import streamlit as st

from core.views.steps import READ, RESULT, StepEntry, StepList, StepState

from ...state.gestures import on_grid_event
from ...state.visit import Visit
from ..grid import draw_grids
from ..text import plain
from .unmerged import draw_unmerged_offer


def draw_step(visit: Visit, steps: StepList, entry: StepEntry) -> None:
    stage = entry.stage
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="step"):
        done = steps.done
        place = f"Step {done.index(entry) + 1} of {len(done)}: " if entry in done else ""
        st.markdown(f"**{place}{entry.title}** &ensp; :gray[{entry.about}]", width="stretch")
        if entry.key == "unmerge":
            st.page_link(
                "learn.py",
                label="Explain my table",
                icon=":material/school:",
                query_params={"lesson": "mine"},
            )
        _draw_way_on(visit, *steps.around(entry.key))
    if not stage.on and entry.key != READ:
        _draw_switch(visit, stage.switch)
    with st.container(gap=None, key="why"):
        for reason in stage.outcome.why if entry.key != READ else ():
            plain(reason, "why")
        if entry.state is StepState.IDLE and not stage.outcome.why:
            plain("This step found nothing to do here.", "why")
    draw_before_and_after(visit)
    if entry.key == "unmerge" and visit.loaded.table.original.stores_types:
        draw_unmerged_offer("only-unmerge", "content")


def _draw_way_on(visit: Visit, before: str, after: str) -> None:
    st.button(
        "Back",
        "back",
        None,
        visit.looking.go_to,
        (before,),
        icon=":material/arrow_back:",
        size="medium",
    )
    st.button(
        "See the result" if after == RESULT else "Next step",
        "next",
        on_click=visit.looking.go_to,
        args=(after,),
        icon=":material/arrow_forward:",
        icon_position="right",
        size="medium",
    )


def _draw_switch(visit: Visit, setting: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain("This step is off.", "inline")
        st.button("Switch it on", "switch-on", None, visit.set_one, (setting, True), size="medium")


def draw_before_and_after(visit: Visit) -> None:
    view = visit.view
    draw_grids(
        view.panes(visit.looking.spot),
        key="grids",
        scene=f"{id(visit.loaded.opening)} {visit.loaded.chosen} {visit.looking.step}",
        version=visit.version,
        has_changes=view.has_changes,
        found=visit.looking.found,
        on_event=partial(on_grid_event, visit),
    )
