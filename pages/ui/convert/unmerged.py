"""Same workbook, unmerged: the choice of sheets, and what filling the cells would change."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import streamlit as st

from core.model.phrases import counted, quoted
from core.model.sheet import Sheet, per_sheet
from core.readers import Progress
from core.table import Table
from core.writers import Download
from core.writers.unmerged import MergedWorkbook

from ...visit import Visit
from ...workspace import Workspace
from ..text import draw_problem, plain

TITLE = "Same workbook, unmerged"
ABOUT = (
    "Every merged cell of {name} is taken apart, and its value stands in each of its cells. "
    "Formulas, colours, charts and all else stay. None of the cleaning on this page goes into it."
)


def draw_unmerged_offer(key: str, width: Literal["content", "stretch"]) -> None:
    def ask() -> None:
        st.session_state.update({"formats": False, "unmerging": True})

    st.button(TITLE, key, on_click=ask, icon=":material/grid_on:", width=width)


def draw_unmerged(visit: Visit) -> None:
    if st.session_state.pop("unmerging", False):
        _dialog(visit)


@st.dialog(TITLE)
def _dialog(visit: Visit) -> None:
    if not (workspace := visit.workspace):
        st.rerun()
    with st.spinner("Looking for merged cells"):
        book = _book(workspace)
        merges = {name: count for name, count in book.merges.items() if count}
    if not book.merges:
        plain(book.preview().refusal)
        return
    plain(ABOUT.format(name=book.name))
    sheets = list(merges)
    if len(merges) > 1:
        names = {f"{name} ({counted(n, 'merged cell')})": name for name, n in merges.items()}
        sheets = [names[one] for one in st.multiselect("Sheets to unmerge", names, list(names))]
    elif merges:
        plain(f"It has {counted(merges[sheets[0]], 'merged cell')}, on {quoted(sheets[0])}.")
    keep_titles = st.checkbox("Leave titles and notes merged")
    ahead = book.preview(sheets, _titled(workspace, keep_titles))
    for warning in ahead.warnings:
        plain(warning, "doubt boxed")
    if ahead.refusal:
        draw_problem(ahead.refusal)
    if st.button(
        "Download the workbook",
        "once-workbook",
        type="primary",
        icon=":material/download:",
        disabled=bool(ahead.refusal),
    ):
        visit.write(partial(_written, sheets, keep_titles))
        st.rerun()


def _written(
    sheets: list[str], keep_titles: bool, workspace: Workspace, progress: Progress
) -> Download:
    book, titled = _book(workspace), _titled(workspace, keep_titles)
    ahead = book.preview(sheets, titled)
    return Download(book.unmerged(sheets, titled, progress), ahead.file_name, ahead.mime, ())


def _titled(workspace: Workspace, keep_titles: bool) -> Sequence[Table]:
    return workspace.file.tables if keep_titles else ()


def _book(workspace: Workspace) -> MergedWorkbook:
    return _kept_with(workspace.file.document.sheets[0], workspace.data, workspace.file.name)


@per_sheet
def _kept_with(_sheet: Sheet, data: bytes, name: str) -> MergedWorkbook:
    """So that it is looked through once, and goes when the file does."""
    return MergedWorkbook(data, name)
