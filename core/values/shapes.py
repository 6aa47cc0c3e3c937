"""Texts grouped by shape: "1,234.50" and "7,801.25" are both "9,999.99".

A long column has few shapes. Each is parsed once, in plain Python, and what it tells holds for
every text of that shape, down to the place of each digit.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.arrays import utf8_bytes
from ..model.lazy import lazy
from ..model.sheet import Flags, Ints, Kind, Sheet, per_sheet
from .cells import Floats

Span = tuple[int, int]  # start and stop

_WIDE_DIGIT = re.compile(rb"\xef\xbc[\x90-\x99]")  # ０ to ９ in UTF-8
# Something that begins as a number does, or no more than a word or two. Read alike by re, for
# a few texts, and by RE2, which takes milliseconds to compile it at each call.
_SHORT = r"^(?:[^A-Za-z]{0,24}(?:[A-Za-z]{1,3}[^A-Za-z]{0,24})?[0-9].{0,24}|.{1,16})$"
_FEW = 64
_NARROW = str.maketrans("０１２３４５６７８９，．－＋／：", "0123456789,.-+/:")


@dataclass(frozen=True, eq=False)
class Texts:
    """The text cells of one column."""

    pool: pa.Array
    ids: Ints  # of each cell, in the pool
    shapes: list[str]  # those that occur
    shape_ids: NDArray[np.intp]  # of each cell, in `shapes`

    @classmethod
    def of(cls, sheet: Sheet, ids: Ints) -> "Texts":
        pool, shape_of_text, shapes = _shapes(sheet)
        if len(ids) < _FEW:  # for which Arrow takes longer to start than to work
            of_cell = shape_of_text.take(ids).tolist()
            seen = {shape: at for at, shape in enumerate(dict.fromkeys(of_cell))}
            order = np.fromiter(map(seen.__getitem__, of_cell), np.intp, len(ids))
            return cls(pool, ids, [shapes[at].as_py() for at in seen], order)
        own = pa.array(shape_of_text[ids]).dictionary_encode()
        shape_ids = own.indices.to_numpy().astype(np.intp)
        return cls(pool, ids, shapes.take(own.dictionary).to_pylist(), shape_ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, at: int) -> str:
        return str(self.pool[int(self.ids[at])].as_py())

    @property
    def counts(self) -> list[int]:
        """How many cells have each shape."""
        counts: list[int] = np.bincount(self.shape_ids, minlength=len(self.shapes)).tolist()
        return counts

    def having(self, wanted: list[bool]) -> Flags:
        """From a flag for each shape to a flag for each cell."""
        return np.array(wanted, bool).take(self.shape_ids)

    def only(self, wanted: list[bool]) -> "Texts":
        """The cells of the wanted shapes."""
        if all(wanted):
            return self
        cells = self.having(wanted)
        shapes = [shape for shape, keep in zip(self.shapes, wanted, strict=True) if keep]
        new_ids = np.cumsum(wanted) - 1
        return Texts(self.pool, self.ids[cells], shapes, new_ids[self.shape_ids[cells]])

    def spread(self, wanted: list[bool], numbers: Floats) -> Floats:
        """From a number for each cell of `only` to one for every cell, NaN for the others."""
        if all(wanted):
            return numbers
        every = np.full(len(self), np.nan)
        every[self.having(wanted)] = numbers
        return every

    def example(self, wanted: list[bool]) -> str:
        """The first text of a wanted shape."""
        return self[int(self.having(wanted).argmax())]

    def cut(self, spans: Sequence[Span]) -> pa.Array:
        """From a span of characters in each shape to that piece of each cell's text."""
        in_bytes = [
            (len(shape[:start].encode()), len(shape[start:stop].encode()))
            for shape, (start, stop) in zip(self.shapes, spans, strict=True)
        ]
        first, length = np.array(in_bytes, np.int64).reshape(-1, 2)[self.shape_ids].T
        data, starts = utf8_bytes(self.pool)
        offsets = np.append(0, np.cumsum(length))
        at = np.repeat(starts[self.ids] + first - offsets[:-1], length) + np.arange(offsets[-1])
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data[at])]
        return pa.Array.from_buffers(pa.large_string(), len(self), buffers)

    def pieces(self, spans: Sequence[Span]) -> "Texts":
        """As `cut`, but as texts of their own."""
        shapes = [shape[slice(*span)] for shape, span in zip(self.shapes, spans, strict=True)]
        return Texts(self.cut(spans), np.arange(len(self), dtype=np.int32), shapes, self.shape_ids)


class Guess(NamedTuple):
    """What a reading assumes that nothing in the texts shows."""

    assumes: str
    otherwise: str  # what a text may be instead
    usual_in: str = ""  # RE2 for the letters of a language in which nobody would ask


@dataclass(frozen=True, eq=False)
class Conversion:
    """One way to read the texts of a column."""

    kind: Kind
    numbers: Floats  # as a Sheet stores that kind; NaN for each text that doesn't fit
    convention: str = ""  # the decimal mark or date order that it rests on, if it rests on one
    number_format: str = ""
    unit: str = ""
    objection: str = ""  # why the texts had better stay text, though they look like this kind
    guess: Guess | None = None
    short_years: tuple[int, ...] = ()  # the first and last of those written in two digits

    @lazy
    def fits(self) -> Flags:
        return ~np.isnan(self.numbers)

    @lazy
    def fitting(self) -> int:
        return int(np.count_nonzero(self.fits))

    @property
    def all_fit(self) -> bool:
        return self.fitting == len(self.numbers)


def short_texts(sheet: Sheet, ids: Ints) -> tuple[NDArray[np.intp], Texts]:
    """Where in a flat array of ids the texts are that have no long word, and those texts.

    This spares a loop over the shapes of prose, which has as many shapes as cells.
    """
    kinds = sheet.kinds(ids)
    at = np.flatnonzero((kinds == Kind.TEXT) | (kinds == Kind.ERROR))
    at = at[_is_short(sheet)[sheet.text_id[ids[at]]]]
    return at, Texts.of(sheet, sheet.text_id[ids[at]])


@per_sheet
def _is_short(sheet: Sheet) -> Flags:
    return shaped_like(sheet, _SHORT)


def shaped_like(sheet: Sheet, pattern: str) -> Flags:
    """For each of a sheet's texts, whether its shape matches a pattern for `re` and RE2."""
    _, shape_of_text, shapes = _shapes(sheet)
    if len(shapes) <= _FEW:
        found = list(map(bool, map(re.compile(pattern).search, shapes.to_pylist())))
    else:
        found = pc.match_substring_regex(shapes, pattern)
    flags: Flags = np.asarray(found)[shape_of_text]
    return flags


@per_sheet
def written_in(sheet: Sheet, letters: str) -> bool:
    """`letters` is an RE2 pattern."""
    return bool(pc.match_substring_regex(sheet.texts, letters).true_count)


def narrowed(text: str) -> str:
    """East Asian keyboards type digits and signs at full width."""
    return text.translate(_NARROW)


@per_sheet
def _shapes(sheet: Sheet) -> tuple[pa.Array, Ints, pa.Array]:
    """The texts in plain digits, their shape ids, and the shapes, in which a first zero stays."""
    pool = sheet.texts
    data, starts = utf8_bytes(pool)
    if _WIDE_DIGIT.search(data.data):
        wide = pc.match_substring_regex(pool, "[０-９]")
        plain = pa.array(map(narrowed, pool.filter(wide).to_pylist()), pool.type)
        pool = pc.replace_with_mask(pool, wide, plain)
        data, starts = utf8_bytes(pool)
    digit = data - ord("0") < 10  # a byte below wraps round
    after_digit = np.concatenate([[False], digit])
    after_digit[starts] = False
    hidden = digit & (after_digit[:-1] | (data != ord("0")))
    masked = np.where(hidden, np.uint8(ord("9")), data)
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(masked)]
    shapes = pa.Array.from_buffers(pa.large_string(), len(sheet.texts), buffers).dictionary_encode()
    return pool, shapes.indices.to_numpy(), shapes.dictionary
