"""What both readers of a worksheet share: the cells that they return, and how tags are read."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...sheet import Ints
from ..safe_xml import is_true
from ..worksheet import Layout

NOT_SHARED = -1
ISO_DATE = "d"
FORMULA_TEXT = "str"


class Cells(NamedTuple):
    """Cells as the file lists them. Dates are still numbers."""

    row: Ints
    column: Ints
    style: Ints  # as numbered in the file
    kind: NDArray[np.uint8]
    number: NDArray[np.float64]
    shared: Ints  # a position among the shared strings, or NOT_SHARED
    texts: pa.Array  # of the other TEXT and ERROR cells, in their order


def note_row(layout: Layout, row: int, settings: Mapping[str, str]) -> None:
    if is_true(settings.get("hidden")) or settings.get("ht") == "0":
        layout.hidden_rows.append(range(row, row + 1))
    if depth := int(settings.get("outlineLevel") or 0):
        layout.outline.append((range(row, row + 1), depth))
