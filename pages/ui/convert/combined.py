"""Tables that have the same columns, as one."""

import streamlit as st

from core.combine import combine, same_columns
from core.model.words import counted, listed
from core.table import Table

from ...visit import Visit
from ..text import plain
from .chooser import draw_leave_out, numbered
from .downloads import EXCEL, doubts_among, download_button, draw_formats

PREVIEW_ROWS = 200
NONE_MATCH = (
    "No two tables have the same columns. To make them match, click a column under Before and "
    "after, and rename it or leave it out. If only their years or months differ, use Unpivot."
)


def draw_combined(visit: Visit) -> None:
    workspace = visit.loaded
    with st.spinner("Comparing the tables' columns"):
        groups = [group for group in same_columns(workspace.data_tables) if len(group) > 1]
    if not groups:
        plain(NONE_MATCH)
        return
    group = next((one for one in groups if workspace.table in one), groups[0])
    if len(groups) > 1:
        names = [
            f"{number}. {counted(len(one), 'table')} with {listed(one[0].names)}"
            for number, one in enumerate(groups, 1)
        ]
        group = groups[names.index(st.selectbox("Tables to combine", names, groups.index(group)))]
    apart = [table for table in workspace.data_tables if table not in group]
    if kept := draw_leave_out(visit, group, "combined"):
        _draw_as_one(visit, kept, apart)
    else:
        plain("Every table is left out.")


def _draw_as_one(visit: Visit, group: list[Table], apart: list[Table]) -> None:
    combined = combine(group)
    rows, columns = combined.shape
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain(
            f"{counted(rows, 'row')} × {counted(columns, 'column')}, "
            f"from {counted(len(group), 'table')}."
        )
        remarks = download_button(
            visit, [combined], EXCEL, "Download combined", "combined", "primary"
        )
        with st.popover("Other formats", key="combined-formats", on_change="rerun") as more:
            if more.open:
                draw_formats(visit, [combined], "combined")
    if apart:
        remarks.append(f"Not included, since the columns differ: {numbered(visit.loaded, apart)}.")
    if to_check := doubts_among(visit.loaded, group):
        remarks.append(to_check)
    if rows > PREVIEW_ROWS:
        remarks.append(f"The first {PREVIEW_ROWS} rows are shown.")
    if remarks:
        plain(" ".join(remarks), "quiet")
    st.dataframe(combined.to_arrow().slice(0, PREVIEW_ROWS), hide_index=True, placeholder="")
