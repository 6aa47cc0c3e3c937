"""A table's top left corner, small enough to stand on a button."""

from typing import NamedTuple

import numpy as np

from ..model.draft import Draft
from .texts import sheet_texts

_ROWS, _COLUMNS, _LETTERS = 3, 5, 14
GAP = "…"


class Thumbnail(NamedTuple):
    names: list[str]
    rows: list[list[str]]


def picture_of(draft: Draft, with_last_row: bool = False) -> Thumbnail:
    """Of a wide table the first columns and the last two, where a reshape puts what is new."""
    height, width = draft.ids.shape
    columns = list(range(bool(draft.parts) and width > _COLUMNS, width))  # Source tells least
    if len(columns) > _COLUMNS:
        columns[2:-2] = [-1]
    rows = list(range(min(height, _ROWS)))
    if with_last_row and height > _ROWS:
        rows[-1:] = [-1, height - 1]

    def line(row: int) -> list[str]:
        texts = sheet_texts(draft.sheet, draft.ids[row, np.array(columns, np.intp)])
        return [
            GAP if min(row, at) < 0 else _short(text)
            for at, (text, _) in zip(columns, texts, strict=True)
        ]

    return Thumbnail(
        [GAP if at < 0 else _short(draft.names[at]) for at in columns], list(map(line, rows))
    )


def _short(text: str) -> str:
    return text if len(text) <= _LETTERS else text[: _LETTERS - 1] + GAP
