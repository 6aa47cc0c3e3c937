"""Rows that don't agree with the others in how many values they have. Each is pointed out."""

import re

import numpy as np
import pyarrow.compute as pc

from ...model.doubt import Doubt
from ...model.phrases import quoted, rows_named
from ...model.places import Box
from ...model.sheet import Flags, Ints
from ...words.totals import Says, says_of
from .lines import Lines

_MOST_WIDE, _MOST_SHORT = 0.5, 0.25  # odd rows for each usual one; a file with more is ragged
_ROWS_ABOVE_A_CUT = 5
_DIGIT = re.compile(r"\d")
_MOST_TO_MEND = 1000
_NUMBER = r"^\s*(?:[-+]?[\d.,]+(?:[eE][-+]?\d+)?|NA|NaN)?\s*$"
_A_KEY = re.compile(r"(?i)(?:.*[ _.])?(?:id|no|nr|name|key|code|index|item|date|#)\.?")
_WORDS_GO_ON = re.compile(r"[\w.)] \w")
_GROUP_OF_DIGITS = re.compile(r"\D{0,2}\d{1,3}(?:,\d{3})+(?:\.\d+)?\D?")


def in_agreement(lines: Lines, notes: Flags) -> tuple[Lines, list[Doubt]]:
    """`notes` are the lines that are no rows."""
    rows = np.flatnonzero(~notes & (lines.filled > 0))
    width = lines.usual_width(~notes & (lines.filled > 0))
    widths = lines.widths[rows]
    if width == 1 or (widths == width).all():
        return lines, []
    if widths[0] == width - 1 and (widths[1:] == width).all():
        return _under_a_short_header(lines, rows.tolist(), width)
    usual = widths == width
    # An odd row follows the table's rows with no blank line between; what follows a gap is not its.
    gaps = np.cumsum((lines.filled == 0) & ~notes)[rows]
    last_usual = np.maximum.accumulate(np.where(usual, np.arange(len(rows)), -1))
    # A line with one value is a heading or a note, unless quotes have joined a whole row into it.
    joined = np.asarray(pc.count_substring(lines.firsts, lines.separator))[rows] == width - 1
    joined &= ~np.asarray(pc.match_substring(lines.firsts, f"{lines.separator} "))[rows]
    odd = (
        ~usual
        & (last_usual >= 0)
        & (gaps == gaps[last_usual])
        & ((lines.filled[rows] > 1) | joined)
    )
    inside = np.arange(len(rows)) < last_usual[-1]
    wide = odd & (widths > width) & (inside | (np.arange(len(rows)) <= last_usual + 2))
    short = odd & (widths < width) & inside
    remarks: list[Doubt] = []
    if 0 < wide.sum() <= _MOST_WIDE * usual.sum():
        lines, remarks = _with_wide_rows_seen_to(lines, rows[wide].tolist(), width)
    if 0 < short.sum() <= max(_MOST_SHORT * usual.sum(), 2 * (usual.sum() > 2)):
        check = "so some may stand in the wrong columns"
        remarks.append(
            _on_rows(rows[short].tolist(), f"fewer values than the others, {check}.", width)
        )
    return lines, remarks


def on_a_cut_end(lines: Lines, notes: Flags) -> list[Doubt]:
    """For a text with no line end at its end: a last row that stops short of those above it."""
    last = len(lines.widths) - 1
    above = np.arange(max(last - _ROWS_ABOVE_A_CUT, 0), last)
    if len(above) < 2 or notes[last] or not lines.filled[last] or notes[above].any():
        return []
    width, values = int(lines.widths[last - 1]), lines.line(last)
    if (
        len(values) >= width
        or (lines.widths[above] != width).any()
        or not lines.filled[above].all()
    ):
        return []
    # A total or a note is short too, but doesn't start as the rows do.
    starts_alike = _DIGIT.search(values[0]) and _DIGIT.search(lines.line(last - 1)[0])
    is_total = says_of(values[0]) != Says.NOTHING
    if is_total or (len(values) == 1 and not (starts_alike and " " not in values[0])):
        return []
    rest = f"only {len(values)} of {width} values, and the file ends there"
    return [_on_rows([last], f"{rest}: it may be cut off, so download or save it again.", width)]


def _on_rows(rows: list[int], rest: str, width: int) -> Doubt:
    message = f"{rows_named(rows).capitalize()} {'has' if len(rows) == 1 else 'have'} {rest}"
    return Doubt(message, Box(rows[0], 0, rows[0], width - 1))


def _with_wide_rows_seen_to(lines: Lines, rows: list[int], width: int) -> tuple[Lines, list[Doubt]]:
    mended, left = {}, rows[_MOST_TO_MEND:]
    for row in reversed(rows[:_MOST_TO_MEND]):
        values = lines.line(row)
        if joined := _rejoined(values, width, lines.separator):
            mended[row] = joined
        elif any(value.strip() for value in values[width:]):
            left.insert(0, row)
    remarks: list[Doubt] = []
    if mended:
        first = min(mended)
        value = next(
            new for new, old in zip(mended[first], lines.line(first), strict=False) if new != old
        )
        rest = f"more values than the others, so {quoted(value)} was taken as one"
        remarks.append(
            _on_rows(sorted(mended), f"{rest}{', and so on' * (len(mended) > 1)}.", width)
        )
    if left:
        rest = "more values than the others, so some may stand in the wrong columns."
        remarks.append(_on_rows(left, rest, width))
    return lines.with_lines(mended), remarks


def _rejoined(values: list[str], width: int, separator: str) -> list[str] | None:
    """Where just the separators too many read as part of a value: Nuts, Bolts or 1,234.50."""
    joined = values[:1]
    for value in values[1:]:
        whole = joined[-1] + separator + value
        in_words = separator in ",;" and _WORDS_GO_ON.match(joined[-1][-1:] + value)
        if in_words or _GROUP_OF_DIGITS.fullmatch(whole):
            joined[-1] = whole
        else:
            joined.append(value)
    return joined if len(joined) == width else None


def _under_a_short_header(lines: Lines, rows: list[int], width: int) -> tuple[Lines, list[Doubt]]:
    """R and pandas leave the column of row names without a heading. A slip may leave the last."""
    top, body = rows[0], np.array(rows[1:], np.int32)
    header, starts = lines.line(top), lines.starts[body]
    is_title = width == 2 or not all(header) or any(text.startswith(" ") for text in header)
    ends_filled = np.asarray(pc.binary_length(lines.values.take(starts + width - 1))) > 0
    if is_title or not ends_filled.any() or body[0] != top + 1:
        return lines, []
    is_quoted = lines.quoted[lines.starts[top]] and lines.quoted[starts].all()
    if not is_quoted and not _numbers(lines, starts[0] + np.arange(width)).any():
        return lines, []  # the next line is the header
    place = Box(top, 0, top, width - 1)
    cause = f"Row {top + 1} has one heading fewer than the rows have values"
    names = lines.firsts.take(body)
    are_names = (
        is_quoted
        or names[:3].to_pylist() in (["1", "2", "3"], ["0", "1", "2"])
        or (not _numbers(lines, starts).any() and _numbers(lines, starts + 1).all())
    )
    are_distinct = len(pc.unique(names)) == len(names)
    if are_names and are_distinct and ends_filled.mean() > 0.5 and not _A_KEY.fullmatch(header[0]):
        moved = f"{cause}, so the headings were moved right, and the first column has none."
        return lines.with_lines({top: ["", *header]}), [Doubt(moved, place)]
    return lines, [Doubt(f"{cause}: check that each stands over its own column.", place)]


def _numbers(lines: Lines, which: Ints) -> Flags:
    return np.asarray(pc.match_substring_regex(lines.values.take(which), _NUMBER))
