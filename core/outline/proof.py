"""Whether a line is the sum of others: cell by cell, and how unlikely that is to be chance."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..model.outline import Equation
from ..model.sheet import Flags
from .figures import Figures, Numbers, slack

LOOSELY = 3  # times the room for rounding: statistics offices blur their counts by so much

_BLUR = 0.01  # but by no more than this share
_MOST_BITS = 14  # that one cell can prove
_WEAK_BITS = 4  # that all those cells can together in which a total equals one of its parts
_NOISE = 1e-12  # of a float, as a share of the numbers added


@dataclass(frozen=True, eq=False)
class Checks:
    """Matrices with a row for each equation and a column for each cell of its total."""

    sums: Numbers  # of the parts
    terms: Numbers  # how many of the parts are not zero or blank
    step: Numbers  # the coarsest that the total and its parts are all multiples of
    blanks: Flags  # some of them are no number
    agrees: Flags
    exact: Flags
    blurred: Flags  # misses, but by very little
    misses: Flags  # neither agrees, nor is excused by a part that is withheld
    among: Flags  # a miss that lies among its parts, as a rate or an average does
    bits: Numbers  # an agreement comes by chance once in 2 ** bits


def check(figures: Figures, equations: Sequence[Equation]) -> Checks:
    """Each equation needs a part at least."""
    totals = np.array([one.total for one in equations], np.intp)
    sizes = np.array([(len(one.plus), len(one.minus)) for one in equations], np.intp).reshape(-1, 2)
    parts = np.fromiter(chain.from_iterable(one.plus + one.minus for one in equations), np.intp)
    signs: Numbers = np.repeat(np.tile([1.0, -1.0], len(totals)), sizes.ravel())[:, None]
    counts = sizes.sum(axis=1)

    def over_parts(how: np.ufunc, cells: Numbers | Flags) -> Numbers:
        return np.asarray(how.reduceat(cells, counts.cumsum() - counts, axis=0, dtype=float))

    stated, values = figures.values[totals], figures.values[parts]
    amounts: Numbers = np.where(np.isnan(values), 0.0, values)
    sums, terms = over_parts(np.add, amounts * signs), over_parts(np.add, amounts != 0)
    mass, largest = over_parts(np.add, abs(amounts)), over_parts(np.maximum, abs(amounts))
    step = np.minimum(figures.step[totals], over_parts(np.minimum, figures.step[parts]))
    low, high = over_parts(np.fmin, values), over_parts(np.fmax, values)
    withheld = over_parts(np.add, figures.withheld[parts])

    off, told = np.abs(sums - stated), ~np.isnan(stated) & ~np.isnan(low)
    exact = told & (off <= _NOISE * mass)
    room = np.minimum(figures.grain[totals], step) * slack(terms + withheld)
    room = np.maximum(room, np.minimum(figures.step[totals], 1) / 2)  # the total alone is rounded
    # Rounding is no excuse for a miss as large as the figure itself.
    agrees = exact | (told & (off <= room) & (2 * off < np.abs(stated)) & (counts > 1)[:, None])
    misses = told & ~agrees & ~((withheld > 0) & ((stated > sums) | (low < 0)))
    blurred = misses & (off <= np.minimum(LOOSELY * room, _BLUR * np.abs(stated))) & (terms > 1)
    among = misses & ~blurred & (stated >= low) & (stated <= high) & (terms > 1)

    # What the largest part leaves unexplained is what the others had to hit.
    to_hit = np.where(terms > 1, 2 * np.fmin(mass - largest, np.abs(stated) + step), largest)
    fits = agrees | blurred
    bits = np.log2(1 + to_hit / (step + 4 * np.where(exact | ~fits, 0, off)))
    # Where the total only repeats one of its parts, the others may be anything.
    repeats = over_parts(np.add, values == np.repeat(stated, counts, axis=0)) > 0
    repeats &= fits & (counts > 1)[:, None]
    weak = np.minimum(bits / 3, _WEAK_BITS / np.maximum(2, repeats.sum(axis=1, keepdims=True)))
    bits = np.where(repeats, weak, bits)
    bits = np.minimum(bits, _MOST_BITS) * fits
    bits[
        _repeated_proportions(
            np.where(agrees & (terms > 1), largest / np.maximum(mass, _NOISE), np.nan)
        )
    ] = 0
    blanks = over_parts(np.add, np.isnan(values)) > 0
    return Checks(sums, terms, step, blanks, agrees, exact, blurred, misses, among, bits)


def _repeated_proportions(shares: Numbers) -> Flags:
    """Cells with the proportions of an earlier one: after 1 + 2 = 3, 2 + 4 = 6 proves nothing."""
    order = np.argsort(shares, axis=1, kind="stable")
    again = np.diff(np.take_along_axis(shares, order, axis=1), axis=1, prepend=np.nan) < _NOISE
    repeated = np.zeros(shares.shape, bool)
    np.put_along_axis(repeated, order, again, axis=1)
    return repeated
