"""How wide a column must be, in characters. Too narrow cuts a text, and shows a number as ####."""

import datetime as dt
import unicodedata
from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.arrays import utf8_bytes
from ...model.sheet import EPOCH, Kind
from ...values.formats import formatted

WIDEST = 60  # a longer text is wrapped

_NARROWEST, _MARGIN, _FILTER_BUTTON = 8, 2, 4
_HEADER_ON_ONE_LINE, _HEADER_LINES = 28, 3
_GENERAL = 11  # the most characters that a number without a format shows
_LONGEST_MOMENT = (dt.datetime(2023, 9, 27, 22, 22, 22) - EPOCH).total_seconds()  # a Wednesday


def column_width(name: str, widest_value: int) -> int:
    """A long name is wrapped."""
    header = _shown_width(name)
    header = min(header, max(_HEADER_ON_ONE_LINE, header // _HEADER_LINES + _FILTER_BUTTON))
    return min(max(header + _FILTER_BUTTON, widest_value + _MARGIN, _NARROWEST), WIDEST + _MARGIN)


def text_width(texts: pa.Array) -> tuple[int, bool]:
    """Judged by the text with the most bytes; and whether any has a line break."""
    letters, starts = utf8_bytes(texts)
    longest = texts[int((starts[1:] - starts[:-1]).argmax())].as_py()
    return _shown_width(longest), b"\n" in letters[starts[0] :].tobytes()


def number_width(numbers: NDArray[np.float64], number_format: str) -> int:
    if not number_format and np.count_nonzero(numbers != np.rint(numbers)):
        return _GENERAL
    ends = float(numbers.min()), float(numbers.max())
    if number_format:
        return max(_formatted_width(f"{end:.0e}", number_format) for end in ends) + 1
    return max(len(f"{end:.0f}") for end in ends)


@lru_cache(maxsize=1024)
def _formatted_width(rounded: str, number_format: str) -> int:
    """Numbers of one size are alike in width. The decimals are for formats that may hide zeros."""
    return _shown_width(formatted(float(rounded.replace("e", ".123456789e")), number_format))


@lru_cache(maxsize=1024)
def moment_width(number_format: str) -> int:
    return _shown_width(formatted(_LONGEST_MOMENT, number_format, Kind.DATE)) + 1


def _shown_width(text: str) -> int:
    text = text[: WIDEST * _HEADER_LINES]
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(one) in "WF" for one in text)
    return len(text) + wide + sum(map(str.isupper, text)) // 4
