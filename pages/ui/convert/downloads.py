"""The ways out. A file is made when it is asked for, from what is then on screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import streamlit as st

from core.model.phrases import counted, listed
from core.readers import Progress
from core.result import Result
from core.table import Table
from core.views.captions import short_names
from core.writers import FORMATS, CannotHold, Download, download, preview

from ...state.problems import reporting_problems
from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import draw_problem, plain
from .ticks import draw_ticks
from .unmerged import draw_unmerged, draw_unmerged_offer

EXCEL = "xlsx"
MENU_WIDTH = 340
ALL_IN_ONE = "Excel and SQLite hold them all; other formats come in one zip."
NO_TABLE = "Every table is left out, so there is nothing to download. Tick at least one."

Pick = Callable[[Workspace], Sequence[Result]]


def _on_screen(workspace: Workspace) -> Sequence[Result]:
    return [workspace.result] if workspace.result else []


def _all_ticked(workspace: Workspace) -> Sequence[Table]:
    return workspace.ticked


def draw_downloads(visit: Visit) -> list[str]:
    """Returns what the person should know about the Excel file."""
    workspace = visit.loaded
    if workspace.job.one_table:
        _draw_parts(visit)
    remarks = _button(visit, _on_screen, EXCEL, "Download Excel", "excel", "primary")
    # frame.js hears this one.
    st.button("Copy", "copy", icon=":material/content_copy:", disabled=not workspace.result)
    more = st.popover("Other formats", key="formats", on_change="rerun")
    with more, reporting_problems(draw_problem):
        if more.open:
            draw_unmerged_offer("unmerged", "stretch")
            _draw_formats(visit, _on_screen, "download")
    draw_unmerged(visit)
    if not workspace.job.one_table:
        _draw_all(visit)
    return remarks


def _draw_parts(visit: Visit) -> None:
    job = visit.loaded.job
    words = f"{len(job.selection.tables):,} of {counted(len(job.tables), 'table')}"
    # With other words it is another menu to Streamlit, which would close at every tick.
    st.session_state["parts"] = st.session_state.get("parts", False)
    menu = st.popover(words, key="parts", on_change="rerun")
    with menu, st.container(gap="xsmall", width=MENU_WIDTH):
        if menu.open:
            reasons = {one.table: one.reason for one in job.selection.left_out}
            draw_ticks(visit, set(job.selection.tables), reasons)


def _draw_all(visit: Visit) -> None:
    workspace = visit.loaded
    job = workspace.job
    # What is no data on a web page is its menus; in a workbook, someone typed it.
    if len(job.tables if workspace.table.original.stores_types else job.data_tables) < 2:
        return
    menu = st.popover("All tables", key="all", on_change="rerun")
    with menu, reporting_problems(draw_problem):
        if not menu.open:
            return
        tables = workspace.ticked
        with st.container(gap="xsmall", width=MENU_WIDTH):
            draw_ticks(visit, set(tables), {})
            with st.spinner("Cleaning every table"):
                names = short_names(job.tables)
                to_check = [names[table] for table in tables if table.doubts]
            if to_check:
                plain(f"There is something to check in {listed(to_check)}.", "quiet")
            if len(tables) > 1:
                plain(ALL_IN_ONE, "quiet")
        _draw_formats(visit, _all_ticked, "download-all")


def _draw_formats(visit: Visit, pick: Pick, key: str) -> None:
    said: list[str] = []
    with st.container(gap="xsmall", width=MENU_WIDTH):
        for one in FORMATS.values():
            remarks = _button(visit, pick, one.key, one.label, f"{key}-{one.key}")
            if remarks != said:  # the two kinds of CSV have the same limits
                for remark in remarks:
                    plain(remark, "quiet")
            said = remarks


def _button(
    visit: Visit,
    pick: Pick,
    format_key: str,
    words: str,
    key: str,
    looks: Literal["primary", "secondary"] = "secondary",
) -> list[str]:
    """Returns what the person should know: what the format changes, or why it can't be had."""
    tables = pick(visit.loaded)
    ahead = preview(tables, format_key) if tables else None
    refusal = ahead.refusal if ahead else NO_TABLE
    st.button(
        words,
        key=f"once-{key}",
        on_click=visit.write,
        args=(partial(_written, pick, format_key),),
        type=looks,
        icon=":material/download:",
        disabled=bool(refusal),
        width="content" if looks == "primary" else "stretch",
    )
    return list(ahead.warnings) if ahead and not refusal else [refusal]


def _written(pick: Pick, format_key: str, workspace: Workspace, progress: Progress) -> Download:
    if not (tables := pick(workspace)):
        raise CannotHold(NO_TABLE)
    return download(tables, format_key, progress)
