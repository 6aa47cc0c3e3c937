import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import UnreadableInput
from core.readers.html import read_html
from core.readers.placement import Move, Span, place
from tests.readers.html_helpers import only_sheet, places, seeded

ONE = Span()


def test_a_cell_steps_over_the_slots_held_from_above():
    placement = place([[[Span(2, 2), ONE, Span(2, 1)], [ONE, ONE]]])
    assert placement.columns == [0, 2, 3, 2, 4]
    assert placement.slots == 9


def test_the_trace_tells_each_move():
    trace = []
    place([[[Span(5, 1), ONE], [ONE]]], trace=trace)
    assert trace == [
        Move(row=0, cursor=0, column=0, asked=Span(5, 1), given=Span(2, 1)),
        Move(row=0, cursor=1, column=1, asked=ONE, given=ONE),
        Move(row=1, cursor=0, column=1, asked=ONE, given=ONE),
    ]


SPANS = st.sampled_from([ONE] * 6 + [Span(0, 1), Span(3, 1), Span(1, 2), Span(2, 2)])


@seeded
@given(st.lists(st.lists(st.lists(SPANS, max_size=4), max_size=6), max_size=2))
def test_the_short_cut_for_plain_rows_places_cells_as_the_traced_cursor_does(groups):
    assert place(groups) == place(groups, trace=[])


@pytest.mark.parametrize(
    ("written", "columns"),
    [("2px", 2), ("+2", 2), (" 2.9", 2), ("002", 2), ("x", 1), ("-2", 1), ("", 1), ("0", 1),
     ("٢", 1), ("9" * 5000, 1000)],
)  # fmt: skip
def test_a_span_is_its_leading_digits(written, columns):
    sheet = only_sheet(f'<table><tr><td colspan="{written}">a<td>b</table>')
    assert places(sheet)["b"] == (0, columns)


@pytest.mark.parametrize("rowspan", [0, 2, 70_000])
def test_a_rowspan_stops_at_the_end_of_its_group(rowspan):
    sheet = only_sheet(f"<table><tr><td rowspan={rowspan}>a<td>b<tr><td>c<tbody><tr><td>d</table>")
    assert sheet.merges == [(0, 0, 2, 1)]
    assert places(sheet)["d"] == (2, 0)


def test_overlapping_cells_shift_nothing_and_free_nothing():
    sheet = only_sheet(
        "<table><tr><td>a<td rowspan=4>tall<tr><td colspan=2 rowspan=2>wide<td>b"
        "<tr><tr><td>c<td>d</table>"
    )
    assert sheet.merges == [(0, 1, 4, 1), (1, 0, 2, 2)]
    assert (places(sheet)["b"], places(sheet)["d"]) == ((1, 2), (3, 2))


def test_the_first_thead_goes_on_top_and_the_first_tfoot_last():
    sheet = only_sheet(
        "<table><tfoot><tr><td>foot<tbody><tr><td>body<thead><tr><td>head"
        "<tfoot><tr><td>second foot<thead><tr><td>second head</table>"
    )
    assert list(places(sheet)) == ["head", "body", "second foot", "second head", "foot"]


def test_hidden_cells_and_rows_take_no_slot():
    sheet = only_sheet(
        "<table><tr><td style='DISPLAY: none'>x<td rowspan=2>a<td>b"
        "<tr hidden><td>y<tr><td>c</table>"
    )
    assert places(sheet) == {"a": (0, 0), "b": (0, 1), "c": (1, 1)}
    assert "hides 1 row" in sheet.doubts[0].message


def test_text_that_spills_in_excel_takes_slots_but_is_no_merge():
    sheet = only_sheet("<table><tr><td colspan=2 style='mso-ignore:colspan'>long<td>6</table>")
    assert sheet.merges == []
    assert places(sheet)["6"] == (0, 2)


def test_the_slot_limit_holds_for_a_page_as_a_whole():
    table = "<table><tr>" + "<td colspan=1000 rowspan=0>x" * 15 + "<tr>" * 999 + "</table>"
    assert len(only_sheet(table).merges) == 15
    with pytest.raises(UnreadableInput, match="25,000,000"):
        read_html(table * 2)
