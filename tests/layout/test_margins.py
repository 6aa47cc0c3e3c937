import pytest

from core.model.fate import Fate
from tests.layout.drawn import column_of, only, reasons, workbook

HEADER = "*Fruit|*East|*West|*North\n"
FRUIT = "Pears|12|15|11\nPlums|7|4|18\nFigs|30|22|19\nLimes|3|8|41\n"
TABLE = HEADER + FRUIT


@pytest.mark.parametrize(
    "above",
    [
        "Harvest",
        "*Harvest|<",
        "Harvest|<|<|<",
        "Harvest\n",
        "Harvest|||(tonnes)",
        "Harvest\n|||in %",
        "*Harvest||*Counted by:|*Ada",
        "Orchard:|Mill Lane\nSeason:|2024",
        "Orchard|Mill Lane\nOwner|The trust\n",
        "\n".join(f"Line {n} of the terms under which this is sent" for n in range(24)),
    ],
)
def test_text_above_is_a_title_and_never_a_header_level(above):
    table = only(workbook(f"{above}\n{TABLE}"))
    assert (table.names, table.shape) == (["Fruit", "East", "West", "North"], (4, 4))
    assert [*table.titles, *table.fields][0].startswith(above.lstrip("*")[:4])


@pytest.mark.parametrize(
    "below",
    [
        "Source: the growers",
        "(1) Estimated",
        "※速報値",
        "Weighed at the gate|<|<|<",
        "\nProvisional",
        "All of the fruit was weighed on the day on which it was picked",
        "Note:|Windfall is not counted",
        "_____\n1) Estimated",
    ],
)
def test_text_below_is_a_note(below):
    table = only(workbook(TABLE + below))
    assert (table.range, table.doubts) == ("A1:D5", [])
    assert table.notes


@pytest.mark.parametrize(
    "last", ["Total|52|49|89", "\nTotal|52|49|89", "|52|49|89", "Kiwis", "Kiwis|n/a|-|..", "||6"]
)
def test_totals_and_thin_rows_at_the_end_are_data(last):
    table = only(workbook(TABLE + last))
    assert (table.shape, table.notes) == ((5, 4), [])


def test_a_last_row_with_a_word_among_numbers_is_data():
    page = "<table><tr><th>Item<th>Value<tr><td>A<td>1<tr><td>B<td>2<tr><td>C<td>None</table>"
    assert column_of(only(page), 1) == ["1", "2", "None"]


def test_borders_keep_a_row_in_the_table():
    boxed = "".join(f"#{line}\n" for line in TABLE.splitlines())
    book = workbook(boxed + "#Crab apples from the lower orchard|||")
    assert only(book).shape == (5, 4)
    assert only(book, border_weight=0).shape == (4, 4)


def test_excels_table_object_says_where_the_header_starts():
    book = workbook("we|wrote|some|words\n" + TABLE, excel_table="A2:D6")
    assert only(book).range == "A2:D6"


def test_a_wrong_table_object_is_outvoted():
    assert only(workbook(TABLE, excel_table="A3:B4")).range == "A1:D5"


def test_a_title_merged_downward_leaves_no_rows_behind():
    assert only(workbook("Harvest|<|<|<\n^\n^\n" + TABLE)).shape == (4, 4)


def test_text_beside_the_table_is_kept_as_notes():
    lines = TABLE.splitlines()
    lines[2] += "||ask about these"
    table = only(workbook("\n".join(lines)))
    assert (table.range, table.notes) == ("A1:D5", ["ask about these"])


def test_a_navigation_row_is_told_from_a_title():
    page = "<table><tr><td>← 2022<td>2024 →<tr><th>Side<th>Won<th>Lost<th>Drawn"
    table = only(page + "<tr><td>Larks<td>3<td>1<td>0<tr><td>Owls<td>1<td>3<td>2</table>")
    assert (table.header_rows, table.titles) == ([2], [])
    assert table.ledger.counts()[Fate.NAVIGATION] == 2


def test_a_banner_can_be_kept_as_data():
    book = workbook("1980s|<|<|<\n" + TABLE)
    assert only(book).title == "1980s"
    assert only(book, keep_banner_rows=True).rows()[0] == ["1980s"] * 4


def test_a_header_that_comes_again_is_set_aside_without_ending_the_table():
    table = only(workbook(TABLE + "\n" + TABLE + HEADER))
    assert (table.shape, table.doubts) == ((8, 4), [])
    assert table.ledger.counts()[Fate.REPEATED_HEADER] == 8


def test_hidden_rows_go_unless_asked_for():
    book = workbook(TABLE, hidden_rows=[3])
    assert "keeps 1 hidden row" in reasons(only(book, keep_hidden=True), "aside")
    assert column_of(only(book)) == ["Pears", "Figs", "Limes"]


def test_a_row_that_only_starts_a_rowspan_is_no_row():
    page = """<table><tr><th>Year<th>Entry<tr><th rowspan=3>2018<tr><td>Jam<tr><td>Loaf</table>"""
    assert only(page).rows() == [["2018", "Jam"], ["2018", "Loaf"]]


def test_a_spreadsheets_own_letters_and_numbers_go():
    page = """<table><tr><th><th>A<th>B<tr><th>1<td>Town<td>Shops
    <tr><th>2<td>Looe<td>12<tr><th>3<td>Oban<td>30</table>"""
    table = only(page)
    assert (table.names, table.rows()[0]) == (["Town", "Shops"], ["Looe", "12"])


def test_switched_off_nothing_is_set_aside():
    table = only(workbook("Harvest\n" + TABLE + "Source: us"), set_aside=False, sections="keep")
    assert column_of(table)[::5] == ["Harvest", "Source: us"]
