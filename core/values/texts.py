"""Typed values as text, a column at a time and with every digit."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.draft import Typed
from ..model.sheet import as_text
from ..model.strings import concatenated, is_text
from .parts import MIXED, Part, parts_of

_STRING = pa.large_string()
_WRITTEN_IN_FULL = 21  # digits before the point; longer numbers keep their exponent


def shown(column: Typed, decimal_mark: str = ".") -> pa.Array:
    """A column as text, with nulls for blanks. A percentage gets its sign back.

    Repeated long texts stay encoded: see `model.strings`.
    """
    if column.type == MIXED:
        return interleaved(parts_of(column), len(column.values), decimal_mark)
    if column.unit == "%":
        return pc.replace_substring(_each(column.values, _percentage), ".", decimal_mark)
    return as_texts(column.values, decimal_mark)


def interleaved(parts: Sequence[Part], length: int, decimal_mark: str = ".") -> pa.Array:
    """The parts of a column as one array of text."""
    texts = concatenated([as_texts(part.values, decimal_mark) for part in parts])
    at = np.full(length, -1)
    at[np.concatenate([part.rows for part in parts])] = np.arange(len(texts))
    return texts.take(pa.array(at, mask=at < 0))


def as_texts(values: pa.Array, decimal_mark: str = ".") -> pa.Array:
    if is_text(values):
        return values
    if pa.types.is_duration(values.type):
        return _each(values, as_text)
    texts = values.cast(_STRING)
    if pa.types.is_floating(values.type):
        # Arrow turns to an exponent at eleven digits, where people still expect them all.
        short = pc.match_substring(texts, "e+").fill_null(False)
        if short.true_count:
            texts = pc.replace_with_mask(texts, short, _each(values.filter(short), _in_full))
        return pc.replace_substring(texts, ".", decimal_mark)
    if pa.types.is_boolean(values.type):
        return pc.ascii_upper(texts)
    if pa.types.is_timestamp(values.type) or pa.types.is_time(values.type):
        return pc.replace_substring(texts, ".000", "")
    return texts


def _each(values: pa.Array, write: Callable[[Any], str]) -> pa.Array:
    encoded = values.dictionary_encode()
    return pa.array(map(write, encoded.dictionary.to_pylist()), _STRING).take(encoded.indices)


def _in_full(number: float) -> str:
    exact = Decimal(repr(number)).normalize()
    return f"{exact:f}" if exact.adjusted() < _WRITTEN_IN_FULL else repr(number)


def _percentage(number: float) -> str:
    return f"{Decimal(repr(number)).scaleb(2).normalize():f}%"
