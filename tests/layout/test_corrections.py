from core.model.corrections import Correction, Decision
from core.model.fate import Fate
from core.model.places import Box
from tests.layout.drawn import all_tables, at_row, column_of, only, tables, workbook

BOOK = workbook("Harvest\n*Fruit|*East|*West\nPears|12|15\nPlums|7|4\nFigs|30|22\nSource: us")
TWO = workbook("*Fruit|*Kg\nPears|12\nPlums|7\n\n*Nut|*Bags\nCobs|3\nPecans|9")


def in_range(text):
    box = Box.parse(text)
    return Correction(Decision.TABLE_RANGE, 0, box.top, box.left, box=box)


def test_header_starts_and_ends_where_told():
    assert only(BOOK, at_row(Decision.HEADER_STARTS, 1)).header_rows[0] == 1
    assert only(BOOK, at_row(Decision.HEADER_ENDS, 3)).header_rows == [2, 3]
    lower = only(BOOK, at_row(Decision.HEADER_STARTS, 3), at_row(Decision.HEADER_ENDS, 3))
    assert (lower.names, len(lower.titles)) == (["Pears", "12", "15"], 2)


def test_no_header():
    table = only(BOOK, at_row(Decision.NO_HEADER, 2))
    assert (table.header_rows, column_of(table)[0], table.title) == ([], "Fruit", "Harvest")


def test_of_two_that_disagree_the_later_holds():
    ends, none = at_row(Decision.HEADER_ENDS, 3), at_row(Decision.NO_HEADER, 2)
    assert only(BOOK, ends, none).header_rows == []
    assert only(BOOK, none, ends).header_rows == [2, 3]


def test_a_correction_beats_a_slider():
    assert only(BOOK, at_row(Decision.HEADER_ENDS, 3), header_search_rows=1).header_rows[-1] == 3


def test_a_row_left_out_is_in_the_ledger():
    table = only(BOOK, at_row(Decision.LEAVE_OUT_ROW, 4))
    assert (column_of(table), table.ledger.counts()[Fate.LEFT_OUT]) == (["Pears", "Figs"], 3)


def test_a_title_a_note_and_a_header_can_each_be_kept_as_data():
    assert column_of(only(BOOK, at_row(Decision.KEEP_ROW, 1)))[:2] == ["Harvest", "Pears"]
    assert column_of(only(BOOK, at_row(Decision.KEEP_ROW, 6)))[-1] == "Source: us"
    assert column_of(only(BOOK, at_row(Decision.KEEP_ROW, 2)))[0] == "Fruit"


def test_any_row_can_be_made_a_section():
    assert column_of(only(BOOK, at_row(Decision.SECTION_ROW, 1))) == ["Harvest"] * 3
    assert column_of(only(BOOK, at_row(Decision.SECTION_ROW, 4))) == [None, "Plums"]


def test_split():
    assert [table.range for table in tables(BOOK, at_row(Decision.SPLIT, 4))] == ["A2:C3", "A4:C5"]


def test_join_with_the_table_below():
    joined = only(TWO, at_row(Decision.JOIN_BELOW, 1))
    assert (joined.header_rows, column_of(joined)[-1]) == ([1], "Pecans")


def test_a_range_is_the_table_and_the_rest_is_kept():
    table = only(BOOK, in_range("A2:B4"))
    assert (table.range, table.rows()) == ("A2:B4", [["Pears", 12], ["Plums", 7]])
    assert len(table.ledger) == 14


def test_a_range_takes_in_what_looked_like_a_note():
    assert only(BOOK, in_range("A2:C6")).shape == (4, 3)


def test_a_range_leaves_other_tables_alone():
    assert [table.range for table in tables(TWO, in_range("A1:B2"))] == ["A1:B2", "A5:B7"]


def test_a_range_keeps_its_title_where_another_table_has_one_beside_it():
    book = workbook("Spring|||Autumn\n*Fruit|*Kg||*Fruit|*Kg\nPears|12||Figs|3\nPlums|7||Limes|9")
    assert [table.title for table in tables(book, in_range("D2:E3"))] == ["Spring", "Autumn"]


def test_an_empty_range_changes_nothing():
    assert [table.range for table in all_tables(BOOK, in_range("K20:L30"))] == ["A2:C5"]


def test_the_summary_tells_a_row_left_out_from_a_title_set_aside():
    table = only("Pantry\n\nItem,Count\nTea,1\nJam,2\nOat,3", at_row(Decision.LEAVE_OUT_ROW, 5))
    assert "Left out 1 row, set aside 1 title row" in table.summary
