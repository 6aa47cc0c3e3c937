"""Which lines of a matrix add up which.

Sums are found from the inside out: a proven total takes the place of its parts, and the search goes
round again.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..model.grid import any_in_rows
from ..model.lazy import lazy
from ..model.outline import Equation
from ..model.sheet import Flags
from .candidates import Queue, may_have_runs, may_have_sums, pairs, picks, runs
from .figures import Figures, Lines, Numbers
from .mending import mended
from .odds import LIKELY, NAMED, STRESSED, SURE, Hints, expected, scores

Tries = list[tuple[Equation, float]]  # each with the bits that it owes to how it was found

_PROPOSED = 5.0
_PICKED = -6.0  # there are so many ways to skip and subtract lines that one fits more easily
_ROUNDS = 40
_MOST_PICKING = 48  # totals; past that, only the likely ones are tried


def has_runs(values: Numbers) -> bool:
    """A quick look: whether any line is the sum of those beside it."""
    if not may_have_runs(values):
        return False
    figures = Figures.of(values)
    nothing = np.zeros(len(figures.values))
    search = _Search(figures, Hints(nothing, nothing))
    return search.accept(
        search.look(nothing.astype(np.intp), search.open, subtracting=False), with_flaws=True
    )


def find_equations(figures: Figures, hints: Hints) -> list[Equation]:
    """Inner totals come before those that add them up."""
    search = _Search(figures, hints)
    if not search.open.any():
        return []
    together = np.zeros(len(figures.values), np.intp)
    for one in hints.written:
        search.add(one)
    search.accept([(one, _PROPOSED) for one in hints.proposed])
    search.exhaust(together, picking=False)
    for classes in hints.classes:
        across = search.afresh()
        across.exhaust(classes, picking=False)
        search.open &= across.open
    for _ in range(_ROUNDS):
        search.exhaust(together, picking=True)
        if not search.assume():
            break
    search.accept(search.far_pairs(), reusing=True)
    written = search.found[: len(hints.written)]
    return _inner_first(written + mended(figures, search.found[len(written) :]))


def _inner_first(equations: list[Equation]) -> list[Equation]:
    waiting: dict[int, list[Equation]] = {}
    for one in equations:
        waiting.setdefault(one.total, []).append(one)
    ordered: list[Equation] = []
    for total in list(waiting):
        stack: list[int | Equation] = [total]
        while stack:
            if isinstance(top := stack.pop(), Equation):
                ordered.append(top)
                continue
            for one in reversed(waiting.pop(top, [])):
                stack += [one, *(part for part in reversed(one.parts) if part in waiting)]
    return ordered


class _Search:
    def __init__(self, figures: Figures, hints: Hints) -> None:
        self.figures, self.hints = figures, hints
        self.counts = any_in_rows(figures.telling | figures.withheld)
        self.is_heading = ~any_in_rows(~np.isnan(figures.values)) & ~self.counts
        self.open = self.counts.copy()  # not yet part of a total
        self.at_edge = np.zeros(len(self.open), bool)  # a part, which may have parts beyond it
        self.sides = np.zeros(len(self.open), np.intp)  # of a total's parts: -1 before it, 1 after
        self.found: list[Equation] = []
        self.holder: dict[int, int] = {}  # the total that takes in each part
        self.known: set[frozenset[int]] = set()
        self.flawed: Tries = []  # proven, but with misses: they wait for a better reading
        self.spent: set[tuple[object, ...]] = set()  # looks that would find nothing new
        self.is_first = True
        self.is_likely = np.maximum(hints.total, hints.difference) >= STRESSED

    @lazy
    def is_worth_a_look(self) -> bool:
        """Most small tables have no sum at all, which one glance tells."""
        every, likely = np.arange(len(self.open)), self.is_likely | np.any(self.hints.rates)
        may_total = np.isfinite(self.hints.total)
        return may_have_sums(Queue(self.figures, every, 0 * every, may_total, every >= 0, likely))

    def afresh(self) -> "_Search":
        """One that shares its finds with this, in which every line may be a part once more."""
        other = _Search(self.figures, replace(self.hints, skippable=()))
        other.found, other.sides, other.known = self.found, self.sides, self.known
        other.holder, other.is_first = self.holder, False
        return other

    def exhaust(self, groups: Lines, picking: bool) -> None:
        """Try the simplest way of looking first, and go back to it after each find."""
        if not (self.is_worth_a_look or self.flawed):
            return
        for _ in range(_ROUNDS):
            if not any(self._ways(groups, picking)):
                break

    def _ways(self, groups: Lines, picking: bool) -> Iterator[bool]:
        without = [self.open & ~skipped for skipped in self.hints.skippable]
        for among in (self.open, *without):
            yield self.accept(self.look(groups, among))
        flawed, self.flawed = self.flawed, []
        # What is named as a result may be a difference without a flaw.
        if doubted := {one.total for one, _ in flawed if self.hints.difference[one.total] >= NAMED}:
            flawed += self.look(groups, self.open, picking=True, only=sorted(doubted))
        yield self.accept(flawed, with_flaws=True)
        if picking:
            tries = self.look(groups, without[-1] if without else self.open, picking=True)
            yield self.accept(tries, with_flaws=True)

    def look(
        self,
        groups: Lines,
        among: Flags,
        picking: bool = False,
        subtracting: bool = True,
        only: Sequence[int] = (),
    ) -> Tries:
        may_total = np.isfinite(self.hints.total) & (groups >= 0)
        if picking or not self.is_first:
            may_total &= self.sides == 0
        if only:
            may_total &= np.isin(np.arange(len(may_total)), only)
        if picking and (may_total & among).sum() > _MOST_PICKING:
            may_total &= np.maximum(self.hints.total, self.hints.difference) >= LIKELY
        edges = self.at_edge & (self.sides == 0) & may_total
        edges &= (not picking) | (self.hints.total >= LIKELY)
        lines = np.flatnonzero((among & (groups >= 0)) | edges)
        lines = lines[np.argsort(groups[lines], kind="stable")]
        if len(lines) < 2 or not may_total[lines].any():
            return []
        key = (picking, lines.tobytes(), among[lines].tobytes(), may_total[lines].tobytes())
        if key in self.spent:
            return []
        self.spent.add(key)
        likely = self.is_likely[lines] | np.any(self.hints.rates)
        queue = Queue(self.figures, lines, groups[lines], may_total[lines], among[lines], likely)
        found: Iterable[Equation] = (
            picks(queue) if picking else runs(queue, subtracting and self.is_first)
        )
        return [
            (one, self._cost(one) if picking else 0.0) for one in dict.fromkeys(found) if one.parts
        ]

    def far_pairs(self) -> Tries:
        """A line named as a result may be of any two others, as two variances share an actual."""
        named = np.maximum(self.hints.total, self.hints.difference) >= NAMED
        totals = np.flatnonzero(named & np.isfinite(self.hints.total) & (self.sides == 0))
        return [(one, 2 * _PICKED) for one in pairs(self.figures, totals)]

    def _cost(self, one: Equation) -> float:
        likely = max(self.hints.total[one.total], self.hints.difference[one.total]) >= LIKELY
        if likely:
            return _PICKED
        # In any steady series, a line is the one before it, plus the step between two others.
        return -np.inf if one.minus and len(one.parts) > 2 else 2 * _PICKED

    def accept(self, tries: Tries, with_flaws: bool = False, reusing: bool = False) -> bool:
        """Those that are proven, the best first, as long as their parts are free."""
        if not tries:
            return False
        plain = self.open & (self.sides == 0) & (self.hints.total < LIKELY)
        before = np.array(
            [expected(one, self.hints, self.sides, self.counts, plain) + own for one, own in tries]
        )
        tries = [one for one, bits in zip(tries, before, strict=True) if bits > -np.inf]
        before = before[before > -np.inf]
        if not tries:
            return False
        bits, clean = scores(self.figures, [one for one, _ in tries], before, self.hints)
        settled: set[int] = set()
        for at in np.argsort(-bits, kind="stable")[: np.count_nonzero(bits > 0)].tolist():
            one = tries[at][0]
            parts, lines = list(one.parts), frozenset((one.total, *one.parts))
            free = reusing or (self.open[parts] | ~self.counts[parts]).all()
            if not free or one.total in settled or lines in self.known or self._is_circular(one):
                continue
            if clean[at] or with_flaws:
                settled.add(one.total)
                self.add(one._replace(expected=bool(before[at] >= LIKELY)))
            else:
                self.flawed.append(tries[at])
        return bool(settled)

    def _is_circular(self, one: Equation) -> bool:
        """One of its parts takes it in already, as may happen among equal figures."""
        line = one.total
        for _ in self.found:
            if (line := self.holder.get(line, -1)) < 0 or line in one.parts:
                break
        return line != one.total and line in one.parts

    def add(self, one: Equation) -> None:
        parts = one.parts
        self.found.append(one)
        self.holder.update(dict.fromkeys(parts, one.total))
        self.known.add(frozenset((one.total, *parts)))
        self.open[list(parts)] = False
        self.sides[one.total] = 1 if parts[0] > one.total else -1
        self.at_edge[parts[-1] if parts[0] > one.total else parts[0]] = True

    def assume(self) -> bool:
        """Sure totals that don't add up get the parts that they should have, innermost first."""
        sure = np.flatnonzero((self.hints.total >= SURE) & (self.sides == 0)).tolist()
        for of_totals in (False, True):
            before = len(self.found)
            for total in sure:
                parts = [part for part in self.hints.children.get(total, ()) if self.open[part]]
                parts = parts or self._beside(total, -1, of_totals)
                if not parts and (total == 0 or self.is_heading[total - 1]):
                    parts = self._beside(total, 1, of_totals)
                if parts:
                    self.add(Equation(total, tuple(sorted(parts)), proven=False, expected=True))
            if len(self.found) > before:
                return True
        return False

    def _beside(self, total: int, side: int, of_totals: bool) -> list[int]:
        """The plain lines on one side, up to a heading or a total; or else the totals there."""
        parts: list[int] = []
        for line in range(total + side, -1 if side < 0 else len(self.open), side):
            is_sure = self.hints.total[line] >= SURE
            if is_sure and not self.sides[line]:
                break
            if not of_totals and (self.sides[line] or (parts and self.is_heading[line])):
                break
            if self.open[line]:
                parts.append(line)
        return parts
