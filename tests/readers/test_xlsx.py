import datetime as dt

import pytest

from core import read_sheets, read_tables
from core.model.places import Box
from core.model.sheet import Kind
from core.readers import read
from tests.readers.workbooks import (
    MAIN,
    RELATIONS,
    cells,
    excel,
    first_sheet,
    looks,
    remarks,
    unzipped,
    worksheet,
    xlsx,
    zipped,
)


def one_cell(content, settings="", strings=None):
    row = f'<row r="1"><c r="A1" {settings}>{content}</c></row>'
    return first_sheet(xlsx(worksheet(row), strings))


def shared(item):
    return cells(one_cell("<v>0</v>", 't="s"', f"<si>{item}</si>"))["A1"]


def run(text, position="baseline"):
    return f'<r><rPr><vertAlign val="{position}"/></rPr><t>{text}</t></r>'


@pytest.mark.parametrize("inline_texts", [False, True])
def test_values_are_as_stored(inline_texts):
    values = ["0042", "None", "75,20", " a & <b> ", 7, -1.5e-12, True, False]
    data = excel(lambda _, sheet: sheet.write_row(0, 0, values), constant_memory=inline_texts)
    assert list(map(repr, cells(data).values())) == list(map(repr, values))


def test_merges_looks_links_and_table_objects():
    def fill(book, sheet):
        head = {"bold": True, "bg_color": "#DDEBF7", "bottom": 1, "align": "center"}
        sheet.merge_range("A1:B2", "Head", book.add_format(head))
        sheet.write_url("C1", "https://example.org/a#b", book.add_format({"indent": 2}), "Link")
        sheet.add_table("A5:B7")

    sheet = first_sheet(excel(fill))
    head, _, link, *_ = looks(sheet)
    assert sheet.merges == [(0, 0, 2, 2)]
    assert (head.bold, bool(head.fill), head.bottom, head.centred) == (True,) * 4
    assert (head.top, link.bold, link.fill, link.indent) == (False, False, "", 2)
    assert sheet.links == {2: "https://example.org/a#b"}
    assert sheet.declared_tables == (Box.parse("A5:B7"),)


def test_hidden_rows_columns_and_sheets_are_kept_and_marked():
    def fill(book, sheet):
        for row in range(3):
            sheet.write_row(row, 0, [1, 2, 3])
        sheet.set_row(1, options={"hidden": True, "level": 2})
        sheet.set_column("C:XFD", options={"hidden": True})
        book.add_worksheet("Workings").very_hidden()

    shown, workings = read_sheets(excel(fill))
    assert len(cells(shown)) == 9
    assert (shown.folded_rows, shown.hidden_columns, shown.outline_levels) == ({1}, {2}, {1: 2})
    assert (shown.hidden, workings.name, workings.hidden) == (False, "Workings", True)


def test_an_error_stays_visible():
    sheet = one_cell("<f>NA()</f><v>#N/A</v>", 't="e"')
    assert (cells(sheet), sheet.kind[0]) == ({"A1": "#N/A"}, Kind.ERROR)


@pytest.mark.parametrize("result", ["", "<v/>", "<v></v>"])
def test_a_formula_without_a_result_is_pointed_out(result):
    rows = f'<row r="1"><c r="A1"><v>1</v></c><c r="B1"><f>A1</f>{result}</c></row>'
    (table,) = read_tables(xlsx(worksheet(rows)))
    assert any("B1 has no saved result" in str(doubt) for doubt in table.doubts)


@pytest.mark.parametrize(("result", "settings"), [("<v>0</v>", ""), ("<v></v>", 't="str"')])
def test_zero_and_empty_text_are_results(result, settings):
    assert not one_cell(f"<f>B1</f>{result}", settings).doubts


@pytest.mark.parametrize(("result", "doubted"), [(0, True), (2, False)])
def test_zeros_from_a_program_that_cannot_compute_are_pointed_out(result, doubted):
    def fill(_, sheet):
        sheet.write_formula("A1", "=1-1")
        sheet.write_formula("A2", "=1+1", value=result)

    assert ("A1 and A2 have no saved result" in remarks(first_sheet(excel(fill)))) == doubted


@pytest.mark.parametrize(
    ("item", "text"),
    [
        (run("10") + run("9", "superscript"), "10⁹"),
        (run("1") + run("st", "superscript"), "1st"),
        (run("CO") + run("2", "subscript"), "CO2"),
        ('<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>', "東京"),
        ("<t>a_x000D_\nb</t>", "a\r\nb"),
        ("<t>_x005F_x000D_</t>", "_x000D_"),
        ("<t>_xD83D__xDE00_</t>", "😀"),
        ("<t><![CDATA[a<b]]></t>", "a<b"),
    ],
)
def test_text_is_as_a_reader_sees_it(item, text):
    assert shared(item) == text


@pytest.mark.parametrize("stored", ["12345678901234567891", "NaN", "INF", "n/a"])
def test_what_no_number_can_hold_stays_text(stored):
    assert cells(one_cell(f"<v>{stored}</v>")) == {"A1": stored}


def test_strict_ooxml():
    strict = "http://purl.oclc.org/ooxml"
    sheet = worksheet('<row r="1"><c r="A1" t="d"><v>2024-03-01T09:30:00</v></c></row>')
    members = {
        path: markup.decode()
        .replace(MAIN, f"{strict}/spreadsheetml/main")
        .replace(RELATIONS, f"{strict}/officeDocument/relationships")
        for path, markup in unzipped(xlsx(sheet)).items()
    }
    assert cells(zipped(members)) == {"A1": dt.datetime(2024, 3, 1, 9, 30)}


def test_macros_and_charts_are_passed_over():
    def fill(book, sheet):
        sheet.write("A1", 1)
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!A1:A1"})
        book.add_chartsheet().set_chart(chart)

    with_macros = zipped(unzipped(excel(fill)) | {"xl/vbaProject.bin": b"\xd0\xcf"})
    assert list(map(cells, read_sheets(with_macros))) == [{"A1": 1}]


def test_parts_may_lie_elsewhere_and_be_spelt_otherwise():
    data = xlsx(worksheet('<row r="1"><c r="A1" s=""><v>1</v></c></row>'), book="data/book.xml")
    members = {path.upper().replace("/", "\\"): part for path, part in unzipped(data).items()}
    assert cells(zipped(members)) == {"A1": 1}


def test_cells_without_references_follow_one_another():
    rows = '<row><c><v>1</v></c><c/><c><v>2</v></c></row><row><c r="B2"/><c><v>3</v></c></row>'
    assert cells(xlsx(worksheet(rows))) == {"A1": 1, "C1": 2, "C2": 3}


def test_cells_out_of_order_are_sorted():
    rows = "".join(f'<row r="{row}"><c r="A{row}"><v>{row}</v></c></row>' for row in (3, 1, 2))
    assert list(cells(xlsx(worksheet(rows))).items()) == [("A1", 1), ("A2", 2), ("A3", 3)]


def test_progress_rises_to_the_end():
    def fill(book, sheet):
        for one in (sheet, book.add_worksheet()):
            one.write_column(0, 0, range(100))

    shares = []
    read(excel(fill), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1
