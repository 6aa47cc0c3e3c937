"""Choosing among the tables of the open files: the one on show, and those to leave out."""

from collections.abc import Sequence

import streamlit as st

from core.model.words import counted, listed
from core.table import Table
from core.views.captions import caption

from ...visit import Visit
from ...workspace import Workspace
from ..setting import showing
from ..text import plain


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
    names = _names(workspace)
    st.selectbox(
        "Table",
        names,
        key=showing("table", names[tables.index(table)]),
        label_visibility="collapsed",
        filter_mode="contains",
        on_change=lambda: visit.choose(names.index(st.session_state["table"])),
    )


def draw_leave_out(visit: Visit, tables: Sequence[Table], download: str) -> list[Table]:
    """Returns the tables that stay. Places are kept, as a correction may change the names."""
    workspace, key = visit.loaded, f"leave-out-{download}"
    names = dict(zip(workspace.tables, _names(workspace), strict=True))
    left_out = workspace.tables_at(visit.left_out.get(download, []))

    def remember() -> None:
        chosen = [table for table in tables if names[table] in st.session_state[key]]
        elsewhere = left_out.difference(tables)
        visit.left_out[download] = [workspace.place_of(one) for one in (*chosen, *elsewhere)]

    st.multiselect(
        "Tables to leave out",
        [names[table] for table in tables],
        key=showing(key, [names[table] for table in tables if table in left_out]),
        placeholder="None",
        on_change=remember,
    )
    return [table for table in tables if table not in left_out]


def numbered(workspace: Workspace, tables: Sequence[Table]) -> str:
    """As "tables 2 and 5", by their numbers in the list at the top."""
    meant = set(tables)
    numbers = [number for number, one in enumerate(workspace.tables, 1) if one in meant]
    return f"{'table' if len(numbers) == 1 else 'tables'} {listed(numbers)}"


def _names(workspace: Workspace) -> list[str]:
    tables, several_files = workspace.tables, len(workspace.files) > 1
    return [
        f"{number} of {len(tables):,}:  {f'{one.source} · ' if several_files else ''}{caption(one)}"
        for number, one in enumerate(tables, 1)
    ]
