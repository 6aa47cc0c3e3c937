import pytest

from core import Settings, read_tables
from core.document import open_document
from core.model.corrections import Decision
from core.views.compare import AFTER, BEFORE, result_view
from core.views.menu import ADD_COLUMN, MOST_FIRST, menu_for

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


def click(row, column, side=BEFORE, data=ORDER, **settings):
    table = read_tables(data, Settings(sections="keep", **settings))[0]
    return result_view(table).click(side, row, column)


@pytest.mark.parametrize(
    ("row", "column", "wanted", "unwanted"),
    [
        (0, 0, [ADD_COLUMN, Decision.KEEP_ROW], Decision.RENAME),
        (1, 1, [ADD_COLUMN], Decision.SET_VALUE),
        (3, 2, [Decision.RENAME, Decision.SET_TYPE, Decision.NO_HEADER], Decision.LEAVE_OUT_ROW),
        (-1, 2, [Decision.RENAME, Decision.LEAVE_OUT_COLUMN], Decision.SET_VALUE),
        (6, 2, [Decision.SET_VALUE, Decision.LEAVE_OUT_ROW], Decision.JOIN_ABOVE),
        (6, -1, [Decision.LEAVE_OUT_ROW], Decision.SET_VALUE),
        (7, 0, [Decision.JOIN_ABOVE, Decision.SECTION_ROW], Decision.HEADER_ENDS),
    ],
)
def test_what_fits_the_cell_comes_first(row, column, wanted, unwanted):
    first = [item.action for item in menu_for(click(row, column)).first]
    assert set(wanted) <= set(first) and unwanted not in first
    assert len(first) <= MOST_FIRST


def test_the_rest_is_under_more_and_nothing_is_offered_twice():
    menu = menu_for(click(6, 2))
    actions = [item.action for items in (menu.first, *menu.more.values()) for item in items]
    assert {Decision.SPLIT, Decision.RENAME, Decision.REPLACE, Decision.TOTAL_ROW} < set(actions)
    assert len(set(actions)) == len(actions)


def test_a_value_changed_in_a_long_table_is_changed_where_it_came_from():
    wide = b"Shop,May,June\nYork,11,12\nBath,23,27\n"
    one = click(3, 2, AFTER, wide, unpivot=True).correction(Decision.SET_VALUE, "99")
    [table] = open_document(wide).tables(Settings(), (one,))
    assert table.rows() == [["York", "11", "12"], ["Bath", "23", "99"]]
