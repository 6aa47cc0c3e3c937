"""Collects cells one at a time, in any order, into the arrays of a Sheet."""

from array import array
from typing import Any

import numpy as np
import pyarrow as pa

from ..model.sheet import Kind, Sheet, Style


class SheetBuilder:
    def __init__(self) -> None:
        self._rows, self._columns = array("i"), array("i")
        self._kinds, self._numbers = array("B"), array("d")
        self._text_ids, self._style_ids = array("i"), array("i")
        self._texts = {"": 0}
        self._styles = {Style(): 0}

    def style_id(self, style: Style) -> int:
        return self._styles.setdefault(style, len(self._styles))

    def add(
        self, row: int, column: int, kind: Kind, number: float = 0.0, text: str = "", style: int = 0
    ) -> None:
        self._rows.append(row)
        self._columns.append(column)
        self._kinds.append(Kind.BLANK if kind == Kind.TEXT and not text else kind)
        self._numbers.append(number)
        self._text_ids.append(self._texts.setdefault(text, len(self._texts)))
        self._style_ids.append(style)

    def build(self, **details: Any) -> Sheet:
        """`details` are the Sheet's optional fields."""
        rows, columns = np.array(self._rows, np.int32), np.array(self._columns, np.int32)
        order = np.lexsort((columns, rows))
        return Sheet(
            row=rows[order],
            column=columns[order],
            kind=np.array(self._kinds, np.uint8)[order],
            number=np.array(self._numbers, np.float64)[order],
            text_id=np.array(self._text_ids, np.int32)[order],
            texts=pa.array(list(self._texts), pa.large_string()),
            style_id=np.array(self._style_ids, np.int32)[order],
            styles=tuple(self._styles),
            spans=np.empty((0, 4), np.int32),
            **details,
        )
