"""What is on show: all tables as one or each on its own, and which of them."""

import streamlit as st

from core.model.phrases import counted
from core.table import Table
from core.views.captions import caption

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..setting import showing
from ..text import plain

ONE_TABLE, EACH = "One table", "Each on its own"


def draw_what_is_open(visit: Visit) -> None:
    workspace = visit.loaded
    job, result = workspace.job, workspace.result
    name = workspace.file.name if len(job.files) == 1 else counted(len(job.files), "file")
    rows, columns = result.shape if result else (0, 0)
    size = f"{counted(rows, 'row')} × {counted(columns, 'column')}"
    if len(job.tables) == 1 and not job.one_table:
        plain(f"{name}  ·  {size}", "file")
        return
    plain(name, "file short")
    if len(job.data_tables) > 1 or job.one_table:
        _draw_one_or_each(visit)
    if job.one_table:
        plain(size, "file")
    else:
        draw_chooser(visit)


def _draw_one_or_each(visit: Visit) -> None:
    def change() -> None:
        as_one = st.session_state["one-or-each"] == ONE_TABLE
        visit.decide(lambda workspace: workspace.as_one_table(as_one, visit.report))

    st.segmented_control(
        "How to give the tables",
        [ONE_TABLE, EACH],
        key=showing("one-or-each", ONE_TABLE if visit.loaded.job.one_table else EACH),
        required=True,
        label_visibility="collapsed",
        on_change=change,
    )


def draw_chooser(visit: Visit, label: str = "") -> None:
    workspace = visit.loaded
    names = names_of(workspace)
    places = {name: workspace.place_of(table) for table, name in names.items()}
    st.selectbox(
        label or "Table",
        list(places),
        key=showing("table", names[workspace.table]),
        label_visibility="visible" if label else "collapsed",
        filter_mode="contains",
        on_change=lambda: visit.choose(places[st.session_state["table"]]),
    )


def names_of(workspace: Workspace) -> dict[Table, str]:
    tables, several_files = workspace.job.tables, len(workspace.job.files) > 1
    return {
        one: f"{number} of {len(tables):,}:  {f'{one.source} · ' * several_files}{caption(one)}"
        for number, one in enumerate(tables, 1)
    }
