"""Join each line that only goes on with the texts above it to that row."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import counted, quoted
from ..values.number_forms import may_be_number
from .action import Action, Plan, argument, unchanged
from .cells import CellWriter
from .evidence.rows import group_starts, wrapped_rows
from .finding import column_at, first_own_column


@dataclass(frozen=True)
class JoinWrapped(Action):
    """
    Date   Text         JoinWrapped("Date")   Date   Text
    3 May  Rent for                           3 May  Rent for the yard
           the yard
    """

    name, title = "join wrapped", "Join wrapped lines"
    about = "Joins a row to the one above it wherever a column is blank."

    column: str = argument("Where this is blank")

    def plan(self, draft: Draft) -> Plan:
        key = column_at(draft, self.column)
        starts = draft.filled[:, key] | group_starts(draft)
        if starts.all():
            return unchanged(draft, f"{quoted(draft.names[key])} is blank in no row.")
        first, record = np.flatnonzero(starts), np.cumsum(starts) - 1
        writer, ids = CellWriter(draft), draft.ids[first]
        new, further = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for at in range(first_own_column(draft), len(draft.columns)):
            cells = draft.ids[:, at]
            has = draft.filled[:, at] & (starts | (np.diff(cells, prepend=-1) != 0))
            ids[record[has], at] = cells[has]
            rows = np.flatnonzero(has & (np.bincount(record, has)[record] > 1))
            if len(rows):
                lines = zip(record[rows].tolist(), draft.sheet.shown(cells[rows]), strict=True)
                texts = [_joined([t for _, t in own]) for _, own in groupby(lines, lambda x: x[0])]
                leads = np.diff(record[rows], prepend=-1) != 0
                ids[record[rows[leads]], at] = writer.write(at, rows[leads], texts)
                new.append(ids[record[rows[~leads]], at])
                further.append(cells[rows[~leads]])
        return Plan(
            ids,
            draft.columns,
            f"joined {counted((~starts).sum(), 'row')} to the row above",
            sheet=writer.sheet(),
            parents=first.astype(np.int32),
            joined_to=record.astype(np.int32),
            fate=Fate.CHANGED,
            joined=(np.concatenate(new), np.concatenate(further)),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if sign := wrapped_rows(draft):
            yield cls(draft.names[sign.at])

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        gappy = np.flatnonzero(draft.filled[:1].all(axis=0) & ~draft.filled.all(axis=0))
        return cls(draft.names[gappy[0]]) if len(gappy) else None


def _joined(texts: list[str]) -> str:
    """With a space between them, 12 and 150 would be read as 12,150."""
    return ("; " if all(map(may_be_number, texts)) else " ").join(texts)
