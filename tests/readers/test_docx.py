"""Word documents, written here as XML."""

import io
import zipfile
from pathlib import Path

import pytest

from core import UnreadableInput, read_sheets, read_tables
from tests.readers.secrets import outputs

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'
W += ' xmlns:m="m" xmlns:se="se"'
STYLES = (
    '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="Titre1"/></w:style>'
    '<w:style w:styleId="Legende"><w:name w:val="caption"/></w:style>'
    '<w:style w:styleId="Strong"><w:basedOn w:val="Strong"/><w:rPr><w:b/></w:rPr></w:style>'
    '<w:style w:styleId="Mark"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
    '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Aside"><w:basedOn w:val="Unseen"/></w:style>'
)
LEVEL = (
    '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
)
LISTS = (
    f'<w:abstractNum w:abstractNumId="7">{LEVEL.format(0, "upperRoman", "%1.")}'
    f"{LEVEL.format(1, 'lowerLetter', '%1(%2)')}</w:abstractNum>"
    '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="7"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)


def docx(body):
    def related(**targets):
        each = (f'<Relationship Id="{r}" Type="x/{r}" Target="{t}"/>' for r, t in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", related(officeDocument="word/document.xml"))
        archive.writestr(
            "word/_rels/document.xml.rels", related(styles="styles.xml", numbering="lists.xml")
        )
        archive.writestr("word/lists.xml", f"<w:numbering {W}>{LISTS}</w:numbering>")
        archive.writestr("word/styles.xml", f"<w:styles {W}>{STYLES}</w:styles>")
        archive.writestr(
            "word/document.xml", f"<w:document {W}><w:body>{body}</w:body></w:document>"
        )
    return file.getvalue()


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, style=""):
    content = content if content.startswith("<") else run(content)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{content}</w:p>'


def cell(content, properties=""):
    content = content if content.startswith(("<w:p>", "<w:tbl>")) else paragraph(content)
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"


def row(*cells, properties=""):
    cells = (one if one.startswith("<w:tc>") else cell(one) for one in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def cells_of(*rows):
    return read_sheets(docx(table(*rows)))[0].cells()


def span(columns):
    return f'<w:gridSpan w:val="{columns}"/>'


def styled(text, style):
    return run(text, f'<w:rStyle w:val="{style}"/>')


def grid(*widths):
    return "<w:tblGrid>" + "".join(f'<w:gridCol w:w="{one}"/>' for one in widths) + "</w:tblGrid>"


def math(tag, **parts):
    inner = "".join(f"<m:{k}><m:r><m:t>{v}</m:t></m:r></m:{k}>" for k, v in parts.items())
    return f"<m:oMath><m:{tag}>{inner}</m:{tag}></m:oMath>"


STOCK = table(row("Item", "Qty"), row("Fork", "3"), row("Hoe", "5"))


def test_merges_across_and_down_in_new_and_old_markup():
    assert cells_of(
        row(cell("A", span(2) + '<w:vMerge w:val="restart"/>'), "B"),
        row(cell("", span(2) + "<w:vMerge/>"), "C"),
        row("D", cell("E", '<w:hMerge w:val="restart"/>'), cell("", "<w:hMerge/>")),
    ) == [
        (0, 0, 2, 2, "A"),
        (0, 2, 1, 1, "B"),
        (1, 2, 1, 1, "C"),
        (2, 0, 1, 1, "D"),
        (2, 1, 1, 2, "E"),
    ]


def test_a_ragged_row_starts_in_its_column_and_a_hair_of_a_column_is_none():
    assert cells_of(
        grid(2000, 15, 2000),
        row("A", cell("B", span(2))),
        row("C", properties='<w:gridBefore w:val="2"/>'),
    ) == [(0, 0, 1, 1, "A"), (0, 1, 1, 1, "B"), (1, 1, 1, 1, "C")]


def test_tracked_changes_are_read_as_accepted():
    changed = f"<w:del>{run('12')}</w:del><w:ins>{run('15')}</w:ins>"
    moved = f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>"
    found = cells_of(row("gone", properties="<w:del/>"), row(changed, moved))
    assert found == [(0, 0, 1, 1, "15"), (0, 1, 1, 1, "new")]


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (f"<w:sdt><w:sdtPr/><w:sdtContent>{run('☒')}</w:sdtContent></w:sdt>", "☒"),
        (run("Type here", '<w:rStyle w:val="PlaceholderText"/>') + run("x"), "x"),
        (
            "<w:r><w:fldChar><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>",
            "☒",
        ),
        ("<w:r><w:fldChar><w:ffData><w:checkBox/></w:ffData></w:fldChar></w:r>", "☐"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', "✓"),
        (
            f"<w:r><w:instrText>=SUM(ABOVE)</w:instrText></w:r><w:fldSimple>{run('8')}</w:fldSimple>",
            "8",
        ),
        (run("10") + run("9", '<w:vertAlign w:val="superscript"/>'), "10⁹"),
        (run("seen") + run("unseen", "<w:vanish/>"), "seen"),
        (run("12", "<w:strike/>") + run("15"), "12 15"),
        (paragraph("1") + paragraph("2"), "1\n2"),
        (run("120") + styled("1", "Mark"), "120¹"),
        (styled("80", "Old") + run("75"), "80 75"),
        (run("45") + styled("99", "Aside"), "45"),
        (
            f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{run('Hier klicken')}</w:sdt>" + run("x"),
            "x",
        ),
        (
            '<w:r><mc:AlternateContent><mc:Choice><se:symEx se:char="1F33B"/></mc:Choice>'
            "<mc:Fallback><w:t>🌻</w:t></mc:Fallback></mc:AlternateContent></w:r>",
            "🌻",
        ),
        (run("1") + math("f", num="3", den="8"), "1 3/8"),
        (math("f", num="a+b", den="2"), "(a+b)/2"),
        (math("sSup", e="10", sup="-3"), "10⁻³"),
        (math("rad", deg="", e="2"), "√2"),
    ],
)
def test_a_cell_holds_what_its_reader_sees(content, shown):
    assert cells_of(row(content)) == [(0, 0, 1, 1, shown)]


def test_a_nested_table_and_one_in_a_text_box_are_tables_of_their_own():
    box = f"<w:txbxContent>{STOCK}</w:txbxContent>"
    drawing = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    data = docx(table(row(cell(STOCK + paragraph("Beside")))) + paragraph(drawing))
    sheets = read_sheets(data)
    assert [(len(one.cells()), one.markup.parent) for one in sheets] == [
        (1, None),
        (6, 0),
        (6, None),
    ]
    assert [one.names for one in read_tables(data)] == [["Item", "Qty"]] * 2


def test_rows_that_repeat_on_each_page_are_the_header():
    heads = (
        row(*names, properties="<w:tblHeader/>") for names in (["Tool", "Shed"], ["kind", "name"])
    )
    (found,) = read_tables(docx(table(*heads, row("Fork", "East"), row("Hoe", "West"))))
    assert found.names == ["Tool > kind", "Shed > name"]


@pytest.mark.parametrize(
    ("blocks", "titles"),
    [
        ([paragraph("Tools", "Own"), paragraph("We count them in May."), STOCK], ["Tools"]),
        ([paragraph("Tools", "Titre1"), paragraph("Stock list", "Legende"), STOCK], ["Stock list"]),
        ([paragraph(run("Shed", '<w:rStyle w:val="Strong"/>')), paragraph(""), STOCK], ["Shed"]),
        ([paragraph("Tools", "Own"), paragraph("Table 2 shows the stock."), STOCK], ["Tools"]),
        (
            [STOCK, paragraph("Table 1: East"), STOCK, paragraph("Table 2: West")],
            ["Table 1: East", "Table 2: West"],
        ),
    ],
)
def test_the_caption_or_the_heading_is_the_title(blocks, titles):
    assert [one.title for one in read_tables(docx("".join(blocks)))] == titles


def test_automatic_numbers_are_counted_out_where_a_cell_has_nothing_else():
    def item(number, level, text=""):
        own = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
        return f"<w:p><w:pPr>{own}</w:pPr>{run(text)}</w:p>"

    items = [item(1, 0), item(1, 1), item(1, 1), item(1, 0, "Hoe"), item(1, 1), item(2, 0)]
    found = [one[4] for one in cells_of(*map(row, items))]
    assert found == ["I.", "I(a)", "I(b)", "Hoe", "II(a)", "IX."]


def test_rows_whose_borders_were_dragged_keep_to_the_same_columns():
    rows = [("Job", 1, "Who", 3), ("Dig", 2, "Ada", 2), ("Sow", 3, "Ben", 1)]
    drawn = (row(cell(a, span(m)), cell(b, span(n))) for a, m, b, n in rows)
    assert cells_of(grid(2000, 700, 500, 1500), *drawn) == [
        (at, column, 1, 1, one[2 * column]) for at, one in enumerate(rows) for column in (0, 1)
    ]


def test_what_is_left_in_the_lower_part_of_a_merged_cell_is_not_doubled():
    down = (
        row(cell("100", '<w:vMerge w:val="restart"/>'), "a"),
        row(cell("100", "<w:vMerge/>"), "b"),
    )
    (sheet,) = read_sheets(docx(table(*down)))
    assert (sheet.cells()[0], sheet.hidden_parts) == ((0, 0, 2, 1, "100"), ())


def test_records_typed_as_paragraphs_get_a_row_each_if_the_cells_agree():
    def typed(*columns):
        cells = ("".join(map(paragraph, lines.split("|"))) for lines in columns)
        return read_tables(docx(table(row("Item", "Price"), row(*cells))))[0]

    assert typed("Fork||Hoe", "3.50||7.25").rows() == [["Fork", "3.50"], ["Hoe", "7.25"]]
    assert typed("Fork|long", "each|boxed").shape == (1, 2)
    assert "several records" in typed("Fork|long|Hoe", "3.50|7.25").doubts[0].message


def with_note(content, properties=""):
    note = row("Rake", cell(content), properties=properties)
    return table(row("Item", "Note"), row("Fork", "new"), row("Hoe", "old"), note)


@pytest.mark.parametrize(
    "body",
    [
        with_note(run("SECRET", "<w:vanish/>")),
        with_note(styled("SECRET", "Aside")),
        with_note(paragraph("SECRET", "Unseen")),
        with_note(run("SECRET", '<w:color w:val="FFFFFF"/>')),
        with_note("SECRET", properties="<w:hidden/>"),
        paragraph("SECRET plan", "Unseen") + STOCK,
        STOCK + paragraph(run("Cost: ") + styled("SECRET", "Unseen")),
        table(
            row("Item", "Qty"),
            row(cell("Hoe", '<w:vMerge w:val="restart"/>'), "1"),
            row(cell("SECRET", "<w:vMerge/>"), "2"),
        ),
    ],
)
def test_hidden_text_is_named_and_comes_only_when_asked_for(body):
    assert "SECRET" not in outputs(docx(body))
    assert read_sheets(docx(body))[0].hidden_parts
    assert "SECRET" in outputs(docx(body), keep_hidden=True)


@pytest.mark.parametrize(
    "content",
    [
        run("SECRET", '<w:highlight w:val="black"/>'),
        run("SECRET", '<w:color w:val="000000"/><w:shd w:fill="000000"/>'),
        f"<w:del>{run('SECRET')}</w:del>",
    ],
)
def test_blacked_out_and_deleted_text_never_comes(content):
    assert "SECRET" not in outputs(docx(with_note(content)), keep_hidden=True)


def test_white_text_on_shading_shows():
    white = cell(run("Item", '<w:color w:val="FFFFFF"/>'), '<w:shd w:fill="1F3864"/>')
    assert cells_of(row(white))[0][4] == "Item"


def test_the_text_under_a_table_gives_fields_and_notes():
    (found,) = read_tables(docx(STOCK + paragraph("Amount due: 83") + paragraph("Thank you")))
    assert (found.fields, found.plain_notes) == ({"Amount due": "83"}, ["Thank you"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (docx(paragraph("Only words")), "has no table"),
        (docx(STOCK)[:-200], "cut off"),
        (docx("<w:tbl>"), "damaged"),
    ],
    ids=["no table", "cut off", "broken"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableInput, match=cause):
        read_tables(data)


def test_the_sample():
    (found,) = read_tables(Path(__file__).parents[2] / "sample_data/course_timetable.docx")
    assert (found.title, found.shape) == ("Weekly timetable", (7, 6))
    assert list(found.rows())[2][::4] == ["Monday", "Library"]


def test_a_mark_that_is_raised_by_its_position_does_not_join_its_number():
    up = '<w:position w:val="8"/>'
    marked, all_raised = paragraph(run("240") + run("1", up)), paragraph(run("35", up))
    assert [one[4] for one in cells_of(row(marked, all_raised))] == ["240¹", "35"]


def test_labelled_values_in_paragraphs_and_in_a_small_table_are_fields():
    before = paragraph("Invoice no: A-17") + paragraph("We have moved.")
    before += table(row("Date", "03/04/2025"), row("Account", "00710"))
    header = row("Item", "Qty", properties="<w:tblHeader/>")
    items = table(header, row("Fork", "3"), row("Hoe", "5"), row("Rake", "2"))
    found = read_tables(docx(before + items))[-1]
    assert found.fields == {"Invoice no": "A-17", "Date": "03/04/2025", "Account": "00710"}
    assert (found.names, found.shape) == (["Item", "Qty"], (3, 2))


def test_one_record_under_the_header_of_a_larger_table_is_a_table():
    head = row("Room", "Floor", "Keeper", "Use")
    one = table(head, row("Attic", "Third", "Ida", "Store"))
    more = table(head, row("Hall", "Ground", "Max", "Dance"), row("Gym", "First", "Una", "Sport"))
    found = read_tables(docx(one + more))
    assert [(table.shape, table.fields) for table in found] == [((1, 4), {}), ((2, 4), {})]


def test_labelled_values_far_above_a_table_are_not_its_fields():
    before = paragraph("Date: 3 May 2025") + paragraph("The beds were dug over. " * 50)
    assert not read_tables(docx(before + table(row("Item", "Qty"), row("Fork", "3"))))[0].fields


def test_the_cells_of_a_long_table_are_read_as_those_of_a_short_one():
    kinds = [
        run("12"),
        run("a &amp; b", "<w:b/>"),
        run("7") + styled("9", "Aside"),
        styled("9", "Aside") + run("7"),
        styled("2", "Mark"),
        run("ü", '<w:rFonts w:ascii="Wingdings"/>'),
        run("x", '<w:highlight w:val="black"/>'),
        "",
    ]
    found = [one[4] for one in cells_of(*[row(*kinds)] * 150)]
    assert found == ["12", "a & b", "7", "7", "²", "✓"] * 150
