import pytest

from core import Settings, read_tables
from core.views.compare import AFTER, BEFORE, result_view
from core.views.menu import MOST_LINES, menu_for

ORDER = b"""Harbour Stores order,,,
Order no:,A-17,,
,,,
Item,Shelf,Count,Price
Tea,a,1,2.5
Jam,b,2,3.1
Oat,c,6,1.2
with bran,,,
Rye,d,4,1.9
Fig,e,9,4.4
"""
CHANGE, LEAVE_OUT = "Change this value", "Leave out this row"


def click(row, column, side=BEFORE, data=ORDER, **settings):
    table = read_tables(data, Settings(sections="keep", **settings))[0]
    return result_view(table).click(side, row, column)


def chosen(clicked, label, text=""):
    item = next(one for one in menu_for(clicked).first if one.label == label)
    owner, done = clicked.target[:2]
    return owner.apply(*item.answer(clicked, text).actions, at=done)


@pytest.mark.parametrize(
    ("row", "column", "wanted", "unwanted"),
    [
        (0, 0, ["Add this title as a column", "Keep this row as data"], "Rename"),
        (1, 1, ["Add “Order no” as a column"], CHANGE),
        (3, 2, ["Rename", "Read as", "The table has no header"], LEAVE_OUT),
        (-1, 2, ["Rename", "Leave out this column"], CHANGE),
        (6, 2, [CHANGE, LEAVE_OUT], "Rename"),
        (6, -1, [LEAVE_OUT], CHANGE),
        (7, 0, ["Join to the row above", "This is a section heading"], "Header ends here"),
    ],
)
def test_what_fits_the_cell_comes_first(row, column, wanted, unwanted):
    first = [item.label for item in menu_for(click(row, column)).first]
    assert set(wanted) <= set(first) and unwanted not in first


@pytest.mark.parametrize(
    ("row", "column", "label"),
    [
        (3, 0, "Header starts here"),
        (3, 0, "Header ends here"),
        (3, 0, "This column is a total"),
        (6, 0, "The table has no header"),
        (6, 0, "Join with the table below"),
        (6, 0, "Keep only rows like this one"),
        (7, 0, "This row is a total"),
    ],
)
def test_what_cannot_apply_is_not_offered(row, column, label):
    menu = menu_for(click(row, column))
    assert label not in [item.label for item in (*menu.first, *menu.more)]


def test_a_full_row_is_joined_or_made_the_header_only_from_the_further_lines():
    menu = menu_for(click(5, 0))
    assert {"Join to the row above", "Header ends here"} <= {item.label for item in menu.more}


def test_a_click_keeps_the_rows_with_that_value():
    data = b"Item,Shelf,Count\nTea,a,1\nJam,b,2\nOat,a,6\n"
    kept = chosen(click(0, 1, AFTER, data), "Keep only rows like this one")
    assert [row[0] for row in kept.rows()] == ["Tea", "Oat"]


def test_no_menu_is_long_and_nothing_is_offered_twice():
    for side, rows in ((BEFORE, 10), (AFTER, 6)):
        for row, column in [(row, column) for row in range(-1, rows) for column in range(4)]:
            menu = menu_for(click(row, column, side))
            labels = [item.label for item in (*menu.first, *menu.more)]
            assert len(set(labels)) == len(labels)
            assert max(len(menu.first), len(menu.more)) <= MOST_LINES


def test_a_click_on_the_source_changes_that_cell_in_every_row_that_it_fills():
    wide = b"Shop,May,June\nYork,11,12\nBath,23,27\n"
    on_source = chosen(click(2, 0, BEFORE, wide, unpivot=True), CHANGE, "Ely")
    assert [row[0] for row in on_source.rows()] == ["York", "York", "Ely", "Ely"]
    on_result = chosen(click(2, 0, AFTER, wide, unpivot=True), CHANGE, "Ely")
    assert [row[0] for row in on_result.rows()] == ["York", "York", "Ely", "Bath"]


def test_a_click_on_lists_that_stand_side_by_side_means_the_one_clicked():
    blocks = b"Item,Units,Item,Units\nPen,1,Cap,\nInk,2,Pad,4\n"
    assert chosen(click(1, 3, BEFORE, blocks), CHANGE, "3").rows()[2] == ["Cap", "3"]
    assert [row[0] for row in chosen(click(1, 2, BEFORE, blocks), LEAVE_OUT).rows()] == [
        "Pen",
        "Ink",
        "Pad",
    ]
