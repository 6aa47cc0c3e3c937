"""The evidence for an equation, counted in bits, so that labels and numbers can be added up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..model.lazy import lazy
from ..model.outline import Equation
from ..model.sheet import Flags
from .figures import Figures, Lines, Numbers
from .proof import check

SURE = 12.0  # a hint this strong makes a total, whether or not it adds up
NAMED = 7.0  # "Total assets"
BARE = 9.0  # "Total"
LIKELY = 5.0  # with a hint this strong, a single cell that agrees will do
STRESSED = 3.0

_ENOUGH = 10.0
_ROUGH = (0.2, 0.6)  # what an agreement loses for needing rounding: of a sum, of a difference
_MANY_DIGITS = 13.0
_MISS, _MISS_AMONG = 3.0, 1.0
_SUBTRACTING = 2.0  # a sum is the plainer way to read a + b = c
_FEW_LINES = 8  # with more, one of them fits by chance more often


@dataclass(frozen=True, eq=False)
class Hints:
    """What is known of the lines besides their numbers."""

    total: Numbers  # bits for each being a total; minus infinity where it is none
    difference: Numbers  # and for its being a difference
    proposed: Sequence[Equation] = ()  # parents with the lines under them
    closing: frozenset[int] = frozenset()  # lines that name what lies before them
    skippable: Sequence[Flags] = ()  # lines that may stand among parts without being one;
    # the last are the shares
    classes: Sequence[Lines] = ()  # lines of one number add up across the others, as Men do
    written: Sequence[Equation] = ()  # by formulas, which need no proof
    twins: frozenset[int] = frozenset()  # lines that may equal another, and yet are not its total
    rates: Flags | bool = False  # the cells of a line, such as percentages, that needn't add up

    @lazy
    def children(self) -> dict[int, tuple[int, ...]]:
        return {one.total: one.parts for one in self.proposed}


def expected(one: Equation, hints: Hints, sides: Lines, counts: Flags, plain: Flags) -> float:
    """The bits that an equation has before its numbers are looked at.

    `sides` says where the parts of the known totals lie: -1 before, 1 after. Of the lines that
    count, having figures, the `plain` ones might have been a further part.
    """
    total, parts = one.total, one.parts
    side = 1 if parts[0] > total else -1
    as_total, as_difference = float(hints.total[total]), float(hints.difference[total])
    if sides[total]:  # a second breakdown, as by age after that by sex
        return 0.0 if len(parts) > 1 and not one.minus else -np.inf
    closed = sum(
        int(sides[part] < 0 or part in hints.closing) for part in {parts[0], parts[-2:][0]}
    )
    if side > 0:
        # A report keeps to one side; and Revenue is not the total of Costs and Profit.
        heads = as_total >= NAMED and not (total and counts[total - 1])
        ends_in_result = hints.difference[parts[-1]] >= NAMED and not heads
        is_odd = (closed and (total or not heads)) or total in hints.closing or ends_in_result
        as_total, as_difference = min(as_total, 0) if is_odd else as_total, 0
    if len(parts) == 1:  # twins are common, and only a label tells that one is a total
        hinted = (as_total >= STRESSED or as_difference >= LIKELY) and total not in hints.twins
        hinted &= not one.minus or as_difference >= LIKELY
        hinted &= as_total > LIKELY or not counts[parts[0] + 1 : total].any()
        leads = (
            side < 0
            or as_total >= max(BARE, hints.total[parts[0]] + 1)
            or hints.children.get(total) == parts
        )
        return max(as_total, as_difference) - side / 2 if hinted and leads else -np.inf
    if not one.plus:
        return -np.inf
    if one.minus:
        return as_difference - _SUBTRACTING + 2 * closed
    beyond = parts[0] - 1 if side < 0 else parts[-1] + 1
    is_whole_group = not (0 <= beyond < len(plain) and plain[beyond])
    ends_the_table = total == (len(plain) - 1 if side < 0 else 0)
    as_result = as_difference - _SUBTRACTING + 2 * closed * (as_difference >= NAMED)
    return max(as_total, as_result) + is_whole_group + ends_the_table


def scores(
    figures: Figures, tried: Sequence[Equation], before: Numbers, hints: Hints
) -> tuple[Numbers, Flags]:
    """Above zero for those that are proven; and whether next to nothing speaks against each."""
    checks = check(figures, tried)
    hits = np.count_nonzero(checks.bits, axis=1)
    agreeing = ((checks.agrees | checks.blurred) & (checks.terms > 0)).sum(axis=1)
    against = checks.misses & ~checks.blurred & np.logical_not(hints.rates)
    among = (against & checks.among).sum(axis=1)
    misses = against.sum(axis=1) - among
    bits = checks.bits.sum(axis=1) - _MISS * misses - _MISS_AMONG * among
    likely = before >= LIKELY
    # One column can prove a sum alone only by many parts or many digits, and none against it.
    alone = (misses + among == 0) & ((checks.terms * checks.exact).max(axis=1) > 2) | (
        misses + among == 0
    ) & ((checks.bits * checks.exact).max(axis=1) > _MANY_DIGITS)
    is_firm = (checks.bits * checks.exact).any(axis=1) | (before >= BARE) | (bits > _ENOUGH / 2)
    enough = (hits > 1) | ((hits > 0) & (likely | alone) & is_firm)
    enough &= np.where(likely, 2 * agreeing >= misses, agreeing > 1.5 * misses + among / 2)
    enough &= np.array([len(one.parts) > 1 for one in tried]) | (misses + among == 0)
    # A percentage is so small that it hides in the rounding of a sum of amounts.
    hiding = np.array([_takes_in_a_share(one, hints) for one in tried])
    hiding &= ((checks.agrees | checks.blurred) & ~checks.exact).any(axis=1)
    chances = np.log2(max(1, np.isfinite(hints.total).sum() / _FEW_LINES)) * ~likely
    # Lines that grow steadily are near many sums and differences of their neighbours.
    bits -= (
        ~likely
        * (checks.bits * ~checks.exact).sum(axis=1)
        * np.array([_ROUGH[bool(one.minus)] for one in tried])
    )
    return np.where(enough, bits + before - _ENOUGH - chances, -np.inf), (
        3 * misses + among < agreeing
    ) & ~hiding


def _takes_in_a_share(one: Equation, hints: Hints) -> bool:
    return any(
        shares[list(one.parts)].any() and not shares[one.total] for shares in hints.skippable[-1:]
    )
