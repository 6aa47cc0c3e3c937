"""The text between a document's tables, shared out as rows over and under each of them.

What those rows are, such as titles, fields or notes, is for `layout/` to say.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..model.sheet import Kind, Style
from ..words.currencies import HAS_DECIMALS
from ..words.notes import TABLE_CAPTION
from .builder import SheetBuilder

NEW_PART = 1000.0  # the space over a heading, or over a page's first line
_FORM_ROWS = 10


class TextCell(NamedTuple):
    column: int
    text: str
    style: Style
    with_hidden: str = ""  # where the file hides some of it


@dataclass(frozen=True)
class TextRow:
    cells: Sequence[TextCell]
    space: float = 0  # empty lines over it

    @property
    def is_caption(self) -> bool:
        return bool(TABLE_CAPTION.match(self.cells[0].text))


@dataclass(frozen=True, eq=False)
class TableBlock:
    size: int  # cells
    space: float = 0
    as_text: Sequence[TextRow] = ()  # see `may_only_place_text`
    first_row: tuple[str, ...] = ()

    @property
    def weight(self) -> tuple[bool, int]:
        """A bill of one item counts for more than the box with its number and date."""
        has_amounts = any(HAS_DECIMALS.search(row.cells[-1].text) for row in self.as_text)
        return has_amounts or not self.as_text, self.size


class Surroundings(NamedTuple):
    above: Sequence[TextRow] = ()
    below: Sequence[TextRow] = ()
    is_also_text: bool = False  # the table itself is among another's


Blocks = Sequence[TextRow | TableBlock]


def may_only_place_text(rows: Sequence[Sequence[str]]) -> bool:
    """A table of this shape often holds an address or labelled values in place for a larger one."""
    if len(rows) <= 2 or len(rows) > _FORM_ROWS:
        return len(rows) <= 2
    return all(len(row) <= 2 or row[0].endswith((":", "：")) for row in rows)


def text_around(blocks: Blocks) -> list[Surroundings]:
    """For each table.

    A table that may only place text is text around its neighbour too.
    """
    places = [at for at, block in enumerate(blocks) if isinstance(block, TableBlock)]
    tables = {at: block for at in places if isinstance(block := blocks[at], TableBlock)}
    largest = max(tables, key=lambda at: tables[at].weight, default=-1)
    over, under = ([at for at in places if _is_caption(blocks, at + step)] for step in (-1, 1))
    captioned = under if len(under) > len(over) else over
    main = [at for at in places if not tables[at].as_text or at == largest or at in captioned]
    # With a larger table's header, one of a single record is a table too.
    headers = {tables[at].first_row for at in main if len(tables[at].first_row) > 1}
    main = sorted({*main, *(at for at in places if tables[at].first_row in headers)})
    found = {}
    for chosen in (places, main):
        cuts = [_cut(blocks, *pair, captioned is under) for pair in pairwise(chosen)]
        for at, (start, stop) in zip(chosen, pairwise([0, *cuts, len(blocks)]), strict=False):
            found[at] = Surroundings(
                _rows(blocks[start:at]), _rows(blocks[at + 1 : stop]), chosen is places
            )
    return [found[at] for at in places]


def _is_caption(blocks: Blocks, at: int) -> bool:
    return 0 <= at < len(blocks) and isinstance(row := blocks[at], TextRow) and row.is_caption


def _cut(blocks: Blocks, upper: int, lower: int, captions_follow: bool) -> int:
    """Where the lower table's text begins: at a new part, its caption, or the widest space."""
    first = upper + 1 + (captions_follow and _is_caption(blocks, upper + 1))

    def strength(at: int) -> float:
        space = NEW_PART if _is_caption(blocks, at) else blocks[at].space
        return space / 2 if at == lower and space < NEW_PART else space  # titles stand apart too

    return max(range(first, lower + 1), key=strength)


def _rows(blocks: Blocks) -> list[TextRow]:
    rows: list[TextRow] = []
    for block in blocks:
        if isinstance(block, TextRow):
            rows.append(block)
        else:
            rows += [replace(block.as_text[0], space=1), *block.as_text[1:]]
    return rows


def add_rows(builder: SheetBuilder, rows: Sequence[TextRow], first: int) -> range:
    """Gives the rows that they take. One empty row stands for any space between two."""
    at = first
    for row in rows:
        at += at > first and row.space >= 1
        for column, text, style, _ in row.cells:
            builder.add(at, column, Kind.TEXT, text=text, style=builder.style_id(style))
        at += 1
    return range(first, at)
