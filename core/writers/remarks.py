"""Titles, fields and notes as a table of their own, for formats that hold several tables."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from ..model.draft import Typed
from ..model.sheet import Value
from ..values.parts import MIXED, TEXT, Part, Varied
from ..values.texts import interleaved
from .dataset import Dataset

REMARKS = "Titles and notes"

_STRING = pa.large_string()
_IN_MILLISECONDS = {
    pa.string(): _STRING,
    pa.timestamp("us"): pa.timestamp("ms"),
    pa.time64("us"): pa.time32("ms"),
    pa.duration("us"): pa.duration("ms"),
}


def remarks_table(
    tables: Mapping[str, Dataset], first_column: str, longest: int | None = None
) -> Dataset | None:
    """A field's name is its Text, beside its Value. Over `longest`, a text takes several rows."""
    rows = [
        (name, kind, text, value)
        for name, dataset in tables.items()
        for kind, whole_text, whole_value in dataset.remarks
        for text in _pieces(whole_text, longest)
        for value in _pieces(whole_value, longest)
    ]
    if not rows:
        return None
    *texts, values = zip(*rows, strict=True)
    columns = [Typed(TEXT, pa.array(own, _STRING)) for own in texts]
    if any(value is not None for value in values):
        columns.append(_mixed(values))
    names = (first_column, "Kind", "Text", "Value")[: len(columns)]
    return Dataset(REMARKS, list(names), tuple(columns), names)


def _pieces(value: Value, longest: int | None) -> Sequence[Value]:
    if longest and isinstance(value, str) and value:
        return [value[start : start + longest] for start in range(0, len(value), longest)]
    return [value]


def _mixed(values: Sequence[Value]) -> Varied:
    rows: dict[type, list[int]] = {}
    for row, value in enumerate(values):
        if value is not None:
            rows.setdefault(type(value), []).append(row)
    parts = []
    for own in rows.values():
        array = pa.array([values[row] for row in own])
        kind = _IN_MILLISECONDS.get(array.type, array.type)
        parts.append(Part(np.array(own), array.cast(kind, safe=False), ""))
    return Varied(MIXED, interleaved(parts, len(values)), parts=tuple(parts))
