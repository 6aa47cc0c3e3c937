"""Which table is on show, among those of the open files."""

import streamlit as st

from core.views.captions import caption
from core.words import counted

from ..visit import Visit
from ..workspace import Workspace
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
    if len(workspace.files) == 1:
        plain(table.source, "file short")
    names = table_names(workspace)
    st.selectbox(
        "Table",
        names,
        key=showing("table", names[tables.index(table)]),
        label_visibility="collapsed",
        filter_mode="contains",
        on_change=lambda: visit.choose(names.index(st.session_state["table"])),
    )


def table_names(workspace: Workspace) -> list[str]:
    tables, several_files = workspace.tables, len(workspace.files) > 1
    return [
        f"{number} of {len(tables):,}:  {f'{one.source} · ' if several_files else ''}{caption(one)}"
        for number, one in enumerate(tables, 1)
    ]
