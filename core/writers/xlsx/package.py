"""The parts of a workbook that say what its other parts are."""

from collections.abc import Iterator, Mapping

from ...model.places import column_letter
from .strings import DECLARATION, MAIN, escaped

_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"


def package_parts(shapes: Mapping[str, tuple[int, int]]) -> Iterator[tuple[str, bytes]]:
    """Path and content, for sheets of these names whose tables have these shapes."""
    parts = [("worksheet", f"worksheets/sheet{at + 1}.xml") for at in range(len(shapes))]
    parts += [("styles", "styles.xml"), ("sharedStrings", "sharedStrings.xml")]
    for path, markup in (
        ("[Content_Types].xml", _content_types([("sheet.main", "workbook.xml"), *parts])),
        ("_rels/.rels", _relationships([("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", _workbook(shapes)),
        ("xl/_rels/workbook.xml.rels", _relationships(parts)),
    ):
        yield path, (DECLARATION + markup).encode()


def _content_types(parts: list[tuple[str, str]]) -> str:
    entries = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE.format(role)}"/>'
        for role, path in parts
    )
    return (
        f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{entries}</Types>'
    )


def _relationships(parts: list[tuple[str, str]]) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{role}" Target="{path}"/>'
        for number, (role, path) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{entries}</Relationships>'


def _workbook(shapes: Mapping[str, tuple[int, int]]) -> str:
    """Each sheet's filter needs a name, and so does the header that is printed on every page."""
    sheets, filters, headers = [], [], []
    for at, (name, (height, width)) in enumerate(shapes.items()):
        sheets.append(f'<sheet name="{escaped(name)}" sheetId="{at + 1}" r:id="rId{at + 1}"/>')
        on = "'" + escaped(name).replace("'", "''") + "'!"
        filters.append(
            f'<definedName name="_xlnm._FilterDatabase" localSheetId="{at}" hidden="1">'
            f"{on}$A$1:${column_letter(width - 1)}${height + 1}</definedName>"
        )
        headers.append(
            f'<definedName name="_xlnm.Print_Titles" localSheetId="{at}">{on}$1:$1</definedName>'
        )
    return (
        f'<workbook xmlns="{MAIN}" xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{''.join(sheets)}</sheets>"
        f"<definedNames>{''.join(filters + headers)}</definedNames></workbook>"
    )
