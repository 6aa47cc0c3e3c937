"""What stands between the toolbar and the tables: what was done, what to check, what to do next."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from core.model.phrases import listed
from core.outline.verdict import Balance
from core.views.captions import short_names

from ...visit import Visit
from ...workspace import Workspace
from ..text import draw_problems, key_of, label, plain
from .changes import draw_undo
from .doubts import draw_doubts
from .recipe import draw_recipe
from .ticks import include


def draw_advice(visit: Visit, remarks: Sequence[str]) -> None:
    result = visit.loaded.result
    draw_problems(visit.worker.problems)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        plain(result.summary if result else "", "summary")
        draw_undo(visit)
        draw_recipe(visit)
    for remark in remarks:
        plain(remark, "remark")
    _draw_earlier_files(visit)
    _draw_hidden(visit)
    _draw_left_out(visit)
    draw_doubts(visit)
    _draw_suggestions(visit)


def _draw_earlier_files(visit: Visit) -> None:
    if earlier := visit.put_aside:
        files = earlier.job.files
        name = f"the {len(files):,} files from before" if files[1:] else files[0].name
        _remark(f"Undo brings back {name}.", "Keep both open", "keep-both", visit.add_to_earlier)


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


def _draw_suggestions(visit: Visit) -> None:
    """Beside whether it adds up, which the first of them often mends."""
    suggestions, balance = visit.loaded.suggestions, visit.loaded.balance
    if not (suggestions or balance):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="once-could"):
        if balance:
            looks = "adds-up" if balance.state == Balance.ADDS_UP else "unproven"
            plain(balance.sentence, f"inline {looks}")
        if suggestions:
            plain("You could:", "inline")
        for number, one in enumerate(suggestions):
            st.button(
                label(one.label),
                key_of("suggestion", one.label, number),
                size="medium",
                on_click=visit.decide,
                args=(partial(_taking, one.label),),
            )


def _taking(words: str, workspace: Workspace) -> Workspace:
    for one in workspace.suggestions:
        if one.label == words:
            return workspace.with_job(workspace.job.taking(one.answer, one.of))
    return workspace
