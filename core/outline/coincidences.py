"""Sums that only the numbers speak for. Unless the table is built of them, they stay as data."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ..model.outline import Equation
from ..model.sheet import Flags

_MOST = 2 / 3  # of the lines with numbers


def coincidences(
    equations: Sequence[Equation],
    marked: Flags,
    counts: Flags,
    labels: Mapping[int, str],
    fewest_parts: int,
) -> set[int]:
    """The totals that nothing bears out.

    The `marked` lines look like totals, and those that `count` hold numbers. A table that is just
    one unmarked sum needs the `fewest_parts`.
    """
    totals = {one.total for one in equations}
    sure = {one.total for one in equations if one.expected or marked[one.total]}
    count = -1
    while count < len(sure):  # the parts of a sure total are sure, and so is a total of such
        count = len(sure)
        for one in equations:
            if one.total in sure:
                sure |= totals.intersection(one.parts)
            elif 2 * len(sure.intersection(one.parts)) >= len(one.parts) + (
                one.total < one.parts[0]
            ):
                sure.add(one.total)
    unsure = [one for one in equations if one.total not in sure]
    covered = np.zeros(len(counts), bool)
    covered[[line for one in equations for line in (one.total, *one.parts)]] = True
    if (covered & counts).sum() <= _MOST * counts.sum():
        return totals - sure
    if len(equations) == 1 and len(equations[0].parts) < fewest_parts:
        return totals - sure
    # A parent has a name of its own. "Received" at the top of each group is a measure.
    heads = [one.total for one in unsure if one.total < one.parts[0]]
    uses = Counter(labels.get(line, "") for line in set(heads))
    inner = {part for one in equations for part in one.parts}
    is_flat = inner.isdisjoint(totals)
    measures = {line for line in heads if is_flat and labels.get(line) and uses[labels[line]] > 1}
    # Any steady series is built of differences; and Opening is no total of Out and Closing.
    differences = {one.total for one in equations if one.minus}
    return measures | {one.total for one in unsure if {one.total, one.parts[-1]} & differences}
