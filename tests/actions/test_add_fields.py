import datetime as dt

from core import Settings, read_tables
from core.model.fate import Fate

LINES = "\nItem,Date,Amount\nPen,2024-01-02,5\nInk,2024-01-03,6\n"


def with_fields(top, *labels, **settings):
    return read_tables((top + LINES).encode(), Settings(field_columns=labels, **settings))[0]


def test_a_field_is_found_by_its_label_wherever_it_stands():
    for top in ("Ref no.:,A-1,\nDue:,2024-02-01,\n", "Due: 2024-02-01,,\n,REF NO:,A-1\n"):
        table = with_fields(top, "Ref no", "Due:")
        assert [column[0].as_py() for column in table.to_arrow()][:3] == [
            *("A-1", dt.date(2024, 2, 1), "Pen")
        ]
        assert (len(table.fields), table.ledger.counts()[Fate.DATA]) == (2, 6)


def test_a_label_that_is_spelled_otherwise_but_not_another_one():
    assert with_fields("Order #:,A-1,\n", "Order number").names[0] == "Order number"
    assert with_fields("Due date:,2024-02-01,\n", "Order date").doubts


def test_a_title_too_and_it_stays_a_title():
    table = with_fields("Stock of the Quay shop,,\nCounted by hand in May,,\n", "Title 2")
    assert table.rows()[1][:2] == ["Counted by hand in May", "Ink"]
    assert len(table.titles) == 2


def test_the_tables_own_column_keeps_its_name():
    assert with_fields("Date:,2024-02-01,\n", "Date").names[::2] == ["Date (2)", "Date"]


def test_a_field_is_not_unpivoted():
    table = with_fields("Order:,1001,\n", "Order", unpivot=True)
    assert set(table.to_arrow()["Order"].to_pylist()) == {1001}


def test_a_missing_field_is_a_doubt():
    table = with_fields("Ref:,A-1,\n", "Due")
    assert (table.shape[1], str(table.doubts[0])) == (
        3,
        "Nothing around this table is labelled “Due”.",
    )
