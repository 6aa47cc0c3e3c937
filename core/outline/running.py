"""Running figures: a balance, or a sum to date, that moves by what the lines beside it hold."""

from itertools import combinations, product

import numpy as np

from ..model.sheet import Flags
from .figures import Numbers

_NEARBY = 4  # lines on either side
_STEPS = 3  # that must fit
_MOST = 0.6  # of its steps; a total or a new account breaks the run
_BITS = 12  # of the figures added, so that small numbers don't fit by chance
_CENT = 0.0051


def sums_to_date(values: Numbers) -> Flags:
    """The lines that accumulate one before them. `values` has a line in each row."""
    found = np.zeros(len(values), bool)
    amounts = np.where(np.isnan(values), 0.0, values)
    sums = amounts.cumsum(axis=1)
    for back in range(1, min(len(values), _NEARBY + 1)):
        own, source = values[back:], amounts[:-back]
        fits = np.abs(own - sums[:-back]) < _room(own)
        moving = fits & (source != 0) & (own != source)
        if (moving.sum(axis=1) >= _STEPS - 1).any():
            bits = (np.log2(1 + np.abs(source)) * moving).sum(axis=1)
            # The last cell may be a total of the line, which doesn't run on.
            misses = (~fits & ~np.isnan(own))[:, :-1].sum(axis=1)
            varies = (moving & (source != source[:, :1])).any(axis=1)
            found[back:] |= (bits > _BITS) & varies & (4 * misses < moving.sum(axis=1) - 1)
    return found


def balances(values: Numbers) -> Flags:
    """The lines that move by one or two others, from first to last or from last to first."""
    found, filled = np.zeros(len(values), bool), ~np.isnan(values)
    amounts = np.where(filled, values, 0.0)
    for line in np.flatnonzero((filled.sum(axis=1) > _STEPS) & (len(values) > 1)).tolist():
        near = [*range(max(0, line - _NEARBY), min(len(values), line + _NEARBY + 1))]
        near.remove(line)
        moves, at = _PATTERNS[len(near)] @ amounts[near], filled[line]
        so_far, own = moves.cumsum(axis=1), values[line, at]
        left = own - np.vstack([so_far, so_far - moves])[:, at]
        steps = own[1:] - own[:-1]
        fits = np.abs(left[:, 1:] - left[:, :-1]) < _room(steps)
        fitting = steps[fits[fits.sum(axis=1).argmax()]].tolist()
        enough = len(fitting) >= max(_STEPS, _MOST * np.count_nonzero(steps))
        found[line] = enough and len(set(map(abs, fitting))) >= _STEPS  # or else it only counts
    return found


def _room(figures: Numbers) -> Numbers:
    """Half a cent, and less for tiny figures."""
    return np.minimum(_CENT, np.abs(figures) / 1000)


def _patterns(count: int) -> Numbers:
    """One line or two, each added or taken away."""
    lines = np.eye(count)
    pairs = product(combinations(lines, 2), (1, -1))
    found = np.array([*lines, *(one + sign * other for (one, other), sign in pairs)])
    return np.vstack([found, -found])


_PATTERNS = {count: _patterns(count) for count in range(1, 2 * _NEARBY + 1)}
