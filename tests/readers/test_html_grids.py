"""Tables that a page doesn't write as one plain <table>, and cells that hold more than text."""

import pytest

from core import read_tables
from core.readers.html import read_html
from core.readers.paste import pasted_bytes
from tests.readers.html_helpers import only_sheet, places, texts
from tests.readers.workbooks import cells, remarks

ROUTES = (["Route", "Stops"], [["Hill", "9"], ["Port", "3"]])
BODY = "<table><tr><td>Hill<td>9<tr><td>Port<td>3</table>"


def only_table(html):
    (table,) = read_tables(html.encode())
    return table.names, table.rows()


def row(*texts, role="gridcell", more="", first=0):
    place = (f"aria-colindex={first + at}" if first else "" for at in range(len(texts)))
    inside = (f"<div role={role} {at}>{text}</div>" for at, text in zip(place, texts, strict=True))
    return f"<div role=row {more}><span>{''.join(inside)}</span></div>"


ROWS = row("Route", "Stops", role="columnheader") + row("Hill", "9") + row("Port", "3")


def styled(*lines):
    cells = ("".join(f"<p style='display:table-cell'>{t}</p>" for t in line) for line in lines)
    return "".join(f"<div style='display: table-row'>{line}</div>" for line in cells)


@pytest.mark.parametrize(
    "html",
    [
        f"<div role=table><div role=rowgroup>{ROWS}</div></div>",
        f"<div role=grid>{ROWS}</div>",
        ROWS,
        f"<div style='display:table'>{styled(ROUTES[0], *ROUTES[1])}</div>",
        f"<div><table><tr><th>Route<th>Stops</table></div><div>{BODY}</div>",
        f"<table><thead><tr><td>Route<td>Stops<td></table><script>go()</script>{BODY}",
        f"<div class=grid-header><table><tr><td>Route<td>Stops</table></div>{BODY}",
        "<table><tr><th>Route<th>Stops</table>"
        + BODY.replace("<tr>", "<tr><th>Route<th>Stops<tr>", 1),
        "<table><tr><th>Route<th>Stops<tr><td>Hill<td>9</table><table><tfoot><td>Port<td>3</table>",
    ],
)
def test_ways_to_build_one_table(html):
    assert only_table(html) == ROUTES
    assert only_table(pasted_bytes(html, "").decode()) == ROUTES


@pytest.mark.parametrize(
    "before",
    ["<table><tr><th>a<th>b</table><p>Other</p>", "<table><tr><th>a<th>b<th>c</table>"],
)
def test_a_header_stays_apart_from_rows_that_are_not_its_own(before):
    assert texts(read_html(before + BODY)[1])[0] == "Hill"


def test_a_grid_with_frozen_columns_and_only_some_rows_on_screen():
    frozen = row("b", more="aria-rowindex=2", first=1) + row("a", more="aria-rowindex=1", first=1)
    rest = row("1", "2", more="aria-rowindex=1", first=2) + row(
        "4", more="aria-rowindex=2", first=3
    )
    sheet = only_sheet(f"<div role=grid aria-rowcount=500><div>{frozen}</div>{rest}</div>")
    assert cells(sheet) == {"A1": "a", "B1": "1", "C1": "2", "A2": "b", "C2": "4"}
    assert "500 rows, but holds only the 2" in remarks(sheet)


def test_a_grid_keeps_its_merges_and_a_grid_inside_it():
    wide = "<div role=row><div role=cell aria-colspan=2>a</div></div>"
    outer, inner = read_html(f"<div role=table>{wide}{row('b', f'<b role=grid>{ROWS}</b>')}</div>")
    assert (outer.merges, inner.markup.parent, len(texts(inner))) == ([(0, 0, 1, 2)], 0, 6)


@pytest.mark.parametrize("where", ["table", "tr", "td"])
@pytest.mark.parametrize("way", ["pre", "pre-line", "pre-wrap"])
def test_lines_that_a_style_keeps(where, way):
    html = "<table>" + "<tr><td>101\n102" * 3
    sheet = only_sheet(html.replace(f"<{where}>", f"<{where} style='white-space:{way}'>"))
    assert texts(sheet) == ["101\n102"] * 3


def test_what_is_not_drawn_keeps_its_slot():
    unseen = "style='visibility:hidden'"
    sheet = only_sheet(
        f"<table><tr><td {unseen}>x<td>a<td {unseen}>x<b style='visibility:visible'>b</b>"
        "<tr style='visibility:collapse'><td>x<td>x<tr><td>c</table>"
    )
    assert cells(sheet) == {"B1": "a", "C1": "b", "A3": "c"}
    assert "hides 1 row" in remarks(sheet)


BOX, TICKED = "<input type=checkbox>", "<input type=checkbox checked>"


def test_a_tick_box_says_true_or_false_and_beside_words_is_drawn():
    sheet = only_sheet(
        f"<table><tr><td>{TICKED}<td>{BOX}Tea {TICKED}Cake"
        f"<tr><td>{BOX}<td><span role=checkbox aria-checked=true></span></table>"
    )
    assert cells(sheet) == {"A1": True, "B1": "☐ Tea ☑ Cake", "A2": False, "B2": True}


def test_boxes_for_choosing_rows_say_nothing():
    sheet = only_sheet(f"<table><tr><th>{BOX}<th>Item<th>Paid<tr><td>{BOX}<td>{BOX}Tea<td>{BOX}")
    assert cells(sheet) == {"B1": "Item", "C1": "Paid", "B2": "Tea", "C2": False}


def test_a_row_that_starts_with_a_merge_is_never_moved():
    rows = "<tr><td>Ash<td>1<tr><td rowspan=2>Blue<td>Oak<td>2<tr><td>Fir<td>3<td>Tram"
    sheet = only_sheet(pasted_bytes(f"<table>{rows}</table>", "").decode())
    assert [places(sheet)[text][1] for text in ("Ash", "Blue", "Oak", "Fir")] == [1, 0, 1, 1]


def test_a_copy_that_starts_beside_a_tall_cell_and_has_others_on_its_right():
    rows = "<tr><td>Ash<td rowspan=3>Bus<tr><td>Elm<tr><td rowspan=2>Blue<td>Oak<tr><td>Fir<td>Tram"
    sheet = only_sheet(pasted_bytes(f"<table>{rows}</table>", "").decode())
    assert [places(sheet)[text][1] for text in ("Ash", "Elm", "Oak", "Bus")] == [1, 1, 1, 2]
    assert "part-way" in remarks(sheet)
