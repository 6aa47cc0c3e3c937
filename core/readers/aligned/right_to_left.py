"""Hebrew and Arabic, from their order on the page to the order in which they are read."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_PIECE = re.compile(r"[A-Za-z\d]+(?:[.,:/٫٬-][A-Za-z\d]+)*%?|.")  # each keeps its own order
_SHAPED = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")
_BRACKET = re.compile(r"[()\[\]{}]")


def in_reading_order(word: str) -> str:
    if not RIGHT_TO_LEFT.search(word):
        return word
    word = "".join(reversed(_PIECE.findall(word)))
    return _SHAPED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)


def joined_in_reading_order(words: Sequence[str]) -> str:
    """`words` stand from left to right, and each is in its reading order already."""
    text = " ".join(words)
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return text
    is_latin = [bool(re.search("[A-Za-z]", one)) and not RIGHT_TO_LEFT.search(one) for one in words]
    pieces: list[str] = []
    for latin, run in groupby(zip(is_latin, words, strict=True), lambda pair: pair[0]):
        own = [word for _, word in run]
        pieces += [" ".join(own)] if latin else map(_with_marks_turned, own)
    text = " ".join(reversed(pieces))
    # Some programs store the bracket that is meant, and some the one that is drawn.
    first = _BRACKET.search(text)
    return text.translate(_MIRRORED) if first and first[0] in ")]}" else text


def _with_marks_turned(word: str) -> str:
    """The bracket or comma beside a number follows the line's direction."""
    is_turned = RIGHT_TO_LEFT.search(word) or not re.search(r"^[(),.:]|[(),.:]$", word)
    return word if is_turned else "".join(reversed(_PIECE.findall(word)))
