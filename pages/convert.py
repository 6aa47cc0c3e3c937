"""The Convert page: open a table, see it cleaned step by step, correct it and download it."""

import streamlit as st

from pages.problems import reporting_problems
from pages.ui.convert.changes import draw_changes, draw_undo
from pages.ui.convert.chooser import draw_chooser
from pages.ui.convert.doubts import draw_doubts
from pages.ui.convert.downloads import draw_downloads
from pages.ui.convert.opener import draw_opener, draw_welcome, listen_for_paste
from pages.ui.convert.progress import wait_for
from pages.ui.convert.recipe import draw_recipe
from pages.ui.convert.result import draw_result
from pages.ui.convert.step import draw_step
from pages.ui.convert.step_list import draw_step_list
from pages.ui.text import draw_problem, draw_problems, plain
from pages.visit import RESULT, Visit


def draw_workspace(visit: Visit) -> None:
    table = st.session_state["current_table"] = visit.loaded.table  # the Learn page explains it
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        draw_opener(visit)
        draw_chooser(visit)
        remarks = draw_downloads(visit)
        draw_recipe(visit)
    with st.container(gap="xsmall", key="verdict"):
        draw_problems(visit.problems)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            plain(table.summary, "summary")
            draw_undo(visit)
        if earlier := visit.put_aside:
            remarks.append(f"Undo brings back {earlier.file.upload.name}, with your changes.")
        for remark in remarks:
            plain(remark, "remark")
        draw_doubts(visit)
    with st.container(horizontal=True, gap="medium", key="bench"):
        with st.container(gap=None):
            draw_step_list(visit)
        with st.container(gap="xsmall", key="stage"):
            with reporting_problems(draw_problem):
                (draw_result if visit.step == RESULT else draw_step)(visit)
            draw_changes(visit)


if "visit" not in st.session_state:
    st.session_state["visit"] = Visit()
visit: Visit = st.session_state["visit"]
listen_for_paste(visit)
wait_for(visit)
(draw_workspace if visit.workspace else draw_welcome)(visit)
