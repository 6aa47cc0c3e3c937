"""Equations that are worth a proof: a quick look at many, of which few come near."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from ..model.lazy import lazy
from ..model.outline import Equation
from ..model.sheet import Flags
from .figures import Figures, Lines, Numbers, slack
from .proof import LOOSELY

_REACH = 48  # lines that any run may span. Where few lines may be totals, theirs reach further
_RUNS = 20_000  # and so they do in a short table, up to this many runs in all
_NEARBY = 8  # lines on one side, among which parts may be skipped or subtracted
_MOST_PAIRED = 24
_BEST = 2  # candidates for one total, from one way of looking
_ROUGHLY = 0.01  # of a total: in a list with no sign of totals, a wider miss is no rounding
_AT_ONCE = 500_000  # cells
_AT_A_GLANCE = 120_000  # cells; with more, trying all ways takes longer than the search


@dataclass(frozen=True, eq=False)
class Queue:
    """The lines that are not yet part of a total, in order. No sum reaches out of its group."""

    figures: Figures
    lines: Lines
    groups: Lines  # of each, ascending
    may_total: Flags
    may_part: Flags
    is_likely: Flags  # to be a total, so that one cell that agrees is worth a look

    @lazy
    def amounts(self) -> Numbers:
        """What each adds to a sum, as a column: numpy is quicker that way round."""
        return np.ascontiguousarray(self.figures.amounts[self.lines].T * self.may_part)

    @lazy
    def before(self) -> Lines:
        """How many lines of its group come before each."""
        return np.arange(len(self.lines)) - np.searchsorted(self.groups, self.groups)

    def backwards(self) -> "Queue":
        flags = (self.may_total[::-1], self.may_part[::-1], self.is_likely[::-1])
        return Queue(self.figures, self.lines[::-1], -self.groups[::-1], *flags)

    def totals(self, tries: int) -> Iterator[Lines]:
        """The positions of the lines that may be totals, as many at a time as fit in memory."""
        at = np.flatnonzero(self.may_total & (self.before > 0))
        size = _AT_ONCE // (tries * len(self.amounts) + 1) + 1
        return (at[start : start + size] for start in range(0, len(at), size))

    def equation(self, total: int, plus: Lines, minus: Lines) -> Equation:
        plus, minus = (np.sort(self.lines[at[self.may_part[at]]]) for at in (plus, minus))
        return Equation(int(self.lines[total]), tuple(plus.tolist()), tuple(minus.tolist()))


def may_have_runs(values: Numbers) -> bool:
    """False where no run of lines comes near the line beside it, in enough of its cells."""
    if len(values) < 3 or values.size * len(values) > _AT_ONCE:
        return len(values) >= 3
    amounts = np.ascontiguousarray(np.where(np.isnan(values), 0.0, values).T)[:, None]
    after = amounts.cumsum(axis=2)
    before, at = after - amounts, np.arange(len(values))
    apart = at[:, None] - at  # from the line that may be a total to the far end of its run
    sums = np.where(apart > 0, before.swapaxes(1, 2) - before, after - after.swapaxes(1, 2))
    off, size = np.abs(sums - amounts.swapaxes(1, 2)), np.abs(amounts).swapaxes(1, 2)
    near = (off < _ROUGHLY * size).sum(axis=0, dtype=np.int32)
    return bool(((np.abs(apart) > 1) & (near >= _enough((size > 0).sum(axis=0)))).any())


def may_have_sums(queue: Queue) -> bool:
    """False where a few lines come near no total, whichever are added and taken away."""
    count, at = len(queue.lines), np.flatnonzero(queue.may_total)
    if not len(at):
        return False
    if count > _NEARBY or 3**count * len(at) * len(queue.amounts) > _AT_A_GLANCE:
        return True
    patterns = _every_pattern(count)
    sums = (queue.amounts @ patterns)[:, None]
    return any(_near(queue, at, sums, np.array([count]), patterns[at] == 0))


def runs(queue: Queue, subtracting: bool) -> Iterator[Equation]:
    """The sum of the lines right before or after; or the first of those before, less the rest."""
    yield from _runs_before(queue, subtracting)
    yield from _runs_before(queue.backwards(), subtracting=False)


def picks(queue: Queue) -> Iterator[Equation]:
    """Some of the few lines before or after, and those before with either sign."""
    yield from _picks_before(queue, np.vstack([_SKIPPING, _SIGNED]))
    yield from _picks_before(queue.backwards(), _SKIPPING)


def pairs(figures: Figures, totals: Lines) -> Iterator[Equation]:
    """The sum or the difference of any two lines before each, where most cells give it exactly."""
    for total in totals[:_MOST_PAIRED].tolist():
        lines = np.arange(max(0, total - _REACH), total)
        own = figures.values[total, figures.telling[total]]
        if len(own) < 2 or len(lines) < 2:
            continue
        before = figures.values[lines][:, figures.telling[total]]
        for sign in (1, -1):
            fits = np.abs(before[:, None] + sign * before - own) <= 1e-9 * np.abs(own)
            counts = (fits & (before != 0) & (before != 0)[:, None]).sum(axis=2)
            np.fill_diagonal(counts, 0)
            first, second = np.unravel_index(counts.argmax(), counts.shape)
            if 2 * counts[first, second] > max(2, len(own)):
                a, b = int(lines[first]), int(lines[second])
                yield Equation(total, (a, b)) if sign > 0 else Equation(total, (a,), (b,))


def _runs_before(queue: Queue, subtracting: bool) -> Iterator[Equation]:
    count, amounts = max(1, int(queue.may_total.sum())), queue.amounts
    reach = max(_REACH, (_RUNS + 3 * len(queue.lines)) // count)
    reach = min(reach, int(queue.before.max(initial=0)))
    upto = np.cumsum(amounts, axis=1) - amounts
    for at in queue.totals(reach):
        whole = queue.before[at, None]
        sizes = np.empty((len(at), reach + 1), np.intp)
        sizes[:, :-1], sizes[:, -1:] = np.arange(1, reach + 1), whole
        possible = sizes < whole
        possible[:, -1] = True
        first = np.maximum(at[:, None] - sizes, 0)
        possible &= queue.may_part[first] | (sizes == whole)
        sums = upto[:, at, None] - upto.take(first, axis=1)
        for one, run in _near(queue, at, sums, sizes, possible):
            parts = np.arange(first[one, run], at[one])
            yield queue.equation(at[one], parts, parts[:0])
        if subtracting:
            rests = 2 * amounts.take(first, axis=1) - sums
            for one, run in _near(queue, at, rests, sizes, possible & (sizes > 1)):
                parts = np.arange(first[one, run], at[one])
                yield queue.equation(at[one], parts[:1], parts[1:])
            for one, _ in _near(queue, at, -sums[..., :1], sizes[:, :1], possible[:, :1]):
                yield queue.equation(at[one], at[:0], first[one, :1])  # nothing, less the costs


def _picks_before(queue: Queue, patterns: Numbers) -> Iterator[Equation]:
    back = np.arange(1, _NEARBY + 1)
    spans = ((patterns != 0) * back).max(axis=1)
    fitting = spans <= queue.before.max(initial=0)
    patterns, spans = patterns[fitting], spans[fitting]
    sizes = np.count_nonzero(patterns, axis=1)[None, :]
    for at in queue.totals(len(patterns)):
        sums = queue.amounts[:, np.maximum(at[:, None] - back, 0)] @ patterns.T
        for one, pattern in _near(queue, at, sums, sizes, spans <= queue.before[at, None]):
            parts, signs = at[one] - back, patterns[pattern]
            yield queue.equation(at[one], parts[signs > 0], parts[signs < 0])


def _near(
    queue: Queue, at: Lines, sums: Numbers, sizes: Lines, possible: Flags
) -> Iterator[tuple[int, int]]:
    """For each total, the tries whose sums come near it in the most cells, if in enough."""
    stated = queue.figures.amounts[queue.lines[at]].T
    telling = stated != 0
    grain = np.maximum(queue.figures.grain[queue.lines[at]].T, 1e-9 * np.abs(stated))
    off = sums - stated[..., None]
    np.abs(off, out=off)
    off *= (1 / np.where(telling, grain, np.nan))[..., None]
    near = (off <= LOOSELY * slack(sizes)).sum(axis=0, dtype=np.int16)
    cells = telling.sum(axis=0)
    least = np.where(queue.is_likely[at], np.maximum(1, cells // 4), _enough(cells))
    one, tried = np.nonzero(possible & (near >= least[:, None]))
    if not len(one):
        return iter(())
    nearness = np.nansum(1 / (1 + off[:, one, tried]), axis=0)
    order = np.lexsort((-nearness, one))
    one, tried = one[order], tried[order]
    best = np.arange(len(one)) - np.searchsorted(one, one) < _BEST
    return zip(one[best].tolist(), tried[best].tolist(), strict=True)


def _enough(cells: Lines) -> Numbers:
    """How many of a line's cells must come near, where nothing marks it as a total."""
    return np.asarray(np.maximum(1 + (cells > 1), cells / 3))


@cache
def _every_pattern(count: int) -> Numbers:
    """In each column a factor for each line, not all of them 0."""
    return np.array([*product((0, 1, -1), repeat=count)][1:], float).reshape(-1, count).T


def _patterns() -> tuple[Numbers, Numbers]:
    """A factor for each nearby line, nearest first; the simplest patterns come first."""
    skipping = [p for p in product((1, 0), repeat=_NEARBY) if sum(p) > 1 and 0 in p[: sum(p)]]
    signed = [
        (*p, *[0] * (_NEARBY - size))
        for size in range(2, 6)
        for p in product((1, -1), repeat=size)
        if len(set(p)) > 1
    ]
    for pair, sign in product(combinations(range(_NEARBY), 2), (1, -1)):
        if pair != (0, 1):
            signed.append(
                tuple(sign * ((at == pair[0]) - (at == pair[1])) for at in range(_NEARBY))
            )
    return np.array(sorted(skipping, key=sum), float), np.array(signed, float)


_SKIPPING, _SIGNED = _patterns()
