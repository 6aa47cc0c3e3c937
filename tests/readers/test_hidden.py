"""A secret in each place that a format can hide one. Each has SECRET in it, or is 777001."""

import pytest
import xlwt

from core import Settings, UnreadableInput, read_sheets, read_tables
from core.cli import main
from core.job import Job, JobFile
from core.model.corrections import Decision
from core.views.compare import result_view
from core.views.overview import set_aside
from tests.readers import workbooks as make
from tests.readers.secrets import outputs

ROWS = [
    ["Staff list"],
    ["SECRET title"],
    ["Owner:", "SECRET field"],
    [],
    ["Name", "Team", "SECRET heading", "Bonus"],
    ["Ann", "North", "SECRET column", 777001],
    ["SECRET row", "North", "SECRET", 5],
    ["Bo", "SECRET black", "SECRET", 2],
    ["Cy", "SECRET format", "SECRET", 3],
    ["Di", "SECRET white", "SECRET", 4],
    ["Ed", "East", "SECRET", 6],
    [],
    ["Source: SECRET note"],
]
OTHER = [["Name", "Team", "Bonus"], ["SECRET sheet", "West", 1], ["Flo", "West", 2]]
HIDDEN_ROWS, HIDDEN_COLUMN = (1, 2, 6, 12), 2
LOOKS = {
    777001: "blank",
    "SECRET format": "blank",
    "SECRET black": "black",
    "SECRET white": "white",
}
SHEETS = {"Staff": ROWS, "SECRET pay": OTHER, "SECRET keys": OTHER}


def each_cell(rows):
    return [(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]


def as_xlsx(**options):
    def fill(book, first):
        looks = {
            "blank": book.add_format({"num_format": ";;;"}),
            "black": book.add_format({"bg_color": "black"}),
            "white": book.add_format({"font_color": "white"}),
        }
        for row in HIDDEN_ROWS:
            first.set_row(row, options={"hidden": True})
        first.set_column(HIDDEN_COLUMN, HIDDEN_COLUMN, options={"hidden": True})
        sheets = [first, *map(book.add_worksheet, list(SHEETS)[1:])]
        for sheet, rows in zip(sheets, SHEETS.values(), strict=True):
            for row, column, value in each_cell(rows):
                sheet.write(row, column, value, looks.get(LOOKS.get(value)))
        first.write_comment("A6", "SECRET comment")
        sheets[1].hide()
        sheets[2].very_hidden()

    return make.excel(fill, **options)


def as_xls():
    def fill(book, first):
        looks = {
            "blank": xlwt.easyxf(num_format_str=";;;"),
            "black": xlwt.easyxf("pattern: pattern solid, fore_colour black"),
            "white": xlwt.easyxf("font: colour white"),
        }
        sheets = [first, *map(book.add_sheet, list(SHEETS)[1:])]
        for state, (sheet, rows) in enumerate(zip(sheets, SHEETS.values(), strict=True)):
            sheet.visibility = state
            for row, column, value in each_cell(rows):
                sheet.write(row, column, value, looks.get(LOOKS.get(value), xlwt.XFStyle()))
        for line in (*map(first.row, HIDDEN_ROWS), first.col(HIDDEN_COLUMN)):
            line.hidden = True

    return make.xls(fill)


def as_xlsb():
    styles = {"blank": make.XLSB_BLANK, "black": make.XLSB_BLACK, "white": make.XLSB_WHITE}
    values = {(r, c): (v, styles.get(LOOKS.get(v), 0)) for r, c, v in each_cell(ROWS)}
    other = {(row, column): value for row, column, value in each_cell(OTHER)}
    return make.xlsb(values, rows=HIDDEN_ROWS, columns=[HIDDEN_COLUMN], very_hidden=other)


ODS_STYLES = """
<number:number-style style:name="p"><number:text/></number:number-style>
<number:text-style style:name="none"><number:text/>
<style:map style:condition="value()&gt;0" style:apply-style-name="p"/></number:text-style>
<style:style style:name="blank" style:family="table-cell" style:data-style-name="none"/>
<style:style style:name="black" style:family="table-cell">
<style:text-properties fo:color="#000000"/>
<style:table-cell-properties fo:background-color="#000000"/></style:style>
<style:style style:name="white" style:family="table-cell">
<style:text-properties fo:color="#FFFFFF"/></style:style>
<style:style style:name="unseen" style:family="table">
<style:table-properties table:display="false"/></style:style>
"""


def as_ods():
    def cell(value):
        number = f'office:value-type="float" office:value="{value}"' * isinstance(value, int)
        return make.ods_cell(str(value), f'{number} table:style-name="{LOOKS.get(value, "")}"')

    def rows(lines, hidden=()):
        for at, row in enumerate(lines):
            yield make.ods_row(*map(cell, row), settings=collapsed * (at in hidden))

    collapsed = 'table:visibility="collapse"'
    columns = "<table:table-column/>" * HIDDEN_COLUMN + f"<table:table-column {collapsed}/>"
    other = make.ods_table(
        *rows(OTHER), settings='table:name="SECRET pay" table:style-name="unseen"'
    )
    return make.ods(make.ods_table(columns, *rows(ROWS, HIDDEN_ROWS)) + other, ODS_STYLES)


def as_xml2003():
    def cell(value):
        kind = "Number" if isinstance(value, int) else "String"
        return make.xml2003_cell(value, kind, f'ss:StyleID="{LOOKS.get(value, "")}"')

    def rows(lines, hidden=()):
        return "".join(
            f'<Row ss:Hidden="{int(at in hidden)}">{"".join(map(cell, row))}</Row>'
            for at, row in enumerate(lines)
        )

    before = (
        '<Styles><Style ss:ID="blank"><NumberFormat ss:Format=";;;"/></Style>'
        '<Style ss:ID="black"><Interior ss:Color="#000000" ss:Pattern="Solid"/></Style>'
        '<Style ss:ID="white"><Font ss:Color="#FFFFFF"/></Style></Styles>'
        f'<Worksheet ss:Name="SECRET pay"><Table>{rows(OTHER)}</Table>'
        "<WorksheetOptions><Visible>SheetVeryHidden</Visible></WorksheetOptions></Worksheet>"
    )
    return make.xml2003('<Column ss:Index="3" ss:Hidden="1"/>' + rows(ROWS, HIDDEN_ROWS), before)


WORKBOOKS = {
    "xlsx": as_xlsx,
    "xlsx, inline": lambda: as_xlsx(constant_memory=True),
    "xls": as_xls,
    "xlsb": as_xlsb,
    "ods": as_ods,
    "xml": as_xml2003,
}
PAGE = """<style>.off, #old { display: none } @media screen { td > i { visibility: hidden } }
.faint { opacity: 0 }</style>
<h1>Prices</h1><h2 class=off>SECRET heading</h2><div hidden><h3>SECRET heading</h3></div>
<!-- <h2>SECRET heading</h2><table><tr><th>Item<th>Price<tr><td>SECRET comment<td>1</table> -->
<table><caption class=off>SECRET caption</caption><col><col><col style="display:none">
<tr><th>Item<th class=off>SECRET heading<th>Price<th>SECRET column
<tr><td>Tea<i>SECRET</i><td class=off>SECRET cell<td>12<!-- SECRET --><td>SECRET column
<tr class=off><td>SECRET class<td><td>3<tr hidden><td>SECRET attribute<td><td>2
<tr><td>Jam<span class=faint>SECRET</span><b style="font-size:0">SECRET</b><td class=off>
<td>9<span style="color:#000;background:black">SECRET</span>
<span style="display:none">SECRET</span><td>777001</table>
<div id=old><table><tr><th>Item<th>Price<tr><td>SECRET table<td>1<tr><td>Oat<td>2</table></div>
<dialog><table><tr><th>Item<th>Price<tr><td>SECRET dialog<td>1<tr><td>Oat<td>2</table></dialog>
"""
PAGES = {
    "html": PAGE,
    "mhtml": f"MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n\n{PAGE}",
    "markdown": "# Prices\n\n| Item | Price |\n|---|---|\n| Tea<!-- SECRET --> | 12 |\n"
    "| Jam <span hidden>SECRET</span> | 9 |\n\n<!--\n\n| Item | Price |\n|---|---|\n"
    "| SECRET | 1 |\n\n-->\n",
}


def assert_no_secret(data, **settings):
    handed_on = outputs(data, **settings)
    assert "SECRET" not in handed_on.upper()
    assert "777001" not in handed_on
    assert "(hidden)" not in handed_on


@pytest.mark.parametrize("form", WORKBOOKS)
def test_a_workbook_keeps_its_secrets_until_they_are_asked_for(form):
    data = WORKBOOKS[form]()
    assert_no_secret(data)
    (table,) = read_tables(data)
    assert (table.title, table.names) == ("Staff list", ["Name", "Team", "Bonus"])
    assert [row[0] for row in table.rows()] == ["Ann", "Bo", "Cy", "Di", "Ed"]
    assert table.find.hidden[:3] == ("column SECRET heading", "4 rows", "4 invisible cells")
    assert table.find.hidden[3].startswith(("sheet SECRET", "sheets SECRET pay and SECRET keys"))
    asked_for = outputs(data, keep_hidden=True)
    places = ("title", "field", "heading", "column", "row", "black", "format", "white", "sheet")
    assert [place for place in places if f"SECRET {place}" not in asked_for] == []


@pytest.mark.parametrize(
    "settings",
    [
        {"set_aside": False},
        {"find_tables": False, "find_header": False},
        {"unmerge": False, "clean_text": False},
        {"indent_levels": True, "leave_out_totals": True, "unpivot": True},
        {"field_columns": ("Owner",), "keep_links": True},
    ],
)
def test_no_other_setting_lets_a_secret_out(settings):
    assert_no_secret(as_xlsx(), **settings)


@pytest.mark.parametrize("form", PAGES)
def test_a_page_keeps_its_secrets(form):
    assert_no_secret(data := PAGES[form].encode())
    (table,) = read_tables(data)
    assert (table.original.heading, table.rows()) == ("Prices", [["Tea", "12"], ["Jam", "9"]])


def test_what_a_stylesheet_or_a_comment_hides_is_named_and_comes_when_asked_for():
    (table,) = read_tables(PAGE.encode())
    assert table.find.hidden == ("column SECRET column", "1 row", "text in 3 rows", "3 tables")
    asked_for = outputs(PAGE.encode(), keep_hidden=True)
    assert all(f"SECRET {place}" in asked_for for place in ("class", "cell", "comment", "table"))


@pytest.mark.parametrize(
    ("stylesheet", "shown"),
    [
        (".a{display:none} tr.a{display:table-row}", True),
        ("tr.a{display:table-row} .a{display:none}", True),
        ("#b{display:table-row} .a{DISPLAY : none !important}", False),
        ("@media print{.a{display:none}}", True),
        ("@media (max-width:600px){.a{display:none}}", True),
        (".a{display:none} @media (min-width:48em){.a{display:table-row}}", True),
        ("@import 'x'; @media screen and (min-width:600px){.z,.a{display:none}}", False),
        (".a:hover,.a::before{display:none} /* .a{display:none} */", True),
        ("body{display:none} .a{opacity:0} table{font-size:0}", True),
        ("tr:nth-child(3){visibility:collapse}", False),
    ],
)
def test_a_stylesheet_is_read_as_for_a_wide_screen(stylesheet, shown):
    rows = "<tr><th>Item<th>Price<tr><td>Tea<td>1<tr class=a id=b><td>Jam<td>2<tr><td>Oat<td>3"
    (table,) = read_tables(f"<style>{stylesheet}</style><table>{rows}</table>".encode())
    assert (["Jam", "2"] in table.rows(), not table.find.hidden) == (shown, shown)


def test_a_column_hidden_with_its_cells_takes_no_other_along():
    rows = "".join(f"<tr><td>{a}<td hidden>x<td>{b}" for a, b in ["ab", "c1", "d2"])
    (sheet,) = read_sheets(f"<table><col><col hidden><col>{rows}</table>".encode())
    assert (len(sheet.cells()), sheet.hidden_columns) == (6, set())


def fruit(arrange):
    def fill(book, sheet):
        rows = [
            ["Fruit", "May", "June"],
            *([name, 1, 2] for name in ("Fig", "Lime", "Pear", "Plum")),
        ]
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        arrange(book, sheet)

    return make.excel(fill)


def test_filtered_rows_are_data_but_only_under_a_filter_that_is_in_use():
    def arrange(criteria):
        def arranged(_, sheet):
            sheet.autofilter("A1:C4")
            if criteria:
                sheet.filter_column("A", criteria)
            for row in (2, 4):
                sheet.set_row(row, options={"hidden": True})

        return read_tables(fruit(arranged))[0]

    table = arrange("x != Lime")
    assert (table.shape[0], table.find.hidden) == (3, ("1 row",))
    assert "kept 1 filtered row" in table.summary.lower()
    assert arrange("").find.hidden == ("2 rows",)


def test_a_closed_group_is_data_and_a_row_hidden_in_an_open_one_is_not():
    def arrange(_, sheet):
        sheet.set_row(1, options={"level": 1, "hidden": True})
        sheet.set_row(3, options={"level": 1, "hidden": True})
        sheet.set_row(4, options={"level": 1})
        sheet.set_column("B:B", options={"level": 1, "hidden": True})

    (table,) = read_tables(fruit(arrange))
    assert table.rows() == [[name, 1, 2] for name in ("Fig", "Lime", "Plum")]
    assert "kept 1 folded row and 1 folded column" in table.summary
    old_recipe = b'{"unmerge_recipe": 2, "settings": {"keep_hidden": false}}'
    for asked in ({"settings": Settings(keep_filtered=False)}, {"recipe": old_recipe}):
        assert read_tables(fruit(arrange), **asked)[0].rows() == [["Lime", 2], ["Plum", 2]]


@pytest.mark.parametrize("codes", [["f_name", "f_may", "f_june"], [101, 102, 103]])
@pytest.mark.parametrize("above", [[], [["Harvest"], []]])
def test_a_hidden_row_of_codes_is_neither_header_nor_title(above, codes):
    def fill(_, sheet):
        rows = [*above, codes, ["Fruit", "May", "June"], ["Fig", 1, 2], ["Lime", 3, 5]]
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
        sheet.set_row(len(above), options={"hidden": True})

    (table,) = read_tables(make.excel(fill))
    assert (table.names, table.find.hidden) == (["Fruit", "May", "June"], ("1 row",))
    assert table.title == ("Harvest" if above else "")


def test_a_merged_label_that_starts_in_a_hidden_row_is_on_show():
    def arrange(_, sheet):
        sheet.merge_range("A2:A3", "Fig")
        sheet.set_row(1, options={"hidden": True})

    assert [row[0] for row in read_tables(fruit(arrange))[0].rows()] == ["Fig", "Pear", "Plum"]


@pytest.mark.parametrize(
    ("looks", "value", "shown"),
    [
        ({"num_format": "0;-0;;@"}, 0, True),
        ({"num_format": "0;;"}, -5, False),
        ({"num_format": '"";"";"";""'}, 5, False),
        ({"num_format": ";;;**"}, "word", False),
        ({"num_format": ";;"}, "word", True),
        ({"num_format": "@"}, 5, True),
        ({"num_format": "[Red]0", "font_color": "white"}, 5, True),
        ({"bg_color": "navy", "font_color": "white"}, 5, True),
        ({"bg_color": "navy", "font_color": "navy"}, 5, False),
    ],
)
def test_which_cells_are_invisible(looks, value, shown):
    data = fruit(lambda book, sheet: sheet.write("B2", value, book.add_format(looks)))
    assert read_tables(data)[0].rows()[0][1] == (value if shown else None)


def test_white_letters_may_lie_on_a_conditional_fill():
    def arrange(book, sheet):
        sheet.write("B2", 5, book.add_format({"font_color": "white"}))
        sheet.conditional_format("B2:C5", {"type": "2_color_scale"})

    assert read_tables(fruit(arrange))[0].rows()[0] == ["Fig", 5, 2]


def test_a_file_that_shows_no_table_says_how_to_read_it():
    data = b"<table hidden><tr><th>Item<th>Price<tr><td>Tea<td>12</table>"
    with pytest.raises(UnreadableInput, match="keep_hidden"):
        read_tables(data)
    assert read_tables(data, Settings(keep_hidden=True))[0].rows() == [["Tea", "12"]]


def test_a_recipe_from_when_hidden_things_were_kept_still_keeps_them():
    recipe = b'{"unmerge_recipe": 2, "settings": {}, "tables": []}'
    assert "SECRET heading" in read_tables(as_xlsx(), recipe=recipe)[0].names


def test_a_correction_of_all_similar_tables_brings_in_no_hidden_one():
    job = Job().adding(JobFile.open(twins(), Settings()))
    (table,) = job.data_tables
    job = job.correcting(0, table.found.correct_row(Decision.SPLIT, 3), similar=True)
    assert [one.sheet for one in job.data_tables] == ["May", "May"]


def test_a_cut_makes_no_table_of_hidden_rows():
    job = Job().adding(JobFile.open(twins(hidden_rows=(3, 4)), Settings()))
    job = job.correcting(0, job.tables[0].found.correct_row(Decision.SPLIT, 3))
    assert [one.rows() for one in job.data_tables] == [[["Tea", 12], ["Jam", 9]]]


def test_a_hidden_sheet_comes_by_its_name_but_not_by_a_number(tmp_path, capsys):
    (table,) = read_tables(twins(), sheet="Draft", range="A1:B3")
    assert (table.shape, table.hidden) == ((2, 2), [])
    (path := tmp_path / "twins.xlsx").write_bytes(twins())
    assert main(["convert", str(path), "--table", "2"]) == 2
    written, said = capsys.readouterr()
    assert not written and "keep_hidden" in said


@pytest.mark.parametrize("keep_hidden", [False, True])
def test_hidden_numbers_are_drawn_and_listed_only_when_asked_for(keep_hidden):
    table = read_tables(twins(hidden_rows=(3,)), Settings(keep_hidden=keep_hidden))[0]
    before, _ = result_view(table).panes()
    drawn = [cell["text"] for cell in before["cells"][3]]
    assert drawn == (["Oat", "7"] if keep_hidden else ["(hidden)"] * 2)
    listed = [cell.text for cell in set_aside(table, table.ledger, 9)[0]]
    assert listed == ([] if keep_hidden else drawn)


def twins(hidden_rows=()):
    def fill(book, first):
        second = book.add_worksheet("Draft")
        second.hide()
        first.name = "May"
        rows = [["Item", "Price"], ["Tea", 12], ["Jam", 9], ["Oat", 7], ["Rye", 8]]
        for sheet in (first, second):
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
        for row in hidden_rows:
            first.set_row(row, options={"hidden": True})

    return make.excel(fill)
