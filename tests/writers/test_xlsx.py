"""Our Excel files, held to XlsxWriter's and to Excel's limits."""

import datetime as dt
import io
import random
from dataclasses import replace

import openpyxl
import pyarrow as pa
import pytest
import python_calamine
from lxml import etree

from core.model.draft import Typed
from core.writers import CannotHold, download
from core.writers.dataset import Dataset
from tests.readers.workbooks import cells, excel, unzipped

TEXTS = [
    "=1+1",
    "0042",
    " a ",
    "a\nb",
    "a\r\nb",
    "<&>\"'",
    "_x0041_",
    "\x01\x0b",
    "📊 受注",
    "#N/A",
]
MOMENT = dt.datetime(2024, 3, 25, 14, 30, 15, 500_000)
KINDS = [
    ("write_string", pa.large_string(), "@", TEXTS),
    ("write_number", pa.int64(), "#,##0", [0, -7, 2**53 - 1, 10**11]),
    ("write_number", pa.float64(), '0.0 "k<g"', [1.5e-12, -0.25, 1e300, 123456789012.5]),
    ("write_boolean", pa.bool_(), "", [True, False]),
    ("write_datetime", pa.date32(), "d mmm yyyy", [dt.date(1900, 3, 1), dt.date(9999, 12, 31)]),
    ("write_datetime", pa.timestamp("ms"), "d/m/yy h:mm", [MOMENT, MOMENT.replace(year=1950)]),
    ("write_datetime", pa.time32("ms"), "h:mm", [dt.time(0), dt.time(23, 59, 59)]),
    ("write_datetime", pa.duration("ms"), "[h]:mm", [dt.timedelta(0), dt.timedelta(hours=36)]),
]


def table(values, kind=None, number_format="", **more):
    typed = Typed("any", pa.array(values, kind or pa.large_string()), number_format)
    return replace(Dataset("Table", ("Name",), (typed,), ("A",)), **more)


def book(*datasets):
    return openpyxl.load_workbook(io.BytesIO(download(datasets, "xlsx").data))


def as_others_read(data):
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    filled = (cell for row in sheet for cell in row if cell.value is not None)
    return (
        [(c.coordinate, c.value, c.data_type, c.number_format, c.font.b) for c in filled],
        (sheet.freeze_panes, sheet.auto_filter.ref, sheet.print_title_rows),
        python_calamine.load_workbook(io.BytesIO(data)).get_sheet_by_index(0).to_python(),
        cells(data),
    )


@pytest.mark.parametrize("seed", range(8))
def test_other_programs_read_what_they_read_from_xlsxwriter(seed, monkeypatch):
    monkeypatch.setattr("core.writers.format.CHUNK_CELLS", 70)
    rng = random.Random(seed)
    kinds, filled = rng.choices(KINDS, k=rng.choice([1, 3, 30])), rng.choice([0.2, 0.9])
    columns = [
        [rng.choice(pool) if rng.random() < filled else None for _ in range(25)]
        for *_, pool in kinds
    ]
    names = tuple(f"Column {at}" for at in range(len(kinds)))

    def fill(workbook, sheet):
        sheet.write_row(0, 0, names, workbook.add_format({"bold": True, "num_format": "@"}))
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.autofilter(0, 0, 25, len(names) - 1)
        for at, (method, _, code, _) in enumerate(kinds):
            style = workbook.add_format({"num_format": code or "General"})
            for row, value in enumerate(columns[at], 1):
                if value is not None:
                    getattr(sheet, method)(row, at, value, style)

    typed = tuple(
        Typed("any", pa.array(values, kind), code)
        for values, (_, kind, code, _) in zip(columns, kinds, strict=True)
    )
    ours = download([Dataset("Sheet1", names, typed, names)], "xlsx").data
    assert as_others_read(ours) == as_others_read(excel(fill))


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("d.m.yy\0\0", "d.m.yy"),
        ("[]d.m.yy", "yyyy-mm-dd"),
        ('d "open', "yyyy-mm-dd"),
        ("d;d;d;@;d", "yyyy-mm-dd"),
        ("d" + "\\ " * 128, "yyyy-mm-dd"),
        (r'[$-407]d\."[;]"_);@', r'[$-407]d\."[;]"_);@'),
    ],
)
def test_a_format_that_excel_would_refuse_is_not_written(given, written):
    sheet = book(table([dt.date(2024, 1, 2)], pa.date32(), given)).active
    assert (sheet["A2"].value, sheet["A2"].number_format) == (dt.datetime(2024, 1, 2), written)


def test_lengths_are_counted_as_excel_counts_them():
    labels = ["📊" * 20, "📊" * 20, "History ", "'history'", "a\udce9 & b's"]
    names = book(*(table(["v"], label=label) for label in labels)).sheetnames
    assert names == ["📊" * 15, "📊" * 13 + " (2)", "History_", "history_ (2)", "a & b's"]
    with pytest.raises(CannotHold, match="32,767 characters"):
        download([table(["📊" * 16_384])], "xlsx")
    _, notes = book(table(["v"], notes=("📊" * 20_000,)))
    assert [len(cell.value) for cell in notes["C"][1:]] == [16_383, 3_617]


def test_every_part_is_well_formed_whatever_the_names():
    odd = "\0<\ufffe&\"'_x0000_"
    data = download([table([odd], label=odd, names=(odd,), titles=(odd,))], "xlsx").data
    for part in unzipped(data).values():
        etree.fromstring(part)
    assert cells(data) == {"A1": odd, "A2": odd}


def test_sheets_go_by_file_where_their_names_are_the_same():
    may = table(["v"], label="Sheet1", sheet="Sheet1", source="may.xlsx")
    assert book(may, replace(may, source="june.xlsx")).sheetnames == ["may", "june"]


def test_nothing_is_cut_off_or_shown_with_an_exponent():
    long_text = book(table(["word " * 40])).active
    assert long_text["A2"].alignment.wrap_text
    assert book(table([4006381333931], pa.int64())).active["A2"].number_format == "0"
    amounts = book(table([-1234567890.5], pa.float64(), '#,##0.00 "EUR"')).active
    assert amounts.column_dimensions["A"].width > len("-1,234,567,890.50 EUR")
    days = book(table([dt.date(2024, 9, 25)], pa.date32(), "dddd, mmmm d, yyyy")).active
    assert days.column_dimensions["A"].width > len("Wednesday, September 25, 2024")


def test_the_rarest_formats_give_way_where_excel_could_not_hold_them_all():
    tables = [table([at + 0.5], pa.float64(), f'0.0" lot {at}"') for at in range(230)]
    made = download([*tables, table([1.5, 2.5], pa.float64(), '0.0" kg"')], "xlsx")
    assert unzipped(made.data)["xl/styles.xml"].count(b"<numFmt ") == 200
    firsts = [sheet["A2"] for sheet in openpyxl.load_workbook(io.BytesIO(made.data))]
    assert [(one.value, one.number_format) for one in firsts[-2:]] == [
        (229.5, "General"),
        (1.5, '0.0" kg"'),
    ]
    assert "rarest are left off" in made.warnings[0]
    assert not download(tables[:200], "xlsx").warnings


def test_a_sheet_is_not_named_with_the_full_width_forms_of_forbidden_signs():
    made = download([replace(table(["x"]), label="表1：売上／月［旧］＊？＼")], "xlsx")
    assert openpyxl.load_workbook(io.BytesIO(made.data)).sheetnames == ["表1_売上_月_旧____"]
