import io
import random
import subprocess
import sys
from copy import copy

import openpyxl
import pytest
from lxml import etree
from openpyxl.styles import Border, Font, Side

from core import UnreadableInput, read_sheets
from core.model.places import Box, cell_name
from core.writers.unmerged import Choices, MergedWorkbook, unmerge_workbook
from tests.readers.workbooks import (
    MAIN,
    RELATIONS,
    cells,
    excel,
    unzipped,
    worksheet,
    xls,
    xlsx,
    zipped,
)


def merged(rows, *merges, before="", strings=None):
    listed = "".join(f'<mergeCell ref="{merge}"/>' for merge in merges)
    return xlsx(worksheet(rows, before, f"<mergeCells>{listed}</mergeCells>"), strings)


def row(number, **contents):
    inside = "".join(f'<c r="{column}{number}">{cell}</c>' for column, cell in contents.items())
    return f'<row r="{number}">{inside}</row>'


def markup(data):
    return unzipped(unmerge_workbook(data))["xl/sheet.xml"].decode()


def warnings(data, **choices):
    return unmerge_workbook(data, **choices).warnings


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data)).active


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
    result = unmerge_workbook(budget, sheets=["Sheet1"], fill_numbers=True)
    before, after = unzipped(budget), unzipped(result)
    assert list(after) == list(before)
    assert [path for path in before if before[path] != after[path]] == ["xl/worksheets/sheet1.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(result)).active
    assert [cell.value for cell in sheet[5]] == ["North", "Ink", 10]
    assert (sheet["C5"].number_format, sheet["C5"].fill.fgColor.rgb) == ("0.00", "FFFFFF00")
    assert (sheet["C1"].value, len(sheet.data_validations)) == (None, 1)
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
    assert (
        book.preview().warnings
        == warnings(budget)
        == (
            "The number merged over Sheet1!C4:C5 stays in its first cell, "
            "since a chart on “Sheet1” reads the others too.",
        )
    )
    assert [cells(book.unmerged()).get(name) for name in ("A5", "C4", "C5")] == ["North", 10, None]
    assert warnings(budget, fill_numbers=True)[1] == (
        "=SUM(Sheet1!C4:C6) in It's all!A1 may change: "
        "it reads Sheet1!C4:C5, whose number will stand in each cell."
    )
    assert book.preview(Choices(["Other"])).warnings == ()
    assert book.unmerged(Choices(["It's all"])) == budget
    assert "no sheet “May”" in book.preview(Choices(["May"])).refusal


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
    ("formula", "unfilled", "is_named"),
    [
        ("SUM(B:B)", "B", True),
        ("ROUND(AVERAGE(($B$1:$B$2)),1)", "B", True),
        ("SUM('sheet1'!2:2)", "B", True),
        ("B2*2", "B", True),
        ("INDIRECT(C9)", "B", True),
        ("SUM(OFFSET(C9,-8,-1,2))", "B", True),
        ("SUM(B1:B2))", "B", True),
        ("SUMIF(C1:C2,1,B1)", "B", True),
        ('COUNTIF(A1:A2,"x")', "A", True),
        ('SUM((A1:A2="x")*C1:C2)', "A", True),
        ("COUNTA(A1:B2)", "AB", True),
        ('MATCH("x",A1:A2,0)', "", True),
        ("SUM(A1:A2)+B1+ROW(B2)", "", False),
        ('CONCATENATE(B1,&#13;\n\t"x")', "", False),
        ('INDIRECT("B1")+INDIRECT("Elsewhere!B2")', "", False),
        ('INDIRECT("B2")', "B", True),
        ('SUM(INDIRECT("B1"):INDIRECT("B9"))', "B", True),
        ("SUM(OFFSET(Elsewhere!A1,1,1))", "", False),
        ('LEN("B2")+LOG10(B1)+[1]Sheet1!B2+Elsewhere!B2+B', "", False),
    ],
)
def test_a_value_stays_in_its_first_cell_where_a_figure_hangs_on_that(formula, unfilled, is_named):
    first = '<row><c t="inlineStr"><is><t>x</t></is></c><c><v>5</v></c></row>'
    data = merged(first + row(3, D=f"<f>{formula}</f>"), "A1:A2", "B1:B2")
    result = unmerge_workbook(data)
    assert "".join(column for column in "AB" if f"{column}2" not in cells(result)) == unfilled
    assert (f"={formula} in Sheet1!D3" in " ".join(result.warnings)) == is_named
    assert not read_sheets(result)[0].merges
    assert {"A2", "B2"} <= set(cells(unmerge_workbook(data, fill_numbers=True, fill_labels=True)))


def test_sparklines_chart_sheets_and_pivot_tables_read_too():
    def fill(book, sheet):
        for column in "ABCD":
            sheet.merge_range(f"{column}1:{column}2", 5, None)
        sheet.add_sparkline("F1", {"range": "A1:A2"})
        chart = book.add_chart({"type": "pie"})
        chart.add_series({"values": "=Sheet1!B1:B2"})
        book.add_chartsheet("Pie").set_chart(chart)

    def leading(role, target):
        entry = f'<Relationship Id="r" Type="{RELATIONS}/{role}" Target="{target}"/>'
        return f"<Relationships>{entry}</Relationships>"

    pivot = {
        "xl/worksheets/_rels/sheet1.xml.rels": leading("pivotTable", "../pivot.xml"),
        "xl/pivot.xml": '<pivotTableDefinition><location ref="H1:I9"/></pivotTableDefinition>',
        "xl/_rels/pivot.xml.rels": leading("pivotCacheDefinition", "cache.xml"),
        "xl/cache.xml": '<cache><worksheetSource ref="C1:C2" sheet="Sheet1"/></cache>',
    }
    result = unmerge_workbook(zipped(unzipped(excel(fill)) | pivot))
    assert [name for name in cells(result) if "2" in name] == ["D2"]
    said = [one.partition("since ")[2].partition(" reads")[0] for one in result.warnings]
    assert said == ["a chart on “Sheet1”", "a pivot table on “Sheet1”", "a chart on “Pie”"]


def test_names_and_shared_formulas_are_followed():
    def fill(book, sheet):
        sheet.merge_range("A1:A2", 5, None)
        book.define_name("Costs", "=Sheet1!$A$1:$A$2")
        sheet.write_formula("C1", "=SUM(Costs)")

    assert "since =SUM(Costs) in Sheet1!C1 reads" in warnings(excel(fill))[0]
    sums = row(3, A='<f t="shared" ref="A3:B3" si="0">SUM(A1:A$2)</f>', B='<f t="shared" si="0"/>')
    (said,) = warnings(merged(row(1, B="<v>5</v>") + sums, "B1:B2"))
    assert "since =SUM(B1:B$2) in Sheet1!B3 reads" in said


@pytest.mark.parametrize(
    "formula", ["<f>ROW()</f>", '<f t="array" ref="A1">ROW()</f>', '<f t="shared" si="0"/>']
)
def test_a_merged_formula_gives_one_result(formula):
    result = markup(merged(row(1, A=f"{formula}<v>1</v>"), "A1:A2"))
    assert row(1, A=f"{formula}<v>1</v>") + row(2, A="<f>$A$1</f><v>1</v>") in result


@pytest.mark.parametrize(("merged_one", "other"), [("COUNTA(B:B)", "1"), ("D4*2", "SUM(B:B)")])
def test_a_formula_that_would_come_to_read_itself_is_never_filled(merged_one, other):
    rows = row(1, B=f"<f>{merged_one}</f><v>0</v>") + row(4, D=f"<f>{other}</f>")
    result = unmerge_workbook(merged(rows, "B1:B2"), fill_numbers=True)
    assert "B2" not in cells(result) and "circle: Sheet1!B1:B2" in result.warnings[0]


def test_no_formula_is_put_inside_an_array():
    data = merged(row(1, C='<f t="array" ref="C1:C3">SUM(A1:A3*2)</f><v>0</v>'), "C1:C3")
    assert markup(data).count("<f") == 1 and "mergeCell" not in markup(data)


def test_a_signature_that_would_no_longer_fit_is_taken_off(budget):
    parts = unzipped(budget)
    origin = b'<Relationship Id="s" Type="x/digital-signature/origin" Target="_sigs/origin.sigs"/>'
    kind = b'<Override PartName="/_sigs/sig1.xml" ContentType="x.digital-signature-xmlsignature"/>'
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(b"</Rel", origin + b"</Rel")
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</T", kind + b"</T")
    result = unmerge_workbook(zipped(parts | {"_sigs/origin.sigs": "", "_sigs/sig1.xml": "<s/>"}))
    assert list(unzipped(result)) == list(unzipped(budget))
    assert not any(b"_sigs" in part for part in unzipped(result).values())
    assert "signature is taken off" in result.warnings[-1]


def test_a_frame_stays_around_the_cells():
    book, line = openpyxl.Workbook(), Side("medium")
    book.active["A1"], book.active["A1"].font = "Tea", Font(bold=True)
    for one in (one for own in book.active["A1:C3"] for one in own):
        sides = {"left": one.column == 1, "right": one.column == 3, "top": one.row == 1}
        sides["bottom"] = one.row == 3
        one.border = Border(**{side: line for side, is_edge in sides.items() if is_edge})
    book.save(saved := io.BytesIO())
    parts = unzipped(saved.getvalue())
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(
        b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A1:C3"/></mergeCells>'
    )
    for one in (one for own in opened(unmerge_workbook(zipped(parts)))["A1:C3"] for one in own):
        assert one.border == copy(book.active[one.coordinate].border) and one.font.b


@pytest.mark.parametrize(
    ("cells_of_title", "looks", "alignment"),
    [
        ("A1:C1", {"align": "center"}, "centerContinuous"),
        ("A1:C1", {}, None),
        ("A1:C1", {"text_wrap": True}, "merged"),
        ("A1:C2", {"align": "center"}, "merged"),
    ],
)
def test_a_title_stands_once_and_stays_readable(cells_of_title, looks, alignment):
    def fill(book, sheet):
        style = book.add_format({"bold": True, "bg_color": "yellow", **looks})
        sheet.merge_range(cells_of_title, "Orders of the spring term", style)
        sheet.write_row("A4", ["Team", "Item", "Cost"], book.add_format({"bold": True}))
        sheet.merge_range("A5:A6", "North", None)
        sheet.write_row("B5", ["Pens", 3])
        sheet.write_row("B6", ["Ink", 4])

    sheet = opened(result := unmerge_workbook(excel(fill)))
    assert [one.value for one in sheet[1]] == ["Orders of the spring term", None, None]
    assert sheet["A6"].value == "North"
    if alignment == "merged":
        assert str(sheet.merged_cells) == cells_of_title and "Still merged" in result.warnings[0]
    else:
        assert not sheet.merged_cells.ranges and not result.warnings
        looks = {(one.alignment.horizontal, one.fill.fgColor.rgb) for one in sheet[1]}
        assert looks == {(alignment, "FFFFFF00")}


def test_what_is_hidden_stays_hidden_and_is_named():
    def fill(book, sheet):
        sheet.merge_range("A1:A2", "North", None)
        sheet.merge_range("B1:C1", 7, None)
        sheet.write("E5", "=SUM(B1:C1)")
        sheet.set_column("B:B", options={"hidden": True})
        book.add_worksheet("Pay").very_hidden()

    result = unmerge_workbook(excel(fill))
    sheet = opened(result)
    assert sheet.column_dimensions["B"].hidden and sheet.parent["Pay"].sheet_state == "veryHidden"
    assert str(sheet.merged_cells) == "B1:C1"  # alone in B1, the 7 would be out of sight
    assert "still hidden: the sheet “Pay” and columns on “Sheet1”." in result.warnings[-1]


def test_openpyxl_is_loaded_only_for_formulas(tmp_path):
    (tmp_path / "plain.xlsx").write_bytes(merged(row(1, A="<v>1</v>"), "A1:A2"))
    code = (
        "import core, sys; core.unmerge_workbook(sys.argv[1]); sys.exit('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "plain.xlsx"]).returncode == 0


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
        result = MergedWorkbook(data).unmerged(tables=[])  # so that nothing is taken for a title
        assert (cells(result), read_sheets(result)[0].merges) == (wanted, [])
        root = etree.fromstring(unzipped(result)["xl/sheet.xml"])
        places = [Box.parse(cell.get("r")) for cell in root.iter("{*}c")]
        assert places == sorted(set(places))


def random_row(rng, at):
    endings = ("/>", f"><v>{at}</v></c>", f' t="inlineStr"><is><t>é &lt;{at}</t></is></c>')
    columns = sorted(rng.sample(range(6), rng.randrange(6)))
    inside = "".join(f'<c r="{cell_name(at, column)}"{rng.choice(endings)}' for column in columns)
    return f'<row r="{at + 1}" spans="1:1"' + (f">{inside}</row>" if inside else "/>")
