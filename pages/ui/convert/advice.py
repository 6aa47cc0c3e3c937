"""What stands between the toolbar and the tables: what was done, what to check, what to do next."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from core.model.phrases import listed
from core.views.captions import short_names
from core.views.steps import summary_of

from ...state.problems import reporting_problems
from ...state.visit import Visit
from ..component import mount
from ..text import draw_problem, draw_problems, plain
from .changes import draw_undo
from .doubts import draw_doubts
from .pictures import draw_other_readings, draw_suggestions
from .recipe import draw_recipe
from .ticks import include

_LOOKS = {True: "adds-up", False: "unproven differs", None: "unproven"}


def draw_advice(visit: Visit, remarks: Sequence[str]) -> None:
    draw_problems(visit.worker.problems)
    if visit.worker.problems:
        mount("convert/problem.js", key=f"reveal-problem-{visit.worker.asked}", data={})
    draw_hidden_files(visit)
    _draw_summary(visit)
    for remark in remarks:
        plain(remark, "remark")
    _draw_earlier_files(visit)
    _draw_hidden(visit)
    _draw_left_out(visit)
    draw_doubts(visit)
    draw_suggestions(visit)


def _draw_earlier_files(visit: Visit) -> None:
    if earlier := visit.put_aside:
        files = earlier.job.files
        name = f"the {len(files):,} files from before" if files[1:] else files[0].name
        _remark(f"Undo brings back {name}.", "Keep both open", "keep-both", visit.add_to_earlier)


def draw_hidden_files(visit: Visit) -> None:
    """For files that were refused since all their tables are hidden."""
    if visit.all_hidden and visit.worker.problems:
        st.button("Bring it in", "open-hidden", None, visit.open_hidden, size="medium")


def _draw_hidden(visit: Visit) -> None:
    if (result := visit.loaded.result) and result.hidden:
        words = f"Left out, as your file hides it: {listed(result.hidden)}."
        _remark(words, "Bring it in", "bring-in", partial(visit.set, keep_hidden=True))


def _draw_left_out(visit: Visit) -> None:
    workspace = visit.loaded
    job = workspace.job
    if left_out := job.one_table and [one for one in job.selection.left_out if not one.by_hand]:
        names, first = short_names(job.tables), left_out[0]
        words = f"{names[first.table]} is left out, since {first.reason}."
        if others := [names[one.table] for one in left_out[1:]]:
            words += f" Also left out: {listed(others, most=2)}."
        places = [workspace.place_of(one.table) for one in left_out]
        add = "Put it in" if len(places) == 1 else "Put them in"
        _remark(words, add, "put-in", partial(include, visit, places, True))


def _remark(words: str, button: str, key: str, act: Callable[[], None]) -> None:
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"once-{key}"
    ):
        plain(words, "remark inline")
        st.button(button, key, None, act, type="tertiary")


def _draw_summary(visit: Visit) -> None:
    workspace = visit.loaded
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain(summary_of(workspace.result) if workspace.result else "", "summary")
        with reporting_problems(draw_problem):
            draw_other_readings(visit)
        draw_undo(visit)
        draw_recipe(visit)
    if balance := workspace.balance:
        plain(balance.sentence, _LOOKS[balance.adds_up])
