"""Which table is on show, among those of the open files."""

import streamlit as st

from core.views.captions import caption
from core.words import counted

from ..visit import Visit
from .setting import showing
from .text import plain


def draw_chooser(visit: Visit) -> None:
    workspace = visit.loaded
    tables, table = workspace.tables, workspace.table
    rows, columns = table.shape
    size = f"{counted(rows, 'row')} × {counted(columns, 'column')}"
    if len(tables) == 1:
        plain(f"{table.source}  ·  {size}", "file")
        return
    several_files = len(workspace.files) > 1
    if not several_files:
        plain(table.source, "file short")
    names = [
        f"{number} of {len(tables):,}:  {f'{one.source} · ' if several_files else ''}{caption(one)}"
        for number, one in enumerate(tables, 1)
    ]
    st.selectbox(
        "Table",
        names,
        key=showing("table", names[tables.index(table)]),
        label_visibility="collapsed",
        filter_mode="contains",
        on_change=lambda: visit.choose(names.index(st.session_state["table"])),
    )
