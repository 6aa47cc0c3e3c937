import pytest

from tests.layout.drawn import all_tables, only, tables, workbook

FRUIT = "*Fruit|*East|*West\nPears|12|15\nPlums|7|4\nFigs|30|22\n"
STAFF = "*Name|*Hours|*Rate\nAda|35|14.5\nBo|20|12\n"


def ranges(data, **settings):
    return [table.range for table in tables(data, **settings)]


def side_by_side(left, right, gap=1):
    left, right = left.splitlines(), right.splitlines()
    left += [""] * (len(right) - len(left))
    right += [""] * (len(left) - len(right))
    pairs = zip(left, right, strict=True)
    return "\n".join(a + "|" * (3 + gap - a.count("|")) + b for a, b in pairs)


def test_a_new_header_after_a_gap_starts_a_new_table():
    assert ranges(workbook(FRUIT + "\n" + STAFF)) == ["A1:C4", "A6:C8"]


def test_a_new_header_with_nothing_before_it_raises_a_doubt():
    book = workbook("Fruit|N|E|S\nPears|1|5|9\nFigs|7|4|2\nName|Mon|Tue|Wed\nAda|8|7|9\nBo|4|9|5")
    (doubt,) = only(book).doubts
    assert [table.range for table in tables(book, *doubt.answers[0].corrections)] == [
        "A1:D3",
        "A4:D6",
    ]


def test_notes_go_with_the_table_above_and_titles_with_the_one_below():
    first, second = tables(workbook(FRUIT + "Source: growers\nStaff\n" + STAFF))
    assert (first.notes, second.titles) == (["Source: growers"], ["Staff"])


def test_the_same_header_under_its_own_title_is_a_new_table():
    assert len(tables(workbook("Spring\n" + FRUIT + "Autumn\n" + FRUIT))) == 2


def test_empty_rows_do_not_end_a_table():
    assert only(workbook(FRUIT + "\n\n\n\nLimes|3|8\nDates|5|1\nKiwis|9|2")).shape == (6, 3)


def test_enough_empty_rows_do_and_offer_to_join():
    book = workbook(FRUIT + "\n\nLimes|3|8\nDates|5|1\nKiwis|9|2")
    _, lower = tables(book, blank_rows=2)
    (doubt,) = (doubt for doubt in lower.doubts if doubt.answers[0].label.startswith("Join"))
    assert only(book, *doubt.answers[0].corrections, blank_rows=2).shape == (6, 3)


def test_empty_rows_in_a_grid_of_borders_never_do():
    rows = FRUIT + "||\n||\nLimes|3|8\nDates|5|1\nKiwis|9|2"
    book = workbook("\n".join(f"#{line}" for line in rows.splitlines()))
    assert len(tables(book, blank_rows=2)) == 1
    assert len(tables(book, blank_rows=2, border_weight=0)) == 2


def test_tables_of_different_length_side_by_side():
    assert ranges(workbook(side_by_side(FRUIT, STAFF))) == ["A1:C4", "E1:G3"]


def test_sides_of_equal_length_stay_one_table_with_a_doubt_that_parts_them():
    book = workbook(side_by_side(FRUIT, STAFF + "Cy|8|11\n", gap=2))
    (doubt,) = only(book).doubts
    assert [one.range for one in tables(book, *doubt.answers[0].corrections)] == ["A1:C4", "F1:H4"]


def test_blocks_with_one_header_and_a_title_each_stay_apart():
    book = workbook(side_by_side("Spring\n" + FRUIT, "Autumn\n" + FRUIT))
    assert [table.title for table in tables(book)] == ["Spring", "Autumn"]


def test_spacer_columns_do_not_part_a_table():
    table = only(workbook("Fruit||East||West\nPears||12||15\nPlums||7||4"))
    assert (table.range, table.names) == ("A1:E3", ["Fruit", "East", "West"])


def test_a_preamble_of_names_and_values_is_no_table():
    preamble = "Account|Club fund||Branch|Looe\nNumber|00417||Currency|GBP\n\n"
    table = only(workbook(preamble + FRUIT))
    assert (table.range, len(table.fields)) == ("A4:C7", 4)


def test_numbers_left_beside_a_table_raise_a_doubt_that_takes_them_in():
    book = workbook(side_by_side(FRUIT + "Limes|3|8", "\n27\n11\n52\n11"))
    (doubt,) = only(book).doubts
    assert only(book, *doubt.answers[0].corrections).shape == (4, 4)


def test_contents_and_notes_sheets_are_reachable_but_not_data():
    contents = "*Sheet|*Holds\nFruit|What was picked\nStaff|Who picked it"
    book = workbook(Start=contents, Fruit=FRUIT, Staff=STAFF, Remarks="Picked by hand.\nAll year.")
    found = [(table.sheet, table.is_data) for table in all_tables(book)]
    assert found == [("Fruit", True), ("Staff", True), ("Start", False), ("Remarks", False)]


DATA = "<table><tr><th>Boat<th>Berth<tr><td>Tern<td>4<tr><td>Skua<td>7</table>"


@pytest.mark.parametrize(
    "page",
    [
        f"<table><tr><td>Menu<td>{DATA}</table>",
        f"<table class=navbox><tr><th>Boats<td>Tern<tr><th>Ports<td>Looe</table>{DATA}",
        f"<table><tr><td>Name<td><input><tr><td>Port<td><input></table>{DATA}",
        f"<table role=presentation><tr><td>a<td>b<tr><td>c<td>d</table>{DATA}",
        f"<table><tr><td><a href=a>Home</a><td><a href=b>Next</a></table>{DATA}",
    ],
)
def test_a_pages_furniture_is_reachable_but_not_data(page):
    first, second = all_tables(page)
    assert (first.names, first.is_data, second.is_data) == (["Boat", "Berth"], True, False)


@pytest.mark.parametrize(
    ("text", "shape"), [("a,b,c", (0, 3)), ("1,2,3", (1, 3)), ("Jobs\nSweep\nWeed", (2, 1))]
)
def test_any_content_gives_a_table(text, shape):
    assert only(text).shape == shape


def test_switched_off_a_sheet_is_one_table():
    assert ranges(workbook(FRUIT + "\n" + STAFF), find_tables=False) == ["A1:C8"]


def test_lists_of_other_widths_that_follow_with_no_gap_are_apart():
    text = """Stock,Head,Item,Counted,Units,Price
Stock,Line,Tea,2024-01-15,10,21.50
Stock,Line,Jam,2024-02-19,5,103.00
Stock,Line,Oats,2024-03-21,8,47.25
Costs,Head,Paid on,Sum
Costs,Line,2024-03-31,11.50
Costs,Line,2024-04-30,17.20
"""
    assert [table.shape for table in tables(text)] == [(3, 6), (2, 4)]
