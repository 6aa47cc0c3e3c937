"""The Learn page: short lessons on merged cells, each with a table to step through."""

from itertools import pairwise

import streamlit as st

from core.errors import UnreadableInput
from core.table import Table
from core.teaching.source import as_html
from core.teaching.written import FIRST_COLUMNS, FIRST_ROWS, Written, from_draft, from_html
from pages.ui.learn.lessons import LESSONS, MINE
from pages.ui.learn.step import draw_step
from pages.ui.learn.walk import Desk, draw_walk
from pages.ui.text import draw_problems

LABELS = {key: lesson.label for key, lesson in LESSONS.items()} | {MINE: "My table"}


def choose_lesson() -> str:
    """The address is the one record of which lesson is open, so each has a link of its own."""
    asked = st.query_params.get("lesson", "")
    key = st.session_state["lesson"] = asked if asked in LABELS else next(iter(LESSONS))
    st.pills(
        "Lesson",
        list(LABELS),
        format_func=LABELS.__getitem__,
        key="lesson",
        required=True,
        label_visibility="collapsed",
        on_change=lambda: open_lesson(st.session_state["lesson"]),
    )
    return key


def open_lesson(key: str) -> None:
    st.query_params.from_dict({"lesson": key})


def desk_for(key: str, table: Written) -> Desk:
    """Edits last for the visit, unless the lesson's table is now another."""
    desks: dict[str, Desk] = st.session_state.setdefault("learn_desks", {})
    if key not in desks or as_html(desks[key].original) != as_html(table):
        desks[key] = Desk(table)
    return desks[key]


def show_lesson(key: str) -> None:
    lesson = LESSONS[key]
    st.markdown(f"**{lesson.title}.** {lesson.text}")
    if lesson.step:
        draw_step(lesson, key=f"learn-{key}")
    else:
        desk = desk_for(key, from_html(lesson.html))
        draw_walk(desk, key=f"learn-{key}", worksheet=lesson.worksheet)


def show_mine(table: Table | None) -> None:
    if table is None:
        st.markdown("**Your own table, cell by cell.** Open a file or paste a table first.")
        st.page_link("convert.py", label="Go to Convert", icon=":material/table_convert:")
        return
    found = table.stages[0].after
    written, worksheet = from_draft(found), table.original.stores_types
    notes = ["**Your own table, cell by cell.**"]
    if written.size != found.ids.shape:
        notes.append(f"This is its start: up to {FIRST_ROWS} rows and {FIRST_COLUMNS} columns.")
    notes.append("It is written out plainly, with rows and columns counted from its own corner.")
    if not any(one.is_merged for one in written.placed):
        notes.append("No cell here is merged: choose **Edit** to merge some and see what happens.")
    st.markdown(" ".join([*notes, "Changes made here don't reach your download."]))
    draw_walk(desk_for(MINE, written), key=f"learn-{MINE}", worksheet=worksheet)


def show_shared(html: str) -> None:
    st.markdown("**A table from a link.** Watch it fill, or choose **Your turn** to place it.")
    try:
        draw_walk(desk_for("shared", from_html(html)), key="learn-shared", worksheet=False)
    except UnreadableInput as error:
        draw_problems([str(error)])


def show_what_next(key: str) -> None:
    following = dict(pairwise(LABELS))[key]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Try this.** {LESSONS[key].exercise}", width="stretch")
        label = f"Next lesson: {LABELS[following]}"
        st.button(label, on_click=open_lesson, args=(following,), icon=":material/arrow_forward:")


chosen = choose_lesson()
if chosen != MINE:
    show_lesson(chosen)
    show_what_next(chosen)
elif shared := st.query_params.get("html"):
    show_shared(shared)
else:
    show_mine(st.session_state.get("current_table"))
