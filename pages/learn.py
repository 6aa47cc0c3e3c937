"""The Learn page: short lessons on merged cells, each with a table to step through."""

from collections.abc import Iterator
from itertools import pairwise

import streamlit as st

from core.errors import UnreadableInput
from core.model.phrases import counted, listed
from core.model.places import Box
from core.table import Table
from core.teaching.excerpt import Excerpt, excerpt_of
from core.teaching.source import as_html
from core.teaching.written import from_html
from pages.ui.learn.lessons import LESSONS, MINE
from pages.ui.learn.step import draw_step
from pages.ui.learn.walk import LessonTable, draw_walk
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


def desk_for(key: str, fresh: LessonTable) -> LessonTable:
    """Edits last for the visit, unless the lesson's table is now another."""
    desks: dict[str, LessonTable] = st.session_state.setdefault("learn_desks", {})
    if key not in desks or _subject(desks[key]) != _subject(fresh):
        desks[key] = fresh
    return desks[key]


def _subject(desk: LessonTable) -> object:
    return as_html(desk.original), desk.original.corner, desk.worksheet


def show_lesson(key: str) -> None:
    lesson = LESSONS[key]
    st.markdown(f"**{lesson.title}.** {lesson.text}")
    if lesson.step or lesson.shapes:
        draw_step(lesson, key=f"learn-{key}")
    else:
        desk = desk_for(key, LessonTable(from_html(lesson.html), lesson.worksheet))
        draw_walk(desk, key=f"learn-{key}")


def show_mine(table: Table | None) -> None:
    if table is None:
        st.markdown("**Your own table, cell by cell.** Open a file or paste a table first.")
        st.page_link("convert.py", label="Go to Convert", icon=":material/table_convert:")
        return
    excerpt = excerpt_of(table.found)
    notes = " ".join(about(excerpt, table.found.region))
    st.markdown(f"**Your own table, cell by cell.** {notes}")
    desk = LessonTable(
        excerpt.table, table.original.stores_types, "Your table, written as plain HTML"
    )
    draw_walk(desk_for(MINE, desk), key=f"learn-{MINE}")


def about(excerpt: Excerpt, whole: Box) -> Iterator[str]:
    if excerpt.place.union(whole) != excerpt.place:
        has = f", which has {counted(excerpt.merges, 'merged cell')}" if excerpt.merges else ""
        yield f"This is {excerpt.place}, a part of {whole}{has}."
    if excerpt.cut:
        verb = "are" if len(excerpt.cut) > 1 else "is"
        yield f"Too large to show whole, {listed(excerpt.cut)} {verb} cut to fit here."
    if not excerpt.merges:
        yield "No cell of it is merged: choose **Edit** to merge some and see what happens."
    yield "Changes made here don't reach your download."


def show_shared(html: str) -> None:
    st.markdown("**A table from a link.** Watch it fill, or choose **Your turn** to place it.")
    try:
        draw_walk(desk_for("shared", LessonTable(from_html(html))), key="learn-shared")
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
