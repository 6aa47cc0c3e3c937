"""Whether a line of text is prose, navigation, or begins with known words."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ...model.sheet import Flags

SENTENCE = 80  # characters from which a text is taken for prose, and not for a label
_LONGEST_NAVIGATION = 80


def starting(pattern: re.Pattern[str], texts: Iterable[str]) -> Flags:
    return np.array([bool(pattern.match(text)) for text in texts], bool)


def is_navigation(text: str, patterns: tuple[str, ...]) -> bool:
    short = 0 < len(text) <= _LONGEST_NAVIGATION
    return short and bool(patterns) and bool(_any_of(patterns).match(text.casefold()))


@lru_cache(maxsize=8)
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Only * is special in a pattern, and fnmatch writes that so that it never backtracks."""
    plain = (pattern.casefold().replace("[", "[[]").replace("?", "[?]") for pattern in patterns)
    return re.compile("|".join(map(fnmatch.translate, plain)))
