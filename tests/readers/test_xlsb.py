import datetime as dt

import pytest

from core import UnreadableInput
from core.readers import values_only as reader
from tests.readers.workbooks import cells, first_sheet, remarks, unzipped, xlsb, zipped


def test_values_keep_their_places_and_the_lack_of_merges_is_said():
    values = ["0042", 1.5, True, (45352, 14), (0.75, 20), (1.5, 46)]
    sheet = first_sheet(xlsb({(2, at): value for at, value in enumerate(values, 1)}, hidden=True))
    assert cells(sheet) == {
        "B3": "0042",
        "C3": 1.5,
        "D3": True,
        "E3": dt.date(2024, 3, 1),
        "F3": dt.time(18),
        "G3": dt.timedelta(hours=36),
    }
    assert (sheet.name, sheet.hidden) == ("Sheet1", True)
    assert remarks(sheet).startswith("Merged cells")


def test_a_cut_off_worksheet_is_refused():
    members = unzipped(xlsb({(0, 0): "text"}))
    members["xl/worksheets/sheet1.bin"] = members["xl/worksheets/sheet1.bin"][:-8]
    with pytest.raises(UnreadableInput, match="damaged"):
        first_sheet(zipped(members))


def test_a_crash_of_the_library_is_survived(tmp_path, monkeypatch):
    crashing = tmp_path / "crashing.py"
    crashing.write_text("import os, signal\nos.kill(os.getpid(), signal.SIGTERM)")
    monkeypatch.setattr(reader, "_CHILD", crashing)
    with pytest.raises(UnreadableInput, match=r"save it as \.xlsx"):
        first_sheet(xlsb({(0, 0): 1.0}))
