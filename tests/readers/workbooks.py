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


XLSB_BLANK, XLSB_BLACK, XLSB_WHITE = (
    50,
    51,
    52,
)  # styles; each lower one has Excel's format of its id


def xlsb(values, rows=(), columns=(), after=b"", very_hidden=None):
    """`values` has a value, or (value, style), for each (row, column). The rest is hidden."""
    sheets = [_binary_sheet(values, rows, columns, after)]
    sheets += [_binary_sheet(very_hidden)] if very_hidden else []
    entries = b"".join(
        binary_record(156, struct.pack("<II", 2 * at, at + 1) + _wide(f"r{at}") + _wide(name))
        for at, name in enumerate(["Sheet1", "SECRET pay"][: len(sheets)])
    )
    paths = [f"worksheets/sheet{at + 1}.bin" for at in range(len(sheets))]
    related = [*(("worksheet", path) for path in paths), ("styles", "styles.bin")]
    book = binary_record(131) + binary_record(143) + entries + binary_record(144)
    return zipped(
        {
            "_rels/.rels": relationships(("officeDocument", "xl/workbook.bin")),
            "xl/_rels/workbook.bin.rels": relationships(*related),
            "xl/workbook.bin": book + binary_record(132),
            "xl/styles.bin": _binary_styles(),
            **{f"xl/{path}": sheet for path, sheet in zip(paths, sheets, strict=True)},
        }
    )


def _binary_styles():
    def listed(start, code, bodies):
        records = b"".join(binary_record(code, body) for body in bodies)
        return (
            binary_record(start, struct.pack("<I", len(bodies)))
            + records
            + binary_record(start + 1)
        )

    black, white = b"\5\0\0\0\0\0\0\xff", b"\5\0\0\0\xff\xff\xff\xff"
    fonts = [struct.pack("<3H6x8sx", 220, 0, 400, ink) + _wide("Arial") for ink in (black, white)]
    fills = [struct.pack("<I8s56x", pattern, black) for pattern in (0, 1)]
    styles = [*((number, 0, 0) for number in range(50)), (164, 0, 0), (0, 0, 1), (0, 1, 0)]
    return (
        binary_record(278)
        + listed(615, 44, [struct.pack("<H", 164) + _wide(";;;")])
        + listed(611, 43, fonts)
        + listed(603, 45, fills)
        + listed(617, 47, [struct.pack("<2x3H8x", *style) for style in styles])
        + binary_record(279)
    )


def _binary_sheet(values, rows=(), columns=(), after=b""):
    start = binary_record(129) + binary_record(148, bytes(16)) + binary_record(390)
    start += b"".join(binary_record(60, struct.pack("<3I4xH", at, at, 999, 1)) for at in columns)
    listed = b"".join(
        binary_record(0, struct.pack("<I4xHxB5x", row, 300, 0x10 * (row in rows)))
        + _binary_cell(column, *(value if isinstance(value, tuple) else (value, 0)))
        for (row, column), value in sorted(values.items())
    )
    end = binary_record(146) + after + binary_record(130)
    return start + binary_record(391) + binary_record(145) + listed + end


def _binary_cell(column, value, style):
    """One byte is an error, and four are a packed number."""
    head = struct.pack("<II", column, style)
    if isinstance(value, str):
        return binary_record(6, head + _wide(value))
    if isinstance(value, bytes):
        return binary_record(3 if len(value) == 1 else 2, head + value)
    if isinstance(value, bool):
        return binary_record(4, head + bytes([value]))
    return binary_record(5, head + struct.pack("<d", value))


def binary_record(code, body=b""):
    return _seven_bits_a_byte(code) + _seven_bits_a_byte(len(body)) + body


def _seven_bits_a_byte(number):
    return bytes([number] if number < 0x80 else [number & 0x7F | 0x80, number >> 7])


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")
