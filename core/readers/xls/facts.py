"""What an .xls says of each worksheet that xlrd passes over, or gives up on in a flawed file."""

import struct
from contextlib import suppress
from dataclasses import dataclass, field

from ...model.places import Box
from ..damage import Damaged
from ..worksheet import Place, WorksheetFacts
from .records import END, SHARED_TEXTS, STARTS, records_in

_SHEET, _NAME, _AUTHOR, _CONTINUED = 0x85, 0x18, 0x5C, 0x3C
_FORMULA, _COLUMNS, _ROW, _IS_FILTERED, _CONDITIONAL_FORMAT = 0x06, 0x7D, 0x208, 0x9B, 0x1B0
_FILTER_RANGE = b"\0\x0d\x3b"  # the built-in name, and the sign of a range on a sheet
_EMPTY_TEXT, _GIVES_EMPTY_TEXT = (3, 0xFFFF), b"\x17\0"  # as a result, and within a formula
_COMPUTE_ON_OPENING = 2
_WIPED = 128  # zero bytes in a row, which no text or list of records has


@dataclass
class _Part:
    """The records of one sheet, from its start to its end."""

    facts: WorksheetFacts = field(default_factory=lambda: WorksheetFacts(""))
    empty: list[Place] = field(default_factory=list)  # formulas with "" for a result
    zero: list[Place] = field(default_factory=list)  # with 0, and to be computed on opening
    computed: bool = False  # some formula has a true result


def worksheet_facts(records: bytes) -> list[WorksheetFacts]:
    """Of each worksheet in order, without its name. Raises Damaged where a stretch is wiped out."""
    parts: dict[int, _Part] = {}
    listed: list[tuple[int, int]] = []  # where each sheet starts, and its type
    filters: dict[int, Box] = {}  # by a sheet's place in that list
    part, depth, continued, computes = _Part(), 0, 0, False
    for code, at, body in records_in(records):
        continued = continued if code == _CONTINUED else code
        if code in STARTS and (depth := depth + 1) == 1:
            part = parts[at] = _Part()
        depth -= code == END and depth > 0
        if depth and not code and records.startswith(bytes(_WIPED), at):
            raise Damaged("zeros stand in place of a sheet's records")
        if continued == SHARED_TEXTS and bytes(_WIPED) in body.rstrip(b"\0"):
            raise Damaged("zeros stand in place of texts")
        with suppress(struct.error):  # xlrd judges a record that is too short
            if code == _SHEET:
                listed.append(struct.unpack_from("<IxB", body))
            elif code == _NAME and body[14:17] == _FILTER_RANGE:
                sheet, top, bottom = struct.unpack_from("<8xH9xHH", body)
                filters[sheet - 1] = Box(top, 0, bottom, 0)
            elif code == _AUTHOR:  # LibreOffice computes, and asks for it again all the same
                computes = body[3:7] == b"Calc"
            elif depth == 1:
                _note(part, code, body)
    for place, (start, _) in enumerate(listed):
        if start in parts and parts[start].facts.is_filtered and place in filters:
            parts[start].facts.note_filter(filters[place])
    if not computes and not any(one.computed for one in parts.values()):
        for one in parts.values():
            one.facts.uncomputed, one.facts.false_zeros = one.empty, one.zero
    starts = [start for start, kind in listed if kind == 0] or list(parts)
    return [parts.get(start, _Part()).facts for start in starts]


def _note(part: _Part, code: int, body: bytes) -> None:
    if code == _ROW:
        row, flags = struct.unpack_from("<H10xB", body)
        part.facts.note_rows(range(row, row + 1), bool(flags & 0x20), flags & 7)
    elif code == _COLUMNS:
        first, last, width, flags = struct.unpack_from("<3H2xH", body)
        part.facts.note_columns(range(first, last + 1), flags & 1 or not width, flags >> 8 & 7)
    elif code == _IS_FILTERED:
        part.facts.is_filtered = True
    elif code == _CONDITIONAL_FORMAT:
        part.facts.recoloured = True
    elif code == _FORMULA:
        # A program that can't compute saves the same stand-in for every result.
        row, column, *result, flags = struct.unpack_from("<HH2xB5xHH", body)
        if tuple(result) == _EMPTY_TEXT and _GIVES_EMPTY_TEXT not in body[22:]:
            part.empty.append((row, column))
        elif not any(body[6:14]) and flags & _COMPUTE_ON_OPENING:
            part.zero.append((row, column))
        elif tuple(result) != _EMPTY_TEXT:
            part.computed = True
