"""What a printed report repeats on each page, and which would part its table."""

import operator
import re
from itertools import dropwhile, takewhile

from .wording import PAGE_HEADING, PAGE_NUMBER, TYPED_RULE

_HEAD_LINES = 15  # of a page
_WORDS = re.compile(r"(?:\D|\b(?:19|20)\d\d\b)+")  # and years, as headings are
_ROW = re.compile(r"  [-(]?[\d,.]*\d[.,]\d\d\W*$")  # it ends in an amount


def without_page_breaks(lines: list[str]) -> list[str]:
    opening = list(dropwhile(lambda line: not line.strip(), lines[:_HEAD_LINES]))
    at = next((at for at, line in enumerate(opening) if PAGE_NUMBER.search(line)), None)
    if at is None or any(map(_ROW.search, opening[:at])):
        return _without_feet(lines, opening)
    return _without_later_heads(lines, opening, at)


def _without_feet(lines: list[str], opening: list[str]) -> list[str]:
    """A page's number at its foot goes, with the headings that the next page repeats."""
    above_rows = takewhile(lambda line: not _ROW.search(line), opening)
    headings = {line for line in above_rows if "  " in line.strip() and _WORDS.fullmatch(line)}
    kept: list[str] = []
    for line in lines:
        if line in headings and line in kept[:_HEAD_LINES]:
            written = (at for at in reversed(range(len(kept))) if kept[at].strip())
            if PAGE_HEADING.match(kept[next(written)].strip()):
                del kept[next(written) + 1 :]
                continue
        kept.append(line)
    return kept


def _without_later_heads(lines: list[str], opening: list[str], at: int) -> list[str]:
    """The opening lines recur with only the page's number changed, which is in line `at`."""
    # It ends with the rule under its headings: first rows can be alike by chance.
    rules = [n for n, line in enumerate(opening) if n > at + 1 and TYPED_RULE.fullmatch(line)]
    end = rules[0] + 1 if rules else at + 1
    head = [PAGE_NUMBER.sub("", line).split() for line in opening[:end]]
    kept, done = [], 0
    for start in [n - at for n, line in enumerate(lines) if PAGE_NUMBER.search(line)][1:]:
        here = (PAGE_NUMBER.sub("", line).split() for line in lines[start : start + len(head)])
        same = sum(takewhile(bool, map(operator.eq, head, here)))
        if same > at and start >= done:
            kept += "\n".join(lines[done:start]).rstrip().split("\n")
            done = start + same
    return kept + lines[done:]
