"""Past a limit a file is refused; odd sizes within the limits cost nothing."""

import io
import struct
import tracemalloc

import pytest

from core import UnreadableInput, read_tables
from core.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from tests.readers.workbooks import (
    cells,
    first_sheet,
    ods,
    ods_cell,
    ods_row,
    ods_table,
    worksheet,
    xls,
    xlsx,
    xml2003,
    xml2003_cell,
)

ROWS = "".join(
    f'<row r="{row}"><c r="A{row}" t="str"><v>item {row}</v></c><c r="B{row}"><v>1</v></c></row>'
    for row in (1, 2, 3)
)
STRAY = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
A_LITTLE_MEMORY = 30 * MEGABYTE


def merged(*ranges):
    entries = "".join(f'<mergeCell ref="{one}"/>' for one in ranges)
    return xlsx(worksheet(ROWS, after=f"<mergeCells>{entries}</mergeCells>"))


def stray_in_ods():
    gap = ods_row(ods_cell(), settings='table:number-rows-repeated="1048574"')
    last = ods_row(ods_cell("", 'table:number-columns-repeated="16383"'), ods_cell("stray"))
    return ods(ods_table(ods_row(ods_cell("a")), gap, last))


def stray_in_xml2003():
    last = xml2003_cell("stray", settings='ss:Index="16384"')
    return xml2003(f'<Row>{xml2003_cell("a")}</Row><Row ss:Index="1048576">{last}</Row>')


ORDINARY = {
    "stray cell": (xlsx(worksheet(ROWS + STRAY)), 7),
    "stray cell in ods": (stray_in_ods(), 2),
    "stray cell in xml": (stray_in_xml2003(), 2),
    "stray cell in xls": (xls(lambda _, s: (s.write(0, 0, "a"), s.write(65535, 255, "b"))), 2),
    "declared too small": (xlsx(worksheet(ROWS, '<dimension ref="A1"/>')), 6),
    "declared too large": (xlsx(worksheet(ROWS, '<dimension ref="A1:XFD1048576"/>')), 6),
    "whole column merged": (merged("B3:B1048576"), 6),
    "whole sheet merged": (merged("B3:XFD1048576"), 6),
    "merges by letter and number": (merged("D:E", "9:9", "nonsense"), 6),
    "merged up to a stray cell": (
        xlsx(worksheet(ROWS + STRAY, after='<mergeCell ref="B3:XFC1048576"/>')),
        7,
    ),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_odd_sizes_lose_no_cell_and_need_little_memory(name):
    data, count = ORDINARY[name]
    assert len(cells(data)) == count
    read_tables(b"a,b\n1,2")[0].to_pandas()  # so that imports aren't counted
    tracemalloc.start()
    try:
        frames = [table.to_pandas() for table in read_tables(data)]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < A_LITTLE_MEMORY
    assert sum(frame.size for frame in frames) < 100


def test_a_whole_column_merge_ends_with_the_cells():
    assert first_sheet(merged("A1:A1048576")).merges == [(0, 0, 3, 1)]


def test_a_file_past_the_limit_is_refused_without_reading_the_rest():
    class Endless(io.RawIOBase):
        def read(self, size):
            return bytes(size)

    with pytest.raises(UnreadableInput, match=f"larger than {MAX_FILE_BYTES // MEGABYTE} MB"):
        read_tables(Endless())


def test_a_file_that_would_unpack_past_the_limit_is_refused_unpacked():
    data = bytearray(xlsx(worksheet(ROWS)))
    unpacked_size = data.rindex(b"PK\x01\x02") + 24  # in the zip's entry for its last member
    struct.pack_into("<I", data, unpacked_size, MAX_UNPACKED_BYTES + 1)
    with pytest.raises(UnreadableInput, match="larger than 2 GB"):
        read_tables(bytes(data))


def test_too_many_repeated_cells_are_refused():
    wide = ods_cell("a", 'table:number-columns-repeated="16384"')
    with pytest.raises(UnreadableInput, match="25,000,000 cells"):
        read_tables(ods(ods_table(ods_row(wide, settings='table:number-rows-repeated="2000"'))))


def test_too_many_slots_after_unmerging_are_refused():
    across = "".join("<c><v>1</v></c>" for _ in range(6000))
    down = "".join("<row><c><v>1</v></c></row>" for _ in range(6000))
    sheet = worksheet(f"<row>{across}</row>{down}", after='<mergeCell ref="A2:HVT6001"/>')
    with pytest.raises(UnreadableInput, match="25,000,000 cells"):
        read_tables(xlsx(sheet))


@pytest.mark.parametrize(
    "data",
    [b"a,b\n1,2\n3,4\n", xlsx(worksheet(ROWS)), xlsx(worksheet(ROWS.replace('"', "'")))],
    ids=["text", "fast xlsx", "plain xlsx"],
)
def test_too_many_cells_are_refused_while_reading(data, monkeypatch):
    monkeypatch.setattr("core.readers.room.MAX_SLOTS", 5)
    monkeypatch.setattr("core.readers.text.MAX_TEXT_VALUES", 5)
    with pytest.raises(UnreadableInput, match="more than 5 cells"):
        read_tables(data)


def test_the_cell_limit_counts_all_the_sheets_of_a_file(monkeypatch):
    monkeypatch.setattr("core.readers.room.MAX_SLOTS", 5)
    three = ods_table(ods_row(ods_cell("a", 'table:number-columns-repeated="3"')))
    assert len(cells(ods(three))) == 3
    with pytest.raises(UnreadableInput, match="more than 5 cells"):
        read_tables(ods(three * 2))


@pytest.mark.parametrize(
    ("limits", "data"),
    [
        (["room.MAX_SLOTS", "xlsx.MAX_SLOTS"], xlsx(worksheet(ROWS) + "<broken")),
        (["ods.MAX_ODS_CELLS"], ods(ods_table(ods_row(ods_cell("a") * 6)) + "<broken")),
        (["room.MAX_TAGS", "html.page.MAX_TAGS"], b"<table><tr><td a=1>1<td b=2>2</table>"),
        (["room.MAX_TAGS"], b"|a|b|\n|-|-|\n|1|2|"),
        (["room.MAX_XLSX_TEXT_BYTES"], xlsx(worksheet(ROWS))),
        (["xls.MAX_XLS_BYTES"], xls(lambda _, sheet: sheet.write(0, 0, "a"))),
    ],
    ids=["xlsx", "ods", "html", "markdown", "text of xlsx", "xls"],
)
def test_a_format_is_refused_at_its_own_limit_before_it_is_parsed(monkeypatch, limits, data):
    for limit in limits:
        monkeypatch.setattr(f"core.readers.{limit}", 5)
    monkeypatch.setattr("core.readers.xlsx.read_cells", None)
    with pytest.raises(UnreadableInput, match=r"(more|larger) than"):
        read_tables(data)


def test_a_million_hidden_rows_above_a_cell_cost_nothing():
    hidden = 'table:visibility="collapse" table:number-rows-repeated="1000000"'
    rows = ods_row(ods_cell(), settings=hidden), ods_row(ods_cell("a"))
    assert not first_sheet(ods(ods_table(*rows))).hidden_rows
