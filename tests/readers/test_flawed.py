"""Files with a slip that Excel or LibreOffice overlooks are opened."""

import datetime as dt
import io
import struct

import pytest
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile

from core import Settings, UnreadableInput
from core.document import open_document
from core.readers.compound import workbook_of
from tests.readers import workbooks as make
from tests.readers.test_ods import typed
from tests.readers.workbooks import cells, first_sheet, looks, remarks


def fill(_, sheet):
    sheet.write_merge(0, 0, 0, 1, "Sales")
    sheet.write(1, 0, "Tea")


XLS = make.xls(fill)
VALUES = {"A1": "Sales", "A2": "Tea"}
SHARED_TEXTS = struct.pack("<II", 2, 2) + b"\x05\x00"


def record(code, body=b""):
    return struct.pack("<HH", code, len(body)) + body


@pytest.mark.parametrize("count", [1, 900])
def test_an_xls_that_miscounts_its_texts_loses_nothing(count):
    assert SHARED_TEXTS in XLS
    sheet = first_sheet(XLS.replace(SHARED_TEXTS, struct.pack("<II", 2, count) + b"\x05\x00"))
    assert (cells(sheet), sheet.merges, sheet.doubts) == (VALUES, [(0, 0, 1, 2)], ())


def test_a_flaw_in_a_note_of_an_xls_loses_nothing():
    records = workbook_of(XLS).rstrip(b"\0") + bytes(3)
    sheet = first_sheet(records[:-4] + record(0x1C, b"?") + records[-4:])
    assert (cells(sheet), sheet.merges, sheet.doubts) == (VALUES, [(0, 0, 1, 2)], ())


def test_where_only_the_values_of_an_xls_can_be_had_it_says_so():
    font = XLS.index(b"\x31\x00\x15\x00")
    sheet = first_sheet(XLS[:font] + b"\x92\x00" + XLS[font + 2 :])  # now a broken palette
    assert cells(sheet) == VALUES
    assert "only its values" in remarks(sheet)


def test_an_xls_with_a_document_embedded_is_a_workbook():
    name = "WordDocument\0".encode("utf-16-le")
    free = XLS.index("Workbook".encode("utf-16-le")) + 128
    assert cells(XLS[:free] + name.ljust(64, b"\0") + b"\x1a\0" + XLS[free + 66 :]) == VALUES


def locked(key):
    data = io.BytesIO()
    OOXMLFile(io.BytesIO(make.excel(lambda _, sheet: sheet.write("A1", "a")))).encrypt(key, data)
    return data.getvalue()


def test_excels_own_default_key_opens_a_workbook_and_no_other():
    assert cells(locked("VelvetSweatshop")) == {"A1": "a"}
    with pytest.raises(UnreadableInput, match="password"):
        cells(locked("secret"))


def excel_5(text, character_set):
    font = record(0x31, struct.pack("<5H4B", 200, 0, 0, 400, 0, 0, 0, character_set, 0) + b"\x01A")
    head = record(0x809, b"\0\x05\x05\0\0\0\0\0") + font + record(0xE0, bytes(16)) * 16
    listing = record(0x85, struct.pack("<IH", len(head) + 16, 0) + b"\x01S") + record(0x0A)
    label = record(0x204, struct.pack("<HHHH", 0, 0, 0, len(text)) + text)
    return head + listing + record(0x809, b"\0\x05\x10\0\0\0\0\0") + label + record(0x0A)


def test_an_old_xls_is_read_in_the_alphabet_that_its_fonts_name():
    sheet = first_sheet(excel_5("Да".encode("cp1251"), 204))
    assert (cells(sheet), sheet.doubts) == ({"A1": "Да"}, ())


def test_an_old_xls_that_names_no_encoding_gets_a_guess_or_the_persons():
    words = "Остаток товара на складе"
    assert cells(excel_5(words.encode("cp1251"), 0)) == {"A1": words}
    chosen = open_document(excel_5(words.encode("cp866"), 0), Settings(encoding="cp866"))
    assert cells(chosen.sheets[0]) == {"A1": words}


def test_an_ods_without_its_mimetype():
    members = make.unzipped(make.ods(make.ods_table(make.ods_row(make.ods_cell("a")))))
    assert cells(make.zipped({"content.xml": members["content.xml"]})) == {"A1": "a"}


def test_excel_xml_with_fonts_under_a_prefix():
    bold = make.xml2003_cell('<html:B xmlns:html="http://www.w3.org/TR/REC-html40">a</html:B>')
    assert cells(make.xml2003(f"<Row>{bold}</Row>")) == {"A1": "a"}


def test_an_escape_in_a_sheets_name():
    members = make.unzipped(make.xlsx(make.worksheet("")))
    members["xl/workbook.xml"] = members["xl/workbook.xml"].replace(b"Sheet1", b"Q1_x0020_2024")
    assert first_sheet(make.zipped(members)).name == "Q1 2024"


def test_an_ods_error_saved_as_zero_and_a_date_before_1900():
    settings = 'table:formula="of:=1/0" office:value-type="float" office:value="0"'
    row = make.ods_row(
        make.ods_cell("#DIV/0!", settings), typed("date", "date-value", "1899-12-31")
    )
    assert cells(make.ods(make.ods_table(row))) == {"A1": "#DIV/0!", "B1": dt.date(1899, 12, 31)}


@pytest.mark.parametrize(
    ("style", "parts", "code"),
    [
        (
            'time-style number:truncate-on-overflow="false"',
            "<style:text-properties/><number:hours/><number:text>:</number:text><number:minutes/>",
            "[h]:m",
        ),
        (
            "number-style",
            '<number:number number:decimal-places="1" number:min-integer-digits="1" '
            'number:display-factor="1000000"/><number:text> Mio</number:text>',
            '0.0,," Mio"',
        ),
        (
            "percentage-style",
            '<number:number number:decimal-places="0" number:min-integer-digits="1"/>'
            "<number:text>% of sales</number:text>",
            '0%" of sales"',
        ),
    ],
)
def test_ods_number_styles_become_codes_that_excel_shows_alike(style, parts, code):
    styles = (
        f'<number:{style} style:name="N">{parts}</number:{style.split()[0]}>'
        '<style:style style:name="c" style:family="table-cell" style:data-style-name="N"/>'
    )
    row = make.ods_row(make.ods_cell("a", 'table:style-name="c"'))
    assert looks(first_sheet(make.ods(make.ods_table(row), styles)))[0].number_format == code


@pytest.mark.parametrize(
    ("code", "number", "value"),
    [
        ('[=0]"-";yyyy\\-mm\\-dd', 45376, dt.date(2024, 3, 25)),
        ('[=0]"-";yyyy\\-mm\\-dd', 0, 0),
        ("[<1]h:mm;d/m/yy", 0.5, dt.time(12)),
        ("[<1]h:mm;d/m/yy", 45376, dt.date(2024, 3, 25)),
        ("[<3000]0;d/m/yy", 2024, 2024),
        ('[>0]d/m/yy;"none; yet"', 45376, dt.date(2024, 3, 25)),
        ("[<=99999]00000;00000-0000", 2035, 2035),
    ],
)
def test_a_format_with_conditions_shows_dates_where_excel_does(code, number, value):
    data = make.xls(lambda _, sheet: sheet.write(0, 0, number, xlwt.easyxf(num_format_str=code)))
    assert cells(data) == {"A1": value}


def test_a_link_formula_saved_with_zero_shows_its_words():
    def links(_, sheet):
        sheet.write_formula("A1", '=HYPERLINK("https://example.org/?a&b","T ""1"" & 2")')
        sheet.write_formula("A2", '=HYPERLINK("https://example.org/",B2)')
        sheet.write_formula("B2", "=1+1", value=2)

    sheet = first_sheet(make.excel(links))
    assert cells(sheet) == {"A1": 'T "1" & 2', "A2": 0, "B2": 2}
    assert "The formula in A2 has no saved result" in remarks(sheet)
