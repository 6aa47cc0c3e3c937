"""Download buttons. A file is made when it is asked for, from the tables drawn in the same run."""

from collections.abc import Sequence
from typing import Literal

import streamlit as st

from core.dataset import Dataset
from core.table import Table
from core.writers import FORMATS, download, preview

from ..problems import telling
from ..workspace import Workspace
from .text import draw_problem, plain

EXCEL = "xlsx"


def draw_downloads(workspace: Workspace) -> list[str]:
    """Returns what the person should know about the Excel file."""
    remarks = download_button([workspace.table], EXCEL, "Download Excel", "excel", "primary")
    more = st.popover("Other formats", key="formats", on_change="rerun")
    with more, telling(draw_problem):
        if more.open:
            everything = workspace.data_tables
            scopes = {
                "This table": [workspace.table],
                f"All {len(everything):,} tables": everything,
            }
            scope = None
            if len(everything) > 1:
                scope = st.radio("Download", scopes, horizontal=True, label_visibility="collapsed")
            tables = scopes[scope or "This table"]
            if len(tables) > 1:
                plain("Excel and SQLite hold them all; other formats come in one zip.", "quiet")
            draw_formats(tables, "download")
    return remarks


def draw_formats(tables: Sequence[Table | Dataset], key: str) -> None:
    with st.container(gap="xsmall", width=320):
        for one in FORMATS.values():
            for remark in download_button(tables, one.key, one.label, f"{key}-{one.key}"):
                plain(remark, "quiet")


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
