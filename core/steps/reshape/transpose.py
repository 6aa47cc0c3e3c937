"""Swap rows and columns: the first column becomes the header, and the header the first column."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from ...model.corrections import Corrections, Decision
from ...model.doubt import Answer, Doubt
from ...model.draft import Column, Draft, Outcome
from ...model.phrases import counted, listed, quoted
from ...outline.periods import names_time, period_of
from ...settings import Settings
from .header_cells import header_cells, level_columns
from .labels import first_own_column, without_left_out

MOST_ROWS = 16_000  # as columns, more would not fit a worksheet


def transpose(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.transpose:
        return Outcome(draft)
    labels, (height, width) = first_own_column(draft) + 1, draft.ids.shape
    if height > MOST_ROWS:
        message = f"{height:,} rows are too many to become columns, so they are not swapped."
        return Outcome(
            draft,
            doubts=(
                Doubt(message, answers=(Answer("Don't swap", settings={"transpose": False}),)),
            ),
        )
    if width <= labels or not height:
        return Outcome(draft, why=("There are no values beside the labels, so nothing to swap.",))

    columns, ids = _row_headers(draft, labels, corrections), draft.ids[:, labels:].T
    corner = draft.columns[labels - 1]
    if any(column.path or column.name for column in draft.columns):
        draft, cells = header_cells(draft, range(labels, width))
        leading = level_columns(draft, cells, corrections)
        # The corner's label names the first column as before, so that it is not lost.
        heads = tuple(cell for column in draft.columns[:labels] for cell in column.header)
        corner_name = draft.names[labels - 1] if corner.path or corner.name else ""
        if period_of(draft.sheet.shown(cells[:, 0])) == "Year" and not names_time(corner_name):
            corner_name = ""  # "Shop" was the name of the shops, and is none for the years
        leading[0] = replace(leading[0], header=heads, name=leading[0].name or corner_name)
        columns, ids = leading + columns, np.hstack([cells, ids])
    rows = np.full(len(ids), draft.box.top, np.int32)
    result = replace(
        draft, ids=np.ascontiguousarray(ids), rows=rows, lines=None, columns=tuple(columns)
    )
    names = listed([quoted(name) for name in draft.names[:labels]])
    why = f"The labels in {names} are now the header of {counted(height, 'column')}."
    return Outcome(without_left_out(result, corrections), "swapped rows and columns", (why,))


def _row_headers(draft: Draft, labels: int, corrections: Corrections) -> list[Column]:
    """A column for each row, headed by that row's labels."""
    columns = []
    for row, cells in zip(draft.rows.tolist(), draft.ids[:, :labels], strict=True):
        path = tuple(text for text, _ in groupby(filter(None, draft.sheet.shown(cells))))
        column = Column(header=tuple(cells.tolist()), path=path or (f"Row {row + 1}",))
        renamed = column.correction(Decision.RENAME, corrections)
        columns.append(replace(column, name=renamed.text) if renamed else column)
    return columns
