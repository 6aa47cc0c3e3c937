"""A sum that misses may have been misread: a part has the other sign, or one was passed over."""

import numpy as np

from ..model.outline import Equation
from .figures import Figures
from .proof import check

_BEYOND = 2  # lines past its ends, among which a further part may stand
_MOST_MENDED = 50


def mended(figures: Figures, equations: list[Equation]) -> list[Equation]:
    if not equations:
        return []
    found, checks = list(equations), check(figures, equations)
    taken = {line for one in equations for line in (one.total, *one.parts)}
    unexplained = figures.telling[[one.total for one in equations]] & (checks.terms == 0)
    missing = np.flatnonzero((checks.misses & ~checks.blurred | unexplained).any(axis=1))
    for at in missing[:_MOST_MENDED].tolist():
        one = found[at]
        low, high = min(one.total, one.parts[0]), max(one.total, one.parts[-1])
        near = range(max(0, low - _BEYOND), min(len(figures.values), high + _BEYOND + 1))
        free = [line for line in near if line not in taken]
        changes = [(line, -2) for line in one.plus[1:]] + [(line, 2) for line in one.minus]
        changes += [(line, sign) for line in free for sign in (1, -1)]
        if not changes:
            continue
        lines, factors = np.array(changes).T
        short = figures.values[one.total] - checks.sums[at]
        told = (checks.agrees | checks.misses | unexplained)[at]
        left = np.nan_to_num(figures.values[lines])[:, told] * factors[:, None] - short[told]
        fitting = (np.abs(left) <= 1e-9 * np.abs(short[told]).max() + 1e-9).all(axis=1)
        if fitting.any():
            line, factor = changes[int(fitting.argmax())]
            plus, minus = set(one.plus) - {line}, set(one.minus) - {line}
            (plus if factor > 0 else minus).add(line)
            found[at] = one._replace(
                plus=tuple(sorted(plus)), minus=tuple(sorted(minus)), proven=True
            )
            taken.add(line)
    return [_result_last(one) for one in found]


def _result_last(one: Equation) -> Equation:
    """Opening = Out + Closing - In is meant as Closing = Opening + In - Out."""
    last = one.parts[-1]
    if one.expected or not one.minus or one.total > last or last in one.minus:
        return one
    return Equation(last, tuple(sorted((one.total, *one.minus))), one.plus[:-1])
