"""The facts about each cell that layout is judged by, worked out once for a sheet."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...model.grid import merge_starts
from ...model.lazy import lazy
from ...model.sheet import LARGEST_EXACT_INTEGER, Flags, Ints, Kind, Sheet, per_sheet
from .shapes import Shapes, shapes_of

_FEW_CELLS = 24  # up to here, one by one is quicker than all at once
_SMALL_SHEET = 1000  # cells; up to here, all of them at once is quicker still
LOOKS = np.dtype(
    [(name, bool) for name in ("bold", "italic", "th", "thead", "top", "bottom", "sides")]
    + [("centred", bool), ("centred_across", bool)]
    + [("fill", np.int32), ("indent", np.int32), ("size", np.float32)]
)


@dataclass(frozen=True, eq=False)
class CellFacts:
    """Each answers for ids of any shape, and for the empty slot, -1."""

    sheet: Sheet
    shape: Shapes  # by id
    _styles: NDArray[np.void]  # LOOKS by style id
    _lengths: Ints  # by text id
    _merged: Ints  # the ascending ids of merged cells,
    _sizes: Ints  # and the rows and columns that each covers

    def looks(self, ids: Ints) -> NDArray[np.void]:
        return self._styles[np.where(ids >= 0, self.sheet.style_id[ids], -1)]

    def length(self, ids: Ints) -> Ints:
        return self._lengths[np.where(ids >= 0, self.sheet.text_id[ids], 0)]

    def height(self, ids: Ints) -> Ints:
        return self._size(ids, 0)

    def width(self, ids: Ints) -> Ints:
        return self._size(ids, 1)

    def _size(self, ids: Ints, axis: int) -> Ints:
        at = np.searchsorted(self._merged, ids, "right") - 1
        return np.where(self._merged[at] == ids, self._sizes[at, axis], np.int32(1))

    def texts(self, ids: Ints) -> NDArray[np.object_]:
        """What the cells show. For a few rows only: it makes an object for each."""
        if len(self.shape) <= _SMALL_SHEET:
            return self._all_texts[ids]
        few = ids.size <= _FEW_CELLS
        shown = [*map(self._text, ids.ravel().tolist())] if few else self.sheet.shown(ids.ravel())
        return np.array(shown, object).reshape(ids.shape)

    @lazy
    def _all_texts(self) -> NDArray[np.object_]:
        every = np.arange(len(self.sheet.kind), dtype=np.int32)
        return np.array([*self.sheet.shown(every), ""], object)

    def _text(self, cell: int) -> str:
        sheet = self.sheet
        kind = int(sheet.kind[cell]) if cell >= 0 else Kind.BLANK
        if kind <= Kind.ERROR:
            return str(sheet.texts[int(sheet.text_id[cell])].as_py()) if kind else ""
        if kind == Kind.NUMBER and abs(number := float(sheet.number[cell])) < LARGEST_EXACT_INTEGER:
            return str(int(number) if number.is_integer() else number)
        return sheet.shown(np.array([cell], np.int32))[0]

    def stressed(self, ids: Ints) -> Flags:
        return self._stressed_styles[self.sheet.style_id[ids]] & (ids >= 0)

    @lazy
    def _stressed_styles(self) -> Flags:
        return np.array([one.bold or one.th or bool(one.fill) for one in self.sheet.styles])

    @lazy
    def has_borders(self) -> bool:
        return any(one.top or one.bottom or one.left or one.right for one in self.sheet.styles)


@per_sheet
def cells_of(sheet: Sheet) -> CellFacts:
    # The empty slot comes last among equals, so it is 1 by 1 even where a merge has no cell.
    merged = np.append(merge_starts(sheet), np.int32(-1))
    sizes = np.vstack([sheet.spans[:, 2:], np.ones((1, 2), np.int32)])
    order = np.argsort(merged, kind="stable")
    lengths = np.asarray(pc.utf8_length(sheet.texts), np.int32)
    return CellFacts(sheet, shapes_of(sheet), _looks(sheet), lengths, merged[order], sizes[order])


def _looks(sheet: Sheet) -> NDArray[np.void]:
    fills = {"": 0}
    looks = np.zeros(len(sheet.styles) + 1, LOOKS)
    looks[:-1] = [
        (
            *(one.bold, one.italic, one.th, one.row_group == "thead"),
            *(one.top, one.bottom, one.left or one.right, one.centred, one.centred_across),
            *(fills.setdefault(one.fill, len(fills)), one.indent, one.size),
        )
        for one in sheet.styles
    ]
    return looks
