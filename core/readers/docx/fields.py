"""The labelled values that stand before each table of a document's body."""

import re
from itertools import accumulate, zip_longest

from ..aligned.labelled import SMALL_TABLE, is_form, labelled_values
from ..aligned.lines import Phrase, TextLine
from ..safe_xml import Element, name
from .markup import value_at, within
from .text import text_of

_APART = re.compile(r"\s*\t\s*|\s{3,}")
_NEAR = 1000  # characters before a table, since Word's file keeps no pages
_MOST_ROWS = 20  # of a table that only holds such values in place


def fields_by_table(document: Element) -> dict[Element, dict[str, str]]:
    """They stand in paragraphs or in a table of their own, and after any table of some length."""
    found = {}
    rows: list[list[str]] = []
    for block in within(document, "p", "tbl"):
        if name(block) == "p":
            if value_at(block, "pPr/pStyle").upper().startswith("TOC"):
                rows = []  # a title and its page are no field, and what came before was a cover
                continue
            rows += _rows_of(block)
            continue
        own = list(within(block, "tr"))
        texts = [line for row in own for line in _lines_of(row)] if len(own) <= _MOST_ROWS else []
        if texts and is_form(_placed(texts)):
            rows += texts
            continue
        found[block] = labelled_values(_placed(_nearest(rows)))
        rows = rows if len(own) <= SMALL_TABLE else []
    return found


def _nearest(rows: list[list[str]]) -> list[list[str]]:
    lengths = accumulate(sum(map(len, row)) for row in reversed(rows))
    return rows[len(rows) - sum(length <= _NEAR for length in lengths) :]


def _rows_of(paragraph: Element) -> list[list[str]]:
    return [_APART.split(line.strip()) for line in text_of(paragraph).splitlines() if line.strip()]


def _lines_of(row: Element) -> list[list[str]]:
    """The first lines of its cells side by side, then the second lines, and so on."""
    cells = (
        [line for paragraph in within(cell, "p") for line in text_of(paragraph).splitlines()]
        for cell in within(row, "tc")
    )
    return [list(line) for line in zip_longest(*cells, fillvalue="")]


def _placed(rows: list[list[str]]) -> list[TextLine]:
    """As if printed, each text in a square of its own."""
    lines = (
        [Phrase(" ".join(text.split()), x, y, x + 1, y + 1, 1) for x, text in enumerate(row)]
        for y, row in enumerate(rows)
    )
    written = ([one for one in line if one.text] for line in lines)
    return [TextLine(line) for line in written if line]
