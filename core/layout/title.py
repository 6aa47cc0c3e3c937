"""Which of the lines above a table is its title."""

import re

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.grid import among
from ..model.hidden import hidden_cells
from ..words.notes import NOTE, TABLE_CAPTION, UNIT
from ..words.pages import PAGE_NUMBER
from ..words.periods import MONTHS
from .evidence.cells import CellFacts

_MOST_CELLS = 60
_LONGEST = 250  # characters
_WORD = re.compile(r"[^\W\d_]{3,}|[^\x00-\u2e7f]")


def title_of(draft: Draft, cells: CellFacts, is_alone: bool) -> str:
    """A caption, or the line that stands out, or the first. `cells` are of the clean sheet.

    On a sheet of several tables, the largest line heads them all, so size counts only for one.
    """
    sheet, layout = cells.sheet, draft.layout
    ids = draft.ids[
        among(draft.rows, [r for r, its in layout.margins.items() if its == Fate.TITLE])
    ]
    ids = ids[(cells.shape[ids] > 0) & ~among(ids, layout.field_cells)]
    if sheet.around_rows:  # the nearest of a document's lines, less its paragraphs
        ids = ids[cells.length(ids) <= _LONGEST][-_MOST_CELLS:]
    ids = ids[:_MOST_CELLS]
    if sheet.around_rows and (caption := _caption_under(draft, cells)):
        return caption
    if sheet.hidden_rows or sheet.hidden_columns:
        ids = ids[~hidden_cells(sheet)[ids]]
    if sheet.caption or not len(ids):
        return sheet.page_title
    texts, looks = cells.texts(ids).tolist(), cells.looks(ids)
    last = draft.ids[np.flatnonzero(draft.filled.any(axis=1))[-3:]]
    usual = cells.looks(last[draft.sheet.kinds(last) > 0])["size"]
    size = looks["size"] - np.median(usual if len(usual) else looks["size"])
    stands_out = cells.stressed(ids) | (size > 1)

    def merit(at: int) -> tuple[float, ...]:
        text, row = texts[at], int(sheet.row[ids[at]])
        return (
            bool(TABLE_CAPTION.match(text)),
            _names_something(text),
            stands_out[at],
            stands_out[at] and row in sheet.around_rows and draft.box.top - row == 1,
            size[at] * is_alone,
            stands_out[at] or len(_WORD.findall(text)) > 1,  # not a logo or a link
            row if stands_out[at] else -row,  # the nearest heading, or the first of plain lines
        )

    best = texts[at := max(range(len(ids)), key=merit)]
    if sheet.heading and not (stands_out[at] or TABLE_CAPTION.match(best)) and sheet.around_rows:
        return sheet.heading  # a document's plain lines are its running text
    return best if _names_something(best) else sheet.heading or best


def _caption_under(draft: Draft, cells: CellFacts) -> str:
    """Some documents put their captions right under their tables."""
    rows = [row for row in draft.rows.tolist() if row in cells.sheet.around_rows]
    under = draft.ids[among(draft.rows, [row for row in rows if row > draft.box.bottom][:1])]
    text = " ".join(cells.texts(under[cells.shape[under] > 0]))
    return text if TABLE_CAPTION.match(text) else ""


def _names_something(text: str) -> bool:
    """It is more than a unit, a remark, a page's number, a lone label or a period."""
    if UNIT.match(text) or NOTE.match(text) or PAGE_NUMBER.match(text) or text[-1] in ":：":
        return False
    words = _WORD.findall(text.casefold())
    months = sum(word in MONTHS for word in words)
    is_period = months and len(words) <= months + 1 and re.search(r"\b\d\d?\b", text)
    return len(words) > months and not is_period
