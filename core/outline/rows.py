"""The tree over the rows: hints from words and layout, put to the proof."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.grid import any_in_rows
from ..model.lazy import lazy
from ..model.sheet import Flags, Ints, Kind
from .amounts import Amounts
from .arithmetic import find_equations, has_runs
from .depths import parents_by_depth
from .derived import derived_lines, is_average
from .derived_words import DIFFERENCE, OF_WHICH, ONLY_SUMMARY, SHARE, TELLING, rate_columns
from .figures import Figures, Lines
from .odds import BARE, LIKELY, NAMED, STRESSED, SURE, Hints
from .proof import Equation, check
from .row_hints import (
    closed_groups,
    families,
    parent_bits,
    stressed_rows,
    unlabelled_rows,
    what_rows_say,
)
from .total_words import Says, name_totals
from .tree import AllRows, Labels, Role, Tree

_SHORT = 400  # rows. In a longer table not every row is tried, unless its top has sums
_TOP = 100
_FEW = 100  # rows that stand out, of which each is worth a try
_FOOT = 4  # rows


@dataclass(frozen=True, eq=False)
class RowFacts:
    """Each is worked out when it is first needed, since a long plain table needs few."""

    body: AllRows
    labels: Labels
    holds_values: Flags
    probed: Lines  # some of the columns that do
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
        return unlabelled_rows(self.body, self.holds_values) & (len(self.labels.columns) < 2)

    @lazy
    def parents(self) -> Lines:
        """By depth alone."""
        return parents_by_depth(self.labels.depths, np.ones(len(self.probes), bool))

    @lazy
    def tried(self) -> Lines:
        """The rows that may be totals."""
        every = np.arange(len(self.probes))
        hinted = self.said[0] > 0
        hinted[list(self.decided)] = True
        for standing_out in (self.stressed, self.unlabelled):
            hinted |= standing_out & (standing_out.sum() <= _FEW)
        hinted[self.parents[self.parents >= 0]] = True
        if len(every) > _SHORT:
            return (
                every
                if has_runs(self.amounts.figures(every[:_TOP], self.probed))
                else every[hinted]
            )
        is_plain = not (hinted.any() or self.body.is_section.any() or self._has_telling_words())
        return every[:0] if is_plain and not has_runs(self.figures) else every

    def _has_telling_words(self) -> bool:
        first = max(1, int(self.holds_values.argmax()))
        texts = "\n".join(set(self.body.sheet.shown(self.body.ids[:, :first].ravel())))
        return bool(TELLING.search(texts))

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


def row_tree(facts: RowFacts) -> Tree:
    roles = np.zeros(len(facts.probes), np.int8)
    if not facts.probes.size or not len(facts.tried):
        roles[[line for line, is_total in facts.decided.items() if is_total]] = Role.TOTAL
        return Tree(roles)
    hints = _hints(facts)
    equations = find_equations(facts.figures, hints)
    is_total = hints.total >= SURE
    is_total[[one.total for one in equations]] = True

    summed = np.zeros(len(roles), bool)
    summed[[part for one in equations for part in one.parts]] = True
    own_amounts = np.zeros(len(roles), bool)  # a parent that is added to its children
    for one in equations:
        parts = np.array(one.parts)
        own_amounts[np.intersect1d(facts.parents[parts], parts)] = True
    roles[[one.total for one in hints.proposed if not own_amounts[one.total]]] = Role.UNPROVEN
    named = np.flatnonzero((facts.said[0] > 0) & facts.has_numbers)
    # "All ages" may be a total in the first or last row, but "All Saints" amid a list is none.
    at_an_end = np.isin(named, np.flatnonzero(facts.has_numbers)[[0, -1]] if len(named) else [])
    roles[named[name_totals(facts.body.sheet.shown(facts.said[1][named])) | at_an_end]] = (
        Role.UNPROVEN
    )
    roles[summed] = Role.DETAIL
    roles[is_total] = Role.TOTAL
    roles[_of_which(facts, summed, is_total, own_amounts)] = Role.OF_WHICH
    roles[derived_lines(facts.figures, facts.texts, equations, is_total)] = Role.DERIVED
    roles[_summaries(facts, is_total, summed)] = Role.DERIVED
    for line, total in facts.decided.items():
        roles[line] = Role.TOTAL if total else Role.DETAIL
    return Tree(roles, tuple(equations))


def _hints(facts: RowFacts) -> Hints:
    says, depths = facts.said[0], facts.labels.depths
    proposed = families(facts.parents, facts.has_numbers)
    closed = set(facts.closes.values())  # their amounts are their own, and no sums
    proposed = [one for one in proposed if one.total not in closed]
    placed = LIKELY * facts.unlabelled
    labelled = depths[depths >= 0]
    if len(labelled) and labelled[0] > labelled.min() and not says[(depths >= 0).argmax()]:
        # A table that starts deep has its parents below their children.
        upwards = parents_by_depth(depths[::-1], np.ones(len(depths), bool))[::-1]
        below = families(np.where(upwards < 0, -1, len(depths) - 1 - upwards), facts.has_numbers)
        proposed = max(proposed, below, key=lambda these: _fitting(facts.figures, these))
    if proposed:
        placed[[one.total for one in proposed]] = parent_bits(facts.figures, proposed)

    named = np.choose(says, (-np.inf, NAMED, BARE))
    bits = np.maximum(placed, named) + STRESSED * facts.stressed
    bits[_sure(facts)] = SURE + STRESSED
    total = np.full(len(bits), -np.inf)
    total[facts.tried] = bits[facts.tried]
    total[~facts.has_numbers] = -np.inf
    for line, is_total in facts.decided.items():
        total[line] = SURE + STRESSED if is_total else -np.inf
    difference = np.maximum(
        NAMED * facts.matching(DIFFERENCE.search),
        np.minimum(placed + STRESSED * facts.stressed + 2 * (says > 0), LIKELY) - 1,
    )
    difference = np.where(np.isfinite(total), np.maximum(difference, 0), -np.inf)

    under_figures = (facts.parents >= 0) & facts.has_numbers[facts.parents]
    inner = facts.matching(OF_WHICH.match) | (under_figures & (says[facts.parents] == 0))
    shares = facts.matching(SHARE.search) | facts.matching(ONLY_SUMMARY.fullmatch)
    rates = rate_columns(facts.body.paths)[facts.probed]
    skippable = (inner | shares, shares)
    return Hints(
        total, difference, proposed, frozenset(facts.closes), skippable, _classes(facts), rates
    )


def _fitting(figures: Figures, proposed: list[Equation]) -> int:
    return int(np.count_nonzero(check(figures, proposed).bits)) if proposed else 0


def _sure(facts: RowFacts) -> Flags:
    """Rows that are totals by their words. A firm called Total stands among others, unmarked."""
    says, numbered = facts.said[0], facts.has_numbers
    bare = (says == Says.TOTAL) & numbered
    inside = np.append(False, numbered[:-1]) & np.append(numbered[1:], False)
    inside &= np.diff(facts.labels.depths, prepend=-1) == 0
    sure: Flags = bare & (~inside | facts.unlabelled | (bare.sum() > 1))
    sure |= (says > 0) & facts.stressed & (bare | facts.unlabelled)
    sure[list(facts.closes)] = True
    return sure


def _classes(facts: RowFacts) -> list[Lines]:
    """Rows with the same last label, as where each region has a row for each year."""
    first = int(facts.holds_values.argmax())
    if not first or len(facts.tried) < len(facts.probes):
        return []
    filled = facts.body.sheet.kinds(facts.body.ids[:, :first]) > 0
    last = first - 1 - filled[:, ::-1].argmax(axis=1)
    texts = facts.body.sheet.shown(facts.body.ids[np.arange(len(last)), last])
    _, classes, sizes = np.unique(texts, return_inverse=True, return_counts=True)
    classes[sizes[classes] < 3] = -1
    return [classes] if (classes >= 0).any() and len(sizes) > 1 else []


def _of_which(facts: RowFacts, summed: Flags, is_total: Flags, own_amounts: Flags) -> Flags:
    """Rows that no total takes in, under a row that one does, or that say so themselves."""
    parents, loose = facts.parents, facts.has_numbers & ~summed & (facts.said[0] == 0)
    counted = (parents >= 0) & (summed & ~is_total & ~own_amounts)[parents]
    found: Flags = loose & (counted | facts.matching(OF_WHICH.match))
    while (more := ~found & (parents >= 0) & found[parents] & facts.has_numbers).any():
        found |= more
    return found


def _summaries(facts: RowFacts, is_total: Flags, summed: Flags) -> list[int]:
    """Averages and the like at the foot of the table or beside a total."""
    at_foot = np.arange(len(is_total)) >= max(len(is_total) - _FOOT, _FOOT - 1)
    beside = np.append(is_total[1:], False) | np.append(False, is_total[:-1])
    loose = facts.has_numbers & ~summed & ~is_total
    worded = facts.matching(ONLY_SUMMARY.fullmatch)
    details = facts.has_numbers & ~is_total & ~worded
    if details.sum() < 2:
        return []
    marked = np.flatnonzero(loose & at_foot & (facts.stressed | facts.unlabelled | beside))
    averages = [line for line in marked.tolist() if is_average(facts.figures, line, details)]
    # A table of statistics has such rows for its data, and no others to speak of.
    worded &= details.sum() > worded.sum()
    return averages + np.flatnonzero(loose & worded & (at_foot | beside)).tolist()
