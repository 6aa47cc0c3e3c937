"""Quotes that pair up by chance: ditto marks, or a stray one and the inches of 27" further down.

Such a pair swallows the rows between. It shows in that those lines, each read by itself, are as
wide as the file's other rows.
"""

import re
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .quotes import LINE_END, STAND_IN, Quoting, lifted

STRAY = "\ufdd1"  # stands for such a quote until the values are cut out

_LINES_TO_COUNT = 2000
_SHARE_THAT_AGREE = 0.8
_MANY_SEPARATORS = 3  # more than a value that someone typed on two lines would hold by chance


class Strays(NamedTuple):
    pieces: list[str]  # as `Quoting.cut` gives them, once the stray quotes are out of the way
    unsure: list[int]  # quoted values that may be rows, by their count; they stay as they are


def without_strays(pieces: list[str], quoting: Quoting, separator: str) -> Strays:
    if len(pieces) == 1 or not (marks := _usual_marks(pieces, separator)):
        return Strays(pieces, [])
    written = pa.array(pieces[1::2], pa.large_string())
    suspects = _suspects(written, quoting.quote, separator, marks)
    if not suspects:
        return Strays(pieces, [])
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    quotes_in_earnest = len(written) > len(suspects)
    mended, unsure, done = [], [], 0
    for nth in suspects:
        if ends[2 * nth] < done:
            continue
        start, end = _record_around(2 * nth + 1, pieces, ends)
        if (apart := _line_by_line(text[start:end], quoting, separator, marks)) is None:
            continue
        is_clear = separator == "\t" or pieces[2 * nth + 1].count(separator) >= _MANY_SEPARATORS
        if is_clear or not quotes_in_earnest:
            mended += [text[done:start], apart]
            done = end
        else:
            unsure.append(nth)
    if not mended:
        return Strays(pieces, unsure)
    return Strays(quoting.cut("".join([*mended, text[done:]]), separator), [])


def _usual_marks(pieces: list[str], separator: str) -> int:
    """How many separators most lines with no quoted value have; 0 if they don't agree."""
    lines = LINE_END.split(lifted(pieces[: 2 * _LINES_TO_COUNT + 1]), _LINES_TO_COUNT)
    plain = (line for line in lines[:_LINES_TO_COUNT] if STAND_IN not in line)
    counts = Counter(filter(None, (line.count(separator) for line in plain)))
    usual = max(counts, key=lambda count: (counts[count], count), default=0)
    return usual if 2 * counts[usual] > counts.total() else 0


def _suspects(written: pa.Array, quote: str, separator: str, marks: int) -> list[int]:
    """Values with about a row's separators for each line break, or made of two ditto marks."""
    inside = np.asarray(pc.count_substring(written, separator))
    breaks = np.maximum(*(np.asarray(pc.count_substring(written, end)) for end in "\r\n"))
    if separator in ",;":  # before a space these are punctuation
        inside = inside - np.asarray(pc.count_substring(written, f"{separator} "))
    like_rows = (breaks > 0) & (4 * inside >= breaks * marks)
    dittos = pc.and_(
        pc.starts_with(written, quote + separator), pc.ends_with(written, separator + quote)
    )
    found: list[int] = np.flatnonzero(like_rows | np.asarray(dittos)).tolist()
    return found


def _record_around(at: int, pieces: list[str], ends: list[int]) -> tuple[int, int]:
    """Where the row that holds this piece starts and ends in the text."""
    before, after = at - 1, at + 1
    while before and not LINE_END.search(pieces[before]):
        before -= 2
    while after < len(pieces) - 1 and not LINE_END.search(pieces[after]):
        after += 2
    lead = len(pieces[before]) - 1 - max(map(pieces[before].rfind, "\r\n"))
    line_end = LINE_END.search(pieces[after])
    return ends[before] - lead, ends[after - 1] + line_end.start() if line_end else ends[after]


def _line_by_line(record: str, quoting: Quoting, separator: str, marks: int) -> str | None:
    """The record with its stray quotes marked, if its lines then agree with the other rows."""
    if quoting.quote * 2 in record:
        return None  # a program that doubles quotes means each of them
    if (
        not LINE_END.search(record)
        and lifted(quoting.cut(record, separator)).count(separator) >= marks
    ):
        return None
    mark = re.escape(separator)
    ditto = re.compile(f"(?<![^{mark}]){quoting.quote}(?![^{mark}])")
    lines, agreeing = [], 0
    for line in LINE_END.split(record):
        pieces = quoting.cut(line, separator)
        if lifted(pieces).count(separator) != marks:
            pieces = quoting.cut(ditto.sub(STRAY, line), separator)
        agreeing += lifted(pieces).count(separator) == marks
        pieces[::2] = [piece.replace(quoting.quote, STRAY) for piece in pieces[::2]]
        lines.append("".join(pieces))
    enough = agreeing >= _SHARE_THAT_AGREE * sum(map(bool, lines)) and all(
        lines[:: len(lines) - 1 or 1]
    )
    return "\n".join(lines) if enough else None
