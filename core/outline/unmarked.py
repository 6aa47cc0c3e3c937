"""Subtotals that only the grand total gives away, as in a pivot table that lost its indents.

With each value counted once at every level, the rows add up to just so many times the total.
"""

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import Equation
from ..model.sheet import Flags
from .figures import Numbers

_MOST_LEVELS = 6
_NOISE = 1e-9  # of a float, as a share of the numbers added


def unmarked_groups(values: Numbers, named: Flags) -> list[Equation]:
    """Inner groups first and the grand total last, which is a `named` row at either end."""
    lines = np.flatnonzero(any_in_rows(~np.isnan(values))).tolist()
    ends = [line for line in dict.fromkeys(lines[-1:] + lines[:1]) if named[line]]
    for total in ends:
        rest, amounts = [line for line in lines if line != total], np.nan_to_num(values)
        with np.errstate(all="ignore"):
            times = amounts[rest].sum(axis=0) / amounts[total]
        for levels in range(2, _MOST_LEVELS + 1):
            if (adding := np.isclose(times, levels, rtol=_NOISE)).any():
                for order in (rest, rest[::-1]):  # subtotals above their parts, or below
                    if groups := _groups(amounts[:, adding], total, order, levels):
                        return groups
    return []


def _groups(amounts: Numbers, total: int, order: list[int], levels: int) -> list[Equation]:
    """Each line takes those that follow until they make it up. None, unless all of them fit."""
    found: list[Equation] = []
    room = _NOISE * np.abs(amounts).max(axis=0)
    around: list[tuple[int, list[int], Numbers]] = [(total, [], amounts[total].copy())]
    for at, line in enumerate(order):
        around[-1][1].append(line)
        around[-1][2][:] -= amounts[line]
        if len(around) < levels:
            around.append((line, [], amounts[line].copy()))
            continue
        if at + 1 < len(order) and not amounts[order[at + 1]].any():
            continue  # a zero belongs to the group that it follows
        while len(around) > 1 and (np.abs(around[-1][2]) <= room).all():
            head, parts, _ = around.pop()
            found.append(Equation(head, tuple(sorted(parts))))
    tops = around[0][1]
    # Mere twins, or one line over all the rest, are no pivot table.
    if len(around) > 1 or len(tops) < 2 or all(len(one.plus) == 1 for one in found):
        return []
    return [*found, Equation(total, tuple(sorted(tops)))]
