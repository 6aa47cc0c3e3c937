"""Reads OpenDocument spreadsheets (.ods), as LibreOffice saves them."""

from ...errors import UnreadableInput
from ...sheet import Sheet
from ..archive import Archive
from ..progress import Meter, Progress
from ..refusals import PASSWORD
from ..safe_xml import name, parse, stream
from .styles import Styles
from .table import Table

_CONTENT, _STYLES, _MANIFEST = "content.xml", "styles.xml", "META-INF/manifest.xml"


def is_ods(archive: Archive) -> bool:
    return "mimetype" in archive and b"opendocument.spreadsheet" in archive.read("mimetype")


def read_ods(archive: Archive, progress: Progress) -> list[Sheet]:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise UnreadableInput(PASSWORD)
    styles = Styles()
    if _STYLES in archive:
        for group in parse(archive.read(_STYLES)).iterchildren("{*}styles"):
            styles.add(group)
    content = Meter(archive.size(_CONTENT), progress).watch(archive.open(_CONTENT))
    sheets = []
    table = Table(styles)
    for element in stream(content, "automatic-styles", "table-column", "table-row", "table"):
        tag = name(element)
        if tag == "automatic-styles":
            styles.add(element)
        elif next(element.iterancestors("{*}frame", "{*}dde-link"), None) is not None:
            continue  # a table in a drawing, or the last values fetched from another file
        elif tag == "table-column":
            table.add_column(element)
        elif tag == "table-row":
            table.add_row(element)
        else:
            sheets.append(table.build(element))
            table = Table(styles)
    return sheets
