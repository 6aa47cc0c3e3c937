import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given

from core import Settings, read_tables
from core.errors import UnreadableInput
from core.teaching.excerpt import COLUMNS, excerpt_of
from core.teaching.narrate import Rule
from core.teaching.walk import html_walk, judge_step, worksheet_walk
from core.teaching.written import from_html
from tests.readers.html_helpers import seeded, spanning_tables

MOONS = """<table><tr><th>Imaged<th>Published<th>Name
<tr><td rowspan=2>3 January<td rowspan=3>16 January<td>Juliet
<tr><td>Portia
<tr><td>9 January<td>Cressida</table>"""
NESTED = "<table><tr><td>Fruit<table><tr><td>Pear<td>Plum</table><td>8</table>"


def last_frame(walk):
    return {slot: walk["cells"][s["cell"]]["text"] for s in walk["steps"] for slot in s["fills"]}


def step_of(walk, text):
    return next(step for step in walk["steps"] if walk["cells"][step["cell"]]["text"] == text)


def stage(source, key):
    (table,) = read_tables(source, Settings(find_tables=False))
    return next(stage for stage in table.stages if stage.key == key)


@seeded
@given(spanning_tables())
def test_the_last_frame_is_the_pipelines_grid(html):
    draft = stage(html.encode(), "unmerge").after
    grid = {
        (row, column): text
        for row, ids in zip(draft.rows.tolist(), draft.ids, strict=True)
        for column, text in zip(draft.source_columns.tolist(), draft.sheet.shown(ids), strict=True)
        if text
    }
    frame = last_frame(html_walk(from_html(html)))
    # The pipeline cuts short a long stretch in which no cell starts; the rest must be the same.
    kept = {(r, c) for r in draft.rows.tolist() for c in draft.source_columns.tolist()}
    assert {slot: text for slot, text in frame.items() if slot in kept} == grid
    assert set(frame.values()) == set(grid.values())


def test_a_skip_is_told_and_so_is_the_mistake_it_avoids():
    walk = html_walk(from_html(MOONS))
    portia = step_of(walk, "Portia")
    assert portia["skips"] == [(2, 0), (2, 1)]
    assert portia["why"] == (
        "Columns 1 and 2 are taken by “3 January” and “16 January” from the row above, "
        "so “Portia” moves to column 3."
    )
    assert portia["rules"] == [Rule.START, Rule.SKIP, Rule.PLACE]
    assert step_of(walk, "16 January")["rules"] == [Rule.PLACE, Rule.HOLD]
    assert portia["misread"] == (2, 0)
    assert portia["mistake"] == "“Portia” lands under “Imaged”, but belongs under “Name”."
    assert "“16 January” from row 2" in step_of(walk, "Cressida")["why"]
    assert walk["damage"] == "2 values ended up in the wrong column."


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("<tr><td colspan=3>x", "With colspan 3 it covers columns 1 to 3."),
        ("<tr><td rowspan=2>x<tr>", "With rowspan 2 it also holds column 1 in row 2."),
        ("<tr><td rowspan=0>x<tr><tr>", "“to the end of the table”, which is row 3."),
        ("<tr><td rowspan=9>x<tr><tbody><tr>", "its row group ends at row 2, so it gets 2."),
        ("<tr><td>a<td rowspan=2>b<tr><td colspan=2>x", "“b” already holds column 2"),
    ],
)
def test_what_a_span_does_is_told(rows, told):
    assert told in step_of(html_walk(from_html(f"<table>{rows}")), "x")["more"]


@pytest.mark.parametrize(
    ("guess", "right", "why"),
    [
        ((1, 3), True, "so “x” moves to column 4"),
        ((1, 0), False, "“wide” is already in column 1"),
        ((1, 1), False, "“wide” has colspan 2"),
        ((1, 2), False, "Column 3 is taken by “tall” from the row above"),
        ((1, 4), False, "the first free slot"),
        ((0, 3), False, "row 2 lists this one"),
    ],
)
def test_a_guess_is_told_why(guess, right, why):
    table = from_html(
        "<table><tr><td>a<td>b<td rowspan=2>tall<td>c<td>d<tr><td colspan=2>wide<td>x</table>"
    )
    verdict = judge_step(table, step=6, grid=0, guess=guess)
    assert verdict.right is right
    assert why in verdict.why


def test_a_nested_table_has_a_grid_of_its_own():
    table = from_html(NESTED)
    walk = html_walk(table)
    assert [grid["title"] for grid in walk["grids"]] == [
        "The outer table",
        "The table inside “Fruit”",
    ]
    assert [step["grid"] for step in walk["steps"]] == [0, 0, 1, 1]
    assert [judge_step(table, 3, grid, (0, 1)).right for grid in (0, 1)] == [False, True]


def saved_workbook(rows, merges=()):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for merge in merges:
        workbook.active.merge_cells(merge)
    workbook.save(file)
    return file.getvalue()


def test_the_worksheet_walk_shows_what_a_real_workbook_holds():
    data = saved_workbook([["Area", "Shop"], ["North", "Leeds"], [None, "York"]], ["A2:A3"])
    walk = worksheet_walk(excerpt_of(stage(data, "find").after).table)
    shown = "".join(
        text for line in walk["source"] for _, part in line["parts"] for text, _ in part
    )
    stored = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml").decode()
    claims = re.findall(r'<(?:c r|mergeCell ref)="[^"]+"', shown)
    assert len(claims) == 6
    assert all(claim in stored for claim in claims)
    assert last_frame(walk)[2, 0] == "North"
    assert walk["damage"] == "Nothing shifted, but 1 slot stayed blank."


def test_a_large_table_is_cut_to_its_start_with_whole_merges():
    rows = [[f"r{row}c{column}" for column in range(20)] for row in range(50)]
    table = excerpt_of(stage(saved_workbook(rows, ["A2:A40"]), "find").after).table
    assert table.size == (40, COLUMNS)
    assert [str(one.box) for one in table.placed if one.is_merged] == ["A2:A40"]


@pytest.mark.parametrize(
    ("html", "message"),
    [("<p>text", "no table"), ("<table><tr>", "no table"), ("<td colspan=999>", "too large")],
)
def test_html_that_cannot_be_walked_through_is_refused(html, message):
    with pytest.raises(UnreadableInput, match=message):
        from_html(html)
