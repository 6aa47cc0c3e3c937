"""Totals that no word, indent or style marks, found without trying every row."""

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import Equation
from ..model.sheet import Flags
from .figures import Numbers

_MOST_LEVELS = 6
_MANY_PARTS = 12
_FIRST_REACH = 256  # rows; it grows until the next total is in sight
_NOISE = 1e-9  # of a float, as a share of the numbers added


def unmarked_groups(values: Numbers, named: Flags) -> list[Equation]:
    """Subtotals that the grand total gives away, as in a pivot table that lost its indents.

    With each value counted once at every level, the rows add up to just so many times the total,
    which is a `named` row at either end. Inner groups come first.
    """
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


def long_runs(values: Numbers) -> list[Equation]:
    """Rows that add up all since the last such row, below their parts or above.

    The first must have many parts, which no row of a list equals by chance.
    """
    lines = np.flatnonzero(any_in_rows(~np.isnan(values)))
    for order in (lines, lines[::-1]):
        for column in np.nan_to_num(values[order]).T:
            if ends := _ends_of_runs(column):
                starts = [0, *(end + 1 for end in ends)]
                return [
                    Equation(int(order[end]), tuple(np.sort(order[start:end]).tolist()))
                    for start, end in zip(starts, ends, strict=False)
                ]
    return []


def _ends_of_runs(amounts: Numbers) -> list[int]:
    ends: list[int] = []
    start, reach = 0, len(amounts)
    while start < len(amounts):
        own = amounts[start : start + reach]
        is_end = (np.abs(own.cumsum() - 2 * own) <= _NOISE * np.abs(own)) & (own != 0)
        is_end &= np.cumsum(own != 0) > (1 if ends else _MANY_PARTS)
        if is_end.any():
            ends.append(start + int(is_end.argmax()))
            start, reach = ends[-1] + 1, _FIRST_REACH
        elif start + reach < len(amounts):
            reach *= 4
        else:
            break
    return ends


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
