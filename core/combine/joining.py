"""One column from its pieces in several tables."""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa

from ..model.draft import Typed
from ..model.strings import STRING, concatenated, is_text
from ..values.cells import type_name
from ..values.formats.codes import currencies_shown
from ..values.parts import MIXED, TEXT, Part, Varied, parts_of
from ..values.texts import interleaved


def blank_column(height: int) -> Typed:
    return Typed(TEXT, pa.nulls(height, pa.large_string()))


def has_values(column: Typed) -> bool:
    return bool(column.values.null_count < len(column.values))


def sign_of(column: Typed) -> str:
    """The currency or percent sign that was typed, or that a workbook's format shows."""
    codes = {part.number_format for part in parts_of(column)}
    shown = {sign for code in codes for sign in currencies_shown(code)}
    return column.unit or " and ".join(sorted(shown)) or "%" * any("%" in code for code in codes)


def signs_clash(pieces: Collection[Typed]) -> bool:
    """A typed sign can't be taken off values that stand beside others without it."""
    return any(piece.unit for piece in pieces) and len(set(map(sign_of, pieces))) > 1


def joined(pieces: Sequence[Typed]) -> Typed:
    """Where the tables' types differ, each cell stays what it was in its own table."""
    filled = [piece for piece in pieces if has_values(piece)] or pieces[:1]
    starts = np.cumsum([0, *(len(piece.values) for piece in pieces)]).tolist()
    parts = tuple(
        Part(part.rows + start, part.values, part.number_format)
        for piece, start in zip(pieces, starts, strict=False)
        if has_values(piece)
        for part in parts_of(piece)
    )
    kind, unit = _common_type(filled), filled[0].unit
    if kind is None:
        return Varied(MIXED, interleaved(parts, starts[-1]), unit=unit, parts=parts)
    arrays = (p.values if has_values(p) else pa.nulls(len(p.values), kind) for p in pieces)
    values = concatenated([one if is_text(one) else one.cast(kind) for one in arrays])
    formats = {part.number_format for part in parts}
    if len(formats) > 1:
        return Varied(type_name(values), values, unit=unit, parts=parts)
    return Typed(type_name(values), values, "".join(formats), unit)


def _common_type(pieces: Sequence[Typed]) -> pa.DataType | None:
    if any(piece.type == MIXED for piece in pieces):
        return None
    kinds = {STRING if is_text(piece.values) else piece.values.type for piece in pieces}
    for narrow, wide in ((pa.int64(), pa.float64()), (pa.date32(), pa.timestamp("ms"))):
        if kinds == {narrow, wide}:
            return wide
    return kinds.pop() if len(kinds) == 1 else None
