"""A sample that was saved in another way gives the same table."""

import csv
import datetime as dt
import io
import re
from pathlib import Path

import openpyxl
import pytest

from core import read_tables

SAMPLES = Path(__file__).parents[2] / "sample_data"
TEXT_SAMPLES = {"bank_statement.csv": ("cp1252", ";"), "library_loans.csv": ("utf-8", ",")}


def rows_of(name):
    encoding, separator = TEXT_SAMPLES[name]
    return list(csv.reader((SAMPLES / name).read_text(encoding).splitlines(), delimiter=separator))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def each_value(change, rows):
    return [list(map(change, row)) for row in rows]


def tables(source):
    return [(table.names, table.to_arrow().to_pylist()) for table in read_tables(source)]


WAYS = {
    "commas": saved,
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t", lineterminator="\n"),
    "bars": lambda rows: saved(rows, delimiter="|", lineterminator="\r"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "a sep line": lambda rows: b"sep=;\r\n" + saved(rows, delimiter=";"),
    "utf-8 with a mark": lambda rows: saved(rows, "utf-8-sig"),
    "unicode text": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "padded values": lambda rows: saved(each_value(lambda value: f" {value} ", rows)),
    "an empty column on each side": lambda rows: saved([["", *row, ""] for row in rows]),
    "empty rows around": lambda rows: saved([[], [], *rows, [], [""] * 5]),
    "an empty row within": lambda rows: saved([*rows[:-5], [], *rows[-5:]]),
    "a title on top": lambda rows: saved([["Export for the annual report"], *rows]),
    "a note below": lambda rows: saved([*rows, [], ["Source: our own records"]]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_a_text_sample(name, way):
    assert tables(WAYS[way](rows_of(name))) == tables(SAMPLES / name)


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_letter_case(name, case):
    changed = tables(saved(each_value(case, rows_of(name))))
    assert str(changed).casefold() == str(tables(SAMPLES / name)).casefold()


@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%B %d, %Y"])
def test_date_spelling(spelling):
    def respelt(value):
        is_date = re.fullmatch(r"\d\d\.\d\d\.\d{4}", value)
        return dt.datetime.strptime(value, "%d.%m.%Y").strftime(spelling) if is_date else value

    name = "bank_statement.csv"
    assert tables(saved(each_value(respelt, rows_of(name)))) == tables(SAMPLES / name)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.xlsx")), ids=lambda path: path.name)
def test_a_workbook_saved_by_another_program(path):
    again = io.BytesIO()
    openpyxl.load_workbook(path, data_only=True, rich_text=True).save(again)
    assert tables(again.getvalue()) == tables(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.html")), ids=lambda path: path.name)
def test_a_page_saved_by_an_editor(path, encoding):
    assert tables(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding)) == tables(path)
