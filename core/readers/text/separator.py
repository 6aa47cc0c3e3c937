"""Tells which character separates the values of a text file, if any does."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from .quotes import Quoting, lifted

# Where two do equally well the earlier is taken: values hold commas far more often than tabs.
SEPARATORS = "\t;|,"
SAMPLE_CHARACTERS = 200_000
# A line counts for less when its commas could all be punctuation or decimal marks.
_WEAK_LINE = 0.75
_SHORTEST_RUN = 3  # so many lines in a row that split alike are a table, whatever lies around

_PLAIN_COMMA = re.compile(r",(?! )(?!(?<=\d,)\d)")
_NUMBER = re.compile(r"[^\w,]*(?:\d{1,3}(?:[. \u00a0\u202f']\d{3})+|\d+),\d+ ?[^\w,]*")
_GROUPED_NUMBER = re.compile(r"[^\w,]*\d{1,3}(?:,\d{3})+(?:\.\d+)?[^\w,]*")
_QUOTED_HEADINGS = re.compile(r'"[^"\r\n]*"(?: "[^"\r\n]*")+[\r\n]')  # as R writes a table
_PROSE = re.compile(r"[^,;]*(?:[,;] [^,;]*)+")


class SeparatorGuess(NamedTuple):
    separator: str  # "" for a single column
    unsure: bool = False  # a single column, though most of its lines hold a comma


def choose_separator(text: str) -> SeparatorGuess:
    if _QUOTED_HEADINGS.match(text):
        return SeparatorGuess(" ")
    sample = lifted(Quoting().cut(text[:SAMPLE_CHARACTERS], SEPARATORS))
    lines = [line for line in re.split(r"[\r\n]", sample) if line.strip(" ")]
    fitting = [mark for mark in SEPARATORS if _splits_a_table(mark, lines)]
    if not fitting:
        return SeparatorGuess("")
    best = max(fitting, key=lambda mark: _support(mark, lines))
    if best == "," and _commas_are_in_values(lines):
        with_commas = [line for line in lines if "," in line]
        headed_numbers = "," not in lines[0] and all(map(_is_number, with_commas))
        return SeparatorGuess("", unsure=not headed_numbers and 2 * len(with_commas) > len(lines))
    return SeparatorGuess(best)


def _splits_a_table(mark: str, lines: list[str]) -> bool:
    counts = [line.count(mark) for line in lines]
    if 2 * sum(map(bool, counts)) > len(lines) or (mark == "\t" and any(counts)):
        return True
    # Under a long preamble. Two lines are enough when each has several of the mark.
    unlike_prose = [
        0 if count == 1 and _PROSE.fullmatch(line) else count
        for count, line in zip(counts, lines, strict=True)
    ]
    runs = ((count, len(list(run))) for count, run in groupby(unlike_prose) if count)
    return any(length >= _SHORTEST_RUN - (count > 1) for count, length in runs)


def _support(mark: str, lines: list[str]) -> float:
    """Each line that the mark splits counts once, and again if it splits as most do."""
    by_count: Counter[int] = Counter()
    weak = 0
    for line in lines:
        if count := line.count(mark):
            by_count[count] += 1
            weak += mark == "," and not _PLAIN_COMMA.search(line)
    trust = 1 - (1 - _WEAK_LINE) * weak / by_count.total()
    return trust * (by_count.total() + max(by_count.values()))


def _commas_are_in_values(lines: list[str]) -> bool:
    """Numbers such as 75,20, or "Smith, Ann" under a header that has no comma."""
    with_commas = [line for line in lines if "," in line]
    if all(map(_is_number, with_commas)):
        return True
    counts = {line.count(",") for line in with_commas}
    wide_and_even = len(counts) == 1 and counts != {1}
    return "," not in lines[0] and not wide_and_even and all(map(_PROSE.fullmatch, with_commas))


def _is_number(line: str) -> bool:
    return bool(_NUMBER.fullmatch(line) or _GROUPED_NUMBER.fullmatch(line))
