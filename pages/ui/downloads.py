"""Download buttons. A file is made when it is asked for, from the tables drawn in the same run."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from core.dataset import Dataset
from core.table import Table
from core.words import listed
from core.writers import FORMATS, download, preview

from ..problems import telling
from ..workspace import Workspace
from .chooser import table_names
from .text import draw_problem, plain

EXCEL = "xlsx"
MENU_WIDTH = 320
ALL_IN_ONE = "Excel and SQLite hold them all; other formats come in one zip."


def draw_downloads(workspace: Workspace) -> list[str]:
    """Returns what the person should know about the Excel file."""
    remarks = download_button([workspace.table], EXCEL, "Download Excel", "excel", "primary")
    more = st.popover("Other formats", key="formats", on_change="rerun")
    with more, telling(draw_problem):
        if more.open:
            with st.container(gap="xsmall", width=MENU_WIDTH):
                tables = _choose_tables(workspace)
            if tables:
                draw_formats(tables, "download")
    return remarks


def _choose_tables(workspace: Workspace) -> list[Table]:
    count = len(workspace.data_tables)
    scopes = ["This table", f"All {count:,} tables"]
    if count < 2 or scopes[0] == st.radio(
        "Download", scopes, horizontal=True, label_visibility="collapsed"
    ):
        return [workspace.table]
    named = {
        name: one
        for name, one in zip(table_names(workspace), workspace.tables, strict=True)
        if one.is_data
    }
    left_out = st.multiselect("Except", named, placeholder="Tables to leave out")
    tables = [one for name, one in named.items() if name not in left_out]
    if len(tables) > 1:
        plain(ALL_IN_ONE, "quiet")
    with st.spinner("Cleaning every table"):
        to_check = doubts_among(workspace, tables)
    if to_check:
        plain(to_check, "quiet")
    return tables


def doubts_among(workspace: Workspace, tables: Sequence[Table]) -> str:
    """Only the table on show has its doubts drawn, so name the others, by their numbers."""
    doubtful = {table for table in tables if table.doubts}
    numbers = [number for number, one in enumerate(workspace.tables, 1) if one in doubtful]
    noun = "table" if len(numbers) == 1 else "tables"
    return f"There is something to check in {noun} {listed(numbers)}." if numbers else ""


def draw_formats(tables: Sequence[Table | Dataset], key: str) -> None:
    said: list[str] = []
    with st.container(gap="xsmall", width=MENU_WIDTH):
        for one in FORMATS.values():
            remarks = download_button(tables, one.key, one.label, f"{key}-{one.key}")
            if remarks != said:  # the two kinds of CSV have the same limits
                for remark in remarks:
                    plain(remark, "quiet")
            said = remarks


def download_button(
    tables: Sequence[Table | Dataset],
    format_key: str,
    words: str,
    key: str,
    looks: Literal["primary", "secondary"] = "secondary",
) -> list[str]:
    """Returns what the person should know: what the format changes, or why it can't be had."""
    ahead = preview(tables, format_key)
    st.download_button(
        words,
        lambda: download(tables, format_key).data,
        ahead.file_name,
        ahead.mime,
        key=key,
        on_click="ignore",
        type=looks,
        icon=":material/download:",
        disabled=bool(ahead.refusal),
        width="content" if looks == "primary" else "stretch",
    )
    return [ahead.refusal] if ahead.refusal else list(ahead.warnings)
