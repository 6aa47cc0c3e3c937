"""Word documents, written here as XML."""

import io
import zipfile
from pathlib import Path

import pytest

from core import UnreadableInput, read_sheets, read_tables

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'
STYLES = (
    '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="Titre1"/></w:style>'
    '<w:style w:styleId="Legende"><w:name w:val="caption"/></w:style>'
    '<w:style w:styleId="Strong"><w:basedOn w:val="Strong"/><w:rPr><w:b/></w:rPr></w:style>'
)


def docx(body):
    def related(role, target):
        one = f'<Relationship Id="a" Type="x/{role}" Target="{target}"/>'
        return f"<Relationships>{one}</Relationships>"

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", related("officeDocument", "word/document.xml"))
        archive.writestr("word/_rels/document.xml.rels", related("styles", "styles.xml"))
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
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in (2000, 15, 2000))
    assert cells_of(
        f"<w:tblGrid>{grid}</w:tblGrid>",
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
        ([paragraph("Tools", "Titre1"), paragraph("In stock", "Legende"), STOCK], ["In stock"]),
        ([paragraph(run("Shed", '<w:rStyle w:val="Strong"/>')), paragraph(""), STOCK], ["Shed"]),
        ([paragraph("Table 2 shows the stock."), STOCK], [""]),
        (
            [STOCK, paragraph("Table 1: East"), STOCK, paragraph("Table 2: West")],
            ["Table 1: East", "Table 2: West"],
        ),
    ],
)
def test_the_caption_or_the_heading_is_the_title(blocks, titles):
    assert [one.title for one in read_tables(docx("".join(blocks)))] == titles


def test_cells_with_only_an_automatic_number_are_doubted():
    number = '<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:p>'
    data = docx(table(row("No", "Item", "Qty"), row(number, "Fork", "3"), row(number, "Hoe", "5")))
    assert "automatic numbering" in read_tables(data)[0].doubts[0].message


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
    before = paragraph("Invoice no: A-17") + paragraph("Please note: we have moved")
    before += table(row("Date", "03/04/2025"), row("Account", "00710"))
    header = row("Item", "Qty", properties="<w:tblHeader/>")
    items = table(header, row("Fork", "3"), row("Hoe", "5"), row("Rake", "2"))
    found = read_tables(docx(before + items))[-1]
    assert found.fields == {"Invoice no": "A-17", "Date": "03/04/2025", "Account": "00710"}
    assert (found.names, found.shape) == (["Item", "Qty"], (3, 2))


def test_labelled_values_far_above_a_table_are_not_its_fields():
    before = paragraph("Date: 3 May 2025") + paragraph("The beds were dug over. " * 50)
    assert not read_tables(docx(before + table(row("Item", "Qty"), row("Fork", "3"))))[0].fields
