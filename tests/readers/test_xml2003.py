import datetime as dt

import pytest

from tests.readers.workbooks import cells, first_sheet, looks, remarks, xml2003
from tests.readers.workbooks import xml2003_cell as cell


@pytest.mark.parametrize(
    ("text", "data_type", "value"),
    [
        ("0042", "String", "0042"),
        ("10<Sup><B>9</B></Sup> m", "String", "10⁹ m"),
        ("1.5", "Number", 1.5),
        ("1", "Boolean", True),
        ("#N/A", "Error", "#N/A"),
        ("2024-03-01T00:00:00.000", "DateTime", dt.date(2024, 3, 1)),
        ("1899-12-31T18:00:00.000", "DateTime", dt.time(18)),
    ],
)
def test_values(text, data_type, value):
    assert cells(xml2003(f"<Row>{cell(text, data_type)}</Row>")) == {"A1": value}


def test_cells_follow_indexes_and_merges():
    wide = cell("a", settings='ss:MergeAcross="1" ss:MergeDown="1"')
    placed = cell("c", settings='ss:Index="3"')
    sheet = first_sheet(xml2003(f'<Row>{wide}{cell("b")}</Row><Row ss:Index="4">{placed}</Row>'))
    assert (cells(sheet), sheet.merges) == ({"A1": "a", "C1": "b", "C4": "c"}, [(0, 0, 2, 2)])


def test_styles_are_inherited_and_make_durations():
    styles = (
        '<Styles><Style ss:ID="a"><Font ss:Bold="1"/></Style>'
        '<Style ss:ID="b" ss:Parent="a"><NumberFormat ss:Format="[h]:mm"/></Style></Styles>'
    )
    row = f'<Row ss:StyleID="b">{cell("1900-01-01T12:00:00.000", "DateTime")}</Row>'
    sheet = first_sheet(xml2003(row, before=styles))
    assert (cells(sheet), looks(sheet)[0].bold) == ({"A1": dt.timedelta(hours=36)}, True)


def test_hidden_parts_are_marked_and_a_missing_result_is_pointed_out():
    rows = f'<Column ss:Hidden="1"/><Row ss:Hidden="1">{cell("a")}<Cell ss:Formula="=1"/></Row>'
    options = "<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>"
    sheet = first_sheet(xml2003(rows, after=options))
    assert (sheet.hidden, sheet.hidden_rows, sheet.hidden_columns) == (True, {0}, {0})
    assert "B1 has no saved result" in remarks(sheet)


@pytest.mark.parametrize(
    "saved",
    [lambda data: b"\r\n" + data, lambda data: data.decode().encode("utf-16")],
    ids=["blank line first", "utf-16"],
)
def test_as_scripts_save_it(saved):
    assert cells(saved(xml2003(f"<Row>{cell('é')}</Row>"))) == {"A1": "é"}
