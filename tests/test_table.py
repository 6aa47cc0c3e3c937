import pickle
from pathlib import Path

import pytest

from core import read_sheets, read_tables

SAMPLES = sorted((Path(__file__).parent.parent / "sample_data").glob("*.*"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_table_can_be_pickled(sample):
    table = read_tables(sample)[0]
    before = table.to_arrow(), table.summary, table.doubts
    again = pickle.loads(pickle.dumps(table))
    assert (again.to_arrow(), again.summary, again.doubts) == before


def test_a_sheet_lists_its_filled_cells_with_their_spans():
    (sheet,) = read_sheets(b"<table><tr><td rowspan=2>a<td colspan=2>b<tr><td><td>c</table>")
    assert sheet.cells() == [(0, 0, 2, 1, "a"), (0, 1, 1, 2, "b"), (1, 2, 1, 1, "c")]


def test_a_line_with_a_field_stays_among_the_titles():
    rows = "Item,Qty,Price\nNut,1,2.5\nBolt,2,3.5\nPin,3,1.5\n"
    (table,) = read_tables(f"Order list\nOrder no:,A-17\n\n{rows}".encode())
    assert table.fields == {"Order no": "A-17"}
    assert table.titles == ["Order list", "Order no: A-17"]
    assert table.plain_titles == ["Order list"]
