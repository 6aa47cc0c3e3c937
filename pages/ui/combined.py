"""Tables that have the same columns, as one."""

import streamlit as st

from core.combine import combine, same_columns
from core.views.captions import caption
from core.words import counted, listed

from ..workspace import Workspace
from .downloads import EXCEL, doubts_among, download_button, draw_formats
from .text import plain

PREVIEW_ROWS = 200


def draw_combined(workspace: Workspace) -> None:
    with st.spinner("Comparing the tables' columns"):
        groups = [group for group in same_columns(workspace.data_tables) if len(group) > 1]
    if not groups:
        plain("No two tables have the same columns. Rename columns to make them match.")
        return
    group = next((one for one in groups if workspace.table in one), groups[0])
    if len(groups) > 1:
        names = [
            f"{number}. {counted(len(one), 'table')} with {listed(one[0].names)}"
            for number, one in enumerate(groups, 1)
        ]
        group = groups[names.index(st.selectbox("Tables to combine", names, groups.index(group)))]
    combined = combine(group)
    rows, columns = combined.shape
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain(
            f"{counted(len(group), 'table')} with the same columns make "
            f"{counted(rows, 'row')} × {counted(columns, 'column')}."
        )
        remarks = download_button([combined], EXCEL, "Download combined", "combined", "primary")
        with st.popover("Other formats", key="combined-formats", on_change="rerun") as more:
            if more.open:
                draw_formats([combined], "combined")
    if apart := [table for table in workspace.data_tables if table not in group]:
        tables = listed([f"{table.source} ({caption(table)})" for table in apart])
        remarks.append(f"Not included, since their columns differ: {tables}.")
    if to_check := doubts_among(workspace, group):
        remarks.append(to_check)
    if rows > PREVIEW_ROWS:
        remarks.append(f"The first {PREVIEW_ROWS} rows are shown.")
    for remark in remarks:
        plain(remark, "quiet")
    st.dataframe(combined.to_arrow().slice(0, PREVIEW_ROWS), hide_index=True, placeholder="")
