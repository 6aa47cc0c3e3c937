"""Fill up: a blank takes the value below it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed
from .action import Action, MenuLine, Plan, argument, unchanged
from .evidence.rows import group_starts, named_below
from .finding import columns_at


@dataclass(frozen=True)
class FillUp(Action):
    """
    Agent  Sold   FillUp("Agent")   Agent  Sold
           32                       Maud   32
    Maud   51                       Maud   51
    """

    name, title, about = "fill up", "Fill up", "Gives a blank the value below it."

    columns: tuple[str, ...] = argument("Columns")

    def plan(self, draft: Draft) -> Plan:
        ids, height = draft.ids.copy(), len(draft.rows)
        ends = np.roll(group_starts(draft), -1)
        for at in columns_at(draft, self.columns):
            has = draft.filled[:, at]
            below = np.minimum.accumulate(np.where(has | ends, np.arange(height), height)[::-1])[
                ::-1
            ]
            ids[has[below], at] = ids[below[has[below]], at]
        if not (count := np.count_nonzero(ids != draft.ids)):
            return unchanged(draft, "No blank has a value below it to take.")
        return Plan(ids, draft.columns, f"filled {counted(count, 'cell')} up", fate=Fate.CLEANED)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        return (cls((draft.names[at],)) for at in named_below(draft))

    def offer(self, draft: Draft) -> str:
        return f"Fill {listed(self.columns)} up"

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None and len(draft.rows):
            has = draft.filled[:, column]
            if has.any() and not has[0]:
                yield MenuLine(cls.title, cls((draft.names[column],)))

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return None if draft.filled.all() else cls(())
