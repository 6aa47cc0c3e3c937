from core.model.fate import Fate
from tests.layout.drawn import only, reasons, workbook

PAGE = "<table><tr><th>Day<th>Am<th>Pm<tr><td rowspan=2>Mon<td colspan=2>Shut<tr><td>Ada</table>"


def test_merged_values_fill_their_slots_and_ragged_rows_are_padded():
    assert only(PAGE).rows() == [["Mon", "Shut", "Shut"], ["Mon", "Ada", None]]


def test_a_worksheets_merges_are_filled_alike():
    book = workbook("*Day|*Am|*Pm\nMon|Shut|<\n^|Ada|Bo")
    assert only(book).rows() == [["Mon", "Shut", "Shut"], ["Mon", "Ada", "Bo"]]


def test_switched_off_a_value_stays_in_its_first_slot():
    rows = only(PAGE, unmerge=False, sections="keep").rows()
    assert rows == [["Mon", "Shut", None], [None, "Ada", None]]


def test_a_value_hidden_under_a_merge_is_named_and_not_lost():
    book = b"""<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
    xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="S"><Table>
    <Row><Cell><Data ss:Type="String">Day</Data></Cell><Cell><Data ss:Type="String">N</Data></Cell>
    </Row><Row><Cell ss:MergeDown="1"><Data ss:Type="String">Mon</Data></Cell>
    <Cell><Data ss:Type="Number">1</Data></Cell></Row>
    <Row><Cell ss:Index="1"><Data ss:Type="String">Old</Data></Cell>
    <Cell><Data ss:Type="Number">2</Data></Cell></Row></Table></Worksheet></Workbook>"""
    table = only(book)
    assert table.rows() == [["Mon", 1], ["Mon", 2]]
    assert table.ledger.counts()[Fate.COVERED] == 1
    assert "A3" in reasons(table, "unmerge")
