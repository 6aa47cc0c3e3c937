"""One column from its pieces in several tables."""

from collections.abc import Collection, Mapping, Sequence

import pyarrow as pa

from ..model.draft import Typed
from ..model.strings import STRING, concatenated, is_text
from ..values.cells import type_name
from ..values.formats.codes import currencies_shown
from ..values.parts import MIXED, TEXT, Part, Varied, parts_of
from ..values.texts import interleaved


def has_values(column: Typed) -> bool:
    return bool(column.values.null_count < len(column.values))


def sign_of(column: Typed) -> str:
    """The currency or percent sign that was typed, or that a workbook's format shows."""
    codes = _formats(column)
    shown = {sign for code in codes for sign in currencies_shown(code)}
    return column.unit or " and ".join(sorted(shown)) or "%" * any("%" in code for code in codes)


def signs_clash(pieces: Collection[Typed]) -> bool:
    """A typed sign can't be taken off values that stand beside others without it."""
    return any(piece.unit for piece in pieces) and len(set(map(sign_of, pieces))) > 1


def joined(pieces: Mapping[int, Typed], height: int) -> Typed:
    """By their first rows, ascending; the rows between them are blank.

    Where the tables' types differ, each cell stays what it was in its own table.
    """
    filled = {start: piece for start, piece in pieces.items() if has_values(piece)}
    telling = list(filled.values()) or [pieces.get(0) or Typed(TEXT, pa.nulls(0, STRING))]
    kind, unit = _common_type(telling), telling[0].unit
    if kind is None:
        parts = _parts(filled)
        return Varied(MIXED, interleaved(parts, height), unit=unit, parts=parts)
    arrays, end = [], 0
    for start, piece in filled.items():
        if start > end:
            arrays.append(pa.nulls(start - end, kind))
        own = piece.values
        arrays.append(own if own.type == kind or is_text(own) else own.cast(kind))
        end = start + len(own)
    if end < height or not arrays:
        arrays.append(pa.nulls(height - end, kind))
    values = concatenated(arrays) if arrays[1:] else arrays[0]
    formats = {code for piece in filled.values() for code in _formats(piece)}
    if len(formats) > 1:
        return Varied(type_name(values), values, unit=unit, parts=_parts(filled))
    return Typed(type_name(values), values, "".join(formats), unit)


def _parts(pieces: Mapping[int, Typed]) -> tuple[Part, ...]:
    return tuple(
        Part(part.rows + start, part.values, part.number_format)
        for start, piece in pieces.items()
        for part in parts_of(piece)
    )


def _formats(column: Typed) -> set[str]:
    return {one.number_format for one in (column.parts if isinstance(column, Varied) else [column])}


def _common_type(pieces: Sequence[Typed]) -> pa.DataType | None:
    if any(piece.type == MIXED for piece in pieces):
        return None
    kinds = {STRING if is_text(piece.values) else piece.values.type for piece in pieces}
    for narrow, wide in ((pa.int64(), pa.float64()), (pa.date32(), pa.timestamp("ms"))):
        if kinds == {narrow, wide}:
            return wide
    return kinds.pop() if len(kinds) == 1 else None
