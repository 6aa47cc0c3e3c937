"""What both readers of a worksheet share: the cells that they return, and how tags are read."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.sheet import Ints
from ..damage import whole
from ..room import check_cell_count, check_text_size
from ..safe_xml import is_true, is_zero

Codes = NDArray[np.uint8]

NOT_SHARED = -1
ISO_DATE = "d"
FORMULA_TEXT = "str"


class Formula(IntEnum):
    NONE = 0
    WITH_RESULT = 1
    NO_RESULT = 2


class XlsxCells(NamedTuple):
    """Cells as the file lists them. Dates are still numbers."""

    row: Ints
    column: Ints
    style: Ints  # as numbered in the file
    kind: Codes
    number: NDArray[np.float64]
    shared: Ints  # a position among the shared strings, or NOT_SHARED
    formula: Codes
    texts: pa.Array  # of the other TEXT and ERROR cells, in their order
    formulas: pa.Array  # of the cells that have one: the bytes of its start tag and its text


def joined(parts: Iterable[XlsxCells]) -> XlsxCells:
    """One or more parts end to end. A bytearray grows in place, so no cell is held twice."""
    following = iter(parts)
    first, second = next(following), next(following, None)
    if second is None:
        check_cell_count(len(first.row))
        return first
    stores = [bytearray() for _ in XlsxCells._fields[:-2]]
    texts, formulas, count, text_size = [], [], 0, 0
    for part in chain([first, second], following):
        arrays: tuple[NDArray[Any], ...] = part[:-2]
        for store, array in zip(stores, arrays, strict=True):
            store.extend(array.data)
        texts.append(part.texts)
        formulas.append(part.formulas)
        count += len(part.row)
        text_size += part.texts.nbytes + part.formulas.nbytes
        check_cell_count(count)
        check_text_size(text_size)
    grown = (np.frombuffer(store, array.dtype) for store, array in zip(stores, arrays, strict=True))
    return XlsxCells._make([*grown, pa.concat_arrays(texts), pa.concat_arrays(formulas)])


def row_looks(settings: Mapping[str, str]) -> tuple[bool, int]:
    """Whether a row with these attributes is hidden, and its depth of grouping."""
    hidden = is_true(settings.get("hidden")) or is_zero(settings.get("ht"))
    return hidden, whole(settings.get("outlineLevel"))
