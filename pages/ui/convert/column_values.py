"""A column's values as a list with counts, to tick and to edit."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.actions.action import Action
from core.model.phrases import counted, quoted
from core.values.fixes import Fix
from core.views.column_values import actions_for, values_in

from ...state.visit import Visit
from ...state.workspace import Workspace
from ..text import key_of, plain

MOST_LISTED, MOST_FIXES = 500, 5
TICK, VALUE, ROWS = "Tick", "Value", "Rows"


def draw_column_values(visit: Visit) -> None:
    result, column = visit.loaded.result, visit.looking.values_of
    if result and column in [one.identity for one in result.untyped.columns]:
        st.dialog("Filter or edit values", on_dismiss=partial(_close, visit))(_draw)(visit)


def _close(visit: Visit) -> None:
    visit.looking.values_of = ""


def _draw(visit: Visit) -> None:
    result, column = visit.loaded.result, visit.looking.values_of
    if not (result and column):
        return
    at = [one.identity for one in result.untyped.columns].index(column)
    counts, fixes = values_in(result.untyped, at)
    plain(f"{quoted(result.names[at])} has {counted(len(counts), 'different value')}.", "name")
    if chosen := _draw_fixes(fixes, counts):
        _do(visit, actions_for(column, {fix.text: fix.replacement for fix in chosen}, (), False))

    texts = list(counts)
    if len(texts) > MOST_LISTED:
        wanted = st.text_input("Find a value", key="values-search").casefold()
        texts = [text for text in texts if wanted in text.casefold()][:MOST_LISTED]
    plain("Double-click a value to change it in all its rows, then press Enter.", "quiet")
    listed: dict[str, list[Any]] = {
        TICK: [False] * len(texts),
        VALUE: texts,
        ROWS: [counts[text] for text in texts],
    }
    edited = st.data_editor(
        listed,
        key=key_of("values", column + "".join(texts), visit.version),
        disabled=[ROWS],
        hide_index=True,
        column_config={TICK: {"width": 70}, VALUE: {"width": 280}, ROWS: {"width": 70}},
        height=min(35 * len(texts) + 38, 283),
    )
    new = {
        old: own or "" for old, own in zip(texts, edited[VALUE], strict=True) if (own or "") != old
    }
    ticked = [text for text, tick in zip(texts, edited[TICK], strict=True) if tick]
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Keep only ticked", disabled=not ticked):
            _do(visit, actions_for(column, new, ticked, keep=True))
        if st.button("Leave out ticked", disabled=not ticked):
            _do(visit, actions_for(column, new, ticked, keep=False))
        if st.button("Make the changes", disabled=not new):
            _do(visit, actions_for(column, new, (), keep=False))


def _draw_fixes(fixes: Sequence[Fix], counts: dict[str, int]) -> Sequence[Fix]:
    """Returns those that were clicked. Only what is on show is ever fixed."""
    chosen: Sequence[Fix] = ()
    shown = fixes[:MOST_FIXES]
    for number, fix in enumerate(shown):
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key=f"fix-{number}"
        ):
            rows = counted(counts[fix.text], "row")
            plain(f"“{fix.text}” ({rows}) may be “{fix.replacement}”.", "inline")
            if st.button("Change it", key_of("fix", fix.text, number), type="tertiary"):
                chosen = [fix]
    return shown if shown[1:] and st.button(f"Change these {len(shown)}", size="medium") else chosen


def _do(visit: Visit, actions: Sequence[Action]) -> None:
    visit.decide(partial(_acting, actions))
    _close(visit)
    st.rerun()


def _acting(actions: Sequence[Action], workspace: Workspace) -> Workspace:
    result = workspace.result
    return workspace.with_job(workspace.job.acting(result, *actions)) if result else workspace
