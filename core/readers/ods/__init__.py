"""Reads OpenDocument spreadsheets (.ods and the unzipped .fods), as LibreOffice saves them."""

import io
import re
from collections.abc import Iterator

from ...errors import UnreadableInput
from ...limits import MAX_ODS_CELLS
from ...model.sheet import Sheet
from ..archive import Archive
from ..damage import PASSWORD
from ..progress import Meter, Progress, Source
from ..room import count_ahead, counted_in
from ..safe_xml import Element, attributes, name, parse, stream
from .styles import OdsStyles
from .table import OdsTable

_CONTENT, _STYLES, _MANIFEST = "content.xml", "styles.xml", "META-INF/manifest.xml"
_STYLE_GROUPS = ("styles", "automatic-styles")
_FLAT_ROOT = re.compile(rb'<office:document\s[^>]*mimetype="[\w/.]*opendocument\.spreadsheet"')
_BODY, _PAST_THE_STYLES = b"<office:spreadsheet", 20_000_000  # bytes
_CELL = b"<table:table-cell"
_OPENING = 8192  # bytes, within which the root's tag lies


def is_ods(archive: Archive) -> bool:
    if "mimetype" in archive:
        return b"opendocument.spreadsheet" in archive.read("mimetype")
    return _CONTENT in archive and _BODY in archive.open(_CONTENT).read(_PAST_THE_STYLES)


def is_flat_ods(data: bytes) -> bool:
    return bool(_FLAT_ROOT.search(data, 0, _OPENING))


def read_ods(archive: Archive, progress: Progress) -> list[Sheet]:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise UnreadableInput(PASSWORD)
    if archive.size(_CONTENT) > MAX_ODS_CELLS * len(_CELL):
        count_ahead([archive.open(_CONTENT)], _CELL, MAX_ODS_CELLS)
    styles = OdsStyles()
    if _STYLES in archive:
        for group in parse(archive.read(_STYLES)).iterchildren("{*}styles"):
            styles.add(group)
    content = Meter(archive.size(_CONTENT), progress).watch(archive.open(_CONTENT))
    return counted_in(_read_content(content, styles))


def read_flat_ods(data: bytes, progress: Progress) -> list[Sheet]:
    content = Meter(len(data), progress).watch(io.BytesIO(data))
    return counted_in(_read_content(content, OdsStyles()))


def _read_content(content: Source, styles: OdsStyles) -> Iterator[Sheet]:
    earlier_cells = 0
    table = OdsTable(styles)
    for element in stream(content, *_STYLE_GROUPS, "table-column", "table-row", "table"):
        tag = name(element)
        if tag in _STYLE_GROUPS:
            styles.add(element)
        elif next(element.iterancestors("{*}frame", "{*}dde-link"), None) is not None:
            continue  # a table in a drawing, or the last values fetched from another file
        elif tag == "table-column":
            table.add_column(element)
        elif tag == "table-row":
            table.add_row(element)
        else:
            if not _is_of_another_file(element):
                yield (sheet := table.build(element, earlier_cells))
                earlier_cells += len(sheet.row)
            table = OdsTable(styles)


def _is_of_another_file(table: Element) -> bool:
    """Values that formulas last fetched are kept under a name like 'file:///a.ods'#Sheet1."""
    is_linked = table.find("{*}table-source") is not None
    return is_linked and attributes(table).get("name", "").startswith("'")
