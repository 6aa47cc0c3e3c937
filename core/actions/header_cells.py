"""A header as cells that can stand in the body, for the actions that move it there."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa

from ..model.draft import Column, Draft, unique_names
from ..model.fate import Fate
from ..model.sheet import Ints, Sheet
from ..outline.periods import period_of
from .cells import spare_name
from .evidence.headers import DAY_NAMES

CATEGORY, HEADING = "Category", "Heading"

_CLOCK = re.compile(r"\d\d?:\d\d(?::00)?(?: ?[ap]m)?(?: ?[-–] ?\d\d?:\d\d(?: ?[ap]m)?)?", re.I)
_NUMBERED = re.compile(r"([^\W\d_]{3,})[ _]?\d+")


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


def level_columns(sheet: Sheet, cells: Ints, beside: Draft | None = None) -> list[Column]:
    """A column for each header level, named for what that level holds.

    `beside` asks for closer names, and none that this table has. Settings keep to the plain ones.
    """
    names = []
    for at, level in enumerate(cells.T, 1):
        labels, usual = sheet.shown(level), CATEGORY if at == cells.shape[1] else "Group"
        if beside:
            names.append(spare_name(beside, *filter(None, [name_for(labels)]), usual, HEADING))
        else:
            names.append(period_of(labels) or usual)
    return [Column(path=(name,), fate=Fate.HEADER) for name in unique_names(names)]


def name_for(labels: Sequence[str]) -> str:
    """What they all are, if that is plain: "Month", "Time", or "Week" for Week 1 and Week 2."""
    if period := period_of(labels):
        return period
    if all(label.casefold() in DAY_NAMES for label in labels):
        return "Day"
    if all(map(_CLOCK.fullmatch, labels)):
        return "Time"
    stems = {found[1] if (found := _NUMBERED.fullmatch(label)) else "" for label in labels}
    return stems.pop() if len(stems) == 1 else ""
