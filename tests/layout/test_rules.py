"""The firm rules: readings that must not win, with the sheet's styles and without."""

import pytest

from tests.layout.drawn import all_tables, column_of, only, reasons, tables, workbook

HEADER = "*Part|*Bin|*Jan|*Feb|*Mar|*Apr\n"
ROWS = "Bolts|A1|40|12|31|7\nNuts|B2|25|80|14|9\nPins|B3|10|5|66|21\nClips|C1|12|47|3|15\n"


@pytest.fixture(params=["styled", "bare"])
def book(request):
    def drawn(text):
        return workbook(text.replace("*", "") if request.param == "bare" else text)

    return drawn


@pytest.mark.parametrize(
    "first",
    [
        "Caps|A2|2010|1990|2005|2030\nRods|A3|1980|2001|1999|2020\n",
        "Caps|A2|2000|2000|2000|2000\n",
        "Caps|A2|TBD|TBD|TBD|TBD\nRods|A3|TBD|TBD|TBD|TBD\n",
    ],
)
def test_a_record_is_no_level(book, first):
    table = only(book(HEADER + first + ROWS))
    assert (table.header_rows, column_of(table)[0]) == ([1], "Caps")


def test_amounts_like_years_under_a_header_of_years(book):
    header = "*Part|*Bin|*In|<|*Out|<\n^|^|*2025|*2026|*2025|*2026\n"
    table = only(book(header + "Caps|A2|2010|1990|2005|2030\n" + ROWS))
    assert (table.header_rows, table.shape) == ([1, 2], (5, 6))


@pytest.mark.parametrize(
    "line", ["|||H = held|S = sold", "||||Checked by|Ola", "|||Spring count", "Sum of Stock||Month"]
)
def test_what_touches_a_complete_header_is_no_level(book, line):
    assert only(book(f"{line}\n{HEADER}{ROWS}")).names == [
        "Part",
        "Bin",
        "Jan",
        "Feb",
        "Mar",
        "Apr",
    ]


def test_labels_of_groups_are_still_a_level(book):
    table = only(book("||*In||*Out\n*Part|*Bin|*Jan|*Feb|*Jan|*Feb\n" + ROWS))
    assert table.names[2:] == ["In > Jan", "In > Feb", "Out > Jan", "Out > Feb"]


@pytest.mark.parametrize("numbers", ["1|2|3|4|5|6", "[1]|[2]|[3]|[4]|[5]|[6]"])
def test_column_numbers_are_no_data(book, numbers):
    table = only(book(f"{HEADER}{numbers}\n{ROWS}"))
    assert (table.header_rows, table.shape[0]) == ([1, 2], 4)


def test_summaries_side_by_side_are_not_stacked(book):
    found = tables(
        book(
            "*Row Labels|*Sum of Sales||*Row Labels|*Sum of Sales\n"
            "North|30||Ana|55\nSouth|45||Bert|20\nWest|25||Chen|25\n"
            "*Grand Total|*100||*Grand Total|*100"
        )
    )
    assert [one.range for one in found] == ["A1:B5", "D1:E5"]


def test_two_empty_columns_do_not_cut_a_table(book):
    rows = "Bolts|40|||Leeds|7\nNuts|25|||York|9\nPins|10|||Hull|21\n"
    assert only(book("*Part|*Count|||*Depot|*Days\n" + rows)).shape == (3, 4)


def test_a_long_gap_does_not_cut_a_table(book):
    table = only(book(HEADER + ROWS + "\n" * 25 + ROWS))
    assert (table.shape, table.doubts) == ((8, 6), [])


@pytest.mark.parametrize(
    "lines", ["Prepared by||Checked by||Approved by\nOla||Kim||Raj", "\nДиректор|________|Орлов"]
)
def test_signatures_are_notes(book, lines):
    assert only(book(HEADER + ROWS + lines)).range == "A1:F5"


def test_a_side_sum_raises_no_doubt(book):
    rows = [f"{row}||Part {n}|{n * 17}" for n, row in zip((1, 2, 3, 4), ROWS.split(), strict=True)]
    table = only(book(HEADER + "\n".join(rows)))
    assert (table.range, table.doubts) == ("A1:F5", [])


def test_an_item_without_a_value_is_no_section_where_sections_stand_out():
    table = only(workbook(f"{HEADER}*Steel\nCaps\n{ROWS}*Brass\n{ROWS}"))
    assert [row[:2] for row in table.rows()[:2]] == [["Steel", "Caps"], ["Steel", "Bolts"]]


def test_an_empty_total_is_no_section(book):
    groups = f"*Steel\n{ROWS}*Total for Steel\n*Brass\n{ROWS}*Total for Brass||87|144|114|52"
    table = only(book(HEADER + groups))
    assert set(column_of(table)) - {None} == {"Steel", "Brass"}
    assert "Total for Steel" in column_of(table, 1)


def test_a_templates_spare_lines_are_no_items(book):
    bill = "*Item|*Qty|*Price|*Amount\nOak shelf|2|30|60\nGift wrap|1|0|0\n|||0\n|||0\n||Total|60"
    table = only(book(bill))
    assert column_of(table) == ["Oak shelf", "Gift wrap", None]
    assert "2 unused lines" in table.summary


def test_a_cover_sheet_is_not_the_first_table():
    cover = "*Stock count\n\nProject|Quay 4\nDate|2025-03-01\nPrepared by|Ola\nVersion|3"
    found = all_tables(workbook(Front=cover, Stock=HEADER + ROWS))
    assert [(one.sheet, one.is_data) for one in found] == [("Stock", True), ("Front", False)]


def test_a_first_sheet_of_two_columns_is_no_cover():
    towns = "Depot|Town\nQuay|Leeds\nYard|York\nShed|Hull"
    assert len(tables(workbook(Depots=towns, Stock=HEADER + ROWS))) == 2


def test_the_head_of_a_form_is_fields_and_an_address_keeps_its_lines():
    head = (
        "*Ship to|||||*Boxes\nQuay Ltd|||||14\n4 Dock Road|||||*Weight\nHull|||||310\n*Driver\nKim"
    )
    assert only(workbook(f"{head}\n\n{HEADER}{ROWS}")).fields == {
        "Ship to": "Quay Ltd\n4 Dock Road\nHull",
        "Boxes": 14,
        "Weight": 310,
        "Driver": "Kim",
    }


def test_titles_and_notes_does_not_deny_them_when_it_is_off():
    table = only(workbook(f"Stock count\n{HEADER}{ROWS}"), set_aside=False)
    assert "no titles" not in reasons(table, "aside")


def test_prices_on_request_begin_no_new_table(book):
    asked = "Caps|A2|ask|ask|ask|ask\nRods|A3|ask|ask|ask|ask\n"
    assert only(book(f"{HEADER}*Steel\n{ROWS}*Brass\n{asked}{ROWS * 2}")).range == "A1:F17"
