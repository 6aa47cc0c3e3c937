"""Lines of a text file that are no data: comments, and rules drawn with dashes."""

import re

import numpy as np
import pyarrow.compute as pc

from ...model.sheet import Flags
from .lines import Lines

# Not the heading "#", nor an error of Excel's.
_COMMENT = r"^(?:#|// )"
_NO_COMMENT = r"^#(?:[A-Z/0]+[!?]|N/A|##+)$"
_RULE = re.compile(r"\s*(?:-{3,}|={3,}|_{3,})[-=_+ ]*")
_NUMBER = re.compile(r"\s*-?[\d.,:/-]+\s*")
_MOST_ROWS_COMMENTED_OUT = 1 / 3  # more are values that start with #, such as colours


def comment_lines(lines: Lines) -> Flags:
    """None unless some line is clearly a comment, and would else be taken for a row or a header."""
    none = np.zeros(len(lines.widths), np.bool_)
    marked = np.asarray(pc.match_substring_regex(lines.firsts, _COMMENT))
    if not marked.any():
        return none
    marked &= ~np.asarray(pc.match_substring_regex(lines.firsts, _NO_COMMENT))
    marked &= ~lines.quoted[lines.starts]
    rows = ~marked & (lines.filled > 0)
    if (width := lines.usual_width(rows)) == 1:
        return none
    like_rows = marked & (lines.widths == width) & (lines.filled > 1)
    in_words = np.asarray(pc.match_substring_regex(lines.firsts, r"^(?:#|//) +\S"))
    first = int(np.argmax(rows & (lines.widths == width)))
    if first and like_rows[first - 1] and _is_a_heading(lines, first - 1):
        first -= 1
        marked[first] = like_rows[first] = False
    clear = marked & (in_words | ~like_rows)
    if not clear.any():
        return none
    if np.count_nonzero(marked & ~clear) > _MOST_ROWS_COMMENTED_OUT * np.count_nonzero(rows):
        marked = clear
    # Above the header a comment is a title like any other, unless its commas make it as wide.
    in_the_way = marked[first:].any() or (marked & (lines.widths >= width))[:first].any()
    return marked if in_the_way else none


def _is_a_heading(lines: Lines, row: int) -> bool:
    """Some programs comment out the header, and the first column may be called "#"."""
    first = lines.line(row)[0]
    return (
        first in ("#", "# ")
        or first.startswith("# of ")
        or any(map(_NUMBER.fullmatch, lines.line(row + 1)))
    )


def rule_lines(lines: Lines) -> Flags:
    """A line of dashes among the rows, or dashes under each heading, as databases print them."""
    rules = np.asarray(pc.match_substring_regex(lines.firsts, f"^{_RULE.pattern}$"))
    if not rules.any() or lines.widths.max() == 1:
        return np.zeros_like(rules)
    alone: Flags = rules & (lines.widths == 1)
    row = int(np.argmax(lines.widths > 1)) + 1
    if row < len(rules) and rules[row]:
        alone[row] = all(map(_RULE.fullmatch, lines.line(row)))
    return alone
