from core import read_tables
from core.views.add_step import MOST_LIKELY, steps_to_add


def titles(data):
    likely, others = steps_to_add(read_tables(data)[0])
    assert len(likely) <= MOST_LIKELY
    return [one.title for one in likely], [one.title for own in others.values() for one in own]


def test_what_suits_the_table_comes_first():
    likely, others = titles(b"Shop,Jan,Feb,Mar\nYork,11,12,19\nBath,23,27,31\nEly,5,8,2\n")
    assert "Unpivot" in likely and "Filter rows" in likely and "Rows into records" in others


def test_what_has_nothing_to_set_and_would_do_nothing_is_not_offered():
    stock = b"Item,Count\nTea,11\nJam,23\nOat,7\n"
    assert all("Leave out totals" not in some for some in titles(stock))
    assert any("Leave out totals" in some for some in titles(stock + b"Total,41\n"))
