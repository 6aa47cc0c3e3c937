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
