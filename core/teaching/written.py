"""A small table as HTML writes it: rows that list only the cells which start in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from selectolax.lexbor import LexborNode

from ..errors import UnreadableInput
from ..model.lazy import lazy
from ..model.places import Box, cell_name
from ..readers.html.cells import read_cells, row_groups
from ..readers.html.page import Page
from ..readers.placement import Move, Span, place

MAX_CHARACTERS = 30_000  # past these a walk-through is too long to follow
MAX_SLOTS_SHOWN = 600

Slot = tuple[int, int]


@dataclass(frozen=True, eq=False)
class WrittenCell:
    text: str = ""
    span: Span = Span()  # noqa: RUF009 (a tuple, so safe to share)
    th: bool = False
    inner: tuple["Written", ...] = ()


class Group(NamedTuple):
    tag: str
    rows: list[list[WrittenCell]]


class Placed(NamedTuple):
    cell: WrittenCell
    move: Move

    @property
    def box(self) -> Box:
        row, column, (rows, columns) = self.move.row, self.move.column, self.move.given
        return Box(row, column, row + rows - 1, column + columns - 1)

    @property
    def is_merged(self) -> bool:
        return self.move.given != Span()


def slots_of(box: Box) -> list[Slot]:
    return list(product(range(box.top, box.bottom + 1), range(box.left, box.right + 1)))


@dataclass(frozen=True, eq=False)
class Written:
    groups: list[Group]
    corner: Slot = (0, 0)  # where its first slot lies in the table that it is a part of

    def row_number(self, row: int) -> int:
        return self.corner[0] + row + 1

    def column_number(self, column: int) -> int:
        return self.corner[1] + column + 1

    def on_sheet(self, box: Box) -> Box:
        top, left = self.corner
        return Box(box.top + top, box.left + left, box.bottom + top, box.right + left)

    def address(self, slot: Slot) -> str:
        return cell_name(*self.on_sheet(Box(*slot, *slot))[:2])

    @property
    def rows(self) -> list[list[WrittenCell]]:
        return [row for group in self.groups for row in group.rows]

    @lazy
    def placed(self) -> list[Placed]:
        """Each cell with the move that the reader's own placement made for it."""
        trace: list[Move] = []
        place([[[c.span for c in row] for row in group.rows] for group in self.groups], trace=trace)
        return list(map(Placed, (cell for row in self.rows for cell in row), trace))

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), max((one.box.right + 1 for one in self.placed), default=0)

    def holders(self, cells: int | None = None) -> dict[Slot, Placed]:
        """Who holds each slot once that many cells are placed. A later cell lies on top."""
        return {slot: one for one in self.placed[:cells] for slot in slots_of(one.box)}

    def with_nested(self) -> Iterator["Written"]:
        yield self
        for one in self.placed:
            for table in one.cell.inner:
                yield from table.with_nested()


def from_html(html: str) -> Written:
    """The first table. Raises UnreadableInput if there is none, or it is too large to follow."""
    too_large = UnreadableInput(
        f"That table is too large to step through; keep it within {MAX_SLOTS_SHOWN} cells."
    )
    if len(html) > MAX_CHARACTERS:
        raise too_large
    page = Page(html)
    table = _read(page, page.tables[0].table) if page.tables else Written([])
    if not table.placed:
        raise UnreadableInput(
            "There is no table with a cell here yet; start with <table><tr><td>1</td></tr></table>."
        )
    if sum(np.prod(one.size) for one in table.with_nested()) > MAX_SLOTS_SHOWN:
        raise too_large
    return table


def _read(page: Page, table: LexborNode) -> Written:
    cells = read_cells(table, page.looks)
    nodes = {found.table.mem_id: found.table for found in page.tables}

    def cell(at: int) -> WrittenCell:
        nested = cells.contents[at].tables if at in cells.contents else ()
        look, inner = cells.looks[at], tuple(_read(page, nodes[one]) for one in nested)
        return WrittenCell(" ".join(cells.texts[at].split()), look.span, look.style.th, inner)

    listed = map(cell, range(len(cells.texts)))
    return Written(
        [
            Group(name or "tbody", [list(islice(listed, len(row))) for row in rows])
            for (name, _), rows in zip(row_groups(table), cells.groups, strict=True)
        ]
    )


def rewritten(table: Written, cells: Mapping[Slot, WrittenCell]) -> Written:
    """The table's rows, listing these cells instead, so that each lands in the slot given for it.

    A cell whose slot another covers is left out, and a gap before a cell gets an empty one.
    """
    groups = []
    end = 0
    for group in table.groups:
        start, end = end, end + len(group.rows)
        covered: set[Slot] = set()
        rows: list[list[WrittenCell]] = []
        for row in range(start, end):
            rows.append([])
            for column in range(max((c + 1 for r, c in cells if r == row), default=0)):
                if (row, column) not in covered:
                    cell = cells.get((row, column)) or WrittenCell()
                    rows[-1].append(cell)
                    bottom = min(row + (cell.span.rows or end), end) - 1
                    covered.update(
                        slots_of(Box(row, column, bottom, column + cell.span.columns - 1))
                    )
        groups.append(Group(group.tag, rows))
    return replace(table, groups=groups)
