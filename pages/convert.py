"""The Convert page: open a table, see it cleaned step by step, correct it and download it."""

import streamlit as st

from pages.state.problems import reporting_problems
from pages.state.visit import Visit
from pages.ui.convert.add_step import draw_steps_to_add
from pages.ui.convert.advice import draw_advice
from pages.ui.convert.changes import draw_changes
from pages.ui.convert.chooser import draw_what_is_open
from pages.ui.convert.column_values import draw_column_values
from pages.ui.convert.downloads import draw_downloads
from pages.ui.convert.opener import draw_opener
from pages.ui.convert.result import draw_result
from pages.ui.convert.step import draw_step
from pages.ui.convert.step_list import draw_step_list
from pages.ui.convert.welcome import draw_welcome
from pages.ui.text import draw_problem


def draw_workspace(visit: Visit) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        draw_opener(visit)
        draw_what_is_open(visit)
        remarks = draw_downloads(visit)
    with st.container(gap="xsmall", key="advice"), reporting_problems(draw_problem):
        draw_advice(visit, remarks)
    steps = visit.loaded.steps
    # The tables come first for the keyboard, though the steps are drawn to their left.
    with st.container(horizontal=True, gap="medium", key="bench"):
        with st.container(gap="xsmall", key="stage"):
            with reporting_problems(draw_problem):
                if entry := steps.entry(visit.looking.step):
                    draw_step(visit, steps, entry)
                else:
                    draw_result(visit)
            draw_changes(visit)
        with st.container(gap=None):
            draw_step_list(visit, steps)
    (draw_steps_to_add if visit.looking.is_adding else draw_column_values)(visit)


visit: Visit = st.session_state["visit"]
(draw_workspace if visit.workspace else draw_welcome)(visit)
