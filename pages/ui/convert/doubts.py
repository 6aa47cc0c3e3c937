"""The close calls, each with a way to see it and a way to take the other reading."""

from functools import partial

import streamlit as st

from core.model.doubt import Doubt
from core.model.places import Box
from core.model.words import counted
from core.values.doubts import TwoWays

from ...visit import Visit
from ..setting import draw_setting
from ..text import key_of, label, plain
from .result import GRIDS_TAB

IN_VIEW = 2  # more would push the grids off the screen
CHOOSER_WIDTH = 250


def draw_doubts(visit: Visit) -> None:
    doubts = list(enumerate(visit.loaded.table.doubts))
    in_view = len(doubts) if len(doubts) <= IN_VIEW + 1 else IN_VIEW
    for number, doubt in doubts[:in_view]:
        _draw_doubt(visit, doubt, number)
    if rest := doubts[in_view:]:
        title = f"{counted(len(rest), 'more thing')} to check"
        with st.expander(title, type="compact", key="more-doubts", on_change="rerun") as more:
            for number, doubt in rest if more.open else ():
                _draw_doubt(visit, doubt, number)


def _draw_doubt(visit: Visit, doubt: Doubt, number: int) -> None:
    def show(place: Box) -> None:
        st.session_state["tab"] = GRIDS_TAB
        visit.show(place)

    readings = [doubt, doubt.second] if isinstance(doubt, TwoWays) else [doubt]
    key = f"once-doubt-{number}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=key):
        plain(doubt.message, "doubt")
        if name := doubt.chooser:
            with st.container(width=CHOOSER_WIDTH):
                draw_setting(
                    name,
                    getattr(visit.loaded.settings, name),
                    partial(visit.set_one, name),
                    key=f"chooser-{number}",
                    labelled=False,
                )
        if doubt.place:
            st.button("Show", f"show-{number}", size="medium", on_click=show, args=(doubt.place,))
        for which, reading in enumerate(readings):
            if reading and reading.other:
                st.button(
                    label(reading.other),
                    key_of(f"take-{which}", doubt.message, number),
                    size="medium",
                    on_click=visit.take,
                    args=(reading,),
                )
