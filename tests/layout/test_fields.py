import pytest

from core.model.fate import Fate
from tests.layout.drawn import only, workbook

ITEMS = "*Item|*Count|*Price|*Amount\nRope|2|4.5|9\nTar|1|12|12\nOars|4|30|120\n"


@pytest.mark.parametrize(
    "form",
    [
        "Order no:|K-17\nBoat:|Tern",
        "Order no|K-17\nBoat|Tern",
        "Order no:|K-17|Boat:|Tern",
        "Order no|:|K-17\nBoat|:|Tern",
        "Order no|: K-17\nBoat|: Tern",
        "Chandlery\nOrder no: K-17\nBoat: Tern",
        "Chandlery\nOrder no: K-17     Boat: Tern",
        "Order no：K-17||Boat：Tern",
        "*Order no|*Boat\nK-17|Tern",
        "Boat:||Order no:|K-17\nTern",
        "Skipper:|<|Order no|K-17\nBoat:|Tern",
    ],
)
def test_a_value_stands_beside_its_label_below_it_or_after_a_colon(form):
    assert only(workbook(f"{form}\n\n{ITEMS}")).fields == {"Order no": "K-17", "Boat": "Tern"}


def test_fields_keep_their_stored_values_and_have_a_fate_of_their_own():
    table = only(workbook(f"*Chandlery\nBerth:|12\n\n{ITEMS}\nPaid by:|cheque\nThank you"))
    assert table.fields == {"Berth": 12, "Paid by": "cheque"}
    assert table.ledger.counts()[Fate.FIELD] == 4
    assert "2 fields, 1 title row and 1 note row" in table.summary


def test_each_line_of_a_cell_can_be_a_field():
    table = only('"Quay Stores\nTel: 555 0101\nOpens: 9:30"\n\n' + "Item,Count\nRope,2\nTar,1")
    assert table.fields == {"Tel": "555 0101", "Opens": "9:30"}
    assert table.title.startswith("Quay Stores")


def test_equal_labels_are_told_apart():
    table = only(workbook(f"Name:|Ada|Name:|Bo\n\n{ITEMS}"))
    assert table.fields == {"Name": "Ada", "Name (2)": "Bo"}


@pytest.mark.parametrize(
    "line",
    [
        "Table 3: Stores by kind",
        "Source: the quartermaster",
        "Note:|prices without tax",
        "Counted at 9:30",
        "https://stores.example",
        "Stores|||(pounds)",
        "Unit: pounds",
    ],
)
def test_captions_notes_and_units_are_no_fields(line):
    assert only(workbook(f"{line}\n\n{ITEMS}\n{line}")).fields == {}


def test_a_list_beside_the_table_holds_fields():
    rows = "*Day|*Shop|*Spent||Budget|500\nMon|Mill|42.1||Left|312.7\n" + "Tue|Dairy|9\n" * 5
    assert only(workbook(rows)).fields == {"Budget": 500, "Left": 312.7}


def test_a_code_under_a_label_beats_a_heading_beside_it():
    form = "Ada Berg|Order No.|Destination\nKiel|PO-55|Oslo\n\n"
    table = only(workbook(form + "*Item|*Count|*Price|*Sum\nRope|2|4.5|9\nTar|1|12|12"))
    assert table.fields["Order No."] == "PO-55"
