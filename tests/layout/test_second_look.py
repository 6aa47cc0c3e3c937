"""Readings that win, and are doubted all the same. One click takes the next best."""

from core.model.corrections import Decision
from tests.layout.drawn import at_row, only, tables, workbook

FRUIT = "*Fruit|*East|*West\nPears|12|15\nPlums|7|4\nFigs|30|22\n"


def test_a_header_whose_words_are_data_below():
    rows = "<tr><td>red<td>big<td>no<tr><td>tan<td>wee<td>no<tr><td>red<td>wee<td>yes" * 2
    page = f"<table><tr><th>red<th>big<th>yes{rows}</table>"
    (doubt,) = only(page).doubts
    assert "also in the data" in doubt.message
    assert only(page, *doubt.answers[0].corrections).shape == (7, 3)


def test_as_many_sections_as_rows():
    book = workbook("*Item|*Count\n" + "".join(f"*Box {n}|<\nRope|{n}\n" for n in range(5)))
    (doubt,) = only(book).doubts
    assert only(book, *doubt.answers[0].corrections).shape == (10, 2)


def test_rows_of_numbers_among_the_titles():
    book = workbook("4|9\n7|2\n5|5\n\n" + FRUIT)
    (doubt,) = only(book).doubts
    assert [table.range for table in tables(book, *doubt.answers[0].corrections)] == [
        "A1:B3",
        "A5:C8",
    ]


def test_a_table_that_was_nearly_cut_at_an_empty_column():
    rows = "*Fruit|*Sold||*Hand|*Hours\nPears|12||Ada|35\nPlums|7||Bo|20\nFigs|30||Cy|8"
    (doubt,) = only(workbook(rows)).doubts
    assert [table.range for table in tables(workbook(rows), *doubt.answers[0].corrections)] == [
        "A1:B4",
        "D1:E4",
    ]


def test_a_row_that_a_person_left_out_raises_none():
    assert not only(workbook(FRUIT), at_row(Decision.LEAVE_OUT_ROW, 4)).doubts


def test_many_rows_above_a_late_header_in_a_pages_table_raise_a_doubt():
    steps = "".join(
        f"<tr><td>{n}<td colspan=2>Step {'abcdefgh'[n]}<td colspan=3>What to do" for n in range(8)
    )
    header = "<tr><th>Use<th>Score<th>Limit<th>Changed<th>Outcome<th>Cost"
    rows = "<tr><td>Inside<td>2.5<td>40<td>no<td>allowed<td>12.5" * 20
    table = only(f"<table><tr><td>No.<td colspan=2>Step<td colspan=3>Task{steps}{header}{rows}")
    assert table.header_rows == [10]
    assert any("was taken for titles, but may be a table" in one.message for one in table.doubts)
