"""Download buttons. A file is made when it is asked for."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from core.table import Table
from core.writers import FORMATS, download, preview
from core.writers.dataset import Dataset

from ...problems import reporting_problems
from ...visit import Visit
from ...workspace import Workspace
from ..text import draw_problem, plain
from .chooser import draw_leave_out, numbered

EXCEL = "xlsx"
MENU_WIDTH = 320
ALL_IN_ONE = "Excel and SQLite hold them all; other formats come in one zip."


def draw_downloads(visit: Visit) -> list[str]:
    """Returns what the person should know about the Excel file."""
    workspace = visit.loaded
    remarks = download_button(visit, [workspace.table], EXCEL, "Download Excel", "excel", "primary")
    st.button("Copy", "copy", icon=":material/content_copy:")  # frame.js hears the click
    more = st.popover("Other formats", key="formats", on_change="rerun")
    with more, reporting_problems(draw_problem):
        if more.open:
            draw_formats(visit, [workspace.table], "download")
    if (count := len(workspace.data_tables)) > 1:
        words = "Both tables" if count == 2 else f"All {count:,} tables"
        every = st.popover(words, icon=":material/download:", key="all", on_change="rerun")
        with every, reporting_problems(draw_problem):
            if every.open:
                _draw_all(visit)
    return remarks


def _draw_all(visit: Visit) -> None:
    with st.container(gap="xsmall", width=MENU_WIDTH):
        tables = draw_leave_out(visit, visit.loaded.data_tables, "all")
        if len(tables) > 1:
            plain(ALL_IN_ONE, "quiet")
        with st.spinner("Cleaning every table"):
            to_check = doubts_among(visit.loaded, tables)
        if to_check:
            plain(to_check, "quiet")
    if tables:
        draw_formats(visit, tables, "download-all")


def doubts_among(workspace: Workspace, tables: Sequence[Table]) -> str:
    """Only the table on show has its doubts drawn, so name the others, by their numbers."""
    doubtful = [table for table in tables if table.doubts]
    return f"There is something to check in {numbered(workspace, doubtful)}." if doubtful else ""


def draw_formats(visit: Visit, tables: Sequence[Table | Dataset], key: str) -> None:
    said: list[str] = []
    with st.container(gap="xsmall", width=MENU_WIDTH):
        for one in FORMATS.values():
            remarks = download_button(visit, tables, one.key, one.label, f"{key}-{one.key}")
            if remarks != said:  # the two kinds of CSV have the same limits
                for remark in remarks:
                    plain(remark, "quiet")
            said = remarks


def download_button(
    visit: Visit,
    tables: Sequence[Table | Dataset],
    format_key: str,
    words: str,
    key: str,
    looks: Literal["primary", "secondary"] = "secondary",
) -> list[str]:
    """Returns what the person should know: what the format changes, or why it can't be had."""
    ahead = preview(tables, format_key)
    st.button(
        words,
        key=f"once-{key}",
        on_click=visit.write,
        args=(lambda _, progress: download(tables, format_key, progress),),
        type=looks,
        icon=":material/download:",
        disabled=bool(ahead.refusal),
        width="content" if looks == "primary" else "stretch",
    )
    return [ahead.refusal] if ahead.refusal else list(ahead.warnings)
