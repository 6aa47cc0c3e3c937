"""What is known of a table's rows before any sum is tried."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.grid import any_in_rows
from ..model.lazy import lazy
from ..model.outline import AllRows, Equation, Labels
from ..model.sheet import Flags, Ints, Kind
from ..words.totals import Says, distinct_words
from .amounts import Amounts
from .arithmetic import has_runs
from .depths import parents_by_depth
from .derived_words import TELLING
from .figures import Figures, Lines
from .formulas import Formulas, read_formulas
from .row_hints import (
    closed_groups,
    stressed_rows,
    unlabelled_rows,
    what_rows_say,
)
from .unmarked import long_runs

_SHORT = 400  # rows. In a longer table not every row is tried, unless its top has sums
_RECORD = 3  # labels
_TOP = 100
_FEW = 100  # rows that stand out, of which each is worth a try


@dataclass(frozen=True, eq=False)
class RowFacts:
    """Each is worked out when it is first needed, since a long plain table needs few."""

    body: AllRows
    labels: Labels
    holds_values: Flags
    probed: Lines  # some of the columns that do
    balances: Flags  # the columns that hold running figures
    amounts: Amounts
    decided: Mapping[int, bool]  # by a person: whether the row is a total

    @lazy
    def probes(self) -> Ints:
        return self.body.ids[:, self.probed]

    @lazy
    def figures(self) -> Figures:
        return self.amounts.figures(np.arange(len(self.probes)), self.probed)

    @lazy
    def has_numbers(self) -> Flags:
        return (
            any_in_rows(~np.isnan(self.figures.values) | self.figures.withheld)
            & ~self.body.is_section
        )

    @lazy
    def said(self) -> tuple[NDArray[np.int8], Ints]:
        return what_rows_say(self.body, self.labels)

    @lazy
    def stressed(self) -> Flags:
        return stressed_rows(self.body, self.labels, self.probes[:, 0])

    @lazy
    def unlabelled(self) -> Flags:
        if len(self.labels.columns) > 1:
            return self.labels.cells < 0
        return unlabelled_rows(self.body, self.holds_values)

    @lazy
    def parents(self) -> Lines:
        """By depth alone."""
        return parents_by_depth(self.labels.depths, np.ones(len(self.probes), bool))

    @lazy
    def hinted(self) -> Flags:
        """By their words, looks or place."""
        hinted: Flags = self.said[0] > 0
        hinted[list(self.decided)] = True
        for standing_out in (self.stressed, self.unlabelled):
            hinted |= standing_out & (standing_out.sum() <= _FEW)
        hinted[self.parents[self.parents >= 0]] = True
        return hinted

    @lazy
    def long_runs(self) -> list[Equation]:
        every = np.arange(len(self.probes))
        if len(every) <= _SHORT:
            return []
        ends = np.unique(self.probed[[0, -1]])
        return long_runs(self.amounts.cells(every, ends).numbers)

    @lazy
    def formulas(self) -> Formulas:
        read = self.hinted | (len(self.probes) <= _SHORT)
        read[[one.total for one in self.long_runs]] = True
        body = self.body
        return read_formulas(body.sheet, self.probes, body.rows, np.flatnonzero(read).tolist())

    @lazy
    def tried(self) -> Lines:
        """The rows that may be totals."""
        every, hinted = np.arange(len(self.probes)), self.hinted.copy()
        hinted[[one.total for one in (*self.formulas.equations, *self.long_runs)]] = True
        hinted[self.formulas.summaries] = True
        if len(every) > _SHORT:
            if self.long_runs:  # a grand total may follow or head them
                hinted[[0, -1]] = True
            top = self.amounts.cells(every[:_TOP], self.probed).numbers
            return every if has_runs(top) else every[hinted]
        is_plain = not (hinted.any() or self.body.is_section.any() or self._has_telling_words())
        if is_plain and not has_runs(self.amounts.cells(every, self.probed).numbers):
            return every[:0]
        return every

    @lazy
    def records(self) -> Flags:
        """Of the rows tried, those with as many labels as an entry of a list has."""
        ids = self.body.ids[np.ix_(self.tried, np.flatnonzero(~self.holds_values))]
        own = (self.body.sheet.kinds(ids) > 0) & (np.diff(ids, axis=1, prepend=-1) != 0)
        found = np.zeros(len(self.probes), bool)
        found[self.tried] = own.sum(axis=1) >= _RECORD + 2 * self.unlabelled[self.tried]
        return found

    def _has_telling_words(self) -> bool:
        first = max(1, int(self.holds_values.argmax()))
        texts = "\n".join(self.body.sheet.shown(self.body.ids[:, :first].ravel()))
        return bool(TELLING.search(distinct_words(texts)))

    @lazy
    def texts(self) -> dict[int, str]:
        """The words of each of those: its last label, which may stand among the values."""
        ids = self.body.ids[self.tried]
        worded = self.body.sheet.kinds(ids) == Kind.TEXT
        first = int(self.holds_values.argmax())
        leading = any_in_rows(worded[:, :first])
        last = first - 1 - worded[:, :first][:, ::-1].argmax(axis=1) if first else 0
        at = np.where(leading, last, worded.argmax(axis=1))
        cells = np.where(any_in_rows(worded), ids[np.arange(len(ids)), at], -1)
        return dict(zip(self.tried.tolist(), self.body.sheet.shown(cells), strict=True))

    @lazy
    def closes(self) -> dict[int, int]:
        says, cells = self.said
        named = np.flatnonzero(says == Says.MAYBE)
        texts = dict(zip(named.tolist(), self.body.sheet.shown(cells[named]), strict=True))
        return closed_groups(self.body, self.labels, texts)

    def matching(self, search: Callable[[str], object]) -> Flags:
        found = np.zeros(len(self.probes), bool)
        hits = {text for text in set(self.texts.values()) if search(text)}
        found[[line for line, text in self.texts.items() if text in hits]] = True
        return found
