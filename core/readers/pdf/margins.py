"""Running heads, feet and watermarks, which are kept out of the search for tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from statistics import median

from ...words.notes import TABLE_CAPTION
from ...words.pages import PAGE
from ..aligned import tolerances as most
from ..aligned.lines import Phrase, TextLine, gap, middle, shared_width
from .pages import PdfPage

_NEIGHBOURS = 2  # pages on either side, as left and right ones can differ
_WATERMARK = 3  # times the usual size
_PAGE_COUNT = re.compile(r"\b\d{1,3}(?![\d.,])(?<![.,]\d)(?<![.,]\d\d)")


def with_bodies(pages: Iterable[PdfPage]) -> Iterator[tuple[PdfPage, list[Phrase]]]:
    """Each page and its text, less the lines in its margins that number it or recur."""
    read: list[tuple[PdfPage, list[TextLine]]] = []
    for at, newest in enumerate(chain(pages, [None] * _NEIGHBOURS), -_NEIGHBOURS):
        read += [(newest, list(_in_margins(newest)))] if newest else []
        if at < 0 or at >= len(read):
            continue
        page, lines = read[at]
        others = read[max(at - _NEIGHBOURS, 0) : at] + read[at + 1 :]
        seen = {_likeness(line) for _, its in others for line in its}
        running = {
            phrase
            for line in lines
            if _likeness(line) in seen
            or PAGE.search(line.text)
            or min(line.top, page.height - line.bottom) < most.PAGE_EDGE * page.height
            for phrase in line.phrases
        }
        running |= _watermarks(page.phrases)
        yield page, [one for one in page.phrases if one not in running]


def _watermarks(phrases: Sequence[Phrase]) -> set[Phrase]:
    """Very large text that has other text on it."""
    usual = median(one.size for one in phrases) if phrases else 0
    large = (one for one in phrases if one.size > _WATERMARK * usual)
    return {one for one in large if any(p is not one and _crosses(p, one) for p in phrases)}


def _crosses(small: Phrase, large: Phrase) -> bool:
    baseline = large.bottom - 0.2 * large.size
    return shared_width(small, large) > 0 and large.top < middle(small)[1] < baseline


def _in_margins(page: PdfPage) -> Iterator[TextLine]:
    """The outermost line at the top and at the bottom, if it stands apart and in no box."""
    lines = page.lines
    if len(lines) < 3:
        return
    gaps = [gap(upper, lower) for upper, lower in (*pairwise(lines[:3]), *pairwise(lines[-3:]))]
    for line, apart, usual in ((lines[0], gaps[0], gaps[1]), (lines[-1], gaps[-1], gaps[-2])):
        is_outer = min(line.bottom, page.height - line.top) < most.MARGIN * page.height
        boxed = any(rule.top < line.top and line.bottom < rule.bottom for rule in page.down)
        stands_apart = apart > min(usual, 1.5) + 0.5 or PAGE.search(line.text)
        is_content = boxed or len(line.phrases) > 3 or TABLE_CAPTION.match(line.text)
        heads = line is lines[0] and not line.is_lone and len(line.phrases) == len(lines[1].phrases)
        heads = (
            heads and apart < most.GAP_IN_TABLE and lines[1].has_figures and not line.has_figures
        )
        if is_outer and stands_apart and not (is_content or (heads and not PAGE.search(line.text))):
            yield line


def _likeness(line: TextLine) -> tuple[str, int]:
    return _PAGE_COUNT.sub("", line.text), round(line.top / 4)
