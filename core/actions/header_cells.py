"""A header as cells that can stand in the body, for the actions that move it there."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft, unique_names
from ..model.fate import Fate
from ..model.sheet import Ints, Sheet
from ..outline.periods import period_of


def header_cells(draft: Draft, columns: Sequence[int]) -> tuple[Sheet, Ints]:
    """A row of ids for each of these columns, one id a header level.

    A name that stands in no cell, as one that a person gave, gets a new cell in the draft's sheet.
    """
    sheet, chosen = draft.sheet, [draft.columns[at] for at in columns]
    depth = max(1, *(max(len(column.header), len(column.path)) for column in chosen))
    cells = np.full((len(chosen), depth), -1, np.int32)
    new_texts: list[str] = []
    for own, column, at in zip(cells, chosen, columns, strict=True):
        own[: len(column.header)] = column.header
        said = tuple(text for text, _ in groupby(filter(None, sheet.shown(own))))
        if column.name or not column.path or said != column.path:
            path = [*column.path[:-1], column.name] if column.name else column.path
            path = path or [draft.names[at]]
            own[:] = -1
            own[: len(path)] = len(sheet.kind) + len(new_texts) + np.arange(len(path))
            new_texts += path
    heads = [cell for column in chosen for cell in column.header]
    if new_texts:
        corner = np.full(len(new_texts), max([0, *heads]), np.int32)
        sheet = sheet.with_cells(pa.array(new_texts, pa.large_string()), corner)[0]
    used = sheet.kinds(cells).any(axis=0)
    return sheet, cells[:, used]


def level_columns(sheet: Sheet, cells: Ints) -> list[Column]:
    """A column for each header level, named for what that level holds."""
    periods = [period_of(sheet.shown(level)) for level in cells.T]
    last = len(periods) - 1
    names = [period or ("Category" if at == last else "Group") for at, period in enumerate(periods)]
    return [Column(path=(name,), fate=Fate.HEADER) for name in unique_names(names)]
