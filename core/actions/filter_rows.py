"""Keep or leave out rows by what one column says."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.phrases import listed, quoted
from ..model.sheet import Flags
from ..values.date_forms import form_of
from ..values.figures import figures_in
from .action import Action, Effect, MenuLine, Plan, argument
from .cells import distinct_texts
from .evidence.profile import Sort, profile_of
from .evidence.rows import stray_values
from .finding import DoesNotFit, column_at, first_own_column
from .leave_out import without_rows

EQUALS, IS_LIKE, ONE_OF = "equals", "equals but for its numbers", "is one of"
CONTAINS, BLANK = "contains", "is blank"
NO_NUMBER, NO_DATE = "is not a number", "is not a date"
TESTS = (EQUALS, ONE_OF, CONTAINS, BLANK, NO_NUMBER, NO_DATE, IS_LIKE)

_NUMBER = re.compile(r"\d+(?:[.,:/-]\d+)*")
_MOST_OPTIONS = 1000


@dataclass(frozen=True)
class FilterRows(Action):
    """
    Name  Hours   FilterRows("Hours", test="is not a number")   Name  Hours
    Ida   3                                                     Ida   3
    Jon   Sick
    """

    name, title = "filter rows", "Filter rows"
    about = "Keeps or leaves out the rows by what a column says."
    effect = Effect.KEEPS

    column: str = argument("Column")
    text: str = argument("Text", "")
    test: str = argument("Where it", EQUALS, TESTS)
    keep: bool = argument("Keep these rows, and leave out the others", False)
    texts: tuple[str, ...] = argument("Values", ())

    def plan(self, draft: Draft) -> Plan:
        at = column_at(draft, self.column)
        met, which = self._met(draft, at), self._condition(draft)
        if self.keep:
            return without_rows(draft, ~met, f"In every row, {which}.", f"unless {which}")
        return without_rows(draft, met, f"There is no row where {which}.", f"where {which}")

    def _condition(self, draft: Draft) -> str:
        said = f"{quoted(draft.names[column_at(draft, self.column)])} {self.test}"
        if self.test == ONE_OF:
            return f"{said} {listed([quoted(text) for text in self.texts]) or 'no values'}"
        return said if self.test in (BLANK, NO_NUMBER, NO_DATE) else f"{said} {quoted(self.text)}"

    def _met(self, draft: Draft, at: int) -> Flags:
        ids = draft.ids[:, at]
        if self.test == NO_NUMBER:
            return np.isnan(figures_in(draft.sheet, ids, draft.settings.decimal_mark))
        texts, which = distinct_texts(draft.sheet, ids)
        wanted, pattern, part = set(self.texts), _pattern(self.text), self.text.casefold()
        tests: dict[str, Callable[[str], bool]] = {
            EQUALS: lambda text: text == self.text,
            ONE_OF: lambda text: text in wanted,
            CONTAINS: lambda text: bool(part) and part in text.casefold(),
            BLANK: lambda text: not text,
            NO_DATE: lambda text: not ((form := form_of(text, True)) and form.digits("year")),
            IS_LIKE: lambda text: _pattern(text) == pattern,
        }
        return np.array(list(map(tests[self.test], texts)), bool)[which]

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        for at in stray_values(draft)[:1]:
            is_date = profile_of(draft).sort(at) == Sort.DATE
            yield cls(draft.names[at], test=NO_DATE if is_date else NO_NUMBER)

    def offer(self, draft: Draft) -> str:
        return f"{'Keep' if self.keep else 'Leave out'} the rows where {self._condition(draft)}"

    def controls(self) -> list[str]:
        wanted = {ONE_OF: ["texts"], BLANK: [], NO_NUMBER: [], NO_DATE: []}
        return ["column", "test", *wanted.get(self.test, ["text"]), "keep"]

    def options(self, draft: Draft, name: str) -> Sequence[str]:
        try:
            ids = draft.ids[:, column_at(draft, self.column)]
        except DoesNotFit:
            return ()
        texts, which = distinct_texts(draft.sheet, ids)
        commonest = np.argsort(-np.bincount(which), kind="stable")[:_MOST_OPTIONS]
        return [texts[at] for at in commonest]

    @classmethod
    def default_for(cls, draft: Draft) -> Self | None:
        return cls(draft.names[first_own_column(draft)], test=BLANK) if draft.columns else None

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is not None and column is not None:
            (text,) = draft.sheet.shown(draft.ids[row, column : column + 1])
            like = cls(draft.names[column], _pattern(text), IS_LIKE)
            varies = like.text != text and _are_odd_rows(draft, like._met(draft, column), row)
            if not (varies and any(map(str.isalpha, text))):
                like = cls(draft.names[column], text)
            yield MenuLine("Leave out all rows like this one", like)
            same = cls(like.column, text, keep=True)
            if 1 < same._met(draft, column).sum() < len(draft.rows):
                yield MenuLine("Keep only rows like this one", same)


def _pattern(text: str) -> str:
    return _NUMBER.sub("#", text)


def _are_odd_rows(draft: Draft, alike: Flags, row: int) -> bool:
    """ "Page 2 of 5" is like "Page 3 of 5", for both are odd rows; one SKU-786 is no SKU-406."""
    own = draft.filled & (np.diff(draft.ids, axis=1, prepend=-1) != 0)
    counts = own.sum(axis=1)
    return bool((own[alike] == own[row]).all() and counts[row] < np.median(counts))
