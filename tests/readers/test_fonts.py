"""Meaning that a workbook holds in its fonts and drawings, in each format."""

import pytest
import xlwt

from core import Settings, read_tables
from core.document import open_document
from core.readers.superscript import raised
from tests.readers import workbooks as make
from tests.readers.workbooks import cells, first_sheet, looks, remarks

ODS_STYLES = (
    '<style:style style:name="out" style:family="text">'
    '<style:text-properties style:text-line-through-type="single"/></style:style>'
)


def old_and_new_in_xlsx(book, sheet):
    sheet.write_rich_string("A1", book.add_format({"font_strikeout": True}), "12", "15")


def first_part_struck_by_its_cell(book, sheet):
    """As Excel itself writes it: the first part has the cell's font, and names none."""
    sheet.write_rich_string(
        "A1", "12", book.add_format(), "15", book.add_format({"font_strikeout": True})
    )


def old_and_new_in_xls(_, sheet):
    sheet.write_rich_text(0, 0, [("12", xlwt.easyfont("struck_out on")), ("15", xlwt.Font())])


OLD_AND_NEW = {
    "xlsx": make.excel(old_and_new_in_xlsx),
    "xlsx, inline": make.excel(old_and_new_in_xlsx, constant_memory=True),
    "xlsx, by its cell": make.excel(first_part_struck_by_its_cell),
    "xls": make.xls(old_and_new_in_xls),
    "ods": make.ods(
        make.ods_table(
            make.ods_row(make.ods_cell('<text:span text:style-name="out">12</text:span>15'))
        ),
        ODS_STYLES,
    ),
    "xml": make.xml2003(f"<Row>{make.xml2003_cell('<S>12</S>15')}</Row>"),
    "html": b"<table><tr><td><del>12</del><ins>15</ins></table>",
    "html, by a rule": b"<style>td > .was {text-decoration: line-through} a:odd {white-space: pre}"
    b"</style><table><tr><td><i class=was>12</i>15</table>",
    "html, by a name": b"<table><tr><td><i class=line-through>12</i>15</table>",
    "markdown": b"|~~12~~15|\n|-|",
}


@pytest.mark.parametrize("name", OLD_AND_NEW)
def test_an_old_value_struck_beside_the_new_is_told_apart(name):
    sheet = first_sheet(OLD_AND_NEW[name])
    assert (cells(sheet), sheet.unstruck) == ({"A1": "12 15"}, {0: "15"})
    assert not looks(sheet)[0].struck


def orders(book, sheet):
    struck = book.add_format({"font_strikeout": True})
    for at, row in enumerate([("Order", "Item", "Sum"), *((f"A{n}", "Rug", n) for n in range(5))]):
        sheet.write_row(at, 0, row, struck if at in (2, 4) else None)
    sheet.write("C6", 4, struck)


def test_struck_rows_are_kept_with_a_doubt_that_takes_them_out():
    document = open_document(make.excel(orders))
    (table,) = document.tables()
    on_rows, on_cell = table.doubts
    assert len(table.rows()) == 5
    assert on_rows.message.startswith("Rows 3 and 5 are struck out")
    assert on_cell.message.startswith("C6 is struck out")
    (answered,) = document.tables(corrections=on_rows.answers[0].corrections)
    assert [row[0] for row in answered.rows()] == ["A0", "A2", "A4"]
    assert [doubt.message for doubt in answered.doubts] == [on_cell.message]


def test_a_struck_row_of_a_page_raises_the_same_doubt():
    rows = "<tr><th>a<th>b<tr style='text-decoration: line-through'><td>x<td>1<tr><td><s>y</s><td>2"
    (table,) = read_tables(f"<table>{rows}<tr><td>z<td>3</table>".encode())
    assert table.doubts[0].message.startswith("Rows 2 and 3 are struck out")


@pytest.mark.parametrize(
    ("before", "text", "shown"),
    [
        ("Other", "a", "ᵃ"),
        ("2023", "p", "ᵖ"),
        ("5,861", "a,b", "ᵃ,ᵇ"),
        ("12", "E", "ᴱ"),
        ("12", "1c", "¹ᶜ"),
        ("Other", "q", " q"),
        ("12", "revised", " revised"),
        ("21", "st", "st"),
        ("Other", "(a)", "(a)"),
        ("Other", "*", "*"),
    ],
)
def test_a_raised_letter_is_never_glued_on(before, text, shown):
    assert raised(text, before) == shown


def test_a_raised_citation_in_a_workbook_goes_with_clean_text():
    def fill(book, sheet):
        sheet.write_column("A1", ["Farms", 980, 1430])
        sheet.write_rich_string("A4", "204", book.add_format({"font_script": 1}), "[1]")

    (table,) = read_tables(make.excel(fill))
    assert cells(table.original)["A4"] == "204[1]"
    assert table.to_pandas()["Farms"].tolist() == [980, 1430, 204]


def test_letters_that_a_font_draws_as_ticks():
    def fill(book, sheet):
        sheet.write_row(
            "A1", ["ü", "û", "\uf0fe", "Tür"], book.add_format({"font_name": "Wingdings"})
        )
        sheet.write("E1", "P", book.add_format({"font_name": "Wingdings 2"}))
        sheet.write("F1", "ü")

    assert first_sheet(make.excel(fill)).ticks == {0: "✓", 1: "✗", 2: "☑", 4: "✓"}


def test_a_tick_stays_its_letter_until_the_doubt_is_answered():
    def fill(book, sheet):
        sheet.write_column("A1", ["Task", "Paint", "Sweep"])
        sheet.write("B1", "Done")
        sheet.write("B2", "ü", book.add_format({"font_name": "Wingdings"}))

    (table,) = read_tables(make.excel(fill))
    (answered,) = read_tables(make.excel(fill), Settings(**table.doubts[0].answers[0].settings))
    assert (table.rows()[0], answered.rows()[0]) == (["Paint", "ü"], ["Paint", "✓"])
    assert not answered.doubts


def shape(anchor, more="", caption=""):
    return (
        f'<v:shape id="s"><v:textbox><div>{caption}<br></div></v:textbox><x:ClientData '
        f'ObjectType="Checkbox"><x:Anchor>\n {anchor}</x:Anchor>{more}</x:ClientData></v:shape>'
    )


def test_tick_boxes_that_float_above_a_sheet_are_read_into_its_cells():
    ticked = "<x:Checked>1</x:Checked>"
    shapes = [
        shape("1, 5, 0, 0, 2, 9, 1, 1", ticked),
        shape("1, 5, 0, 18, 2, 9, 2, 2", caption="Check Box 2"),
        shape("0, 2, 0, 0, 0, 20, 1, 0", ticked),
        shape("2, 2, 0, 0, 2, 30, 1, 0", ticked, "Yes"),
        shape("2, 32, 0, 0, 2, 60, 1, 0", caption="No"),
        shape("3, 5, 0, 0, 4, 9, 1, 1", ticked + "<x:FmlaLink>$F$1</x:FmlaLink>"),
    ]
    members = make.unzipped(make.xlsx(make.worksheet('<row><c t="str"><v>Hall</v></c></row>')))
    members["xl/_rels/sheet.xml.rels"] = make.relationships(("vmlDrawing", "boxes.vml"))
    sheet = first_sheet(make.zipped(members | {"xl/boxes.vml": "".join(shapes)}))
    assert cells(sheet) == {"A1": "☑ Hall", "B1": True, "B2": False, "C1": "☑ Yes ☐ No"}
    assert "5 tick boxes" in remarks(sheet)
