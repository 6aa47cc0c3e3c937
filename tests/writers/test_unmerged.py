import io
import random

import openpyxl
import pytest
from lxml import etree

from core import UnreadableInput, read_sheets
from core.model.places import Box, cell_name
from core.writers.unmerged import MergedWorkbook, unmerge_workbook
from tests.readers.workbooks import MAIN, cells, excel, unzipped, worksheet, xls, xlsx, zipped


def merged(rows, *merges, before="", strings=None):
    listed = "".join(f'<mergeCell ref="{merge}"/>' for merge in merges)
    return xlsx(worksheet(rows, before, f"<mergeCells>{listed}</mergeCells>"), strings)


def row(number, **contents):
    inside = "".join(f'<c r="{column}{number}">{cell}</c>' for column, cell in contents.items())
    return f'<row r="{number}">{inside}</row>'


def markup(data):
    return unzipped(unmerge_workbook(data))["xl/sheet.xml"].decode()


def warnings(data):
    return MergedWorkbook(data).preview().warnings


@pytest.fixture(scope="module")
def budget():
    def fill(book, sheet):
        shaded = book.add_format({"bg_color": "yellow", "num_format": "0.00"})
        sheet.merge_range("A1:C1", "Budget for the year", book.add_format({"bold": True}))
        sheet.write_row("A3", ["Team", "Item", "Cost"], book.add_format({"bold": True}))
        sheet.merge_range("A4:A6", "North", None)
        sheet.write_column("B4", ["Pens", "Ink", "Tape"])
        sheet.merge_range("C4:C5", 10, shaded)
        sheet.write("C6", 1)
        sheet.write_comment("B4", "Blue ones")
        sheet.data_validation("B4", {"validate": "list", "source": ["Pens"]})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Sheet1!C4:C6"})
        sheet.insert_chart("E1", chart)
        book.add_worksheet("It's all").write_formula("A1", "=SUM(Sheet1!C4:C6)", None, 11)
        book.add_worksheet("Other").merge_range("A1:B1", "x", None)

    return excel(fill)


def test_values_fill_their_cells_and_all_else_is_the_same(budget):
    result = unmerge_workbook(budget, sheets=["Sheet1"])
    before, after = unzipped(budget), unzipped(result)
    assert list(after) == list(before)
    assert [path for path in before if before[path] != after[path]] == ["xl/worksheets/sheet1.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(result)).active
    assert [cell.value for cell in sheet[5]] == ["North", "Ink", 10]
    assert (sheet["C5"].number_format, sheet["C5"].fill.fgColor.rgb) == ("0.00", "FFFFFF00")
    assert (sheet["C1"].value, len(sheet.data_validations)) == ("Budget for the year", 1)
    assert not sheet.merged_cells.ranges
    assert b'</sheetData><sheetCalcPr fullCalcOnLoad="1"/>' in after["xl/worksheets/sheet1.xml"]


def test_titles_can_stay_merged(budget):
    sheet = read_sheets(unmerge_workbook(budget, keep_titles=True))[0]
    assert sheet.merges == [(0, 0, 1, 3)]
    assert ("B1" in cells(sheet), cells(sheet)["A6"]) == (False, "North")


def test_the_preview_counts_merges_and_names_the_sum(budget):
    book = MergedWorkbook(budget, "budget.xlsx")
    assert book.merges == {"Sheet1": 3, "It's all": 0, "Other": 1}
    assert book.preview().file_name == "budget-unmerged.xlsx"
    assert book.preview().warnings == (
        "=SUM(Sheet1!C4:C6) in It's all!A1 will change: "
        "the number merged over Sheet1!C4:C5 will count once for each cell.",
    )
    assert book.preview(["Other"]).warnings == ()
    assert book.unmerged(["It's all"]) == budget
    assert "no sheet “May”" in book.preview(["May"]).refusal


def test_a_workbook_with_macros_keeps_its_ending(budget):
    parts = unzipped(budget)
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"openxmlformats-officedocument.spreadsheetml.sheet.main",
        b"ms-excel.sheet.macroEnabled.main",
    )
    assert MergedWorkbook(zipped(parts), "a.xlsx").preview().file_name == "a-unmerged.xlsm"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"a,b\n1,2", "save it as .xlsx"),
        (xls(lambda _, sheet: sheet.write(0, 0, "x")), "save it as .xlsx"),
        (merged(row(1, A="<v>1</v>"), "A1:B1")[:-30], "damaged"),
        (merged(row(1, A="<v>1</v>") + row(999_999, ZZ="<v>1</v>"), "A1:ZY999999"), "too large"),
    ],
    ids=["csv", "xls", "cut off", "vast"],
)
def test_other_files_get_a_sentence(data, words):
    assert words in MergedWorkbook(data).preview().refusal
    with pytest.raises(UnreadableInput, match=words):
        unmerge_workbook(data)


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        ("SUM(B:B)", "will change"),
        ("ROUND(AVERAGE(($B$1:$B$2)),1)", "will change"),
        ("SUM('sheet1'!2:2)", "will change"),
        ("B2*2", "may change"),
        ('COUNTIF(A1:A2,"x")', "may change"),
        ("SUM(A1:A2)+B1", None),
        ("MAX(B1:B2)+ROW(B2)", None),
        ('LEN("B2")+LOG10(B1)+[1]Sheet1!B2+Elsewhere!B2', None),
    ],
)
def test_only_formulas_that_filling_bears_on_are_named(formula, verdict):
    first = '<row><c t="inlineStr"><is><t>x</t></is></c><c><v>5</v></c></row>'
    said = warnings(merged(first + row(3, D=f"<f>{formula}</f>"), "A1:A2", "B1:B2"))
    assert [one.partition(":" + " ")[0] for one in said] == (
        [f"={formula} in Sheet1!D3 {verdict}"] if verdict else []
    )


def test_names_and_shared_formulas_are_followed():
    def fill(book, sheet):
        sheet.merge_range("A1:A2", 5, None)
        book.define_name("Costs", "=Sheet1!$A$1:$A$2")
        sheet.write_formula("C1", "=SUM(Costs)")

    assert warnings(excel(fill))[0].startswith("=SUM(Costs) in Sheet1!C1 will change")
    sums = row(3, A='<f t="shared" ref="A3:B3" si="0">SUM(A1:A$2)</f>', B='<f t="shared" si="0"/>')
    (said,) = warnings(merged(row(1, B="<v>5</v>") + sums, "B1:B2"))
    assert said.startswith("=SUM(B1:B$2) in Sheet1!B3 will change")


@pytest.mark.parametrize(
    "formula", ["<f>ROW()</f>", '<f t="array" ref="A1">ROW()</f>', '<f t="shared" si="0"/>']
)
def test_a_merged_formula_gives_one_result(formula):
    result = markup(merged(row(1, A=f"{formula}<v>1</v>"), "A1:A2"))
    assert row(1, A=f"{formula}<v>1</v>") + row(2, A="<f>$A$1</f><v>1</v>") in result


def test_a_formula_that_reads_its_own_merge_is_not_filled():
    data = merged(row(1, A="<f>COUNTA(B:B)</f><v>0</v>"), "A1:B1")
    assert "B1" not in markup(data)
    assert "circle: Sheet1!A1:B1" in warnings(data)[0]


def test_what_a_merge_hid_is_named():
    under = row(1, A="<v>1</v>", B="<v>2</v>", C="<f>1+2</f><v>3</v>", D="<v>1</v>")
    data = merged(under + row(2, B="<v>9</v>"), "A1:D1", "A2:B2")
    assert cells(unmerge_workbook(data)) == {"A1": 1, "B1": 1, "C1": 3, "D1": 1, "B2": 9}
    replaced, kept = warnings(data)
    assert replaced.endswith(": “2” in Sheet1!B1.")
    assert kept.endswith(": Sheet1!C1.")


def test_a_table_object_keeps_its_headings():
    def fill(_, sheet):
        sheet.add_table("A1:B3", {"columns": [{"header": "Item"}, {"header": "Cost"}]})

    parts = unzipped(excel(fill))
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(
        b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A1:B1"/></mergeCells>'
    )
    assert cells(unmerge_workbook(zipped(parts))) == {"A1": "Item", "B1": "Cost"}


def test_whole_columns_and_rows_are_filled_as_far_as_the_values_go():
    rows = row(1, A="<v>1</v>", B="<v>2</v>") + row(2, C="<v>3</v>")
    data = merged(rows, "A:A", "B1:XFD1")
    assert cells(unmerge_workbook(data)) == {"A1": 1, "A2": 1, "B1": 2, "C1": 2, "C2": 3}


def test_the_declared_size_grows_with_the_cells():
    data = merged(row(1, A="<v>1</v>"), "A1:B2", before='<dimension ref="A1"/>')
    assert '<dimension ref="A1:B2"/>' in markup(data)


WAYS = {
    "plain": lambda text: text.encode(),
    "strict": lambda text: text.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
    "prefixed": lambda text: (
        text.replace("<", "<x:").replace("<x:/", "</x:").replace("xmlns=", "xmlns:x=")
    ),
    "indented": lambda text: etree.tostring(etree.fromstring(text), pretty_print=True),
    "single quotes": lambda text: text.replace('"', "'"),
    "comments": lambda text: text.replace("<row", '<!-- <row r="2"> --><row'),
    "UTF-16": lambda text: ('<?xml version="1.0" encoding="UTF-16"?>' + text).encode("utf-16"),
}


@pytest.mark.parametrize("way", WAYS)
def test_however_the_sheet_is_written_only_merged_cells_differ(way):
    rng = random.Random(way)
    for _ in range(12):
        merges = [
            Box(top, left, top + rng.randrange(3), left + rng.randrange(3))
            for top in (0, 3)
            for left in (0, 3)
        ]
        rows = "".join(random_row(rng, at) for at in range(6) if rng.random() < 0.7)
        listed = "".join(f'<mergeCell ref="{box}"/>' for box in merges)
        wanted = cells(xlsx(worksheet(rows)))
        for box in (box for box in merges if cell_name(*box[:2]) in wanted):
            for place in ((r, c) for r in range(6) for c in range(6) if box.holds(r, c)):
                wanted[cell_name(*place)] = wanted[cell_name(*box[:2])]
        data = xlsx(WAYS[way](worksheet(rows, after=f"<mergeCells>{listed}</mergeCells>")))
        result = unmerge_workbook(data)
        assert (cells(result), read_sheets(result)[0].merges) == (wanted, [])
        root = etree.fromstring(unzipped(result)["xl/sheet.xml"])
        places = [Box.parse(cell.get("r")) for cell in root.iter("{*}c")]
        assert places == sorted(set(places))


def random_row(rng, at):
    endings = ("/>", f"><v>{at}</v></c>", f' t="inlineStr"><is><t>é &lt;{at}</t></is></c>')
    columns = sorted(rng.sample(range(6), rng.randrange(6)))
    inside = "".join(f'<c r="{cell_name(at, column)}"{rng.choice(endings)}' for column in columns)
    return f'<row r="{at + 1}" spans="1:1"' + (f">{inside}</row>" if inside else "/>")
