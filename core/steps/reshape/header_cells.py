"""A header as cells that can stand in the body, for the steps that move it there."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import pyarrow as pa

from ...model.corrections import Corrections
from ...model.draft import Column, Draft, added_column, unique_names
from ...model.fate import Fate
from ...model.sheet import Ints, Sheet
from ...values.date_forms import MONTHS, form_of

_PERIODS = {
    "Year": re.compile(r"(?:FY ?)?(?:1[6-9]|2[01])\d\d(?:[-/–]\d\d(?:\d\d)?)?(?:年度?)?", re.I),
    "Quarter": re.compile(r"(?:Q|Qtr|Quarter) ?[1-4]|[1-4]Q|第[1-4１-４]四半期", re.I),
    "Month": re.compile(rf"(?:{'|'.join(MONTHS)})\.?(?:[- ]\d\d(?:\d\d)?)?|\d\d?月", re.I),
}


def header_cells(draft: Draft, columns: Sequence[int]) -> tuple[Draft, Ints]:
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
    sheet = _with_cells(sheet, new_texts, draft.box.top, draft.box.left)
    used = sheet.kinds(cells).any(axis=0)
    return replace(draft, sheet=sheet).setting_aside(Fate.HEADER, heads), cells[:, used]


def level_columns(draft: Draft, cells: Ints, corrections: Corrections) -> list[Column]:
    """A column for each header level, named for what that level holds."""
    periods = [period_of(draft.sheet.shown(level)) for level in cells.T]
    last = len(periods) - 1
    names = [period or ("Category" if at == last else "Group") for at, period in enumerate(periods)]
    return [added_column(name, corrections, Fate.HEADER) for name in unique_names(names)]


def period_of(labels: Sequence[str]) -> str:
    """ "Year", "Quarter", "Month" or "Date" if most of the labels are such; else ""."""
    found = [
        next((name for name, pattern in _PERIODS.items() if pattern.fullmatch(label)), "")
        or ("Date" if form_of(label) else "")
        for label in labels
        if label
    ]
    return next((name for name in dict.fromkeys(found) if found.count(name) * 2 > len(found)), "")


def _with_cells(sheet: Sheet, texts: list[str], row: int, column: int) -> Sheet:
    """More cells, after the source's own and all in one slot."""
    if not texts:
        return sheet
    room = (0, len(texts))
    longer = replace(
        sheet,
        row=np.pad(sheet.row, room, constant_values=row),
        column=np.pad(sheet.column, room, constant_values=column),
        kind=np.pad(sheet.kind, room),
        number=np.pad(sheet.number, room),
        text_id=np.pad(sheet.text_id, room),
        style_id=np.pad(sheet.style_id, room),
    )
    added = np.arange(len(sheet.kind), len(longer.kind), dtype=np.int32)
    return longer.with_texts(added, pa.array(texts, pa.large_string()))
