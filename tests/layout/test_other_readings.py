"""Where a table is misread, the right reading is one of the three on offer."""

import pickle

import pytest

from core.naming import table_names

from .drawn import only, tables, workbook

STOCK = """
    *Item | *Shelf | *Count
    Bolts | A      | 40
    Nuts  | B      | 25
    Pins  | B      | 10
    Clips | C      | 12
"""


def results(table):
    return [[(one.range, one.header_rows) for one in r.tables] for r in table.other_readings]


def test_a_table_with_no_doubt_has_readings_that_all_differ():
    table = only(workbook(STOCK))
    found = results(table)
    assert not table.doubts
    assert [("A1:C5", [])] in found
    assert [("A1:C5", [1])] not in found
    assert all(found.count(one) == 1 for one in found)
    assert len({one.label for one in table.other_readings}) == len(found) <= 3


def test_a_reading_is_its_corrections_and_nothing_more():
    data = workbook(STOCK)
    for reading in pickle.loads(pickle.dumps(only(data))).other_readings:
        again = tables(data, *reading.answer.corrections)
        assert [one.rows() for one in again] == [one.rows() for one in reading.changed]


def test_sections_can_be_plain_rows():
    table = only(
        workbook("""
            *Item | *Count | *Price
            *Tools
            Saw   | 2      | 14
            Drill | 1      | 60
            *Paint
            White | 5      | 9
            Grey  | 3      | 9.5
        """)
    )
    assert table.shape == (4, 4)
    assert (6, 3) in [one.tables[0].shape for one in table.other_readings]


def test_two_tables_can_be_one():
    upper, lower = tables(workbook(f"{STOCK}\n\n    *Spares{STOCK}"))
    for table in (upper, lower):
        assert [("A1:C13", [1])] in results(table)


def test_sides_that_are_cut_apart_keep_their_titles():
    table = only(
        workbook("""
            *Stock |        | | *Prices
            *Item  | *Count | | *Net | *Gross
            Bolts  | 40     | | 1.5  | 1.8
            Nuts   | 25     | | 0.5  | 0.6
            Pins   | 10     | | 2.5  | 3
        """),
        find_tables=False,
    )
    cut = next(one for one in table.other_readings if "column D" in one.label)
    assert [(one.title, one.range) for one in cut.tables] == [
        ("Stock", "A2:B5"),
        ("Prices", "D2:E5"),
    ]


def test_rows_after_the_total_can_go():
    table = only(workbook(f"{STOCK}    Total |  | 87\n    Spare | D | 5"))
    assert [("A1:C6", [1])] in results(table)


def test_sheets_of_one_template_are_mended_together():
    first, _ = tables(workbook(May=STOCK, June=STOCK))
    assert [("A1:C5", []), ("A1:C5", [])] in results(first)


def test_a_table_is_named_by_its_own_heading():
    data = workbook(
        Club=f"    *Harbour Rowing Club, all stores\n    *Boathouse{STOCK}\n\n"
        f"    *Workshop\n    Counted by the night shift{STOCK}",
        Costs=f"    *Harbour Club\n    *Spares\n    *January - March 2025\n    *(pieces){STOCK}",
        Bare=STOCK,
    )
    assert [one.name for one in tables(data)] == ["Boathouse", "Workshop", "Spares", "Bare"]


def test_tables_with_one_title_are_named_by_their_sheets():
    titled = f"    *Stock count{STOCK}"
    found = tables(workbook(May=titled, June=titled, Other=f"    *Spares{STOCK}"))
    assert table_names(found) == ["May", "June", "Spares"]


def test_a_hidden_line_is_no_title():
    assert only(workbook(f"    Stock\n    *Secret plan{STOCK}", hidden_rows=[2])).title == "Stock"


def test_many_tables_can_be_one_and_one_can_be_many():
    first, *_ = tables(workbook(f"{STOCK}\n    *Spares{STOCK}\n    *Scrap{STOCK}"))
    assert [("A1:C19", [1])] in results(first)
    whole = only(workbook(STOCK * 3))
    assert [("A1:C5", [1]), ("A7:C11", [7]), ("A13:C17", [13])] in results(whole)


def test_lists_that_were_stacked_can_be_tables_of_their_own():
    table = only(workbook("*Item|*Count|*Item|*Count\nBolts|40|Pins|10\nNuts|25|Clips|12"))
    assert [("A1:B3", [1]), ("C1:D3", [1])] in results(table)


@pytest.mark.filterwarnings("error")
def test_a_title_is_found_over_rows_that_are_merged_far_down():
    assert (
        only(workbook(f"    *Spares{STOCK}    Rods | D | 4" + "\n    ^ | ^ | ^" * 3)).title
        == "Spares"
    )
