"""The facts about each cell that layout is judged by, worked out once for a sheet."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...model.grid import merge_starts
from ...model.lazy import lazy
from ...model.sheet import Flags, Ints, Sheet, per_sheet
from .shapes import Shapes, shapes_of

_SMALL_SHEET = 1000  # cells; all of them cost less than the many small requests would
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
            return self._all_texts.take(ids)
        return np.array(self.sheet.shown(ids.ravel()), object).reshape(ids.shape)

    @lazy
    def _all_texts(self) -> NDArray[np.object_]:
        return np.array(
            [*self.sheet.shown(np.arange(len(self.shape) - 1, dtype=np.int32)), ""], object
        )

    def stressed(self, ids: Ints) -> Flags:
        looks = self.looks(ids)
        stressed: Flags = looks["bold"] | looks["th"] | (looks["fill"] > 0)
        return stressed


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
