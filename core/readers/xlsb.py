"""Reads Excel's binary .xlsb workbooks: the parts of an .xlsx, each as a list of records."""

import math
import struct
from collections.abc import Iterator
from dataclasses import replace

from ..model.places import Box
from ..model.sheet import Kind, Sheet, Style
from .archive import Archive
from .builder import SheetBuilder
from .damage import Damaged
from .dates import with_dates
from .fonts import Run, in_runs, symbol_font
from .number_formats import format_code
from .progress import Progress
from .room import check_cell_count, check_text_size, counted_in
from .unseen import BLACK, WHITE
from .worksheet import ERRORS, WorksheetFacts, finish
from .xlsx.package import Relation, main_part, parts, relations

# The codes of the records, from Microsoft's [MS-XLSB].
_ROW, _BLANK, _PACKED, _SHARED, _RICH = 0, 1, 2, 7, 62
_ERRORS, _BOOLEANS, _NUMBERS, _TEXTS = (3, 11), (4, 10), (5, 9), (6, 8)  # typed in, or computed
_SHORT_CELLS, _SHORT_BY = range(12, 19), 11  # as cells 1 to 7, each in the next column
_SHARED_TEXT, _FONT, _FORMAT, _FILL, _BORDER, _STYLE, _CELL_STYLES = 19, 43, 44, 45, 46, 47, 617
_COLUMNS, _END_OF_CELLS, _OPTIONS, _SHEET, _FILTER, _CRITERIA = 60, 146, 153, 156, 161, 163
_MERGE, _TABLE, _CONDITIONAL_FORMAT, _LINK = 176, 343, 461, 494
_LAST_ROW, _LAST_COLUMN = 1_048_575, 16_383
_CENTRED, _CENTRED_ACROSS = 2, 6
_NO_TEXT = 0xFFFFFFFF


def is_xlsb(archive: Archive) -> bool:
    return main_part(archive).endswith(".bin")


def read_xlsb(archive: Archive, progress: Progress) -> list[Sheet]:
    try:
        return counted_in(_sheets(archive, progress))
    except (struct.error, LookupError) as error:
        raise Damaged(f"a record is too short, or names what is missing: {error!r}") from error


def _sheets(archive: Archive, progress: Progress) -> Iterator[Sheet]:
    path = main_part(archive)
    related, book = relations(archive, path), list(_records(archive.read(path)))
    check_text_size(sum(map(archive.size, parts(archive, related, "sharedStrings"))))
    styles, fonts = _styles(_records_of(archive, related, "styles"))
    shared = _records_of(archive, related, "sharedStrings")
    texts = [_rich_text(body, fonts) for code, body in shared if code == _SHARED_TEXT]
    from_1904 = any(code == _OPTIONS and body[0] & 1 for code, body in book)
    entries = [body for code, body in book if code == _SHEET]
    for done, entry in enumerate(entries, 1):
        key, end = _text(entry, 8)
        if key and related[key].role == "worksheet":
            facts = WorksheetFacts(_text(entry, end)[0], hidden=entry[0] != 0)
            own = relations(archive, related[key].target)
            cells, rest = _cells(archive.read(related[key].target), styles, texts, fonts)
            _note_layout([*rest, *_records_of(archive, own, "table")], facts, own)
            yield with_dates(finish(cells, facts), from_1904)
        progress(done / len(entries))


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """A record's code and length are each written seven bits to a byte."""
    at = 0
    while at < len(data):
        head = []
        for most_bits in (14, 28):
            number = 0
            for shift in range(0, most_bits, 7):
                number |= (data[at] & 0x7F) << shift
                at += 1
                if data[at - 1] < 0x80:
                    break
            head.append(number)
        yield head[0], data[at : at + head[1]]
        at += head[1]


def _records_of(
    archive: Archive, related: dict[str, Relation], role: str
) -> Iterator[tuple[int, bytes]]:
    for part in parts(archive, related, role):
        yield from _records(archive.read(part))


def _text(body: bytes, at: int) -> tuple[str, int]:
    """The text there, and where it ends."""
    (length,) = struct.unpack_from("<I", body, at)
    end = at + 4 + (0 if length == _NO_TEXT else 2 * length)
    return body[at + 4 : end].decode("utf-16-le", "replace"), end


def _rich_text(body: bytes, fonts: list[Run]) -> str:
    text, end = _text(body, 1)
    if not body[0] & 1:
        return text
    (count,) = struct.unpack_from("<I", body, end)
    return in_runs(text, struct.iter_unpack("<HH", body[end + 4 : end + 4 + 4 * count]), fonts)


def _styles(records: Iterator[tuple[int, bytes]]) -> tuple[list[Style], list[Run]]:
    """The cells' styles, and the fonts as they bear on a part of a text."""
    listed: dict[int, list[bytes]] = {_FONT: [], _FORMAT: [], _FILL: [], _BORDER: [], _STYLE: []}
    for code, body in records:
        if code == _CELL_STYLES:  # those before it are the named styles
            listed[_STYLE].clear()
        listed.get(code, []).append(body)
    formats = {int.from_bytes(body[:2], "little"): _text(body, 2)[0] for body in listed[_FORMAT]}
    fonts, fills, borders = (dict(enumerate(listed[code])) for code in (_FONT, _FILL, _BORDER))
    styles = []
    for body in listed[_STYLE]:
        number_format, font, fill, border, indent, flags = struct.unpack_from("<2x4HxBB", body)
        letters, ink = _font(fonts[font]) if font in fonts else (Style(), BLACK)
        ground = _ground(fills[fill]) if fill in fills else WHITE
        top, bottom, left, right = map(bool, borders.get(border, bytes(41))[1::10].ljust(4)[:4])
        styles.append(
            replace(
                letters,
                fill="" if ground == WHITE else ground,
                inkless=ink == ground,
                top=top,
                bottom=bottom,
                left=left,
                right=right,
                indent=indent,
                centred=flags & 7 in (_CENTRED, _CENTRED_ACROSS),
                centred_across=flags & 7 == _CENTRED_ACROSS,
                number_format=format_code(number_format, formats),
            )
        )
    return styles, [Run.of_font(body[6], bool(body[2] & 8)) for body in fonts.values()]


def _font(body: bytes) -> tuple[Style, str]:
    twips, flags, weight = struct.unpack_from("<3H", body)
    style = Style(
        bold=weight >= 600,
        italic=bool(flags & 2),
        struck=bool(flags & 8),
        size=twips / 20,
        symbol_font=symbol_font(_text(body, 21)[0]),
    )
    return style, body[16:19].hex() if body[12] > 1 else BLACK  # or else it is automatic


def _ground(fill: bytes) -> str:
    return {0: WHITE, 1: fill[8:11].hex()}.get(fill[0], f"pattern {fill[0]}")


def _cells(
    data: bytes, styles: list[Style], texts: list[str], fonts: list[Run]
) -> tuple[Sheet, list[tuple[int, bytes]]]:
    """The cells, and the other records."""
    cells, rest = SheetBuilder(), []
    style_ids = dict(enumerate(map(cells.style_id, styles)))
    row = column = 0
    for count, (code, body) in enumerate(_records(data)):
        check_cell_count(count)
        if code in _SHORT_CELLS:
            code, body = code - _SHORT_BY, struct.pack("<I", column + 1) + body
        if _ROW < code < _SHORT_CELLS.start or code == _RICH:
            column, style = struct.unpack_from("<IH", body)
            if row > _LAST_ROW or column > _LAST_COLUMN:
                raise Damaged("a cell lies outside the worksheet")
            cells.add(row, column, *_value(code, body[8:], texts, fonts), style_ids.get(style, 0))
        else:
            row = struct.unpack_from("<I", body)[0] if code == _ROW else row
            rest.append((code, body))
    if all(code != _END_OF_CELLS for code, _ in rest):
        raise Damaged("the worksheet stops among its cells")
    return cells.build(), rest


def _value(code: int, body: bytes, texts: list[str], fonts: list[Run]) -> tuple[Kind, float, str]:
    if code == _BLANK:
        return Kind.BLANK, 0.0, ""
    if code == _SHARED:
        return Kind.TEXT, 0.0, texts[struct.unpack_from("<I", body)[0]]
    if code in _TEXTS or code == _RICH:
        return Kind.TEXT, 0.0, _rich_text(body, fonts) if code == _RICH else _text(body, 0)[0]
    if code in _BOOLEANS:
        return Kind.BOOLEAN, float(bool(body[0])), ""
    if code in _ERRORS:
        return Kind.ERROR, 0.0, ERRORS.get(body[0], "#N/A")
    number = _unpacked(body) if code == _PACKED else struct.unpack_from("<d", body)[0]
    return (Kind.NUMBER, number, "") if math.isfinite(number) else (Kind.ERROR, 0.0, "#NUM!")


def _unpacked(body: bytes) -> float:
    """Thirty bits of a whole number or of a float, and a bit each for which and for hundredths."""
    (bits,) = struct.unpack_from("<i", body)
    number = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
    return float(number / 100 if bits & 1 else number)


def _note_layout(
    records: list[tuple[int, bytes]], facts: WorksheetFacts, related: dict[str, Relation]
) -> None:
    filtered = Box(0, 0, 0, 0)
    for code, body in records:
        if code == _ROW:
            row, flags = struct.unpack_from("<I7xB", body)
            facts.note_rows(range(row, row + 1), bool(flags & 0x10), flags & 7)
        elif code == _COLUMNS:
            first, last, width, flags = struct.unpack_from("<3I4xH", body)
            facts.note_columns(range(first, last + 1), flags & 1 or not width, flags >> 8 & 7)
        elif code in (_MERGE, _TABLE):
            (facts.merges if code == _MERGE else facts.tables).append(_box(body))
        elif code == _FILTER:
            filtered = _box(body)
        elif code == _CRITERIA:
            facts.note_filter(filtered)
        elif code == _CONDITIONAL_FORMAT:
            facts.recoloured = True
        elif code == _LINK and (link := related.get(_text(body, 16)[0])):
            facts.links.append((_box(body), link.target))


def _box(body: bytes) -> Box:
    top, bottom, left, right = struct.unpack_from("<4I", body)
    if max(top, bottom) > _LAST_ROW or max(left, right) > _LAST_COLUMN:
        raise Damaged("a range lies outside the worksheet")
    return Box(top, left, bottom, right)
