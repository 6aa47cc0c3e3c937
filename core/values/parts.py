"""Columns whose cells differ in kind or in number format, as a workbook's often do."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..model.draft import Typed
from ..model.sheet import Value
from ..model.strings import decoded

TEXT = "text"
NUMBER = "number"
MIXED = "mixed"


class Part(NamedTuple):
    """Those cells of a column that have one kind and one format."""

    rows: NDArray[np.intp]
    values: pa.Array
    number_format: str


@dataclass(frozen=True)
class Varied(Typed):
    """`values` has one type, text if need be; `parts` keeps each cell as what it is."""

    parts: tuple[Part, ...] = ()


def parts_of(column: Typed) -> tuple[Part, ...]:
    if isinstance(column, Varied):
        return column.parts
    return (Part(np.arange(len(column.values)), column.values, column.number_format),)


def python_values(column: Typed, start: int, stop: int) -> list[Value]:
    """The values in a stretch of rows. Numbers and dates among text stay numbers and dates."""
    values: list[Value] = decoded(column.values[start:stop]).to_pylist()
    if column.type == MIXED:
        for part in parts_of(column):
            first, last = np.searchsorted(part.rows, [start, stop]).tolist()
            rows = part.rows[first:last].tolist()
            for row, value in zip(rows, decoded(part.values[first:last]).to_pylist(), strict=True):
                values[row - start] = value
    return values
