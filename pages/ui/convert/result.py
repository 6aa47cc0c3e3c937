"""The result, and the ways to check it. Only the open tab is worked out."""

from collections.abc import Callable

import streamlit as st

from ...visit import Visit
from .combined import draw_combined
from .glance import draw_glance
from .ledger import draw_ledger
from .sheet_map import draw_sheet_map
from .step import draw_before_and_after

GRIDS_TAB = "Before and after"


def draw_result(visit: Visit) -> None:
    workspace = visit.loaded
    tabs: dict[str, Callable[[], None]] = {
        GRIDS_TAB: lambda: draw_before_and_after(visit),
        "Columns at a glance": lambda: draw_glance(workspace.table),
        "Sheet map": lambda: draw_sheet_map(workspace.table, workspace.file.tables),
        "Where every cell went": lambda: draw_ledger(workspace.table),
    }
    if len(workspace.data_tables) > 1:
        tabs["Combine tables"] = lambda: draw_combined(visit)
    drawn = st.tabs(list(tabs), key="tab", on_change="rerun")
    for tab, draw in zip(drawn, tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()
