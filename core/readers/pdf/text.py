"""The text that is in none of a page's tables, as rows of cells in the order of reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...model.sheet import Style
from ...words.notes import TABLE_CAPTION
from ..aligned import tolerances as most
from ..aligned.cells import PrintedCell
from ..aligned.columns import nearest, phrases_to_columns
from ..aligned.lines import Phrase, TextLine, gap, phrases_to_lines
from ..surroundings import TextCell, TextRow

_FULL_LINE = 7  # words: a shorter line didn't have to wrap
_OTHER_SIZE = 1.5
_OPENS_WITH_A_LABEL = re.compile(r"[^:：]{1,30}[:：]")


def text_to_rows(phrases: Sequence[Phrase], top: float) -> list[TextRow]:
    """`top` is where the text or table above them ends."""
    rows: list[TextRow] = []
    for band in _bands(phrases_to_lines(phrases)):
        space = (band[0].top - top) / band[0].size / most.BLANK_LINE
        for side in _sides(band):
            for cells in _cells(side):
                rows.append(TextRow(cells, space))
                space = 0
            space = 1
        top = max(line.bottom for line in band)
    return rows


def _bands(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Parted by blank lines, where the lines of a list don't all stand that far apart."""
    gaps = [gap(upper, lower) for upper, lower in pairwise(lines)]
    bands = [list(lines[:1])] if lines else []
    for at, line in enumerate(lines[1:]):
        is_listed = gaps[at] < most.GAP_IN_HEAD and len(line.phrases) == len(lines[at].phrases) > 1
        if gaps[at] < most.BLANK_LINE or is_listed:
            bands[-1].append(line)
        else:
            bands.append([line])
    return bands


def _sides(lines: Sequence[TextLine]) -> Iterator[Sequence[TextLine]]:
    """Blocks side by side come one after the other. A list's labels and values stay together."""
    phrases = [one for line in lines for one in line.phrases]
    for last, following in pairwise(phrases_to_columns(phrases, crossing=0) if lines[1:] else []):
        left, right = (
            [
                at
                for at, line in enumerate(lines)
                if any(_starts_in(one, side.left, side.right) for one in line.phrases)
            ]
            for side in (last, following)
        )
        if len(set(left) & set(right)) < 0.75 * max(len(left), len(right)) and len(right) > 1:
            for is_right in (False, True):
                own = [one for one in phrases if (one.left >= following.left) == is_right]
                for band in _bands(phrases_to_lines(own)):
                    yield from _sides(band)
            return
    yield lines


def _starts_in(phrase: Phrase, left: float, right: float) -> bool:
    return left <= phrase.left <= right


def _cells(lines: Sequence[TextLine]) -> Iterator[list[TextCell]]:
    several = [one for line in lines if not line.is_lone for one in line.phrases]
    columns = phrases_to_columns(several or lines[0].phrases)
    paragraphs: list[list[TextLine]] = []
    for line in lines:
        if paragraphs and _reads_on(paragraphs[-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for first, *rest in paragraphs:
        cells, column = list[TextCell](), -1
        for last, phrase in pairwise([first.phrases[0], *first.phrases]):
            if max(last.size, phrase.size) > _OTHER_SIZE * min(last.size, phrase.size):
                yield cells  # a large title beside small text is no value of it
                cells = []
            column = max(nearest(phrase, columns), column + 1)
            text = PrintedCell(0, 0, [phrase, *(line.phrases[0] for line in rest)]).text
            style = Style(bold=phrase.bold, size=round(phrase.size))
            cells.append(TextCell(column, text.replace("\n", " "), style))
        yield cells


def _reads_on(paragraph: Sequence[TextLine], line: TextLine) -> bool:
    last = paragraph[-1]
    if not (last.is_lone and line.is_lone) or gap(last, line) > most.LEADING:
        return False
    words, is_alike = (
        len(last.phrases[0].words),
        (last.bold, round(last.size)) == (line.bold, round(line.size)),
    )
    if TABLE_CAPTION.match(paragraph[0].text):
        return is_alike or words <= 2
    is_new = _OPENS_WITH_A_LABEL.match(line.text) or TABLE_CAPTION.match(line.text)
    is_cut = line.text[0].islower() or (
        not last.text.endswith((".", "!", "?")) and last.right >= line.right
    )
    return is_alike and words >= _FULL_LINE and is_cut and not is_new
