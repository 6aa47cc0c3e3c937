"""Join columns into one."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.phrases import listed, quoted
from .action import Action, Plan, argument, unchanged
from .cells import CellWriter, row_codes
from .finding import column_at


@dataclass(frozen=True)
class JoinColumns(Action):
    """
    First  Last   JoinColumns(("First", "Last"))   First Last
    Ana    Reyes                                   Ana Reyes
    """

    name, title = "join columns", "Join columns"
    about = "Puts the texts of several columns into one, in the order in which you pick them."

    columns: tuple[str, ...] = argument("Columns")
    between: str = argument("With this between them", " ")

    def plan(self, draft: Draft) -> Plan:
        chosen = list(dict.fromkeys(column_at(draft, one) for one in self.columns))
        if len(chosen) < 2:
            return unchanged(draft, "Choose two or more columns.")
        at, which = chosen[0], row_codes(draft, chosen)
        first = np.unique(which, return_index=True)[1]
        parts = zip(*(draft.sheet.shown(draft.ids[first, one]) for one in chosen), strict=True)
        texts = [self.between.join(filter(None, own)) for own in parts]
        writer, ids = CellWriter(draft), draft.ids.copy()
        ids[:, at] = writer.write(at, np.arange(len(ids)), texts, which)
        others = draft.filled[:, chosen[1:]]
        columns, names = list(draft.columns), [draft.names[one] for one in chosen]
        columns[at] = replace(columns[at], name=(self.between or " ").join(names), read_as="")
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
    def default_for(cls, draft: Draft) -> Self | None:
        return cls(()) if len(draft.columns) > 1 else None
