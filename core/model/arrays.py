"""Arrow's commonest calls by their shortest way.

For a small table, the Python in front of `Array.take` or `Array.cast` takes longer than the work.
"""

from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Arrow's own allocator holds on to tens of megabytes for each thread, where numpy can't use them.
POOL = pa.system_memory_pool()

_TAKE, _CAST = pc.get_function("array_take"), pc.get_function("cast")
_casting_to = cache(pc.CastOptions.safe)


def taken(values: pa.Array, at: NDArray[np.integer], blank: NDArray[Any] | None = None) -> pa.Array:
    return _TAKE.call([values, as_arrow(at, blank)], None, POOL)


def cast_to(values: pa.Array, kind: pa.DataType) -> pa.Array:
    return _CAST.call([values], _casting_to(kind), POOL)


def as_arrow(numbers: NDArray[np.number], blank: NDArray[Any] | None = None) -> pa.Array:
    """As `pa.array(numbers, mask=blank)`, which for a long mask takes several times as long."""
    if blank is None:
        return pa.array(numbers)
    valid = pa.py_buffer(np.packbits(~blank, bitorder="little"))
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(
        kind, len(numbers), [valid, pa.py_buffer(np.ascontiguousarray(numbers))]
    )


def utf8_bytes(texts: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The bytes of a large_string array, and where each text starts in them."""
    _, offsets, data = texts.buffers()
    starts = np.frombuffer(offsets, np.int64, len(texts) + 1, texts.offset * 8)
    return np.frombuffer(data or b"", np.uint8, starts[-1]), starts
