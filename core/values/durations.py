"""Texts such as 37:30 read as lengths of time."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.sheet import DAY, Kind
from ..words.periods import HOURS_HEADER
from .cells import Floats
from .shapes import Conversion, Texts

_CLOCK = re.compile(r"\s*([-−]?)([0-9]{1,6}):([0-9]{2})(?::([0-9]{2}))?\s*")


def is_clock(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text))


def clock_seconds(texts: Texts) -> Floats:
    """Taking the first number for hours; NaN for any other text."""
    found = [_CLOCK.fullmatch(shape) for shape in texts.shapes]
    fits, matches = [bool(one) for one in found], list(filter(None, found))
    if not matches:
        return np.full(len(texts), np.nan)
    own = texts.only(fits)
    fields = (own.cut([max(one.span(field), (0, 0)) for one in matches]) for field in (2, 3, 4))
    h, m, s = (pc.utf8_lpad(one, 1, "0").cast(pa.float64()).to_numpy() for one in fields)
    signs = np.where(own.having([bool(one[1]) for one in matches]), -1, 1)
    seconds = np.where((m < 60) & (s < 60), signs * (3600 * h + 60 * m + s), np.nan)
    return texts.spread(fits, seconds)


def read_durations(texts: Texts, name: str) -> list[Conversion]:
    """37:30 may be minutes and seconds, unless the header says hours. 37:30:00 never is."""
    in_hours = HOURS_HEADER.search(name)
    if not all(shape.count(":") == 2 or (in_hours and ":" in shape) for shape in texts.shapes):
        return []
    seconds = clock_seconds(texts)
    if np.isnan(seconds).any() or not (in_hours or (seconds >= DAY).any()):
        return []
    code = "[h]:mm:ss" if (seconds % 60).any() else "[h]:mm"
    return [Conversion(Kind.DURATION, seconds, number_format=code)]
