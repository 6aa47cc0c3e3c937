"""Lines that are worked out from others without being sums: shares, rates and averages."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import Equation
from ..model.sheet import Flags
from .derived_words import AVERAGE, ONLY_SHARE, SHARE
from .figures import Figures, Numbers

_SCALES = (1.0, 100.0, 1e3, 1e4, 1e5, 1e6)  # as a fraction, in percent, per thousand, ...
_NEARBY = 5  # lines on either side that a share may be of, besides the first and the totals
_MOST = 0.7  # of its cells must fit
_MOST_TRIED = 300  # lines


def derived_lines(
    figures: Figures, labels: Mapping[int, str], equations: Sequence[Equation], is_total: Flags
) -> list[int]:
    """`labels` has those of the lines that are worth a look."""
    worded = [line for line, label in labels.items() if SHARE.search(label)]
    amounts = any_in_rows(figures.telling)
    amounts[worded] = False
    if not amounts.any():
        return []
    # Shares may add up among themselves, but one that helps to make an amount is an amount.
    summed = {part for one in equations if amounts[one.total] for part in one.parts}
    tried = [line for line in worded if line not in summed]
    derived = [line for line in tried if ONLY_SHARE.fullmatch(labels[line])]
    for line in sorted(set(tried) - set(derived))[:_MOST_TRIED]:
        averaged = AVERAGE.search(labels[line]) and is_average(figures, line, amounts & ~is_total)
        if averaged or _is_ratio(figures, line, amounts, is_total):
            derived.append(line)
    return derived


def is_average(figures: Figures, line: int, details: Flags) -> bool:
    """Whether it is the mean of the last so many details before it."""
    before = figures.values[:line][details[:line]][::-1]
    counts = np.cumsum(~np.isnan(before), axis=0)
    return fits(figures, line, (np.nancumsum(before, axis=0) / np.maximum(counts, 1))[1:])


def _is_ratio(figures: Figures, line: int, amounts: Flags, is_total: Flags) -> bool:
    """One line over another, its growth since the other, or its share of some whole."""
    every, totals = np.flatnonzero(amounts), np.flatnonzero(amounts & is_total)
    near = {int(every[0])}
    for among in (every, totals):
        at = int(np.searchsorted(among, line))
        near.update(among[max(0, at - _NEARBY) : at + _NEARBY].tolist())
    others, own = figures.values[sorted(near)], figures.values[line]
    with np.errstate(all="ignore"):
        ratios = (others[:, None] / others[None, :])[~np.eye(len(others), dtype=bool)]
        ratios = np.vstack([ratios, ratios - 1, 1 - ratios])
        if any(fits(figures, line, ratios * scale) for scale in _SCALES):
            return True
        if np.count_nonzero(figures.telling[line]) < 3 or np.nanmin(own) == np.nanmax(own):
            return False
        largest = np.nanargmax(np.abs(own))
        return fits(figures, line, others * (own[largest] / others[:, [largest]]), grains=1)


def fits(
    figures: Figures, line: int, guesses: Numbers, grains: float = 0.51, least_bits: float = 7
) -> bool:
    """Whether one of the guesses, once rounded, gives the line."""
    own, telling = figures.values[line], figures.telling[line]
    room = np.maximum(figures.grain[line] * grains, 1e-6 * np.abs(own))
    fitting = telling & (np.abs(guesses - own) <= room)
    # A fit tells little where the rounding is nearly as large as the figure.
    bits = (
        fitting * np.log2(np.where(telling, np.abs(own), 0) / np.where(telling, room, 1) + 1)
    ).sum(axis=1)
    return bool(((fitting.sum(axis=1) >= _MOST * telling.sum()) & (bits > least_bits)).any())
