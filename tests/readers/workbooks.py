"""Small workbooks in every format, and ways to look at what was read from them."""

import io
import struct
import zipfile

import numpy as np
import xlsxwriter
import xlwt

from core import read_sheets
from core.model.places import cell_name

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
ODS_NAMES = 'xmlns:xlink="http://www.w3.org/1999/xlink" ' + " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
    for prefix in ("office", "table", "text", "style", "number", "fo")
)


def cells(sheet):
    """The values of a sheet, or of a file's first, by their names: {"A1": "x"}."""
    sheet = first_sheet(sheet) if isinstance(sheet, bytes) else sheet
    ids = np.flatnonzero(sheet.kind).astype(np.int32)
    names = map(cell_name, sheet.row[ids].tolist(), sheet.column[ids].tolist())
    return dict(zip(names, sheet.values(ids), strict=True))


def first_sheet(data):
    return read_sheets(data)[0]


def looks(sheet):
    """The style of each cell, in order."""
    return [sheet.styles[at] for at in sheet.style_id]


def remarks(sheet):
    return " ".join(remark.message for remark in sheet.doubts)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in members.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def excel(fill, **options):
    """An xlsx file as XlsxWriter writes it, after `fill(book, sheet)`."""
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, options) as book:
        fill(book, book.add_worksheet())
    return packed.getvalue()


def xls(fill):
    book, packed = xlwt.Workbook(), io.BytesIO()
    fill(book, book.add_sheet("Sheet1"))
    book.save(packed)
    return packed.getvalue()


def relationships(*targets):
    entries = "".join(
        f'<Relationship Id="r{at}" Type="{RELATIONS}/{role}" Target="{target}"/>'
        for at, (role, target) in enumerate(targets)
    )
    return f"<Relationships>{entries}</Relationships>"


def worksheet(rows, before="", after=""):
    return f'<worksheet xmlns="{MAIN}">{before}<sheetData>{rows}</sheetData>{after}</worksheet>'


def xlsx(sheet, strings=None, book="xl/workbook.xml"):
    """An xlsx file around a worksheet's markup, with no styles part."""
    folder, name = book.split("/")
    members = {
        "_rels/.rels": relationships(("officeDocument", book)),
        book: f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">'
        '<sheets><sheet name="Sheet1" r:id="r0"/></sheets></workbook>',
        f"{folder}/_rels/{name}.rels": relationships(
            ("worksheet", "sheet.xml"), ("sharedStrings", "strings.xml")
        ),
        f"{folder}/sheet.xml": sheet,
    }
    if strings is not None:
        members[f"{folder}/strings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
    return zipped(members)


def flat_ods(tables, styles=""):
    return (
        f'<?xml version="1.0"?><office:document {ODS_NAMES} office:mimetype="{ODS_TYPE}">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document>"
    ).encode()


def ods(tables, styles=""):
    content = flat_ods(tables, styles).replace(b"office:document", b"office:document-content")
    return zipped({"mimetype": ODS_TYPE, "content.xml": content})


def ods_table(*rows, settings='table:name="Sheet1"'):
    return f"<table:table {settings}>{''.join(rows)}</table:table>"


def ods_row(*row, settings=""):
    return f"<table:table-row {settings}>{''.join(row)}</table:table-row>"


def ods_cell(text="", settings=""):
    return f"<table:table-cell {settings}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"


def xml2003(rows, before="", after=""):
    name = "urn:schemas-microsoft-com:office:spreadsheet"
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{name}" xmlns:ss="{name}">{before}'
        f'<Worksheet ss:Name="Sheet1"><Table>{rows}</Table>{after}</Worksheet></Workbook>'
    ).encode()


def xml2003_cell(text, data_type="String", settings=""):
    return f'<Cell {settings}><Data ss:Type="{data_type}">{text}</Data></Cell>'


def xlsb(values, hidden=False):
    """`values` has a text, a number, or (number, id of Excel's format) for each (row, column)."""
    entry = struct.pack("<II", hidden, 1) + _wide("r0") + _wide("Sheet1")
    formats = (_record(0x2F, struct.pack("<HH12x", 0, number)) for number in range(50))
    rows = b"".join(
        _record(0, struct.pack("<I13x", row)) + _binary_cell(column, value)
        for (row, column), value in sorted(values.items())
    )
    size = _record(0x94, bytes(16))
    return zipped(
        {
            "_rels/.rels": relationships(("officeDocument", "xl/workbook.bin")),
            "xl/_rels/workbook.bin.rels": relationships(("worksheet", "worksheets/sheet1.bin")),
            "xl/workbook.bin": _record(0x9C, entry) + _record(0x90) + _record(0x84),
            "xl/styles.bin": _record(0x269, struct.pack("<I", 50)) + b"".join(formats),
            "xl/worksheets/sheet1.bin": size + _record(0x91) + rows + _record(0x92),
        }
    )


def _binary_cell(column, value):
    if isinstance(value, str):
        return _record(6, struct.pack("<II", column, 0) + _wide(value))
    if isinstance(value, bool):
        return _record(4, struct.pack("<II?", column, 0, value))
    number, style = value if isinstance(value, tuple) else (value, 0)
    return _record(5, struct.pack("<IId", column, style, number))


def _record(code, body=b""):
    return _seven_bits_a_byte(code) + _seven_bits_a_byte(len(body)) + body


def _seven_bits_a_byte(number):
    return bytes([number] if number < 0x80 else [number & 0x7F | 0x80, number >> 7])


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")
