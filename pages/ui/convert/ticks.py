"""Every table with a tick box: those that go into the one table, or into the download of all."""

import math
from collections.abc import Collection, Mapping

import streamlit as st

from core.model.phrases import listed
from core.table import Table
from core.views.captions import short_names

from ...state.visit import Visit
from ...state.workspace import Place
from ..text import label, plain

TABLES_A_PAGE = 25
IN_VIEW, HEIGHT = 6, 220


def draw_ticks(visit: Visit, ticked: Collection[Table], reasons: Mapping[Table, str]) -> None:
    workspace = visit.loaded
    tables = workspace.job.tables
    names = short_names(tables)
    if left_out := [name for table, name in names.items() if table not in ticked]:
        plain(f"Left out: {listed(left_out)}. A tick puts a table in.", "quiet")
    pages = math.ceil(len(tables) / TABLES_A_PAGE)
    first = (st.pagination(pages, key="ticks-page") - 1) * TABLES_A_PAGE if pages > 1 else 0
    with st.container(gap=None, height=HEIGHT if len(tables) > IN_VIEW else "content", key="ticks"):
        for number, table in enumerate(tables[first : first + TABLES_A_PAGE], first):
            is_in = table in ticked
            # A box that is drawn again reports its default, so that must be what it showed.
            key = f"tick-{number}-{is_in}"
            place = workspace.place_of(table)
            st.checkbox(
                label(names[table]), is_in, key, on_change=_ticked, args=(visit, place, key, is_in)
            )
            if not is_in and (table in reasons or not table.is_data):
                plain(f"Left out, since {reasons.get(table, 'it is probably not data')}.", "did")


def _ticked(visit: Visit, place: Place, key: str, was_in: bool) -> None:
    if (is_in := st.session_state[key]) != was_in:
        include(visit, [place], is_in)


def include(visit: Visit, places: list[Place], included: bool) -> None:
    visit.decide(lambda workspace: workspace.including(places, included))
