"""The Learn page without a browser."""

import re
from html import unescape
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core import read_tables
from core.teaching.written import from_html
from pages.state.samples import FOLDER
from pages.ui.learn.lessons import LESSONS, MINE
from pages.ui.learn.walk import LessonTable

ROOT = Path(__file__).parents[2]


def opened(lesson, table=None, **query):
    app = AppTest.from_file(ROOT / "pages" / "shell.py", default_timeout=60).run()
    app.switch_page("learn.py")
    app.query_params.update(lesson=lesson, **query)
    app.session_state["current_table"] = table
    assert not app.run().exception
    return app


def said(app):
    assert not app.exception
    texts = [one.value for one in app.markdown] + [one.proto.body for one in app.get("html")]
    return unescape(" ".join(texts))


def test_each_lesson_leads_to_the_next():
    app = opened("no such lesson")
    for lesson in LESSONS.values():
        assert lesson.title in said(app)
        app.button[-1].click().run()
    assert "Open a file or paste a table first" in said(app)


def test_the_docs_list_every_lesson():
    docs = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^\| `([\w-]+)` \|", docs) == [*LESSONS, MINE]


@pytest.mark.parametrize(
    ("lesson", "setting", "value", "before", "after"),
    [
        ("titles", "title_length", 35, "called: Month | Rain", "called: Rainfall at"),
        ("grouped-headers", "group_repeat_ratio", 0.4, "| Home > Shirt |", "| Home (2) |"),
        ("grouped-headers", "header_search_rows", 1, "| Home > Shirt |", "| Home (2) |"),
    ],
)
def test_a_slider_does_what_its_lesson_says(lesson, setting, value, before, after):
    app = opened(lesson)
    assert before in said(app)
    app.slider(key=f"learn-{lesson}-{setting}").set_value(value).run()
    assert after in said(app)


def test_a_steps_lesson_follows_its_edited_html():
    app = opened("side-by-side")
    assert "Put 2 blocks one under another" in said(app)
    app.text_area[0].set_value(app.text_area[0].value.replace("Locker", "LessonTable", 1)).run()
    assert "nothing to do" in said(app)
    app.text_area[0].set_value("words").run()
    assert "There is no table" in said(app)


@pytest.mark.parametrize("sample", sorted(FOLDER.glob("*.*")), ids=lambda sample: sample.name)
def test_every_sample_can_be_explained(sample):
    app = opened(MINE, read_tables(sample)[0])
    assert app.session_state["learn_desks"][MINE].table.placed


def test_a_link_with_no_table_in_it_says_so():
    assert "There is no table" in said(opened(MINE, html="<img src=x>"))


def test_an_edit_that_cannot_be_made_leaves_the_table_as_it_was():
    desk = LessonTable(from_html(LESSONS["past-the-end"].html))
    desk.handle({"kind": "merge", "grid": 0, "box": [2, 1, 3, 1]})
    assert "can't be merged" in desk.problem
    assert desk.table is desk.original


def test_a_merge_in_excel_loses_all_but_the_first_value():
    desk = LessonTable(from_html(LESSONS["excel"].html), worksheet=True)
    desk.handle({"kind": "merge", "grid": 0, "box": [1, 1, 2, 1]})
    assert "York" not in desk.html and ">Leeds<" in desk.html
    assert "“York” is gone" in desk.remark


def test_typing_is_undone_in_one_step():
    desk = LessonTable(from_html("<table><tr><td>a<td>b"))
    desk.handle({"kind": "merge", "grid": 0, "box": [0, 0, 0, 1]})
    after_merge = desk.table
    for html in ("<table><tr><td>x", "<table><tr><td>xy"):
        desk.handle({"kind": "type", "html": html})
    desk.handle({"kind": "undo"})
    assert desk.table is after_merge


def test_a_text_file_is_said_to_have_no_merges_and_is_not_called_html():
    app = opened(MINE, read_tables(b"Fruit,Kg\nPear,1\nPlum,2")[0])
    assert "No cell of it is merged" in said(app)
    assert app.session_state["learn_desks"][MINE].source_title != "The HTML"


def test_the_long_table_comes_in_each_shape():
    app = opened("long-and-wide")
    assert "Stall | Month | Category | Value" in said(app)
    for shape in ("One month a row", "From long back to wide"):
        app.session_state["learn-long-and-wide-shape"] = shape
        assert "Stall | Month | Jars | Takings" in said(app.run())
