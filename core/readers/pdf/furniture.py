"""What stands around a page's tables: running heads and feet, and each table's title."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import median

from ..aligned.cells import PrintedTable
from ..aligned.lines import Phrase, TextLine, gap, phrases_to_lines, shared_width
from ..aligned.wording import CAPTION, FIGURE_CAPTION, LONGEST_TITLE, PAGE_NUMBER
from .pages import PdfPage

_MARGIN = 0.12  # of the page's height
_EDGE = 0.04  # where only a browser prints, the date and the address
_TITLE_LINES = 5


def without_furniture(pages: Sequence[PdfPage]) -> list[PdfPage]:
    """Lines in the margin go if they number the page, or recur there on other pages."""
    margins = [list(_in_margins(page)) for page in pages]
    seen = Counter(key for lines in margins for key in set(map(_likeness, lines)))
    cleared = []
    for page, lines in zip(pages, margins, strict=True):
        furniture = {
            phrase
            for line in lines
            if seen[_likeness(line)] > 1
            or PAGE_NUMBER.search(line.text)
            or min(line.top, page.height - line.bottom) < _EDGE * page.height
            for phrase in line.phrases
        }
        cleared.append(replace(page, phrases=[p for p in page.phrases if p not in furniture]))
    return cleared


def _in_margins(page: PdfPage) -> Iterator[TextLine]:
    """The outermost line at the top and at the bottom, if it stands apart and in no box."""
    lines = phrases_to_lines(page.phrases)
    if len(lines) < 3:
        return
    gaps = [gap(upper, lower) for upper, lower in pairwise(lines)]
    for line, apart, usual in ((lines[0], gaps[0], gaps[1]), (lines[-1], gaps[-1], gaps[-2])):
        is_outer = min(line.bottom, page.height - line.top) < _MARGIN * page.height
        boxed = any(rule.top < line.top and line.bottom < rule.bottom for rule in page.down)
        stands_apart = apart > min(usual, 1.5) + 0.5 or PAGE_NUMBER.search(line.text)
        is_content = boxed or len(line.phrases) > 3 or CAPTION.match(line.text)
        if is_outer and stands_apart and not is_content:
            yield line


def _likeness(line: TextLine) -> tuple[str, int]:
    return re.sub(r"\b\d{1,3}(?![\d.,])(?<![.,]\d)(?<![.,]\d\d)", "", line.text), round(
        line.top / 4
    )


def title_of(table: PrintedTable, loose: Sequence[Phrase]) -> str:
    """The caption above a table, or else a line there in bolder or larger type."""
    box = table.box
    above = (one for one in loose if one.bottom <= box.top + 2 and shared_width(one, box) > -30)
    lines = phrases_to_lines(above)[-_TITLE_LINES:]
    if not lines or box.top - lines[-1].bottom > 4 * lines[-1].size:
        return ""
    captions = [
        at
        for at, one in enumerate(lines)
        if CAPTION.match(one.text) or FIGURE_CAPTION.match(one.text)
    ]
    if captions:
        caption = lines[captions[-1] :]
        return " ".join(
            [caption[0].text, *(lower.text for _, lower in takewhile(_reads_on, pairwise(caption)))]
        )
    size = median(phrase.size for cell in table.cells for phrase in cell.phrases)
    for line in reversed(lines[-3:]):
        if line.is_lone and (line.bold or line.size > 1.25 * size) and not line.text[0].islower():
            return line.text if len(line.text) <= LONGEST_TITLE else ""
    return ""


def _reads_on(lines: tuple[TextLine, TextLine]) -> bool:
    upper, lower = lines
    alike = lower.bold == upper.bold and abs(lower.size - upper.size) < 0.5
    return gap(upper, lower) <= 0.7 and (alike or len(upper.text.split()) <= 2)
