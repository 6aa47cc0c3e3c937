"""Which lines of a matrix add up which.

Sums are found from the inside out: a proven total takes the place of its parts, and the search goes
round again. Evidence is counted in bits, so that what labels say and what numbers prove add up.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..model.grid import any_in_rows
from ..model.sheet import Flags
from .candidates import Queue, picks, runs
from .figures import Figures, Lines, Numbers
from .proof import Equation, check

SURE = 12.0  # bits: a hint this strong makes a total, whether or not it adds up
LIKELY = 5.0  # and with one this strong, a single cell that agrees will do

_ENOUGH = 10.0
_PROPOSED = 5.0
_WHOLE_GROUP = 1.0  # for each end of a run that is the end of a group too
_PICKED = 6.0  # there are so many ways to skip and subtract lines that one fits more easily
_MISS, _MISS_AMONG = 3.0, 1.0
_ROUNDS = 40
_MOST_PICKING = 400  # totals


@dataclass(frozen=True, eq=False)
class Hints:
    """What is known of the lines besides their numbers."""

    total: Numbers  # bits for each being a total; minus infinity where it is none
    difference: Numbers  # and for its being a difference
    proposed: Sequence[Equation] = ()  # parents with the lines under them
    skippable: Sequence[Flags] = ()  # lines that may stand among parts without being one
    classes: Sequence[Lines] = ()  # lines of one number add up across the others, as Men do


def find_sums(numbers: Numbers) -> list[Equation]:
    """The rows that add up other rows, by the numbers alone. NaN stands for any other cell."""
    nothing = np.zeros(len(numbers))
    return find_equations(Figures.of(numbers), Hints(nothing, nothing))


def find_runs(figures: Figures) -> bool:
    """A quick look: whether any line is the sum of those beside it."""
    nothing = np.zeros(len(figures.values))
    search = _Search(figures, Hints(nothing, nothing))
    return search.exhaust(nothing.astype(np.intp), only_runs=True)


def find_equations(figures: Figures, hints: Hints) -> list[Equation]:
    """Inner totals come before those that add them up."""
    search = _Search(figures, hints)
    if not search.open.any():
        return []
    together = np.zeros(len(figures.values), np.intp)
    search.accept(hints.proposed, _PROPOSED)
    search.exhaust(together)
    for classes in hints.classes:
        across = search.afresh()
        across.exhaust(classes, only_runs=True)
        search.open &= across.open
    for _ in range(_ROUNDS):
        if not search.exhaust(together) and not search.assume():
            break
    return search.found


class _Search:
    def __init__(self, figures: Figures, hints: Hints) -> None:
        self.figures, self.hints = figures, hints
        self.counts: Flags = any_in_rows(figures.telling | figures.withheld)
        self.open = self.counts.copy()  # not yet part of a total
        self.found: list[Equation] = []
        self.side = np.zeros(len(self.open), int)  # of a total's parts: -1 before it, 1 after
        self.known: set[frozenset[int]] = set()
        self.blanks = np.append(0, np.cumsum(np.isnan(figures.values).all(axis=1) & ~self.counts))
        self.spent: set[tuple[object, ...]] = set()  # searches that would find nothing new

    def afresh(self) -> "_Search":
        """One that shares its finds with this, in which every line may be a part once more."""
        other = _Search(self.figures, replace(self.hints, skippable=()))
        other.found, other.side, other.known = self.found, self.side, self.known
        return other

    def exhaust(self, groups: Lines, only_runs: bool = False) -> bool:
        """Try the simplest way of looking first, and go back to it after each find."""
        before = len(self.found)
        for _ in range(_ROUNDS):
            if not any(self.accept(*tries) for tries in self._tries(groups, only_runs)):
                break
        return len(self.found) > before

    def _tries(self, groups: Lines, only_runs: bool) -> Iterator[tuple[Iterable[Equation], float]]:
        skipping = [self.open & ~skipped for skipped in self.hints.skippable]
        ways = [(runs, among, 0.0) for among in (self.open, *skipping)]
        if not only_runs:
            ways.append((picks, skipping[-1] if skipping else self.open, -_PICKED))
        may_total = np.isfinite(self.hints.total)
        for look, among, bits in ways:
            lines = np.flatnonzero(among & (groups >= 0))
            lines = lines[np.argsort(groups[lines], kind="stable")]
            may = may_total[lines] & ((self.side[lines] == 0) | (look is runs and not only_runs))
            key = (look, lines.tobytes(), may.tobytes())
            if key not in self.spent and (look is runs or may.sum() <= _MOST_PICKING):
                self.spent.add(key)
                yield look(Queue(self.figures, lines, groups[lines], may)), bits

    def accept(self, candidates: Iterable[Equation], bits: float) -> bool:
        """Those that are proven, the best first, as long as their parts are free."""
        tried = [one for one in candidates if frozenset((one.total, *one.parts)) not in self.known]
        if not tried:
            return False
        scores = self._scores(tried, np.array([self._expected(one) for one in tried]) + bits)
        settled: set[int] = set()
        for at in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)].tolist():
            one = tried[at]
            parts, lines = list(one.parts), frozenset((one.total, *one.parts))
            free = (self.open[parts] | ~self.counts[parts]).all()
            if free and one.total not in settled and lines not in self.known:
                settled.add(one.total)
                self._add(one)
        return bool(settled)

    def _add(self, one: Equation) -> None:
        self.found.append(one)
        self.known.add(frozenset((one.total, *one.parts)))
        self.open[list(one.parts)] = False
        self.side[one.total] = 1 if one.parts[0] > one.total else -1

    def _expected(self, one: Equation) -> float:
        """The bits that an equation has before its numbers are looked at."""
        hints, total, parts = self.hints, one.total, one.parts
        side = 1 if parts[0] > total else -1
        if self.side[total]:  # a second breakdown, as by age after that by sex
            return 0.0 if len(parts) > 1 and not one.minus else -np.inf
        if len(parts) == 1:  # twins are common, and only a label tells that one is a total
            hinted = hints.total[total] >= LIKELY / 2 or hints.difference[total] >= LIKELY
            leads = side < 0 or hints.total[total] > hints.total[parts[0]]
            bits = max(hints.total[total], hints.difference[total]) + side * -0.5
            return float(bits) if hinted and leads else -np.inf
        if one.minus:
            of_totals = int(np.count_nonzero(self.side[list(parts)] < 0))
            return float(hints.difference[total] - 2 + 2 * min(of_totals, 2))
        edge = parts[0] - 1 if side < 0 else parts[-1] + 1
        ends = not 0 <= edge < len(self.side) or not self.counts[edge] or self._is_like_total(edge)
        last = total == (len(self.side) - 1 if side < 0 else 0)
        return float(max(hints.total[total], hints.difference[total] - 2)) + _WHOLE_GROUP * (
            int(ends) + last
        )

    def _is_like_total(self, line: int) -> bool:
        return bool(self.side[line] or self.hints.total[line] >= LIKELY or not self.open[line])

    def _scores(self, tried: Sequence[Equation], expected: Numbers) -> Numbers:
        """Above zero for those that are proven."""
        checks = check(self.figures, tried)
        hits = np.count_nonzero(checks.bits, axis=1)
        among = checks.among.sum(axis=1)
        misses = checks.misses.sum(axis=1) - among
        bits = checks.bits.sum(axis=1) - _MISS * misses - _MISS_AMONG * among
        agreeing = (checks.agrees & (checks.terms > 0)).sum(axis=1)
        likely = expected >= LIKELY
        # One column can prove a sum alone only by many digits, many parts, and none against it.
        alone = (misses + among == 0) & ((checks.terms * checks.exact).max(axis=1) > 2)
        enough = (hits > 1) | ((hits > 0) & (likely | alone))
        enough &= np.where(
            likely, 2 * agreeing >= misses, (agreeing > misses) & (3 * agreeing > among)
        )
        chances = np.log2(max(1, np.isfinite(self.hints.total).sum() / 16))
        return np.where(enough, bits + expected - _ENOUGH - chances * ~likely, -np.inf)

    def assume(self) -> bool:
        """Sure totals that don't add up get the parts that they should have, innermost first."""
        sure = np.flatnonzero((self.hints.total >= SURE) & (self.side == 0)).tolist()
        proposed = {one.total: one.parts for one in self.hints.proposed}
        for of_totals in (False, True):
            before = len(self.found)
            for total in sure:
                parts = [part for part in proposed.get(total, ()) if self.open[part]]
                parts = parts or self._beside(total, -1, of_totals)
                parts = parts or self._beside(total, 1, of_totals) * self._leads(total)
                if parts:
                    self._add(Equation(total, tuple(sorted(parts)), proven=False))
            if len(self.found) > before:
                return True
        return False

    def _leads(self, total: int) -> bool:
        return bool(total == 0 or self.blanks[total] > self.blanks[total - 1])

    def _beside(self, total: int, side: int, of_totals: bool) -> list[int]:
        """The plain lines on one side, up to a heading or a total; or else the totals there."""
        parts: list[int] = []
        for line in range(total + side, -1 if side < 0 else len(self.open), side):
            is_total = self.side[line] or self.hints.total[line] >= SURE
            if of_totals and self.hints.total[line] >= SURE and not self.side[line]:
                break
            if not of_totals and (
                is_total or (parts and self.blanks[line + 1] > self.blanks[line])
            ):
                break
            if self.open[line]:
                parts.append(line)
        return parts
