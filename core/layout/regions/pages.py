"""A printed report's rules and its lines at each page break: no data, and no end of a table."""

import re

import numpy as np
import pyarrow.compute as pc

from ...model.fate import Fate
from ...model.sheet import Flags
from ...words.pages import MAY_NUMBER_A_PAGE, PAGE_NUMBER
from ..evidence.block import Block, Positions
from ..evidence.shapes import Shape, matches

_THIN, _FEW = 4, 100  # cells
_MOST_LINES = 12  # of a page's heading, or of its foot
_SHORTEST_PAGE = 3  # rows
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")
_RULE = r"^[-=]{3,}$"
_SHORTEST_RULE = 5  # characters; three or four dashes also stand for a missing value


def rule_rows(block: Block) -> list[int]:
    """Source rows that have nothing but lines of dashes, as over a total."""
    at = np.flatnonzero(block.figures == 0)
    if not len(at) or block.lone.all():
        return []
    sheet = block.cells.sheet
    at = at[matches(sheet.texts.take(sheet.text_id[block.first_ids[at]]), _RULE)]
    return [
        int(block.rows[row])
        for row in at.tolist()
        if max(map(len, texts := block.row_texts(row))) >= _SHORTEST_RULE
        and all(re.match(_RULE, text) for text in texts)
    ]


def page_lines(block: Block) -> dict[int, Fate]:
    """By source row. The first page's heading is not among them: it is the table's titles."""
    if len(block) <= _SHORTEST_PAGE:
        return {}
    widest = int(block.count.max())
    if block.count[1:].min() > max(min(_THIN, widest - 2), 1):
        return {}
    thin = block.lone | (block.count <= min(_THIN, widest - 2))
    full = np.flatnonzero(~thin)
    if len(full) < 2 or not thin[full[0] :].any():
        return {}
    numbered = _numbered(block, np.flatnonzero(thin))
    headings = _headings(block, thin, full, numbered)
    found = {at: Fate.NOTE for at in numbered if at > full[0]} | headings
    found |= dict.fromkeys(_feet(block, thin, sorted(found)), Fate.NOTE)
    return {int(block.rows[at]): fate for at, fate in found.items()}


def _numbered(block: Block, thin: Positions) -> list[int]:
    """Rows with a page's number, and with no amount."""
    shape = block.shape[thin]
    has_digits = (block.numbers[thin] <= 1) & (shape >= Shape.MIXED).any(axis=1)
    wordy = (shape == Shape.WORDS) | (shape == Shape.MIXED) | block.lone[thin, None]
    rows, columns = np.nonzero(block.own[thin] & wordy & has_digits[:, None])
    if not len(rows):
        return []
    if len(rows) > _FEW:  # Arrow takes longer over the pattern than Python over a few texts
        ids, sheet = block.ids[thin[rows], columns], block.cells.sheet
        hits = pc.match_substring_regex(sheet.texts.take(sheet.text_id[ids]), MAY_NUMBER_A_PAGE)
        rows = rows[np.asarray(hits)]
    may = np.unique(thin[rows])
    found = []
    for at in may.tolist():
        texts = block.row_texts(at)
        if block.numbers[at]:  # it may be the page's, in a cell of its own
            texts = [" ".join(texts[-2:])]
        if any(map(PAGE_NUMBER.search, texts)):
            found.append(at)
    return found if 2 * np.count_nonzero(np.diff(found) <= _SHORTEST_PAGE) < len(found) else []


def _words(block: Block, at: int) -> tuple[str, ...]:
    """Less what changes from page to page."""
    texts = (_CLOCK.sub("", PAGE_NUMBER.sub("", text)).strip() for text in block.row_texts(at))
    return tuple(text for text in texts if text)


def _headings(block: Block, thin: Flags, full: Positions, numbered: list[int]) -> dict[int, Fate]:
    """The first title, and others of the titles after it, over a header that comes again."""
    first = int(full[0])
    starts = full[1:][thin[full[1:] - 1] & (block.count[full[1:]] == block.count[first])]
    starts = starts[block.figures[starts] == block.figures[first]]
    if not 0 < first <= _MOST_LINES or not len(starts):
        return {}
    labels = block.cells.texts(block.first_ids[np.append(first, starts)])
    titles, header = [_words(block, at) for at in range(first)], block.row_texts(first)
    titles = [title for title in titles if title]
    found: list[int] = []
    for start in starts[labels[1:] == labels[0]].tolist():
        if titles and block.row_texts(start) == header and not _starts_over(block, first, start):
            for at in range(start - 1, max(start - first - 2, first), -1):
                if (words := _words(block, at)) == titles[0]:
                    found += range(at, start)
                if words == titles[0] or not (words in titles or at in numbered):
                    break
    return dict.fromkeys(found, Fate.REPEATED_HEADER)


def _starts_over(block: Block, first: int, again: int) -> bool:
    """Under both headers the rows are numbered or named alike, which the next page's are not."""
    ours, theirs = (block.first_ids[at + 1 : at + 3] for at in (first, again))
    labels = block.cells.texts(ours).tolist()
    dated = (block.cells.shape[ours] == Shape.DATE).any()
    return not dated and len(set(labels)) > 1 and labels == block.cells.texts(theirs).tolist()


def _feet(block: Block, thin: Flags, breaks: list[int]) -> list[int]:
    """Lines without an amount that stand at the end of more than one page."""
    lines: dict[tuple[str, ...], set[int]] = {}
    for end in [*breaks, len(block)] if breaks else []:
        for at in range(end - 1, max(end - _MOST_LINES, 0), -1):
            if not thin[at] or block.numbers[at] or at in breaks:
                break
            lines.setdefault(_words(block, at), set()).add(at)
    return [at for rows in lines.values() if len(rows) > 1 for at in rows]
