"""Named pieces of evidence. Each gives points to rows, and can say so in words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.words import listed
from .block import Scores

CLOSE_CALL = 1.0  # readings that lie fewer points apart than this raise a doubt
_WORTH_SAYING = 0.5


@dataclass(frozen=True)
class Clue:
    words: str  # finishes "it ...". A {} in it takes the row's entry of `figure`
    weight: float
    strength: NDArray[Any]  # for each row, from 0 or False to 1 or True
    figure: NDArray[Any] | None = None


def total(clues: list[Clue]) -> Scores:
    points: Scores = np.sum([clue.weight * clue.strength for clue in clues], axis=0)
    return points


def explain(clues: list[Clue], at: int, sign: int = 1) -> str:
    """The clues that speak for a row or, with sign -1, against it; the strongest first."""
    points = {
        clue.words.format(None if clue.figure is None else clue.figure[at]): (
            sign * clue.weight * clue.strength[at]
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
