"""One column's cells as arrays, and the typed column that they make."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..model.arrays import as_arrow
from ..model.draft import Typed
from ..model.lazy import lazy
from ..model.sheet import DAY, LARGEST_EXACT_INTEGER, Flags, Ints, Kind, Sheet, per_sheet
from ..model.strings import texts_at
from .parts import MIXED, NUMBER, TEXT, Part, Varied
from .texts import interleaved

Floats = NDArray[np.float64]

_TYPE_NAMES = {
    pa.int64(): NUMBER,
    pa.float64(): NUMBER,
    pa.bool_(): "true or false",
    pa.date32(): "date",
    pa.timestamp("ms"): "date and time",
    pa.time32("ms"): "time",
    pa.duration("ms"): "duration",
}
_BLANK = int(Kind.BLANK)  # numpy takes several times as long to compare with an enum
_FILLED_KINDS = [int(kind) for kind in Kind if kind != Kind.BLANK]
_PLAIN_FORMATS = ("General", "@")


@dataclass(frozen=True, eq=False)
class ColumnCells:
    """Arrays as in a Sheet, but with an entry for each row of one column."""

    kind: NDArray[np.uint8]  # an error counts as text
    number: Floats
    text_id: Ints
    format_id: Ints
    texts: pa.Array
    formats: tuple[str, ...]

    @classmethod
    def of(cls, sheet: Sheet, ids: Ints) -> "ColumnCells":
        kind, format_of_style, formats = _lookups(sheet)
        # An empty slot, id -1, is BLANK in `kind`, so what the other arrays give for it is unused.
        at = ids.astype(np.intp)  # once, and not in each lookup
        format_id = format_of_style.take(sheet.style_id[at])
        return cls(kind[at], sheet.number[at], sheet.text_id[at], format_id, sheet.texts, formats)

    @lazy
    def kinds(self) -> set[int]:
        """Those that occur, blanks apart."""
        present = self.kind.tobytes()
        return {kind for kind in _FILLED_KINDS if kind in present}

    def rows_of(self, kind: Kind) -> NDArray[np.intp]:
        return (self.kind == int(kind)).nonzero()[0] if kind in self.kinds else np.zeros(0, np.intp)

    def with_numbers(
        self, rows: NDArray[np.intp], kind: Kind, numbers: Floats | float, number_format: str = ""
    ) -> "ColumnCells":
        kinds, number, format_id = self.kind.copy(), self.number.copy(), self.format_id.copy()
        kinds[rows], number[rows], format_id[rows] = int(kind), numbers, len(self.formats)
        formats = (*self.formats, number_format)
        return ColumnCells(kinds, number, self.text_id, format_id, self.texts, formats)

    def typed(self) -> Typed:
        kinds = self.kinds
        blank = self.kind == _BLANK if np.count_nonzero(self.kind) < len(self.kind) else None
        if kinds <= {Kind.TEXT}:
            return Typed(TEXT, texts_at(self.texts, self.text_id, blank))
        if len(kinds) > 1:
            parts = self._parts()
            return Varied(MIXED, interleaved(parts, len(self.kind)), parts=parts)
        values = values_of(
            min(kinds), self.number if blank is None else self.number * ~blank, blank
        )
        used = self.number_formats or self._formats_of(min(kinds))
        if len(used) == 1:
            return Typed(type_name(values), values, self.formats[used[0]])
        return Varied(type_name(values), values, parts=self._parts())

    def _formats_of(self, kind: int) -> list[int]:
        """The ids of those that the cells of a kind have."""
        if len(self.formats) == 1:
            return [0]
        own = self.format_id + 1
        own *= self.kind == int(kind)  # several times as quick as picking by flags
        used: list[int] = np.bincount(own)[1:].nonzero()[0].tolist()
        return used

    def _parts(self) -> tuple[Part, ...]:
        parts = []
        for kind in sorted(self.kinds):
            of_kind = np.flatnonzero(self.kind == kind)
            if kind == Kind.TEXT:
                parts.append(Part(of_kind, texts_at(self.texts, self.text_id[of_kind]), ""))
                continue
            for format_id in self._formats_of(kind):
                rows = of_kind[self.format_id[of_kind] == format_id]
                parts.append(
                    Part(rows, values_of(kind, self.number[rows]), self.formats[format_id])
                )
        return tuple(parts)

    def with_texts(self, rows: NDArray[np.intp], texts: pa.Array) -> "ColumnCells":
        kind, text_id = self.kind.copy(), self.text_id.copy()
        kind[rows], text_id[rows] = Kind.TEXT, len(self.texts) + np.arange(len(rows))
        return replace(
            self, kind=kind, text_id=text_id, texts=pa.concat_arrays([self.texts, texts])
        )

    @lazy
    def number_formats(self) -> list[int]:
        """The ids of those that its stored numbers have."""
        return self._formats_of(Kind.NUMBER) if Kind.NUMBER in self.kinds else []

    def numbers_in(self, format_id: int) -> NDArray[np.intp]:
        """Their rows."""
        return np.flatnonzero((self.kind == Kind.NUMBER) & (self.format_id == format_id))


def type_name(values: pa.Array) -> str:
    return _TYPE_NAMES.get(values.type, TEXT)


@per_sheet
def _lookups(sheet: Sheet) -> tuple[NDArray[np.uint8], Ints, tuple[str, ...]]:
    """Each cell's kind, with a spare BLANK for id -1; each style's format id; the formats."""
    kind = np.concatenate([sheet.kind, np.zeros(1, np.uint8)])
    kind[kind == int(Kind.ERROR)] = int(Kind.TEXT)
    ids = {"": 0}
    codes = (style.number_format for style in sheet.styles)
    of_style = [0 if code in _PLAIN_FORMATS else ids.setdefault(code, len(ids)) for code in codes]
    return kind, np.array(of_style, np.int32), tuple(ids)


def values_of(kind: int, numbers: Floats, blank: Flags | None = None) -> pa.Array:
    if kind == Kind.NUMBER:
        whole = not np.count_nonzero(np.rint(numbers) != numbers)
        whole = whole and not np.count_nonzero(np.abs(numbers) > LARGEST_EXACT_INTEGER)
        return as_arrow(numbers.astype(np.int64) if whole else numbers, blank)
    if kind == Kind.BOOLEAN:
        return pa.array(numbers != 0, mask=blank)
    milliseconds = np.rint(numbers * 1000).astype(np.int64)
    if kind == Kind.DURATION:
        return pa.array(milliseconds, pa.duration("ms"), mask=blank)
    days, of_day = np.divmod(milliseconds, DAY * 1000)
    if kind == Kind.TIME:
        return pa.array(of_day.astype(np.int32), pa.time32("ms"), mask=blank)
    if of_day.any():
        return pa.array(milliseconds, pa.timestamp("ms"), mask=blank)
    return as_arrow(days.astype(np.int32), blank).view(pa.date32())
