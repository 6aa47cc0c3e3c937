"""A table's numbers as lines that may add up: its rows or, turned, its columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.lazy import lazy
from ..model.outline import Lines as Lines
from ..model.sheet import Flags

Numbers = NDArray[np.float64]


_STEPS = (1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 5.0, 10.0, 100.0, 1000.0)
_UNROUNDED = 1e-9
_SHOW_DECIMALS = 3  # numbers, before a line says how many decimals its cells have
_SHOW_TENS = 12  # and before it says that they are rounded to fives, tens or more


@dataclass(frozen=True, eq=False)
class Figures:
    """Matrices of one shape, with a line in each row."""

    values: Numbers  # NaN where a cell is no number
    withheld: Flags  # a mark such as [c] stands where a number would
    step: Numbers  # the coarsest that each number is a multiple of; infinite for 0 and NaN
    grain: Numbers  # what each seems to be rounded to, going by its row and column

    @classmethod
    def of(cls, values: Numbers, withheld: Flags | None = None) -> "Figures":
        step = _steps(values)
        grain = np.maximum(_grain(step, 0, 1)[None, :], _grain(step, 1, _SHOW_DECIMALS)[:, None])
        if np.isfinite(step).sum() >= _SHOW_TENS:
            grain = np.maximum(grain, step.min())
        withheld = np.zeros(values.shape, bool) if withheld is None else withheld
        return cls(values, withheld, step, np.minimum(grain, step))

    def turned(self) -> "Figures":
        return Figures(self.values.T, self.withheld.T, self.step.T, self.grain.T)

    @lazy
    def amounts(self) -> Numbers:
        """What each cell adds to a sum."""
        return np.where(np.isnan(self.values), 0.0, self.values)

    @property
    def telling(self) -> Flags:
        """The cells that hold a number other than zero."""
        return np.isfinite(self.step)


def slack(parts: Numbers | Lines) -> Numbers:
    """By how many grains a rounded total may miss the sum of so many rounded parts."""
    return np.minimum((parts + 1) / 2, np.sqrt(parts + 1.0)) + 1e-6


def _steps(values: Numbers) -> Numbers:
    steps = np.full(values.shape, np.inf)
    telling = np.abs(values) > 0
    size = np.abs(values[telling])
    found = np.full(len(size), _UNROUNDED)
    for step in _STEPS:
        times = size / step
        found[np.abs(times - np.rint(times)) <= 1e-13 * times] = step
    steps[telling] = found
    return steps


def _grain(step: Numbers, axis: int, least: int) -> Numbers:
    count, finest = np.isfinite(step).sum(axis), step.min(axis, initial=np.inf)
    grain = np.where(count >= _SHOW_TENS, finest, np.minimum(finest, 1.0))
    return np.where(count >= least, grain, 0.0)
