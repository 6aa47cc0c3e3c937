"""What became of every cell, with the list of those that are not in the table."""

import streamlit as st

from core.model.ledger import Ledger
from core.model.phrases import counted
from core.table import Table
from core.views.overview import fate_counts, set_aside

from ..text import plain

LISTED_CELLS = 2000
NO_SEAL = "This is where we put {cells}. None is lost, but one can be in the wrong place."


def draw_ledger(table: Table, ledger: Ledger) -> None:
    counts = fate_counts(table, ledger)
    plain(NO_SEAL.format(cells=counted(sum(counts.values()), "cell")))
    with st.container(horizontal=True, gap="xsmall"):
        for fate, count in counts.items():
            st.badge(f"**{count:,}** {fate}", color="gray")
    cells, total = set_aside(table, ledger, LISTED_CELLS)
    if not total:
        plain("Every cell is in the table.")
        return
    cut = f" The first {LISTED_CELLS:,} are listed." if total > LISTED_CELLS else ""
    plain(f"Not in the table: {counted(total, 'cell')}.{cut}")
    rows = [{"Cell": one.name, "Taken as": str(one.fate), "Text": one.text} for one in cells]
    st.dataframe(rows, hide_index=True, column_config={"Text": {"width": "large"}})
