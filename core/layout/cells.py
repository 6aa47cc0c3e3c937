"""The facts about each cell that layout is judged by, worked out once for a sheet."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..grid import merge_starts
from ..sheet import Flags, Ints, Sheet, per_sheet
from .shapes import Shapes, shapes_of

LOOKS = np.dtype(
    [(name, bool) for name in ("bold", "italic", "th", "thead", "tfoot", "centred")]
    + [(name, bool) for name in ("top", "bottom", "sides", "centred_across")]
    + [("fill", np.int32), ("indent", np.int32), ("size", np.float32)]
)


@dataclass(frozen=True, eq=False)
class Cells:
    """Arrays by cell id. Each has a spare last entry, which answers for the empty slot, -1."""

    sheet: Sheet
    shape: Shapes
    height: Ints  # rows and columns that the cell covers
    width: Ints
    style_id: Ints
    styles: NDArray[np.void]  # LOOKS by style id
    text_id: Ints
    text_length: Ints  # by text id

    def looks(self, ids: Ints) -> NDArray[np.void]:
        return self.styles[self.style_id[ids]]

    def length(self, ids: Ints) -> Ints:
        return self.text_length[self.text_id[ids]]

    def texts(self, ids: Ints) -> NDArray[np.object_]:
        """What the cells show, in the shape of `ids`. For a few rows only: it makes objects."""
        return np.array(self.sheet.shown(ids.ravel()), object).reshape(ids.shape)

    def stressed(self, ids: Ints) -> Flags:
        looks = self.looks(ids)
        stressed: Flags = (looks["bold"] | looks["th"] | (looks["fill"] > 0)) & (ids >= 0)
        return stressed


@per_sheet
def cells_of(sheet: Sheet) -> Cells:
    sizes = np.ones((2, len(sheet.kind) + 1), np.int32)
    sizes[:, merge_starts(sheet)] = sheet.spans[:, 2:].T
    sizes[:, -1] = 1
    return Cells(
        sheet,
        np.append(shapes_of(sheet), np.uint8(0)),
        sizes[0],
        sizes[1],
        np.append(sheet.style_id, np.int32(-1)),
        _looks(sheet),
        np.append(sheet.text_id, np.int32(0)),
        np.asarray(pc.utf8_length(sheet.texts), np.int32),
    )


def _looks(sheet: Sheet) -> NDArray[np.void]:
    fills = {"": 0}
    looks = np.zeros(len(sheet.styles) + 1, LOOKS)
    looks[:-1] = [
        (
            *(one.bold, one.italic, one.th, one.row_group == "thead", one.row_group == "tfoot"),
            *(one.centred, one.top, one.bottom, one.left or one.right, one.centred_across),
            *(fills.setdefault(one.fill, len(fills)), one.indent, one.size),
        )
        for one in sheet.styles
    ]
    return looks
