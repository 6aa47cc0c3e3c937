import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UnreadableInput
from core.limits import MAX_NESTING
from core.model.sheet import Markup
from core.readers.html import read_html
from core.readers.html.cells import read_cells
from core.readers.html.page import Page
from tests.readers.html_helpers import only_sheet, places, seeded, texts


def table(content):
    return f"<table><tr><td>{content}</td></tr></table>"


def test_tables_come_in_the_order_of_the_source():
    page = f"<!--{table('first')}--><html>{table('a' + table('inner') + 'b')}</html>{table('last')}"
    sheets = read_html(page)
    assert [texts(sheet) for sheet in sheets] == [["first"], ["a\nb"], ["inner"], ["last"]]
    assert [sheet.markup.parent for sheet in sheets] == [None, None, 1, None]
    assert [sheet.markup.in_comment for sheet in sheets] == [True, False, False, False]
    assert [sheet.markup.cells_holding_tables for sheet in sheets] == [0, 1, 0, 0]


def test_what_the_page_says_about_a_table():
    sheet = only_sheet(
        "<h1>Site</h1><h2>Tides<sup>[1]</sup></h2><nav><div><table id=Top class='A b'>"
        "<caption> High\n water </caption><tr><td><div class=navbar>v t e</div><a href=x>ab</a>"
        "<td>cd<input type=checkbox><input type=hidden></table></div></nav><h2>Later</h2>"
    )
    assert texts(sheet) == ["ab", "cd"]
    assert sheet.markup == Markup(
        caption="High water",
        heading="Tides",
        role="navigation",
        names=("top", "a", "b"),
        form_controls=1,
        link_share=0.5,
        has_navbar=True,
    )


def test_a_table_that_the_page_hides_is_kept_and_marked():
    sheets = read_html(f"<div style='display:none'><p>{table('a')}</div>{table('b')}")
    assert [(texts(sheet), sheet.hidden) for sheet in sheets] == [(["a"], True), (["b"], False)]


@pytest.mark.parametrize("fragment", ["<tr><td>a</td><td>b</td></tr>", "<meta><TD>a<TD>b"])
def test_rows_without_their_table(fragment):
    assert places(only_sheet(fragment)) == {"a": (0, 0), "b": (0, 1)}


def test_pages_with_nothing_to_read():
    assert read_html("") == read_html("<p>No table.</p>") == []
    assert texts(only_sheet("<table></table>")) == []


def test_unclosed_tags_lose_nothing():
    assert len(only_sheet("<table>" + "<tr><td><font>a" * 1000).row) == 1000
    assert texts(only_sheet("<table><tr><td>" + "<span>" * 5000 + "deep")) == ["deep"]


def test_the_nesting_limit():
    assert len(read_html("<table><tr><td>" * MAX_NESTING)) == MAX_NESTING
    with pytest.raises(UnreadableInput, match="100 deep"):
        read_html("<table><tr><td>" * (MAX_NESTING + 1))


def test_progress_is_reported_within_one_long_table():
    shares = []
    read_html("<table>" + "<tr><td>a" * 2000, shares.append)
    assert shares == [0.25, 0.5, 0.75, 1.0]


PIECES = ["a", "é", " ", "  ", "\n", "&nbsp;", "&amp;lt;", "&lt;", ">", "\u3000", "&#13;"]
CELLS = st.tuples(
    st.sampled_from(["<td>"] * 12 + ["<th>", "<td rowspan=2>", "<td hidden>", "<td title='<>'>"]),
    st.lists(st.sampled_from(PIECES * 4 + ["<br>", "<!-- > -->"]), max_size=3).map("".join),
    st.sampled_from(["", "</td>", "</td>\n "]),
).map("".join)
ROWS = st.tuples(st.sampled_from(["<tr>"] * 5 + ["<tr bgcolor=red>"]), CELLS, CELLS).map("".join)


@seeded
@given(st.lists(ROWS, min_size=4, max_size=12))
def test_the_fast_path_reads_what_the_reference_does(rows):
    page = Page("<table>" + "".join(rows))
    found = page.tables[0].table
    assert read_cells(found, page.looks) == read_cells(found, page.looks, fast=False)


def test_a_heading_reaches_every_table_up_to_the_next_one_with_words():
    sheets = read_html(
        f"<H2>Tides</H2>{table('a')}<h3> </h3>{table('b')}<!--<h2>Winds</h2>{table('c')}-->"
    )
    assert [sheet.markup.heading for sheet in sheets] == ["Tides", "Tides", "Winds"]


def test_a_self_closed_script_in_xhtml_swallows_nothing():
    page = f'<?xml version="1.0"?><html><title/><script src="a"/>{table("1<sup/>2<br/>3")}</html>'
    assert texts(only_sheet(page)) == ["12\n3"]


def test_a_page_that_was_cut_off_gives_its_rows_and_says_so():
    page = f"<html>{table('a')}{table('1234')}</html>"
    whole, cut = read_html(page[: page.index("34")])
    assert not whole.doubts
    assert texts(cut) == ["12"]
    assert "stops in the middle" in cut.doubts[0].message
    assert not any(sheet.doubts for sheet in read_html(page))


def test_a_page_of_frames_says_where_its_tables_are():
    with pytest.raises(UnreadableInput, match="folder saved beside it"):
        read_html("<html><frameset><frame src='Book_files/sheet001.htm'></frameset></html>")


@pytest.mark.parametrize(
    ("head", "written", "address"),
    [
        ("", "/tides", "/tides"),
        ("<base href='https://example.org/a/'>", "b?c=1&amp;d", "https://example.org/a/b?c=1&d"),
        ("<link rel=canonical href=https://example.org/a>", "#b", "https://example.org/a#b"),
        ("<!-- saved from url=(0021)https://example.org/a -->", "/b", "https://example.org/b"),
        ("<base href='file:///C:/Temp/'>", "b", "b"),
        ("<base href='https://example.org/'>", "//[broken", "//[broken"),
        ("", "JavaScript:sort()", None),
        ("", "#", None),
    ],
)
def test_a_link_is_made_whole_where_the_page_names_its_own_address(head, written, address):
    assert only_sheet(head + table(f'<a href="{written}">a</a>')).links.get(0) == address
