"""Columns of text. One that repeats long texts is a dictionary array, which holds each once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .arrays import as_arrow, taken, utf8_bytes

STRING = pa.large_string()

_FEW_ROWS, _FEW_BYTES = 50, 250_000  # in a column; fewer are not worth encoding
_SHORT = 32  # bytes a row; nor are these


def texts_at(
    pool: pa.Array, at: NDArray[np.integer], blank: NDArray[np.bool_] | None = None
) -> pa.Array:
    """The texts at these places of a pool, null where `blank`."""
    if len(at) > _FEW_ROWS and pool.get_total_buffer_size() * len(at) > _FEW_BYTES:
        starts, filled = utf8_bytes(pool)[1], at if blank is None else at[~blank]
        size = (starts[1:].take(filled) - starts.take(filled)).sum()
        if size > max(_FEW_BYTES, _SHORT * len(at)):
            places = as_arrow(at, blank).dictionary_encode()
            used = pool.take(places.dictionary)
            if size > 2 * used.nbytes:
                return used.dictionary_encode().take(places.indices)
    return taken(pool, at, blank)


def python_texts(pool: pa.Array, at: NDArray[np.integer]) -> list[str]:
    """As `texts_at`; the rows of a repeated text share one str."""
    values = texts_at(pool, at)
    texts: list[str] = stored_texts(values).to_pylist()
    return [texts[at] for at in values.indices.to_pylist()] if values.type != STRING else texts


def is_text(values: pa.Array) -> bool:
    return bool(values.type == STRING or pa.types.is_dictionary(values.type))


def stored_texts(values: pa.Array) -> pa.Array:
    """Each text at least once, for asking whether any is of some kind."""
    return values.dictionary if pa.types.is_dictionary(values.type) else values


def decoded(values: pa.Array) -> pa.Array:
    """With a text of its own for every row. Of a long column, take a slice first."""
    return values.dictionary_decode() if pa.types.is_dictionary(values.type) else values


def decoded_bytes(values: pa.Array) -> int:
    if not pa.types.is_dictionary(values.type):
        return int(values.nbytes) if values.type == STRING else 0
    return int(pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0)


def longest_encoded(values: pa.Array) -> int:
    """The most bytes that decoding takes for one row."""
    if not pa.types.is_dictionary(values.type):
        return 0
    return int(pc.max(pc.binary_length(values.dictionary)).as_py() or 0)


def concatenated(arrays: Sequence[pa.Array]) -> pa.Array:
    """Arrays of one type, but that texts may be encoded in some."""
    if any(pa.types.is_dictionary(one.type) for one in arrays):
        arrays = [one.dictionary_encode() for one in arrays]
    return pa.concat_arrays(arrays)
