import datetime as dt
import struct

import pytest
from python_calamine import CalamineWorkbook

from core import UnreadableInput
from tests.readers.workbooks import binary_record, cells, first_sheet, unzipped, xlsb, zipped

PACKED = [struct.pack("<i", -7 << 2 | 2), struct.pack("<i", 1234 << 2 | 3), b"\0\0\xf8\x3f"]


def test_values_keep_their_places_and_types():
    values = ["0042", 1.5, True, (45352, 14), (0.75, 20), (1.5, 46), b"\x07", *PACKED]
    sheet = first_sheet(xlsb({(2, at): value for at, value in enumerate(values, 1)}))
    assert list(cells(sheet).values()) == [
        *("0042", 1.5, True, dt.date(2024, 3, 1), dt.time(18), dt.timedelta(hours=36)),
        *("#DIV/0!", -7, 12.34, 1.5),
    ]
    assert (sheet.name, next(iter(cells(sheet))), sheet.doubts) == ("Sheet1", "B3", ())


def test_another_library_reads_the_same(tmp_path):
    data = xlsb({(0, at): value for at, value in enumerate(["Thé", 2.5, (45352, 14), *PACKED])})
    (path := tmp_path / "book.xlsb").write_bytes(data)
    (row,) = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    assert list(cells(data).values()) == row


def test_merges_and_filters_are_seen():
    merge = binary_record(176, struct.pack("<4I", 0, 0, 0, 1))
    used_filter = binary_record(161, struct.pack("<4I", 0, 1, 0, 1)) + binary_record(163, bytes(6))
    values = {(row, 0): "a" for row in range(3)}
    sheet = first_sheet(xlsb(values, rows=[1, 2], after=used_filter + merge))
    assert (sheet.merges, sheet.filtered_rows, sheet.hidden_rows) == ([(0, 0, 1, 2)], {1}, {2})


def test_a_cut_off_worksheet_is_refused():
    members = unzipped(xlsb({(0, 0): "text"}))
    members["xl/worksheets/sheet1.bin"] = members["xl/worksheets/sheet1.bin"][:-12]
    with pytest.raises(UnreadableInput, match="damaged"):
        first_sheet(zipped(members))
