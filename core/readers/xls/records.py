"""The records that an .xls workbook is made of: a code, a length and that many bytes each."""

import struct
from collections.abc import Iterator
from itertools import takewhile

from ..damage import Damaged

_HEAD = struct.Struct("<HH")
END, SHARED_TEXTS, _LOCK, _SHARED_TEXT_CELL = 0x0A, 0xFC, 0x2F, 0xFD
STARTS = (0x09, 0x209, 0x409, 0x809)
# Names, links to other files, notes, drawings, conditional formats, page breaks, the author and
# the window: xlrd insists that each is as Excel writes it, and none bears on a table.
_NOT_NEEDED = frozenset({
    0x17, 0x18, 0x218, 0x23, 0x223, 0x1AE, 0x1C, 0x5D, 0x1B6, 0xEC, 0x1B0, 0x1B1, 0x1A, 0x1B,
    0x5C, 0x41, 0xA0, 0x23E, 0x15F, 0x293, 0x8C, 0x800,
})  # fmt: skip
_PASSED_OVER = 0x7FFF  # a code that means nothing


def records_in(records: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The code, position and body of each."""
    at = 0
    while at + _HEAD.size <= len(records):
        code, length = _HEAD.unpack_from(records, at)
        yield code, at, records[at + _HEAD.size : at + _HEAD.size + length]
        at += _HEAD.size + length


def is_locked(records: bytes) -> bool:
    codes = (code for code, _, _ in records_in(records))
    return _LOCK in takewhile(lambda code: code != END, codes)


def mended(records: bytes) -> bytes:
    """Without the slips of exporters that Excel overlooks. Every record keeps its position."""
    copy = bytearray(records)
    shared_at, shared_used, open_parts = None, 0, 0
    for code, at, body in records_in(records):
        open_parts += (code in STARTS) - (code == END)
        if code in _NOT_NEEDED:
            _HEAD.pack_into(copy, at, _PASSED_OVER, len(body))
        elif code == SHARED_TEXTS and len(body) >= 8:
            shared_at = at + _HEAD.size + 4
        elif code == _SHARED_TEXT_CELL:
            shared_used = max(shared_used, int.from_bytes(body[6:9], "little") + 1)
    if open_parts > 0:
        raise Damaged("the workbook stops in the middle of a sheet")
    if shared_at is not None:  # the count of shared texts is often wrong, and the cells know better
        struct.pack_into("<I", copy, shared_at, shared_used)
    return bytes(copy)
