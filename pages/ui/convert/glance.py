"""Each column of the result: its type, how full it is, and a small chart of its values."""

import math

import altair as alt
import streamlit as st

from core.views.profile import Profile, profile
from core.views.texts import type_words
from core.writers.dataset import Dataset

from ..text import plain

COLUMNS_A_PAGE = 12
CHART_HEIGHT = 115
BAR_COLOUR = "#3a9188"
LABEL_WIDTH = 90


def draw_glance(table: Dataset) -> None:
    columns = list(zip(table.names, table.columns, strict=True))
    pages = math.ceil(len(columns) / COLUMNS_A_PAGE)
    first = (st.pagination(pages) - 1) * COLUMNS_A_PAGE if pages > 1 else 0
    with st.grid(4, min_column_width=200, border=True, gap="xsmall", key="glance"):
        for name, typed in columns[first : first + COLUMNS_A_PAGE]:
            found = profile(typed)
            with st.container(gap=None):
                plain(name, "name")
                plain(f"{type_words(typed)} · {found.fullness}", "quiet")
                plain(found.spread, "quiet")
                if found.bars:
                    st.altair_chart(_chart(found), width="stretch", height=CHART_HEIGHT)


def _chart(found: Profile) -> alt.Chart:
    """Stretches of a scale stand side by side; the commonest values lie one under another."""
    data = {"values": [{"Value": value, "Rows": rows} for value, rows in found.bars]}
    bars = alt.Chart(data).mark_bar(color=BAR_COLOUR).encode(tooltip=["Value:N", "Rows:Q"])
    if found.is_scale:
        axes = alt.X("Value:N", sort=None, axis=None), alt.Y("Rows:Q", axis=None)
    else:
        names = alt.Axis(title=None, labelLimit=LABEL_WIDTH, labelOverlap=False)
        axes = alt.X("Rows:Q", axis=None), alt.Y("Value:N", sort=None, axis=names)
    chart: alt.Chart = bars.encode(*axes).properties(padding=0)
    return chart
