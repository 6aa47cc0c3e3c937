"""Join columns into one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import listed, quoted
from .action import Action, Plan, argument, unchanged
from .cells import CellWriter, row_codes, spare_name, with_zeros
from .finding import column_at

_DATE_PARTS = (("year", "month", "day"), ("jahr", "monat", "tag"), ("année", "mois", "jour"))


@dataclass(frozen=True)
class JoinColumns(Action):
    """
    First  Last   JoinColumns(("First", "Last"))   First Last
    Ana    Reyes                                   Ana Reyes
    """

    name, title = "join columns", "Join columns"
    about = "Puts the texts of several columns into one, in the order in which you pick them."

    columns: tuple[str, ...] = argument("Columns")
    between: str = argument("With this between them", " ", empty="Nothing")
    to: str = argument("New name", "", empty="Their names, joined")

    def plan(self, draft: Draft) -> Plan:
        chosen = list(dict.fromkeys(column_at(draft, one) for one in self.columns))
        if len(chosen) < 2:
            return unchanged(draft, "Choose two or more columns.")
        at, which = chosen[0], row_codes(draft, chosen)
        first = np.unique(which, return_index=True)[1]
        parts = zip(
            *(with_zeros(draft.sheet, draft.ids[first, one]) for one in chosen), strict=True
        )
        texts = [self.between.join(filter(None, own)) for own in parts]
        writer, ids = CellWriter(draft), draft.ids.copy()
        ids[:, at] = writer.write(at, np.arange(len(ids)), texts, which)
        others = draft.filled[:, chosen[1:]]
        columns, names = list(draft.columns), [draft.names[one] for one in chosen]
        columns[at] = replace(
            columns[at], name=self.to or (self.between or " ").join(names), read_as=""
        )
        kept = [one for one in range(len(columns)) if one not in chosen[1:]]
        return Plan(
            ids[:, kept],
            tuple(columns[one] for one in kept),
            f"joined {listed(list(map(quoted, names)))}",
            sheet=writer.sheet(),
            fate=Fate.CHANGED,
            joined=(ids[others.nonzero()[0], at], draft.ids[:, chosen[1:]][others]),
        )

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        """A date in three columns."""
        names = {name.casefold(): name for name in draft.names}
        for words in _DATE_PARTS:
            if all(word in names for word in words):
                year, month, day = (names[word] for word in words)
                months = draft.sheet.shown(draft.ids[:, draft.names.index(month)])
                if all(text.isdecimal() for text in months if text):
                    yield cls((year, month, day), "-", spare_name(draft, "Date"))
                else:
                    yield cls((day, month, year), " ", spare_name(draft, "Date"))

    def offer(self, draft: Draft) -> str:
        return f"Join {listed(self.columns)} into {self.to}"

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return cls(()) if len(draft.columns) > 1 else None
