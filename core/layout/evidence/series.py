"""Rows that run as an axis does: 1 2 3, Mon Tue Wed, a date a column."""

import re
from itertools import pairwise

import numpy as np

from ...model.sheet import Flags
from ...words.periods import CALENDAR_NAMES, WEEK_INITIALS
from .block import Block, Positions
from .shapes import Shape

COMPARED_COLUMNS = 12
_WHOLE_NUMBER = re.compile(r"\(?-?(\d{1,4})\b(?![.,]\d)")
_FIRST_WORD = re.compile(r"[\W\d]*([^\W\d]+)")
_DIGITS = re.compile(r"\d{1,4}")
_SHORTEST = 4  # cells of a calendar
_LOOKED_AT = 16  # of them


def _figures(block: Block, row: int) -> list[str]:
    ids = block.ids[row, block.own[row] & (block.shape[row] >= Shape.YEAR)]
    return list(block.cells.texts(ids[:COMPARED_COLUMNS]))


def rises(block: Block, row: int) -> bool:
    texts = _figures(block, row)
    numbers = [float(text) for text in texts if re.fullmatch(r"-?\d+(\.\d+)?", text)]
    return len(numbers) == len(texts) > 1 and all(a < b for a, b in pairwise(numbers))


def steps_of(block: Block, row: int) -> set[int]:
    """By how much a row's whole numbers differ from one to the next; empty if it has others."""
    if block.figures[row] < 3:
        return set()
    numbers = []
    for text in _figures(block, row):
        if not (match := _WHOLE_NUMBER.match(text)):
            return set()
        numbers.append(int(match[1]))
    spread_out = 2 * block.count[row] <= len(block.columns)
    if len(numbers) < (4 if block.numbers[row] and not spread_out else 3):
        return set()
    steps = {b - a for a, b in pairwise(numbers)}
    return {1} if steps == {-1} and not block.numbers[row] else steps


def counting_rows(block: Block, at: Positions) -> Flags:
    """Rows that count, as 2019 2020 2021 or (1) (2) (3) do."""
    found = np.zeros(len(at), bool)
    may = np.flatnonzero(block.figures[at] >= 3)
    if len(may) == 1:
        found[may] = steps_of(block, at[may[0]]) == {1}
    elif len(may):
        # The first two numbers of all the rows at once, since few rows get past those.
        is_number = block.own[at[may]] & (block.shape[at[may]] >= Shape.YEAR)
        two = np.argsort(~is_number, axis=1, kind="stable")[:, :2]
        pairs = block.cells.texts(np.take_along_axis(block.ids[at[may]], two, axis=1)).tolist()
        for n, pair in zip(may.tolist(), pairs, strict=True):
            a, b = map(_WHOLE_NUMBER.match, pair)
            found[n] = a and b and abs(int(a[1]) - int(b[1])) == 1 and steps_of(block, at[n]) == {1}
    return found


def calendar_rows(block: Block, at: Positions) -> Flags:
    """Rows that name a day, a week or a month in each column, as over a roster or a plan."""
    found = np.zeros(len(at), bool)
    wide = np.flatnonzero(block.count[at] >= _SHORTEST)
    if len(wide):
        # Labels stand on the left, and there may be many. The calendar runs on to the right.
        own = block.own[at[wide]]
        last = own & (own[:, ::-1].cumsum(axis=1)[:, ::-1] <= _LOOKED_AT)
        ids = block.ids[at[wide]][last]
        cells, ends = block.cells, last.sum(axis=1).cumsum().tolist()
        texts, shapes = cells.texts(ids).tolist(), cells.shape[ids].tolist()
        for n, run in zip(wide.tolist(), pairwise([0, *ends]), strict=True):
            found[n] = _is_calendar(texts[slice(*run)], shapes[slice(*run)])
    return found


def _is_calendar(texts: list[str], shapes: list[int]) -> bool:
    needed = max(_SHORTEST, len(texts) * 0.55)

    def of(*wanted: Shape) -> list[str]:
        found = [text for text, shape in zip(texts, shapes, strict=True) if shape in wanted]
        return found if len(found) >= needed else []

    if dates := of(Shape.DATE):
        return len(set(dates)) >= 0.9 * len(dates) and _are_regular(dates)
    if numbers := of(Shape.NUMBER):
        return len(numbers) >= 7 and all(map(str.isdecimal, numbers)) and _count_on(numbers)
    words = of(Shape.WORDS, Shape.MIXED, Shape.MARK)
    firsts = [match[1].casefold() for match in map(_FIRST_WORD.match, words) if match]
    named = [word for word in firsts if word in CALENDAR_NAMES]
    if len(named) >= needed and len(set(named)) >= _SHORTEST:
        return True
    if WEEK_INITIALS.search("".join(word[0] for word in firsts if len(word) <= 2).upper()):
        return True
    return bool(of(Shape.MIXED)) and len(set(firsts)) <= 2 and _count_on(of(Shape.MIXED))


def _count_on(texts: list[str]) -> bool:
    """One of the numbers in them goes up by one each time, or starts again from 1."""
    for numbers in zip(*(map(int, _DIGITS.findall(text)) for text in texts), strict=False):
        ups = [b == a + 1 for a, b in pairwise(numbers) if b != 1 or a < 4]
        if all(ups) and len(ups) >= 0.7 * (len(numbers) - 1):
            return True
    return False


def _are_regular(dates: list[str]) -> bool:
    """In whatever order day and month are written, one of the parts goes up in even steps."""
    for numbers in zip(*(map(int, _DIGITS.findall(date)) for date in dates), strict=False):
        ups = [b - a for a, b in pairwise(numbers) if b > a]
        usual = max(map(ups.count, set(ups)), default=0)
        if usual >= max(0.6 * (len(numbers) - 1), _SHORTEST - 2):
            return True
    return False
