"""Whatever is done to a valid file, reading it ends in tables or in UnreadableInput."""

import datetime as dt
import random
import re
from collections import Counter

import pytest
import xlwt

from core import UnreadableInput, read_tables
from tests.readers import workbooks as make
from tests.readers.test_ods import STYLES, typed

ROWS = [["Item", "Sold", "Day"], ["Tea & cake", 3, dt.date(2024, 3, 1)], ["Thé", 4.5, True]]
ODD_VALUES = [
    *(b"", b"0", b"-1", b"1.5", b"1e999", b"nan", b"x", b"2147483647", b"9" * 30, b"99999"),
    *(b"XFD1048576", b"A1:XFD1048576", b"A0", b"s", b"d", b"true", b"_xD800_", "²".encode()),
]
A_VALUE = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+')
A_TAG = re.compile(rb"<[^>]*>")


def fill_xlsx(book, sheet):
    sheet.merge_range("A1:C1", "Sales", book.add_format({"bold": True, "border": 1}))
    for at, row in enumerate(ROWS, 1):
        sheet.write_row(at, 0, row)
    sheet.write_rich_string("A5", "10", book.add_format({"font_script": 1}), "9")
    sheet.write_formula("B5", "=B3+B4", value=7.5)
    sheet.write_url("C5", "https://example.org/")
    sheet.set_row(3, options={"hidden": True, "level": 1})


def fill_xls(_, sheet):
    sheet.write_merge(0, 0, 0, 2, "Sales", xlwt.easyxf("font: bold on"))
    for at, row in enumerate(ROWS, 1):
        for column, value in enumerate(row):
            sheet.write(at, column, value, xlwt.easyxf(num_format_str=["@", "0", "d/m"][column]))


def ods_sales():
    title = make.ods_cell("Sales", 'table:style-name="head" table:number-columns-spanned="3"')
    values = (
        typed("float", "value", "3"),
        typed("date", "date-value", "2024-03-01"),
        typed("time", "time-value", "PT18H"),
        make.ods_cell('a<text:s text:c="2"/>b', 'table:number-columns-repeated="2"'),
    )
    repeated = make.ods_row(*values, settings='table:number-rows-repeated="2"')
    return make.ods(make.ods_table(make.ods_row(title), repeated), STYLES)


def xml2003_sales():
    title = make.xml2003_cell("Sales", settings='ss:MergeAcross="1" ss:MergeDown="1"')
    day = make.xml2003_cell("2024-03-01T00:00:00", "DateTime", 'ss:Index="2"')
    values = day + make.xml2003_cell("3", "Number")
    return make.xml2003(f'<Row>{title}</Row><Row ss:Index="3" ss:Span="0">{values}</Row>')


TEXT = 'Sales\r\n\r\nItem;Sold\r\n"Tea; ""green""";3,5\r\nThé;01/02/2024\r\n'
VALID = {
    "xlsx": make.excel(fill_xlsx, default_date_format="d/m/yy"),
    "xlsx, inline": make.excel(fill_xlsx, default_date_format="d/m/yy", constant_memory=True),
    "xls": make.xls(fill_xls),
    "xlsb": make.xlsb({(0, 0): "Day", (1, 0): (45352, 14), (1, 1): 3.0}),
    "ods": ods_sales(),
    "xml": xml2003_sales(),
    "csv": TEXT.encode(),
    "utf-16": TEXT.encode("utf-16"),
}
TRIES, SLOW_TRIES = 120, 25  # each xlsb file starts a process


def with_bytes_damaged(rng, data):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([1, 1, 2, 8, 60])
    return rng.choice(
        [
            data[:start],
            data[:start] + data[end:],
            data[:end] + data[start:],
            data[:start] + rng.randbytes(end - start) + data[end:],
            data[:start] + rng.choice([b"\0", b"\xff"]) * (end - start) + data[end:],
        ]
    )


def with_markup_damaged(rng, data):
    """Mostly still well-formed, so that the damage reaches the code behind the parser."""
    pattern = rng.choice([A_VALUE, A_VALUE, A_VALUE, A_TAG])
    if not (found := list(pattern.finditer(data))) or rng.random() < 0.2:
        return with_bytes_damaged(rng, data)
    place = rng.choice(found)
    other = rng.choice(ODD_VALUES if pattern is A_VALUE else [b"", rng.choice(found)[0]])
    return data[: place.start()] + other + data[place.end() :]


def damaged(rng, data):
    if not data.startswith(b"PK") or rng.random() < 0.2:
        return with_markup_damaged(rng, data) if b"<?xml" in data else with_bytes_damaged(rng, data)
    members = make.unzipped(data)
    paths = [path for path in members if not re.search("theme|docProps|Types", path)]
    (path,) = rng.choices(paths, [len(members[path]) for path in paths])
    part = members.pop(path)
    return make.zipped(
        members | ({} if rng.random() < 0.05 else {path: with_markup_damaged(rng, part)})
    )


def ending(data):
    try:
        tables = read_tables(data)
        frames = [(table.to_pandas(), table.rows(), table.summary) for table in tables]
    except UnreadableInput:
        return "refused"
    return "tables" if frames else "nothing"


@pytest.mark.parametrize("name", VALID)
def test_a_damaged_file_gives_tables_or_is_refused(name):
    assert ending(VALID[name]) == "tables"
    seeds = range(SLOW_TRIES if name == "xlsb" else TRIES)
    endings = Counter(ending(damaged(random.Random(seed), VALID[name])) for seed in seeds)
    assert endings.keys() == {"tables", "refused"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("start", ["Item,Sold\n", "<table>"])
def test_a_text_with_a_stretch_wiped_out_is_refused(encoding, start):
    data = (start + "Thé,<tr><td>3\n" * 200).encode(encoding)
    for damaged in (data[:512] + bytes(512) + data[1024:], data[:1000] + bytes(512)):
        with pytest.raises(UnreadableInput, match="damaged"):
            read_tables(damaged)


def test_zeros_after_the_last_line_are_only_padding():
    assert read_tables(b"Item,Sold\nTea,3\n" + bytes(100))[0].rows() == [["Tea", "3"]]
