"""Same workbook, unmerged: the choice of sheets, and what filling the cells would change."""

from dataclasses import replace
from functools import partial
from typing import Literal

import streamlit as st

from core.model.phrases import counted, quoted
from core.model.sheet import Sheet, per_sheet
from core.readers import Progress
from core.writers import Download
from core.writers.unmerged import Choices, MergedWorkbook

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import draw_problem, plain

TITLE = "Same workbook, unmerged"
ABOUT = (
    "The merged cells of {name} are taken apart, and their values stand in each cell. A title "
    "stands once. Formulas, colours and charts stay. None of the cleaning on this page goes in."
)
FILL_NUMBERS = "Fill the numbers that formulas or charts read, though they may then count twice"
FILL_LABELS = "Fill the labels that sums or counts go by, though those may then change"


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
    tables = workspace.file.tables
    choices = Choices(sheets, st.checkbox("Leave titles and notes merged"))
    with st.spinner("Looking at the formulas"):
        is_refused = book.preview(choices, tables).refusal
    if not is_refused:
        plan = book.plan(choices, tables)
        choices = replace(
            choices,
            fill_numbers=bool(plan.read_numbers) and st.checkbox(FILL_NUMBERS),
            fill_labels=bool(plan.read_labels) and st.checkbox(FILL_LABELS),
        )
    ahead = book.preview(choices, tables)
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
        visit.write(partial(_written, choices))
        st.rerun()


def _written(choices: Choices, workspace: Workspace, progress: Progress) -> Download:
    book, tables = _book(workspace), workspace.file.tables
    ahead = book.preview(choices, tables)
    return Download(book.unmerged(choices, tables, progress), ahead.file_name, ahead.mime, ())


def _book(workspace: Workspace) -> MergedWorkbook:
    return _kept_with(workspace.file.document.sheets[0], workspace.data, workspace.file.name)


@per_sheet
def _kept_with(_sheet: Sheet, data: bytes, name: str) -> MergedWorkbook:
    """So that it is looked through once, and goes when the file does."""
    return MergedWorkbook(data, name)
