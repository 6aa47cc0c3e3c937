"""A worksheet as the bytes of its XML, with where its rows and cells lie among them."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from ...model.lazy import lazy
from ...model.places import Box, column_index
from ...readers.damage import Damaged, whole
from ...readers.safe_xml import parse
from ...readers.xlsx.extras import boxes

_SETTINGS = rb"""(?=[\s/>])((?:[^>"'/]++|"[^"]*+"|'[^']*+')*+)"""
_SETTING = re.compile(rb"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d+)""")
_STYLE = re.compile(rb"""\ss\s*=\s*["']0*(\d+)""")
_HIDDEN = re.compile(rb"""\s(?:hidden\s*=\s*["'](?:1|true)|(?:ht|width)\s*=\s*["']0)["']""")
_PREFIX = re.compile(rb"<([\w.-]+:)?sheetData[\s/>]")
_IN_UTF_8 = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?:<\?xml(?![^>]*encoding=.(?!utf-8))[^>]*>)?\s*<\w""", re.I
)


class RowMarkup(NamedTuple):
    row: int
    start: int
    inside: int  # where its cells start
    end: int  # where the next row starts, or the rows end


class CellMarkup(NamedTuple):
    column: int
    start: int
    end: int
    settings: bytes  # the attributes, as written
    content: bytes

    @property
    def style(self) -> bytes:
        found = _STYLE.search(self.settings)
        return found[1] if found else b"0"


class WorksheetMarkup:
    """Patterns are enough here because, without comments and CDATA, every "<" starts a tag."""

    def __init__(self, data: bytes) -> None:
        usual = _IN_UTF_8.match(data)
        if not usual or _has_asides(data, usual.end()):
            root = parse(data)
            etree.strip_tags(root, etree.PI)
            data = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
        self.data = data
        found = _PREFIX.search(data)
        self.prefix = (found and found[1]) or b""
        self.start = self.end = 0  # of the rows; a sheet that has none has nothing to fill
        if (tag := self.opening(b"sheetData").search(data)) and not tag[2]:
            self.start, self.end = tag.end(), data.rfind(b"</%ssheetData" % self.prefix)
        if self.end < self.start:
            raise Damaged("a worksheet is cut off")
        self._cell = self.element(b"c")

    def opening(self, name: bytes) -> re.Pattern[bytes]:
        """Its groups are the attributes, and the slash of an empty element."""
        return re.compile(b"<" + re.escape(self.prefix + name) + _SETTINGS + b"(/?)>")

    def element(self, name: bytes) -> re.Pattern[bytes]:
        """Its groups are the attributes and the content."""
        tag = re.escape(self.prefix + name)
        return re.compile(rb"<%s%s(?:/>|>(.*?)</%s\s*>)" % (tag, _SETTINGS, tag), re.DOTALL)

    @lazy
    def merges(self) -> list[Box]:
        tags = self.opening(b"mergeCell").finditer(self.data, self.end)
        return list(dict.fromkeys(filter(None, (range_of(settings_of(tag[1])) for tag in tags))))

    @lazy
    def rows(self) -> list[RowMarkup]:
        """A row with no number follows the one before it."""
        found, row = [], -1
        for tag in self.opening(b"row").finditer(self.data, self.start, self.end):
            place = _PLACE.search(tag[1])
            row = int(place[2]) - 1 if place else row + 1
            found.append((row, tag.start(), tag.end()))
        ends = [*(start for _, start, _ in found[1:]), self.end]
        return [RowMarkup(*row, end) for row, end in zip(found, ends, strict=False)]

    @lazy
    def hidden_rows(self) -> set[int]:
        return {one.row for one in self.rows if _HIDDEN.search(self.data, one.start, one.inside)}

    @lazy
    def hidden_columns(self) -> list[range]:
        tags = self.opening(b"col").finditer(self.data, 0, self.start)
        hidden = (settings_of(tag[1]) for tag in tags if _HIDDEN.search(tag[1]))
        return [range(whole(one.get("min")) - 1, whole(one.get("max"))) for one in hidden]

    def cells(self, row: RowMarkup, last_column: int = 1 << 20) -> Iterator[CellMarkup]:
        column = -1
        for cell in self._cell.finditer(self.data, row.inside, row.end):
            place = _PLACE.search(cell[1])
            column = _column(place[1]) if place and place[1] else column + 1
            if column > last_column:
                return
            yield CellMarkup(column, cell.start(), cell.end(), cell[1], cell[2] or b"")
            if column == last_column:
                return

    def place_of(self, offset: int) -> tuple[int, int]:
        """The row and column of the cell that this byte is in."""
        if not self.rows:
            raise Damaged("a cell lies outside any row")
        row = self.rows[bisect_right(self.rows, offset, key=lambda row: row.start) - 1]
        start = self.data.rfind(b"<%sc " % self.prefix, row.inside, offset)
        cell = self._cell.match(self.data, start) if start >= 0 else None
        if cell and cell.end() > offset and (place := _PLACE.search(cell[1])) and place[1]:
            return row.row, _column(place[1])
        columns = (cell.column for cell in self.cells(row) if cell.start < offset)
        return row.row, max(columns, default=0)


def _has_asides(data: bytes, start: int) -> bool:
    """A comment, CDATA or an instruction. Their rare second signs are quicker to seek than "<"."""
    firsts = {sign: data.find(sign, start) for sign in (b"!", b"?")}
    return any(at > 0 and data.find(b"<" + sign, at - 1) > 0 for sign, at in firsts.items())


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    return column_index(letters.decode().upper())


def settings_of(attributes: bytes) -> dict[str, str]:
    found = _SETTING.findall(attributes)
    return {name.decode(): text_of(double or single) for name, double, single in found}


def range_of(settings: dict[str, str]) -> Box | None:
    """None where it makes no sense."""
    reference = settings.get("ref", "")
    found = boxes(etree.Element("range", ref=reference)) if reference.isprintable() else []
    return found[0] if found else None


def text_of(markup: bytes) -> str:
    return html.unescape(markup.decode(errors="replace"))
