"""What each cell looks like at a glance: a word, a number, a year, a dash."""

import re
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...model.sheet import Flags, Kind, Sheet
from ...words.currencies import CURRENCY_SIGNS, DEBIT_OR_CREDIT, LIKELY_CURRENCY

Shapes = NDArray[np.uint8]


class Shape(IntEnum):
    """In this order, so that `>= MIXED` means "has digits" and `>= DATE` "is a figure"."""

    BLANK = 0
    MARK = 1  # stands in for a missing value: "-", "..", "n/a"
    SIGN = 2  # "$", "%" or a bracket, alone
    WORDS = 3
    MIXED = 4  # words and digits
    DATE = 5
    YEAR = 6
    NUMBER = 7


FIRST_YEAR, LAST_YEAR = 1850, 2100
_BY_KIND = np.full(len(Kind), Shape.DATE, np.uint8)
_BY_KIND[[Kind.BLANK, Kind.ERROR, Kind.BOOLEAN]] = Shape.BLANK, Shape.MARK, Shape.NUMBER
_BY_KIND[[Kind.NUMBER, Kind.TEXT]] = Shape.NUMBER, 0

# Patterns that re and RE2 read alike.
# They only sort cells for layout: the Types step decides what a value is.
_PLAIN_NUMBER = r"^-?[\d,]*\.?\d+$"
_NUMBER = (
    rf"^[(\[<>≤≥~≈±+\-−–△▲{CURRENCY_SIGNS} ]*[.,]?[\d０-９٠-٩][\d０-９٠-٩.,'’ ]*([eE][-+]?\d+)?"
    rf"[{CURRENCY_SIGNS}%‰)\]*†‡! ]*(\(\w\)|[¹²³⁴⁵⁶⁷⁸⁹]+)?$"
)
_CURRENCY = f"({LIKELY_CURRENCY})"
_SUM = r"[-−]?\d{1,3}([.,' ]?\d{3})*[.,]\d\d|[-−]?\d{1,3}([.,' ]\d{3})+"  # no year, and no code
_MONEY = rf"^({_CURRENCY} ?({_SUM})|({_SUM}) ?({_CURRENCY}|{DEBIT_OR_CREDIT}))$"
_YEAR = r"^(18[5-9]|19\d|20\d)\d( ?[-–/] ?(\d\d)?\d\d)? ?(\(?[a-z*¹²³]{1,2}\)?|\(\d\)|年度?)?$"
_DATE = (
    r"^(\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?|\d{1,2}[-. ]+[^\d\s.,-]{3,9}[-., ]+\d{2,4}"
    r"|[^\d\s.,-]{3,9}\.? \d{1,2},? \d{4}|\d{1,2}:\d\d)([ T:][\d:. ]*([APap][Mm]|Z)?)?$"
)
_MARK = r"(?i)^([-‐‑‒–—―－−.…*†‡:/?_·•・ー×]+|x|n[./]?[ad]\.?|n\.?s\.?|nan|null|\([a-z*†‡]{1,2}\))$"
_SIGN = rf"^([A-Z]{{0,2}}[{CURRENCY_SIGNS}] ?\(?|%|\(|\)|\)%|%\))$"
_THOUSANDS = rf"^\(?([A-Z]{{0,3}}[{CURRENCY_SIGNS}] ?['’,]?|['’])000\)?$"  # a unit
_DIGIT = r"[\d０-９٠-٩]"
_FINDS = {
    pattern: re.compile(pattern, re.ASCII).search
    for pattern in (_PLAIN_NUMBER, _NUMBER, _MONEY, _YEAR, _DATE, _MARK, _SIGN, _DIGIT, _THOUSANDS)
}
_FEW = 200
_FIGURES = (
    (_THOUSANDS, Shape.MIXED),
    (_DATE, Shape.DATE),
    (_YEAR, Shape.YEAR),
    (_NUMBER, Shape.NUMBER),
    (_MONEY, Shape.NUMBER),
)
_MARKS = ((_MARK, Shape.MARK), (_SIGN, Shape.SIGN))
_LONGEST_MARK = 5
_LONGEST_FIGURE = 30


def shapes_of(sheet: Sheet) -> Shapes:
    """By cell id, with a spare last entry for the empty slot, -1."""
    shapes = np.zeros(len(sheet.kind) + 1, np.uint8)
    of_texts = _text_shapes(sheet.texts).take(sheet.text_id)
    shapes[:-1] = of_texts * (sheet.kind == np.uint8(Kind.TEXT)) + _BY_KIND.take(sheet.kind)
    near = np.flatnonzero((sheet.number >= FIRST_YEAR) & (sheet.number <= LAST_YEAR))
    shapes[near[(sheet.number[near] % 1 == 0) & (sheet.kind[near] == Kind.NUMBER)]] = Shape.YEAR
    return shapes


def _text_shapes(texts: pa.Array) -> Shapes:
    """Each pattern sees only the texts that the cheaper ones before it left open."""
    if len(texts) < _FEW:  # Arrow compiles a pattern anew at each call
        return np.array([_shape_of(text) for text in texts.to_pylist()], np.uint8)
    shapes = np.full(len(texts), Shape.WORDS, np.uint8)
    length = np.asarray(pc.utf8_length(texts))

    def sort(among: Flags, pattern: str, shape: Shape) -> None:
        at = np.flatnonzero(among)
        if len(at):
            shapes[at[matches(texts if among.all() else texts.take(at), pattern)]] = shape

    sort(length >= 0, _PLAIN_NUMBER, Shape.NUMBER)
    sort((shapes == Shape.NUMBER) & (length == 4), _YEAR, Shape.YEAR)
    sort(shapes == Shape.WORDS, _DIGIT, Shape.MIXED)
    short = (shapes == Shape.MIXED) & (length <= _LONGEST_FIGURE)
    sort(short, f"{_DATE}|{_YEAR}|{_NUMBER}|{_MONEY}", Shape.NUMBER)
    for pattern, shape in reversed(_FIGURES[:3]):
        sort(short & (shapes > Shape.MIXED), pattern, shape)
    for pattern, shape in _MARKS:
        sort((shapes == Shape.WORDS) & (length <= _LONGEST_MARK), pattern, shape)
    return shapes


def _shape_of(text: str) -> Shape:
    """The same for one text."""
    if _FINDS[_PLAIN_NUMBER](text):
        return Shape.YEAR if len(text) == 4 and _FINDS[_YEAR](text) else Shape.NUMBER
    has_digit = _FINDS[_DIGIT](text)
    if len(text) <= (_LONGEST_FIGURE if has_digit else _LONGEST_MARK):
        for pattern, shape in _FIGURES if has_digit else _MARKS:
            if _FINDS[pattern](text):
                return shape
    return Shape.MIXED if has_digit else Shape.WORDS


def matches(texts: pa.Array, pattern: str) -> Flags:
    if len(texts) < _FEW:
        search = re.compile(pattern, re.ASCII).search
        return np.array([bool(search(text)) for text in texts.to_pylist()], bool)
    found: Flags = pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
    return found
