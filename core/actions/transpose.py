"""Swap rows and columns: the first column becomes the header, and the header the first column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.lineage import hashes_of
from ..model.phrases import counted, listed, quoted
from ..outline.periods import names_time, period_of
from .action import Action, Plan, unchanged
from .evidence.headers import on_its_side
from .evidence.profile import LIKELY
from .finding import DoesNotFit, first_own_column
from .header_cells import header_cells, level_columns
from .read_as import common_type

MOST_ROWS = 16_000  # as columns, more would not fit a worksheet


@dataclass(frozen=True)
class Transpose(Action):
    """
    Account   B9   B8    Transpose()   Account  Currency  Limit
    Currency  USD  CNY                 B9       USD       100
    Limit     100  250                 B8       CNY       250
    """

    name, title, about = "transpose", "Swap rows and columns", "Turns the table on its side."

    @property
    def per_table(self) -> bool:
        return True

    def plan(self, draft: Draft) -> Plan:
        labels, (height, width) = first_own_column(draft) + 1, draft.ids.shape
        if height > MOST_ROWS:
            raise DoesNotFit(f"{height:,} rows are too many to become columns")
        if width <= labels or not height:
            return unchanged(draft, "There are no values beside the labels, so nothing to swap.")

        sheet, columns, ids = draft.sheet, _row_headers(draft, labels), draft.ids[:, labels:].T
        if any(column.path or column.name for column in draft.columns):
            sheet, cells = header_cells(draft, range(labels, width))
            leading, corner = level_columns(sheet, cells), draft.columns[labels - 1]
            # The corner's label names the first column as before, so that it is not lost.
            heads = tuple(cell for column in draft.columns[:labels] for cell in column.header)
            name = draft.names[labels - 1] if corner.path or corner.name else ""
            if period_of(sheet.shown(cells[:, 0])) == "Year" and not names_time(name):
                name = ""  # "Shop" was the name of the shops, and is none for the years
            leading[0] = replace(leading[0], header=heads, name=name)
            columns, ids = leading + columns, np.hstack([cells, ids])
        names = listed([quoted(name) for name in draft.names[:labels]])
        return Plan(
            np.ascontiguousarray(ids),
            tuple(columns),
            "swapped rows and columns",
            (f"The labels in {names} are now the header of {counted(height, 'column')}.",),
            sheet,
            parents=np.full(len(ids), -1, np.int32),
            tags=hashes_of(column.identity for column in draft.columns[labels:]),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if on_its_side(draft) >= LIKELY:
            yield cls()


def _row_headers(draft: Draft, labels: int) -> list[Column]:
    """A column for each row, headed by that row's labels."""
    columns, read_as = [], common_type(draft.columns[labels:])
    for at, (row, cells) in enumerate(zip(draft.rows.tolist(), draft.ids[:, :labels], strict=True)):
        path = tuple(text for text, _ in groupby(filter(None, draft.sheet.shown(cells))))
        path = path or (f"Row {(row if row >= 0 else at) + 1}",)
        columns.append(Column(header=tuple(cells.tolist()), path=path, read_as=read_as))
    return columns
