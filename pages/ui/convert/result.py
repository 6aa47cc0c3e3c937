"""The result, and the ways to check it. Only the open tab is worked out."""

from collections.abc import Callable

import streamlit as st

from core.writers.dataset import Dataset

from ...state.visit import Visit
from .glance import draw_glance
from .ledger import draw_ledger
from .pdf_page import draw_pdf_page
from .sheet_map import draw_sheet_map
from .step import draw_before_and_after

GRIDS_TAB = "Before and after"
PDF_TAB = "The PDF's page"


def draw_result(visit: Visit) -> None:
    workspace = visit.loaded
    table, result = workspace.table, workspace.result
    if not result:
        return
    tabs: dict[str, Callable[[], None]] = {
        GRIDS_TAB: lambda: draw_before_and_after(visit),
        PDF_TAB: lambda: draw_pdf_page(visit),
        "Columns at a glance": lambda: draw_glance(Dataset.of(result)),
        "Sheet map": lambda: draw_sheet_map(table, workspace.file.tables),
        "Where every cell went": lambda: draw_ledger(table, workspace.ledger),
    }
    if not table.original.page_parts:
        del tabs[PDF_TAB]
    drawn = st.tabs(list(tabs), key="tab", on_change="rerun")
    for tab, draw in zip(drawn, tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()
