"""Records that take several rows each become one row each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, quoted
from ..model.sheet import Ints, Sheet
from .action import Action, Plan, argument, check_size, unchanged
from .cells import Positions
from .evidence.profile import LIKELY
from .evidence.rows import block_starts, group_starts, record_lengths
from .finding import DoesNotFit, first_own_column

_MOST_LINES = 200
_RECORDS_ASKED = 50
_LINE = "Line "
_PLAIN = {
    "Email": re.compile(r"[^@\s]+@[^@\s]+\.\w+"),
    "Website": re.compile(r"(?:https?://|www\.)\S+"),
    "Phone": re.compile(r"(?:\+|\(|0\d{2,4} )[\d ()-]{6,}"),
}


@dataclass(frozen=True)
class FoldRows(Action):
    """
    Item    Price         FoldRows(2)   Item   Price  Serial  Bought
    Serial  Bought                      Drill  80     K551    2024-02-14
    Drill   80
    K551    2024-02-14
    """

    name, title = "fold rows", "Rows into records"
    about = "Puts the rows of each record side by side, in one row."

    every: int = argument("Rows in a record (0 for blocks between blank rows)", 0)

    def plan(self, draft: Draft) -> Plan:
        (height, width), front = draft.ids.shape, first_own_column(draft)
        starts = group_starts(draft) if self.every > 0 else block_starts(draft)
        line = np.arange(height) - np.maximum.accumulate(np.arange(height) * starts)
        line = line % self.every if self.every > 0 else line
        first, record = np.flatnonzero(line == 0), np.cumsum(line == 0) - 1
        if len(first) == height or (self.every <= 0 and len(first) == 1):
            return unchanged(draft, "Say how many rows make a record.")
        if (lines := int(line.max()) + 1) > _MOST_LINES:
            raise DoesNotFit(f"a record would have {lines:,} rows")
        check_size(len(first), lines * width)
        ids = np.full((len(first), lines, width - front), -1, np.int32)
        ids[record, line] = draft.ids[:, front:]
        # A cell that is merged down through its record stands once.
        is_new = draft.sheet.kinds(ids) > 0
        is_new[:, 1:] &= ids[:, 1:] != ids[:, :-1]
        used = np.asarray(is_new.any(axis=0))
        used[0] = True
        columns = [_column(draft, front + at, nth, lines) for nth, at in np.argwhere(used).tolist()]
        if width - front == 1 and all(one.key.startswith(_LINE) for one in columns):
            columns = _named_by_contents(draft.sheet, columns, ids[:_RECORDS_ASKED, used])
        return Plan(
            np.hstack([draft.ids[first, :front], ids[:, used]]),
            (*draft.columns[:front], *columns),
            f"made {counted(len(first), 'record')} of {height:,} rows",
            parents=first.astype(np.int32),
            joined_to=record.astype(np.int32),
            fate=Fate.DATA,
            doubts=tuple(_uneven(draft, first, front)),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        return (cls(sign.at) for sign in record_lengths(draft) if sign.strength >= LIKELY)

    def offer(self, draft: Draft) -> str:
        return f"One row for every {self.every} rows" if self.every else "One row for each block"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return cls(0 if block_starts(draft).sum() > group_starts(draft).sum() else 2)


def _column(draft: Draft, at: int, line: int, lines: int) -> Column:
    """A header with as many rows as a record names each of them."""
    column = draft.columns[at]
    if not column.name and lines in (len(column.header), len(column.path)):
        heads = np.array(column.header, np.int32)
        levels = draft.sheet.shown(heads) if len(heads) == lines else column.path
        if levels[line] and levels[line] not in levels[:line]:
            return Column(header=column.header[line : line + 1], path=(levels[line],))
    if len(draft.columns) - first_own_column(draft) == 1 and not (column.header or column.name):
        return Column(path=(f"{_LINE}{line + 1}",))
    return Column(path=(f"{draft.names[at]} {line + 1}",)) if line else column


def _named_by_contents(sheet: Sheet, columns: list[Column], ids: Ints) -> list[Column]:
    """The first line that plainly holds one of these things is called so."""
    lines = [list(filter(None, sheet.shown(own))) for own in ids.T]
    for name, form in _PLAIN.items():
        fitting = (at for at, own in enumerate(lines) if own and all(map(form.fullmatch, own)))
        if (at := next(fitting, None)) is not None:
            columns[at] = Column(path=(name,))
    return columns


def _uneven(draft: Draft, first: Positions, front: int) -> Iterator[Doubt]:
    sizes = np.diff(first, append=len(draft.rows))
    usual = int(np.bincount(sizes).argmax())
    if len(odd := np.flatnonzero(sizes != usual)):
        name = next(filter(None, draft.sheet.shown(draft.ids[first[odd[0]], front:])), "")
        more = f" So may those of {counted(len(odd) - 1, 'more record')}." if len(odd) > 1 else ""
        yield Doubt(
            f"Most records have {counted(usual, 'row')}, but {quoted(name)} has {sizes[odd[0]]}: "
            f"its values may stand in the wrong columns.{more}"
        )
