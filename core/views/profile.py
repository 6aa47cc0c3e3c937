"""A column of the result at a glance: how full it is, and how its values are spread."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.draft import Typed
from ..model.phrases import counted
from ..values.texts import shown

STRETCHES = 12
COMMONEST = 5


class Profile(NamedTuple):
    fullness: str
    spread: str
    bars: list[tuple[str, int]]  # a label, and the rows that have such a value
    is_scale: bool  # the bars are equal stretches from least to greatest, not the commonest values


def profile(column: Typed) -> Profile:
    present = column.values.drop_null()
    fullness = _fullness(len(present), len(column.values))
    if not len(present):
        return Profile(fullness, "", [], False)
    texts = shown(column).drop_null()
    scale = _scale(present)
    if scale is None or scale.min() == scale.max():
        counts = pc.value_counts(texts)
        order = pc.array_sort_indices(counts.field("counts"), "descending")[:COMMONEST]
        bars = [(one["values"], one["counts"]) for one in counts.take(order).to_pylist()]
        return Profile(fullness, counted(len(counts), "different value"), bars, False)
    order = np.argsort(scale)

    def between(first: int, last: int) -> str:
        ends = dict.fromkeys(texts[order[at]].as_py() for at in (first, last))
        return " to ".join(ends)

    counts, _ = np.histogram(scale, STRETCHES)
    ends = np.cumsum(counts).tolist()
    # An empty stretch has nothing to be named by, but it keeps its place on the scale.
    bars = [
        (between(end - count, end - 1) if count else f"none ({number})", count)
        for number, (count, end) in enumerate(zip(counts.tolist(), ends, strict=True), 1)
    ]
    return Profile(fullness, between(0, -1), bars, True)


def _fullness(filled: int, rows: int) -> str:
    if filled in (0, rows):
        return "no blanks" if filled else "empty"
    return f"{filled * 100 // rows}% full, {counted(rows - filled, 'blank')}"


def _scale(values: pa.Array) -> np.ndarray | None:
    """Numbers, dates and times as points on a line; None for values that have no order."""
    if pa.types.is_temporal(values.type):
        values = values.view(pa.int32() if values.type.bit_width == 32 else pa.int64())
    if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
        points = np.asarray(values, float)
        return points if np.isfinite(points).all() else None
    return None
