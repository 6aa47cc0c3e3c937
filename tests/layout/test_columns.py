from core.model.fate import Fate
from tests.layout.drawn import column_of, only, workbook


def test_lone_signs_join_their_number():
    page = """<table><tr><td><td colspan=3><b>2024</b><td><td colspan=3><b>Change</b>
    <tr><td>Sales<td>$<td>1,200<td><td><td colspan=2>4<td>%
    <tr><td>Costs<td colspan=2>(300<td>)<td><td colspan=2>(2<td>)%</table>"""
    table = only(page)
    assert table.rows() == [["Sales", "$1,200", "4%"], ["Costs", "(300)", "(2)%"]]
    assert table.header_paths == [[], ["2024"], ["Change"]]
    assert table.ledger.counts()[Fate.JOINED] == 4


def test_a_column_of_signs_with_its_own_header_stays():
    page = "<table><tr><th>Fee<th>Unit<tr><td>4<td>%<tr><td>9<td>%</table>"
    assert only(page).rows() == [["4", "%"], ["9", "%"]]


def test_graph_paper_columns_count_once():
    table = only(workbook("*No.|*Screen|<|<|*Use|<\n1|Login|<|<|Sign in|<\n2|Menu|<|<|Choose|<"))
    assert (table.range, table.rows()[0]) == ("A1:F3", [1, "Login", "Sign in"])


def test_columns_that_take_turns_stay_two():
    table = only(workbook("*Item|*Amount|<\nRent|400|\nGift||25\nFuel|60|"))
    assert table.rows()[1] == ["Gift", None, 25]


def test_an_empty_column_with_a_header_stays():
    assert only("Name,Phone,Age\nAda,,31\nBo,,45\n").names == ["Name", "Phone", "Age"]


BLOCKS = "*Seed|*Price||*SEED|*price||*Seed|*Price\nKale|2||Leek|3||Pea|1\nBeet|4||Corn|5"


def test_blocks_are_stacked_whatever_their_letter_case():
    table = only(workbook(BLOCKS))
    assert table.names == ["Seed", "Price"]
    assert column_of(table) == ["Kale", "Beet", "Leek", "Corn", "Pea"]


def test_blocks_can_be_read_row_by_row_or_left_wide():
    by_row = only(workbook(BLOCKS), stack_order="row by row")
    assert column_of(by_row) == ["Kale", "Leek", "Pea", "Beet", "Corn"]
    assert only(workbook(BLOCKS), stack=False).shape == (2, 6)


def test_captions_over_blocks_that_count_on_become_titles():
    rows = "1|Ada|4|Di\n2|Bo|5|Ed\n3|Cy|6|Flo"
    table = only(workbook("*First|<|*Next|<\n*Rank|*Name|*Rank|*Name\n" + rows))
    assert (table.names, column_of(table)) == (["Rank", "Name"], [1, 2, 3, 4, 5, 6])
    assert table.titles == ["First Next"]


def test_groups_with_labels_of_their_own_stay_wide():
    rows = "Larks|2|Owls|1\nWrens|0|Jays|3"
    assert only(workbook("*Home|<|*Away|<\n*Side|*Goals|*Side|*Goals\n" + rows)).shape == (2, 4)
