"""Leave out the rows that only repeat an earlier one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from .action import Action, Effect, Plan, argument
from .cells import row_codes
from .evidence.rows import has_copies
from .finding import columns_at
from .leave_out import without_rows


@dataclass(frozen=True)
class LeaveOutCopies(Action):
    """
    Order  Sum   LeaveOutCopies()   Order  Sum
    A7     40                       A7     40
    A7     40

    Unless it is named, the file that a row is from doesn't count.
    """

    name, title = "leave out copies", "Remove duplicates"
    about = "Keeps the first of the rows that say exactly the same."
    effect = Effect.KEEPS

    columns: tuple[str, ...] = argument("Columns to compare", (), empty="All of them")

    def plan(self, draft: Draft) -> Plan:
        every = [at for at, one in enumerate(draft.columns) if at or one.fate != Fate.TITLE]
        codes = row_codes(draft, columns_at(draft, self.columns) or every)
        gone = np.ones(len(codes), bool)
        gone[np.unique(codes, return_index=True)[1]] = False
        return without_rows(draft, gone, "No row repeats another.", "that stood twice")

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if has_copies(draft):
            yield cls()
