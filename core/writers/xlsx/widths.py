"""How wide a column must be, in characters. Too narrow cuts a text, and shows a number as ####."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

WIDEST = 60  # a longer text is wrapped

_NARROWEST, _MARGIN, _FILTER_BUTTON = 8, 2, 4
_HEADER_ON_ONE_LINE, _HEADER_LINES = 28, 3
_GENERAL = 11  # the most digits that a number without a format shows
_UNSEEN = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[(?![hms]+\])[^\]]*\]|["\\_]|\*.')
_NAME = re.compile("m{4,}|d{4,}", re.IGNORECASE)  # of a month or weekday
_SHORT = re.compile(r"(?<![a-z])[dmhe](?![a-z])", re.IGNORECASE)  # shows up to two digits


def column_width(name: str, widest_value: int) -> int:
    """A long name is wrapped."""
    header = _shown_width(name)
    header = min(header, max(_HEADER_ON_ONE_LINE, header // _HEADER_LINES + _FILTER_BUTTON))
    return min(max(header + _FILTER_BUTTON, widest_value + _MARGIN, _NARROWEST), WIDEST + _MARGIN)


def text_width(texts: pa.Array) -> tuple[int, bool]:
    """Judged by the text with the most bytes; and whether any has a line break."""
    _, offsets, content = texts.buffers()
    edges = np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset)
    letters = np.frombuffer(content or b"", np.uint8)[edges[0] : edges[-1]]
    longest = texts[int(np.diff(edges).argmax())].as_py()
    return _shown_width(longest), bool((letters == ord("\n")).any())


def number_width(numbers: NDArray[np.float64], number_format: str, is_moment: bool) -> int:
    drawn = _format_width(number_format)
    if is_moment:
        return drawn + _MARGIN
    digits = len(f"{np.abs(numbers).max() * (100 if '%' in number_format else 1):.0f}")
    if not number_format:
        return min(digits + 1, _GENERAL) if (numbers % 1 == 0).all() else _GENERAL
    whole = re.search(r"[#0?,]+", number_format)
    return drawn - len(whole[0] if whole else "") + min(digits + digits // 3, WIDEST) + 1


@lru_cache(maxsize=1024)
def _format_width(number_format: str) -> int:
    seen = _SHORT.sub("00", _NAME.sub("September", _UNSEEN.sub(r"\1", number_format)))
    return max(map(_shown_width, seen.split(";")))


def _shown_width(text: str) -> int:
    text = text[: WIDEST * _HEADER_LINES]
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(one) in "WF" for one in text)
    return len(text) + wide + sum(map(str.isupper, text)) // 4
