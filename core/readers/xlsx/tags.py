"""Finds the tags of XML with array operations, a piece at a time and with no object for each.

This is safe because in XML a "<" always starts a tag, except within a comment, a CDATA section or
an instruction. Those, and all else that isn't written as spreadsheet programs write it, raise
Unfamiliar, and the part is read with lxml instead.
"""

import re
from collections.abc import Iterator
from functools import reduce
from operator import and_, or_

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.arrays import taken
from ...model.sheet import Flags
from ..progress import Source

Positions = NDArray[np.intp]

PIECE_BYTES = 1 << 19  # small enough for the arrays made of a piece to stay in the CPU's cache
_LONGEST_PIECE = 128 * PIECE_BYTES
_WORD = 8  # bytes that are compared at once
_PADDING = b"<" + bytes(4 * _WORD)  # ends the last tag, and lets any comparison look past it
_NOTHING = pa.array([], pa.large_binary())
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?"
    rb"""(?:<\?xml version=.1\.0.(?: encoding=.(?i:utf-8).)?(?: standalone=["']\w+.)? ?\?>)?"""
    rb"\s*(?P<tag><(?P<prefix>\w+:)?\w)"
)


class Unfamiliar(Exception):
    """The markup may well be right, but the fast reader doesn't know it."""


def pieces(source: Source, item: bytes) -> Iterator[bytes]:
    """The part from its root tag on, cut only before a tag that starts as `item` does.

    Where the root has a namespace prefix, that prefix is taken off every tag.
    """
    opening = source.read(PIECE_BYTES)
    root = _ROOT.match(opening)
    if root is None:
        raise Unfamiliar
    prefix = root["prefix"] or b""
    pending = opening[root.start("tag") :]
    while block := source.read(PIECE_BYTES):
        cut = block.rfind(b"<" + prefix + item)
        if cut >= 0:
            yield _unprefixed(pending + memoryview(block)[:cut], prefix)
            pending = block[cut:]
        elif len(pending := pending + block) > _LONGEST_PIECE:
            raise Unfamiliar
    yield _unprefixed(pending, prefix)


def _unprefixed(markup: bytes, prefix: bytes) -> bytes:
    return markup.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</") if prefix else markup


class Tags:
    """The tags of a piece, known by their count from its start."""

    def __init__(self, markup: bytes) -> None:
        self.markup = markup + _PADDING
        self.bytes = np.frombuffer(self.markup, np.uint8)
        # The eight bytes from every position, as one number each. Nothing is copied.
        self.words = np.ndarray(len(self.markup) - _WORD + 1, "<u8", self.markup, strides=(1,))
        self.starts = (self.bytes == ord("<")).nonzero()[0]  # and last, where the markup ends
        self._openings = self.words[self.starts[:-1]]
        if np.count_nonzero(self.starting(b"<!", b"<?")):
            raise Unfamiliar

    def starting(self, *openings: bytes) -> Flags:
        """For each tag, whether it starts in one of these ways, of eight bytes at most."""
        return reduce(or_, (_start_with(self._openings, way) for way in openings))

    def are(self, tags: Positions, *openings: bytes) -> Flags:
        """The same for these tags alone, and for openings of any length."""
        starts, found = self.starts[tags], np.zeros(len(tags), np.bool_)
        for way in openings if len(tags) else ():
            words = range(0, len(way), _WORD)
            alike = [_start_with(self.words[starts + at], way[at : at + _WORD]) for at in words]
            found |= reduce(and_, alike)
        return found

    def slices(self, starts: Positions, ends: Positions) -> pa.Array:
        """The bytes from each start to its end. They must be in order and must not overlap."""
        if not len(starts):
            return _NOTHING
        # Arrow can see the markup as slices and the gaps between them; then the gaps are dropped.
        edges = np.zeros(2 * len(starts) + 1, np.int64)
        edges[1::2], edges[2::2] = starts, ends
        buffers = [None, pa.py_buffer(edges), pa.py_buffer(self.markup)]
        with_gaps = pa.Array.from_buffers(pa.large_binary(), len(edges) - 1, buffers)
        return taken(with_gaps, np.arange(1, len(edges), 2))


def _start_with(words: NDArray[np.uint64], opening: bytes) -> Flags:
    mask = (1 << 8 * len(opening)) - 1
    found: Flags = words & mask == int.from_bytes(opening, "little")
    return found
