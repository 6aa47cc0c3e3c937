"""Named pieces of evidence. Each gives points to rows, and can say so in words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.phrases import listed
from .block import Scores

CLOSE_CALL = 1.0  # readings that lie fewer points apart than this raise a doubt
_WORTH_SAYING = 0.5


class Clue(NamedTuple):
    words: str  # finishes "it ...". A {} in it takes the row's entry of `figure`
    weight: float
    strength: Any  # from 0 or False to 1 or True: for each row, or one for all
    figure: NDArray[Any] | None = None


class YesOrNo:
    """One question of yes or no, with its clues. Points above 0 say yes."""

    def __init__(self, clues: list[Clue]) -> None:
        self.clues, self.points = clues, float(sum(clue.weight * clue.strength for clue in clues))
        self.yes, self.is_close = self.points > 0, abs(self.points) < 0.75 * CLOSE_CALL

    @property
    def why(self) -> str:
        return explain(self.clues, sign=1 if self.yes else -1)


def total(clues: list[Clue]) -> Scores:
    return np.asarray(sum(clue.weight * clue.strength for clue in clues), float)


def explain(clues: list[Clue], at: int = 0, sign: int = 1) -> str:
    """The clues that speak for a row or, with sign -1, against it; the strongest first."""
    points = {
        clue.words.format(None if clue.figure is None else clue.figure[at]): (
            sign * clue.weight * (clue.strength[at] if np.ndim(clue.strength) else clue.strength)
        )
        for clue in clues
        if clue.words
    }
    ranked = sorted(points, key=lambda words: -points[words])
    return listed([words for words in ranked if points[words] >= _WORTH_SAYING][:3])


def share(part: NDArray[Any], whole: NDArray[Any]) -> Scores:
    """For each row, how much of `whole` is `part`; 0 where there is none of it."""
    shares: Scores = (part * whole).sum(axis=1) / np.maximum(whole.sum(axis=1), 1)
    return shares
