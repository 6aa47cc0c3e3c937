import gzip
import io
import re
import struct

import pytest

from core import UnreadableInput, read_tables
from core.readers import compound
from tests.readers.workbooks import (
    ODS_TYPE,
    cells,
    excel,
    flat_ods,
    ods,
    ods_cell,
    ods_row,
    ods_table,
    relationships,
    unzipped,
    worksheet,
    xls,
    xlsx,
    xml2003,
    xml2003_cell,
    zipped,
)

XLSX = excel(lambda _, sheet: sheet.write("A1", "a"))
XLS = xls(lambda _, sheet: sheet.write(0, 0, "a"))
ODS = ods(ods_table(ods_row(ods_cell("a"))))
XML = xml2003(f"<Row>{xml2003_cell('a')}</Row>")
SHARED_CELL = '<row r="1"><c r="A1" t="s"><v>{}</v></c></row>'


def compound_file(stream):
    name = f"{stream}\0".encode("utf-16-le")
    return compound.SIGNATURE.ljust(512, b"\0") + name.ljust(64, b"\0") + bytes([len(name), 0])


def office_file(main_part):
    listing = relationships(("officeDocument", main_part))
    return zipped({"_rels/.rels": listing, main_part: "<document/>"})


def with_password(data):
    """The xls record that names the code page becomes the one that announces encryption."""
    return data.replace(b"\x42\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00")


def with_sectors_in_a_circle(data):
    """The workbook is declared a short stream, whose first sector names itself as the next."""
    patched = bytearray(data)
    struct.pack_into("<iii", patched, 56, 1 << 20, 0, 8)  # longest short stream; their table
    struct.pack_into("<i", patched, 512, 0)
    struct.pack_into("<i", patched, data.index("Root Entry".encode("utf-16-le")) + 120, 64)
    return bytes(patched)


def only_a_chart():
    members = unzipped(XLSX)
    listing = "xl/_rels/workbook.xml.rels"
    return zipped(members | {listing: members[listing].replace(b'/worksheet"', b'/chartsheet"')})


REFUSED = {
    "no bytes": (b"", "empty"),
    "only spaces": (b"\xef\xbb\xbf \r\n", "empty"),
    "only commas": (b",,,\n,,,", "nothing in this file"),
    "empty workbook": (excel(lambda *_: None), "nothing in this file"),
    "only formulas": (xlsx(worksheet("<row><c><f>1+1</f></c></row>")), "no saved result"),
    "only a chart": (only_a_chart(), "no sheet with cells"),
    "page": (b"<html><body><p>Hello</p></body></html>", "no table"),
    "other xml": (b'<?xml version="1.0"?><feed/>', "not a spreadsheet"),
    "pdf": (b"%PDF-1.7\n", "PDF"),
    "png": (b"\x89PNG\r\n\x1a\n", "picture"),
    "jpeg": (b"\xff\xd8\xff\xe0", "picture"),
    "svg": (b'<?xml version="1.0"?>\n<svg width="1"/>', "picture"),
    "doc": (compound_file("WordDocument"), "Word document"),
    "docx": (office_file("word/document.xml"), "Word document"),
    "pptx": (office_file("ppt/presentation.xml"), "presentation"),
    "numbers": (zipped({"Index/Document.iwa": "x"}), "Apple Numbers"),
    "zip": (zipped({"a.csv": "a,b"}), "unpack it"),
    "gzip": (gzip.compress(b"a,b"), "unpack it"),
    "program": (b"MZ" + bytes(range(256)), "not a spreadsheet"),
    "locked xlsx": (compound_file("EncryptedPackage"), "password"),
    "locked xls": (with_password(XLS), "password"),
    "locked ods": (
        zipped({"mimetype": ODS_TYPE, "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
        "password",
    ),
    "cut xlsx": (XLSX[:-30], "cut off"),
    "cut xls": (XLS[:1500], "cut off"),
    "cut ods": (ODS[:-30], "cut off"),
    "cut xml": (XML[:-30], "cut off"),
    "cut worksheet": (xlsx(worksheet(SHARED_CELL.format(0))[:-20], "<si/>"), "cut off"),
    "missing text": (xlsx(worksheet(SHARED_CELL.format(1)), "<si/>"), "damaged"),
    "negative text": (xlsx(worksheet(SHARED_CELL.format(-2)), "<si/>"), "damaged"),
    "row zero": (XML.replace(b"<Row>", b'<Row ss:Index="0">'), "damaged"),
    "row two billion": (XML.replace(b"<Row>", b'<Row ss:Index="2000000000">'), "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_one_sentence_gives_the_cause_and_what_to_do(name):
    data, cause = REFUSED[name]
    with pytest.raises(UnreadableInput, match=cause) as refusal:
        read_tables(data)
    assert re.fullmatch(r"[A-Z][^:\n]+: [a-z][^:\n]+\.", str(refusal.value))


def test_an_xls_that_never_ends_is_refused():
    with pytest.raises(UnreadableInput, match="damaged") as refusal:
        read_tables(with_sectors_in_a_circle(XLS))
    assert "circle" in str(refusal.value.__cause__)


def test_the_cause_of_damage_is_logged(caplog):
    with pytest.raises(UnreadableInput, match="damaged"):
        read_tables(REFUSED["missing text"][0])
    assert "shared string that is missing" in caplog.text


@pytest.mark.parametrize("bug", [IndexError, KeyError, ValueError, OSError])
def test_a_bug_of_ours_is_not_blamed_on_the_file(monkeypatch, bug):
    def fail(*_):
        raise bug("ours")

    monkeypatch.setattr("core.readers.xlsx.with_dates", fail)
    with pytest.raises(bug, match="ours"):
        read_tables(XLSX)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "missing.csv", tmp_path):
        with pytest.raises(UnreadableInput, match="can't be opened"):
            read_tables(path)


@pytest.mark.parametrize("name", ["report.xls", "report.csv", "report"])
@pytest.mark.parametrize(
    "data",
    [XLSX, XLS, ODS, XML, b"<table><tr><td>a</table>", b"a\t\r\n"],
    ids=["xlsx", "xls", "ods", "xml", "html", "text"],
)
def test_the_format_is_told_by_content(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    for source in (tmp_path / name, io.BytesIO(data)):
        assert cells(read_tables(source)[0].original) == {"A1": "a"}


def with_doctype(markup, declarations):
    root = markup.removeprefix(b'<?xml version="1.0"?>')
    return b'<?xml version="1.0"?><!DOCTYPE x %b>%b' % (declarations.encode(), root)


def files_using_an_entity(declarations):
    sheet = worksheet('<row r="1"><c r="A1" t="str"><v>&e;</v></c></row>')
    members = unzipped(xlsx(worksheet(SHARED_CELL.format(0))))
    strings = with_doctype(b"<sst><si><t>&e;</t></si></sst>", declarations)
    return [
        xlsx(with_doctype(sheet.encode(), declarations)),
        zipped(members | {"xl/strings.xml": strings}),
        with_doctype(xml2003(f"<Row>{xml2003_cell('&e;')}</Row>"), declarations),
        with_doctype(flat_ods(ods_table(ods_row(ods_cell("&e;")))), declarations),
    ]


def test_entities_are_never_resolved(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private")
    for definition in ('"text"', f'SYSTEM "{private.as_uri()}"'):
        for data in files_using_an_entity(f"[<!ENTITY e {definition}>]"):
            with pytest.raises(UnreadableInput, match="XML entities"):
                read_tables(data)


def test_entities_of_another_file_are_never_resolved(tmp_path):
    definitions = tmp_path / "entities.dtd"
    definitions.write_text('<!ENTITY e "private">')
    for data in files_using_an_entity(f'SYSTEM "{definitions.as_uri()}"'):
        with pytest.raises(UnreadableInput, match="XML entities"):
            read_tables(data)
