"""Footnote marks come off labels, so that Brent¹ and Brent are one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.phrases import counted, listed
from .action import Action, Effect, Plan, argument, unchanged
from .cells import CellWriter, distinct_texts, spare_name
from .evidence.within import footnoted
from .finding import columns_at
from .parts import without_footnote
from .sample import sample_of


@dataclass(frozen=True)
class SplitFootnotes(Action):
    """
    County   SplitFootnotes("County")   County  County note
    Brent¹                              Brent   ¹
    """

    name, title = "split footnotes", "Footnote marks off labels"
    about = "Moves marks such as ¹ or * into a column of their own."
    effect = Effect.EDITS

    columns: tuple[str, ...] = argument("Columns")

    def plan(self, draft: Draft) -> Plan:
        writer, ids, columns, count = CellWriter(draft), list(draft.ids.T), [*draft.columns], 0
        for at in reversed(columns_at(draft, self.columns)):
            texts, which = distinct_texts(draft.sheet, draft.ids[:, at])
            pairs = [without_footnote(text) for text in texts]
            rows = np.flatnonzero(np.array([bool(mark) for _, mark in pairs], bool)[which])
            if len(rows):
                labels, marks = ids[at].copy(), np.full(len(which), -1, np.int32)
                for own, new in zip((labels, marks), zip(*pairs, strict=True), strict=True):
                    own[rows] = writer.write(at, rows, new, which[rows])
                ids[at : at + 1], count = (labels, marks), count + len(rows)
                columns.insert(at + 1, Column(path=(spare_name(draft, f"{draft.names[at]} note"),)))
        if not count:
            return unchanged(draft, "No label in these columns ends in a footnote's mark.")
        did = f"took the marks off {counted(count, 'label')}"
        return Plan(
            np.column_stack(ids), tuple(columns), did, (), writer.sheet(), fate=Fate.CHANGED
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if found := footnoted(draft):
            yield cls(tuple(draft.names[at] for at in found))

    def offer(self, draft: Draft) -> str:
        return f"Take the footnote marks off {listed(self.columns, most=2)}"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return next(cls.propose(sample_of(draft)), cls(()))
