"""Headings between the rows, where they were not taken for sections, go into a column."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, quoted
from ..model.sheet import Flags
from .action import Action, Plan, unchanged
from .cells import spare_name
from .evidence.rows import group_starts, heading_rows, lone_labels
from .finding import first_own_column


@dataclass(frozen=True)
class HeadingsAsColumn(Action):
    """
    Item   Price   HeadingsAsColumn()   Section  Item   Price
    Lamps                               Lamps    Globe  44
    Globe  44
    """

    name, title = "headings as column", "Headings into a column"
    about = "Puts a label that has a row to itself beside the rows under it."

    def plan(self, draft: Draft) -> Plan:
        if not (heads := _headings(draft)).any():
            return unchanged(draft, "No row holds only a label, over rows that hold more.")
        at, every = first_own_column(draft), np.arange(len(heads))
        above = np.maximum.accumulate(every * (heads | group_starts(draft)))
        labels = np.where(heads[above], draft.ids[above, at], -1)
        added = Column(path=(spare_name(draft, "Section"),), fate=Fate.SECTION)
        return Plan(
            np.insert(draft.ids, at, labels, axis=1)[~heads],
            (*draft.columns[:at], added, *draft.columns[at:]),
            f"moved {counted(heads.sum(), 'heading')} to {quoted(added.key)}",
            parents=every[~heads].astype(np.int32),
            fate=Fate.SECTION,
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if heading_rows(draft).any():
            yield cls()

    def offer(self, draft: Draft) -> str:
        return "Put the headings in a column"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return cls() if _headings(draft).any() else None


def _headings(draft: Draft) -> Flags:
    lone = lone_labels(draft)
    over_others: Flags = ~np.roll(lone | group_starts(draft), -1)
    return lone & over_others
