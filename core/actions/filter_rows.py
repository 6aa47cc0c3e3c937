"""Keep or leave out rows by what one column says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..model.draft import Draft
from ..model.phrases import quoted
from ..model.sheet import Flags
from .action import Action, Effect, MenuLine, Plan, argument
from .cells import distinct_texts
from .finding import column_at
from .leave_out import without_rows

EQUALS, IS_LIKE = "equals", "equals but for its numbers"

_NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")


@dataclass(frozen=True)
class FilterRows(Action):
    name, title = "filter rows", "Filter rows"
    about = "Keeps or leaves out the rows by what a column says."
    effect = Effect.KEEPS

    column: str = argument("Column")
    text: str = argument("Text", "")
    test: str = argument("Where it", EQUALS, (EQUALS, IS_LIKE))
    keep: bool = argument("Keep these rows, and leave out the others", False)

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        met = self._met(draft, at)
        which = f"{quoted(draft.names[at])} {self.test} {quoted(self.text)}"
        if self.keep:
            return without_rows(draft, ~met, f"In every row, {which}.", f"unless {which}")
        return without_rows(draft, met, f"There is no row where {which}.", f"where {which}")

    def _met(self, draft: Draft, at: int) -> Flags:
        texts, which = distinct_texts(draft.sheet, draft.ids[:, at])
        if self.test == IS_LIKE:
            met = [_pattern(text) == _pattern(self.text) for text in texts]
        else:
            met = [text == self.text for text in texts]
        return np.array(met, bool)[which]

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is not None and column is not None:
            (text,) = draft.sheet.shown(draft.ids[row, column : column + 1])
            like = cls(draft.names[column], _pattern(text), IS_LIKE)
            varies = like.text != text and _are_odd_rows(draft, like._met(draft, column), row)
            if not (varies and any(map(str.isalpha, text))):
                like = cls(draft.names[column], text)
            yield MenuLine("Leave out all rows like this one", like)


def _pattern(text: str) -> str:
    return _NUMBER.sub("#", text)


def _are_odd_rows(draft: Draft, alike: Flags, row: int) -> bool:
    """ "Page 2 of 5" is like "Page 3 of 5", for both are odd rows; one SKU-786 is no SKU-406."""
    own = draft.filled & (np.diff(draft.ids, axis=1, prepend=-1) != 0)
    counts = own.sum(axis=1)
    return bool((own[alike] == own[row]).all() and counts[row] < np.median(counts))
