import pytest

from tests.layout.drawn import only, reasons, workbook

FRUIT = "Pears|12|15|11|9\nPlums|7|4|18|21\nFigs|30|22|19|25"


def test_merged_groups_are_joined_with_the_labels_under_them():
    table = only(workbook("Fruit|Spring|<|Autumn|<\n^|Sold|Kept|Sold|Kept\n" + FRUIT))
    assert table.header_rows == [1, 2]
    assert table.names[:3] == ["Fruit", "Spring > Sold", "Spring > Kept"]
    assert "0.40 repeats, above 0.35" in reasons(table, "header")
    assert not table.doubts


def test_a_group_label_typed_once_covers_the_empty_cells_to_its_right():
    table = only(workbook("|Spring||Autumn|\nFruit|Sold|Kept|Sold|Kept\n" + FRUIT))
    assert table.header_paths[2::2] == [["Spring", "Kept"], ["Autumn", "Kept"]]


def test_a_label_centred_across_a_selection_covers_that_and_no_more():
    table = only(workbook("|=Spring|=||\nFruit|Sold|Kept|Lost|Price\n" + FRUIT))
    assert table.header_paths[2:] == [["Spring", "Kept"], ["Lost"], ["Price"]]


def test_the_label_columns_header_does_not_spread_over_the_values():
    table = only(workbook("Kind of|||Autumn|\nfruit|Stock|Lost|Sold|Kept\n" + FRUIT))
    assert table.header_paths[:2] == [["Kind of", "fruit"], ["Stock"]]


@pytest.mark.parametrize(
    "header",
    [
        "|2021|2022|2023|2024",
        "Fruit|2010|2015|2020|2022 (p)",
        "Fruit|2024-01-01|2024-02-01|2024-03-01|2024-04-01",
        "|1|2|3|4",
    ],
)
def test_years_dates_and_counts_can_be_a_header(header):
    assert only(workbook(f"{header}\n{FRUIT}")).header_rows == [1]


@pytest.mark.parametrize("second", ["|kg|kg|t|t", "|(1)|(2)|(3)|(4)", "Obst|Ost|West|Nord|Süd"])
def test_units_column_numbers_and_translations_are_header_levels(second):
    table = only(workbook(f"Fruit|East|West|North|South\n{second}\n{FRUIT}"))
    assert table.header_rows == [1, 2]


def test_a_labelled_row_that_happens_to_count_is_data():
    page = "<table><tr><th>Shop<th>A<th>B<th>C<th>D<tr><td>North<td>1<td>2<td>3<td>4"
    assert only(page + "<tr><td>South<td>9<td>2<td>7<td>7</table>").shape == (2, 5)


def test_a_first_row_of_rising_numbers_is_a_header_with_a_doubt():
    table = only("dose,0,0.5,2,8\nlow,5.7,3.3,5.1,0.9\nmid,6.4,0.7,1.7,3.6\ntop,8.6,8.7,0.6,4.7")
    assert (table.header_rows, [doubt.answers[0].label for doubt in table.doubts]) == (
        [1],
        ["No header: row 1 is data"],
    )


def test_a_deep_header_may_have_a_row_of_equal_numbers_in_it():
    levels = "|Cod|Eel|Ray|Dab\nUnit|t|t|t|t\nMonth|6|6|6|6\nSeries|K1a|K2b|K3c|K4d\n"
    years = "\n".join(f"{year}-06-01|{year % 7}.5|31|{year % 9}|8.2" for year in range(2010, 2020))
    assert only(workbook(levels + years)).header_rows == [1, 2, 3, 4]


def test_the_depth_is_limited_by_its_setting():
    book = workbook("Fruit|Spring|<|Autumn|<\n|Sold|Kept|Sold|Kept\n" + FRUIT)
    assert len(only(book, header_search_rows=1).header_rows) == 1


def test_numbers_all_the_way_up_mean_no_header():
    table = only("5.1,3.5,oak\n4.9,3.0,oak\n6.3,2.8,elm\n5.8,2.7,elm\n")
    assert (table.header_rows, table.header_paths) == ([], [[], [], []])
    assert table.names == ["Column A", "Column B", "Column C"]


def test_words_that_come_again_below_mean_no_header():
    assert only("red,small,yes\nblue,large,no\nred,large,no\nblue,small,yes\n").shape == (4, 3)


def test_a_plain_table_of_words_has_one_header_row():
    table = only("Name,Role\nAda,Cook\nBo,Driver\nCy,Porter\n")
    assert (table.names, table.shape, table.doubts) == (["Name", "Role"], (3, 2), [])


def test_row_labels_in_th_are_no_header():
    rows = "<tr><th>Founded:<td>1901<tr><th>Ground:<td>Mill Lane<tr><th>Colours:<td>Green"
    table = only(f"<table>{rows}</table>")
    assert (table.header_rows, table.shape) == ([], (3, 2))


def test_a_page_may_write_its_header_in_td():
    page = "<table><tr><td><b>Boat</b><td><b>Port</b><tr><td>Tern<td>Looe<tr><td>Skua<td>Oban"
    assert only(page).names == ["Boat", "Port"]


def test_a_close_call_names_the_other_reading_and_one_click_takes_it():
    page = "<table><tr><td>Tern<td>Looe<tr><td>Skua<td>Oban<tr><td>Auk<td>Wick</table>"
    (doubt,) = only(page).doubts
    assert "header may be row 1" in doubt.message
    taken = only(page, *doubt.answers[0].corrections)
    assert (taken.names, taken.doubts) == (["Tern", "Looe"], [])


def test_equal_names_are_made_unique():
    table = only("Team,Score,team,Score\nRed,1,Blue,2\nTan,3,Jet,4\n", stack=False)
    assert table.names == ["Team", "Score", "team (2)", "Score (2)"]


def test_japanese_header_over_full_width_numbers():
    table = only(workbook("区分|令和５年|<\n^|件数|割合\n東|１２|３０\n西|２８|７０"))
    assert table.names == ["区分", "令和５年 > 件数", "令和５年 > 割合"]


def test_switched_off_every_row_is_data():
    assert only("Name,Age\nAda,31\n", find_header=False).rows() == [["Name", "Age"], ["Ada", "31"]]


def test_a_stray_word_among_a_few_numbers_is_no_header():
    table = only("Item,Cost\nDesk,1200\nLamp,unknown\nRug,7\n")
    assert table.header_rows == [1]
    assert len(list(table.rows())) == 3
