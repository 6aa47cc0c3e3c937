import codecs
import csv
import datetime as dt
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from core import read_tables
from core.model.draft import Typed
from core.writers import FORMATS, CannotHold, download, preview
from core.writers.dataset import Dataset

PAGE = """<meta charset=utf-8><table><caption>Spring orders</caption>
<tr><th>Name<th>Code<th>Amount<th>Share<th>Day
<tr><td>Zoë<td>0042<td>-1,234.50<td>12.5%<td>25 March 2024
<tr><td>Ann, "Jr"<td>0107<td><td>7%<td>2 April 2024</table>""".encode()


@pytest.fixture(scope="module")
def orders():
    dataset = Dataset.of(read_tables(PAGE)[0])
    return replace(dataset, source="orders.html", label="orders", notes=("Before tax",))


def column(values, kind=None, name="Text", label="Table"):
    typed = Typed("number" if kind else "text", pa.array(values, kind or pa.large_string()))
    return Dataset(label, (name,), (typed,), ("A",))


def book(*datasets):
    return openpyxl.load_workbook(io.BytesIO(download(datasets, "xlsx").data))


def query(datasets, sql):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(download(datasets, "sqlite").data)
        return database.execute(sql).fetchall()


def test_excel_has_real_values_and_a_working_header(orders):
    sheet, notes = book(orders)
    assert [cell.value for cell in sheet[2]] == [
        "Zoë",
        "0042",
        -1234.5,
        0.125,
        dt.datetime(2024, 3, 25),
    ]
    assert [sheet["C2"].number_format, sheet["D2"].number_format] == ["#,##0.00", "0.0%"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["A1"].font.bold) == (
        "A2",
        "A1:E3",
        True,
    )
    assert sheet.column_dimensions["E"].width > len("2024-03-25")
    assert [row[2] for row in notes.values] == ["Text", "Spring orders", "Before tax"]


def test_text_stays_text_in_excel():
    texts = ["=1+1", "{=A1}", "https://example.org", "<r>x</r>", "#N/A"]
    cells = book(column(texts, name="=A2")).active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=A2", *texts]]
    assert not any(cell.hyperlink for cell in cells)


def test_sheet_names_are_made_fit_and_distinct():
    labels = ["a/b:[c]", "x" * 40, "X" * 40, "History", "'q'"]
    names = book(*(column(["v"], label=label) for label in labels)).sheetnames
    assert names == ["a_b__c_", "x" * 31, "X" * 27 + " (2)", "History_", "q"]


def test_excel_gets_dates_before_its_calendar_as_text_with_a_warning():
    early = column([dt.date(1850, 1, 2)], pa.date32())
    assert book(early).active["A2"].value == "1850-01-02"
    assert "before March 1900" in preview([early], "xlsx").warnings[0]


def test_what_a_format_cannot_hold_is_refused():
    with pytest.raises(CannotHold, match="32,767 characters"):
        download([column(["x" * 32_768])], "xlsx")
    with pytest.raises(CannotHold, match="1,048,576 rows"):
        download([column(range(1_048_576), pa.int64())], "xlsx")
    names = tuple(map(str, range(2001)))
    with pytest.raises(CannotHold, match="2,000 columns"):
        download([Dataset("Wide", names, column(["v"]).columns * 2001, names)], "sqlite")


def test_csv(orders):
    made = download([orders], "csv")
    assert made.data.startswith(codecs.BOM_UTF8)
    assert made.data.decode("utf-8-sig").splitlines()[1:] == [
        "Zoë,0042,-1234.5,12.5%,2024-03-25",
        '"Ann, ""Jr""",0107,,7%,2024-04-02',
    ]
    assert "“Code”" in made.warnings[0]
    assert "titles and notes" in made.warnings[1]
    assert "Zoë;0042;-1234,5;12,5%;2024-03-25" in download([orders], "csv-semicolon").data.decode()


def test_csv_disarms_formulas_but_not_amounts():
    made = download([column(["=1+1", "@x", "＝2", "-2+3", "-42", "-", None], name="+A")], "csv")
    rows = [cell for (cell,) in csv.reader(io.StringIO(made.data.decode("utf-8-sig")))]
    assert rows == ["'+A", "'=1+1", "'@x", "'＝2", "'-2+3", "-42", "-", ""]
    assert "apostrophe" in made.warnings[0]


def test_json(orders):
    content = json.loads(download([orders], "json").data)
    assert content["metadata"] == {
        "source": "orders.html",
        "sheet": None,
        "range": "A1:E3",
        "title": "Spring orders",
        "subtitles": [],
        "notes": ["Before tax"],
        "row_count": 2,
        "column_count": 5,
    }
    assert content["headers"] == dict(zip("ABCDE", orders.names, strict=True))
    assert list(content["data"][1].values()) == ['Ann, "Jr"', "0107", None, 0.07, "2024-04-02"]


def test_markdown(orders):
    lines = download([orders], "md").data.decode().splitlines()
    assert lines[:3] == ["# Spring orders", "", "2 rows and 5 columns, from orders.html, A1:E3."]
    assert "| Zoë | 0042 | -1234.5 | 12.5% | 2024-03-25 |" in lines
    assert lines[-1] == "Before tax"


def test_text_stays_text_in_markdown():
    text = download([column(["![a](b) <img> *c* | d\ne"])], "md").data.decode()
    assert r"| !\[a\](b) \<img> \*c\* \| d<br>e |" in text


def test_parquet(orders):
    table = pq.read_table(io.BytesIO(download([orders], "parquet").data))
    assert table.equals(orders.to_arrow())
    assert json.loads(table.schema.metadata[b"unmerge"])["title"] == "Spring orders"


def test_sqlite(orders):
    assert query([orders], "SELECT * FROM orders")[0] == (
        "Zoë",
        "0042",
        -1234.5,
        0.125,
        "2024-03-25",
    )
    assert query([orders], 'SELECT Text FROM "Titles and notes"')[1] == ("Before tax",)


def test_names_stay_names_in_sqlite():
    odd = column(["v"], name='a"); DROP TABLE t; --', label="sqlite_master")
    assert query([odd], "SELECT name FROM pragma_table_info('_sqlite_master')") == [odd.names]


def test_no_digit_is_lost():
    numbers = [1.5e-12, 0.1 + 0.2, 123456789012.345]
    data = column(numbers, pa.float64())
    assert [cell.value for cell in book(data).active["A"][1:]] == numbers
    assert list(map(float, download([data], "csv").data.split()[1:])) == numbers
    assert [row["Text"] for row in json.loads(download([data], "json").data)["data"]] == numbers


def test_several_tables_share_a_zip_under_safe_names():
    tables = [replace(column(["v"], label=label), source="a.xlsx") for label in ("../x", "y", "Y")]
    made = download(tables, "csv")
    assert made.file_name == "a-clean.zip"
    names = zipfile.ZipFile(io.BytesIO(made.data)).namelist()
    assert names == ["a-.._x.csv", "a-y.csv", "a-Y (2).csv"]


def test_chunks_join_up(monkeypatch):
    data = column(range(25), pa.int64())
    whole = {key: download([data], key).data for key in ("csv", "json", "md")}
    monkeypatch.setattr("core.writers.format.CHUNK_CELLS", 4)
    assert {key: download([data], key).data for key in whole} == whole


@pytest.mark.parametrize("key", FORMATS)
def test_a_table_without_rows_can_be_written(key):
    assert download([column([])], key).data


def test_excel_holds_durations_and_reports_negative_ones():
    hours = column([dt.timedelta(hours=36), None], pa.duration("ms"))
    assert book(hours).active["A2"].value == dt.timedelta(hours=36)
    assert not preview([hours], "xlsx").warnings
    owed = column([dt.timedelta(hours=1), dt.timedelta(hours=-2)], pa.duration("ms"))
    assert "negative durations" in preview([owed], "xlsx").warnings[0]


@pytest.mark.parametrize(
    ("name", "number_format", "lost"),
    [
        ("Price", "#,##0.00 [$€-407]", True),
        ("Price", '_("$"* #,##0.00_)', True),
        ("Price ($)", '"$"0', False),
        ("Price", "[$-409]0.00", False),
        ("Price", "#,##0.00\\ _€", False),
    ],
)
def test_a_currency_that_only_the_cell_format_shows_is_reported(name, number_format, lost):
    prices = Dataset("Table", (name,), (Typed("number", pa.array([5]), number_format),), ("A",))
    for key in FORMATS:
        assert bool(preview([prices], key).warnings) == (lost and key != "xlsx")


def test_a_csv_never_starts_as_a_sylk_file():
    assert download([column(["v"], name="ID")], "csv").data == b'"ID"\nv\n'


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (
            "https://example.org/New_York_(state)#Area",
            "<https://example.org/New_York_(state)#Area>",
        ),
        ("(see http://example.org/~a*b).", "(see <http://example.org/~a*b>)."),
        ("www.example.org/a_b#c _d_", r"www.example.org/a_b#c \_d\_"),
        ("![x](https://example.org/x.png)", r"!\[x\](<https://example.org/x.png>)"),
    ],
)
def test_addresses_still_work_in_markdown(text, written):
    assert f"| {written} |" in download([column([text])], "md").data.decode()


def test_fields_stay_as_name_and_value_wherever_titles_do():
    page = b"Invoice no:,A-17\nDue:,30\n,\nItem,Units,Price\nPen,2,1.5\nInk,3,2.5\nTape,1,4\n"
    found = Dataset.of(read_tables(page)[0])
    assert (found.fields[0], found.titles) == (("Invoice no", "A-17"), ())
    invoice = replace(found, fields=(found.fields[0], ("Date", dt.date(2024, 1, 5)), ("VAT", 0.2)))
    assert [row[1:] for row in book(invoice).worksheets[1].values] == [
        ("Kind", "Text", "Value"),
        ("Field", "Invoice no", "A-17"),
        ("Field", "Date", dt.datetime(2024, 1, 5)),
        ("Field", "VAT", 0.2),
    ]
    wanted = {"Invoice no": "A-17", "Date": "2024-01-05", "VAT": 0.2}
    assert json.loads(download([invoice], "json").data)["metadata"]["fields"] == wanted
    assert dict(query([invoice], 'SELECT Text, Value FROM "Titles and notes"')) == wanted
    stored = pq.read_schema(io.BytesIO(download([invoice], "parquet").data)).metadata
    assert json.loads(stored[b"unmerge"])["fields"] == wanted
    assert "\nDate: 2024-01-05\n" in download([invoice], "md").data.decode()
    assert "titles and notes" in preview([invoice], "csv").warnings[0]


@pytest.mark.parametrize(
    ("given", "stem"),
    [
        ("Ma\u0308rz", "März"),
        *(
            (name, name)
            for name in ("बिक्री रिपोर्ट", "ยอดขายเดือนนี้", "نامه\u200cها", "売上・３月（案）")
        ),
        ("a\u202e：?b\udc80c", "a_b_c"),
    ],
    ids=["Mac", "Hindi", "Thai", "Persian", "Japanese", "unfit"],
)
def test_file_names_keep_their_accents_and_scripts(given, stem):
    assert preview([column(["v"], label=given)], "csv").file_name == f"{stem}-clean.csv"
