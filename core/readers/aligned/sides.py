"""Where two things stand side by side, whose lines would pass for the rows of one table."""

from collections.abc import Container, Sequence
from itertools import pairwise

from . import tolerances as most
from .columns import phrases_to_columns
from .lines import Phrase, Rect, TextLine, around, gap


def side_cut(
    lines: Sequence[TextLine], region: range, rules: Sequence[Rect], taken: Container[int]
) -> tuple[float, range] | None:
    """The gutter between them, and the lines that it runs through, up to any that are `taken`."""
    own = lines[region.start : region.stop]
    phrases = [one for line in own for one in line.phrases]
    box, em = around(own), own[0].size
    rules = [rule for rule in rules if box.top - em < rule.top < box.bottom + em]
    columns = phrases_to_columns(phrases, crossing=0) if len(own) > 2 else []
    for at, (last, following) in enumerate(pairwise(columns), 1):
        if following.left - last.right < most.SIDE_GUTTER * em:
            continue
        if any(rule.left < last.right and following.left < rule.right for rule in rules):
            continue
        x = (last.right + following.left) / 2
        left, right = ([one for one in phrases if (one.left > x) == side] for side in (False, True))
        reach = _reach(lines, region, last.right, following.left, taken)
        is_ruled_apart = _is_ruled(columns[:at], rules) and _is_ruled(columns[at:], rules)
        beside = lines[reach.start : reach.stop]
        if (
            (
                is_ruled_apart
                and not _are_figures([one for one in right if one.left < following.right])
            )
            or _keep_other_lines(own, left, right, x)
            or _is_a_panel(beside, right, x)
        ):
            return x, reach
    return None


def _reach(
    lines: Sequence[TextLine], region: range, left: float, right: float, taken: Container[int]
) -> range:
    x = (left + right) / 2

    def is_parted(at: int, beside: int) -> bool:
        if (
            not 0 <= at < len(lines)
            or at in taken
            or any(p.left < x < p.right for p in lines[at].phrases)
        ):
            return False
        return gap(lines[min(at, beside)], lines[max(at, beside)]) < most.GAP_IN_HEAD

    first, last = region.start, region.stop - 1
    while is_parted(first - 1, first):
        first -= 1
    while is_parted(last + 1, last):
        last += 1
    return range(first, last + 1)


def _is_ruled(columns: Sequence[Rect], rules: Sequence[Rect]) -> bool:
    """Whether these columns have a rule of their own under all of them."""
    start, end = columns[0].right, columns[-1].left
    return len(columns) > 1 and any(rule.left < start and end < rule.right for rule in rules)


def _are_figures(phrases: Sequence[Phrase]) -> bool:
    return 2 * sum(one.is_figure for one in phrases) > len(phrases)


def _keep_other_lines(
    lines: Sequence[TextLine], left: Sequence[Phrase], right: Sequence[Phrase], x: float
) -> bool:
    """One side is drawn before the other is begun, and few of their lines are level."""
    first, second = sorted([one.order for one in side] for side in (left, right))
    if max(first) > min(second) or min(len(left), len(right)) < 3:
        return False
    sides = [
        [
            {round(one.bottom - 0.2 * one.size) for one in line.phrases if (one.left > x) == side}
            for side in (False, True)
        ]
        for line in lines
    ]
    level = sum(any(abs(a - b) <= 1 for a in ours for b in theirs) for ours, theirs in sides)
    return level < 0.6 * min(sum(bool(one[side]) for one in sides) for side in (0, 1))


def _is_a_panel(lines: Sequence[TextLine], right: Sequence[Phrase], x: float) -> bool:
    """A few words here and there at a table's right, with no heading and on lines of their own."""
    rows = [line for line in lines if sum(one.left < x for one in line.phrases) > 2]
    is_sparse = len(rows) > 4 and 2 * sum(line.right > x for line in rows) < len(rows)
    alone = sum(line.left > x and not line.has_figures for line in lines)
    fullest = max(rows, key=lambda line: len(line.phrases) * (not line.has_figures), default=None)
    is_headed = fullest is not None and fullest.right > x
    return is_sparse and alone > 1 and not is_headed and not _are_figures(right)
