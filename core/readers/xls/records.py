"""The records that an .xls workbook is made of: a code, a length and that many bytes each."""

import struct
from collections.abc import Iterator
from itertools import takewhile

from ..damage import Damaged

_HEAD = struct.Struct("<HH")
_END, _LOCK, _SHARED_TEXTS, _SHARED_TEXT_CELL = 0x0A, 0x2F, 0xFC, 0xFD
_STARTS = (0x09, 0x209, 0x409, 0x809)
# Names, links to other files, notes, drawings, conditional formats, page breaks, the author and
# the window: xlrd insists that each is as Excel writes it, and none bears on a table.
_NOT_NEEDED = frozenset({
    0x17, 0x18, 0x218, 0x23, 0x223, 0x1AE, 0x1C, 0x5D, 0x1B6, 0xEC, 0x1B0, 0x1B1, 0x1A, 0x1B,
    0x5C, 0x41, 0xA0, 0x23E, 0x15F, 0x293, 0x8C, 0x800,
})  # fmt: skip
_PASSED_OVER = 0x7FFF  # a code that means nothing


def _records(records: bytes) -> Iterator[tuple[int, int, int]]:
    """The code, position and length of each."""
    at = 0
    while at + _HEAD.size <= len(records):
        code, length = _HEAD.unpack_from(records, at)
        yield code, at, length
        at += _HEAD.size + length


def is_locked(records: bytes) -> bool:
    codes = (code for code, _, _ in _records(records))
    return _LOCK in takewhile(lambda code: code != _END, codes)


def mended(records: bytes) -> bytes:
    """Without the slips of exporters that Excel overlooks. Every record keeps its position."""
    copy = bytearray(records)
    shared_at, shared_used, open_parts = None, 0, 0
    for code, at, length in _records(records):
        body = records[at + _HEAD.size : at + _HEAD.size + length]
        open_parts += (code in _STARTS) - (code == _END)
        if code in _NOT_NEEDED:
            _HEAD.pack_into(copy, at, _PASSED_OVER, length)
        elif code == _SHARED_TEXTS and len(body) >= 8:
            shared_at = at + _HEAD.size + 4
        elif code == _SHARED_TEXT_CELL:
            shared_used = max(shared_used, int.from_bytes(body[6:9], "little") + 1)
    if open_parts > 0:
        raise Damaged("the workbook stops in the middle of a sheet")
    if shared_at is not None:  # the count of shared texts is often wrong, and the cells know better
        struct.pack_into("<I", copy, shared_at, shared_used)
    return bytes(copy)
