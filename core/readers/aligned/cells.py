"""A printed table as cells on a grid, however they were found, and the Sheet that they make."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest

import numpy as np

from ...model.sheet import Kind, Sheet, Style
from ..builder import SheetBuilder
from ..surroundings import TextCell
from . import tolerances as most
from .lines import Phrase, Rect, phrases_to_lines
from .rows import RowBreak

# A line that ends in a hyphen, or in a script without spaces, needs no space before the next.
_NO_SPACE = re.compile(
    r"(?<=\w-)\n(?=\w)|(?<=[\u3000-\u9fff])\n(?=[\u3000-\u9fff])|(?<=[a-z]\u2010)\n"
)
_MOST_INDENTS = 6


@dataclass(slots=True)
class PrintedCell:
    row: int
    column: int
    phrases: list[Phrase]
    height: int = 1
    width: int = 1
    indent: int = 0
    is_shaded: bool = False
    is_heading: bool = False  # it is set apart by its type, a rule or shading
    run_on: list[Phrase] = field(default_factory=list)  # its end, on the next page

    @property
    def text(self) -> str:
        if len(self.phrases) == 1 and not self.run_on:
            return self.phrases[0].text
        lines = (*phrases_to_lines(self.phrases), *phrases_to_lines(self.run_on))
        return _NO_SPACE.sub("", "\n".join(line.text for line in lines))

    @property
    def is_bold(self) -> bool:
        return bool(self.phrases) and all(phrase.bold for phrase in self.phrases)


@dataclass
class PrintedTable:
    cells: list[PrintedCell]
    columns: list[Rect]
    box: Rect
    ruled: bool = False  # rules show that it is a table
    head_rows: int = 0  # where they are set apart from the body
    head_is_ruled: bool = False  # by a rule under it, or by shading
    close_calls: list[RowBreak] = field(default_factory=list)
    is_mirrored: bool = False  # its first column is the one at the right
    crossed_word: str = ""  # one of many that a person's edges run through

    def __post_init__(self) -> None:
        self.height, self._words = 0, set[Phrase]()
        cells, self.cells = self.cells, []
        self.extend(cells)

    @property
    def head_stands_out(self) -> bool:
        return self.head_is_ruled or (self.head_rows > 0 and self.cells[0].is_bold)

    def extend(self, cells: Sequence[PrintedCell]) -> None:
        self.cells += cells
        self.height = max([self.height, *(cell.row + cell.height for cell in cells)])
        self.take(one for cell in cells for one in (*cell.phrases, *cell.run_on))

    def take(self, phrases: Iterable[Phrase]) -> None:
        self._words.update(one.words[0] for one in phrases)

    def without(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        """Those that are not in it."""
        return [one for one in phrases if one.words[0] not in self._words]

    def shares_words_with(self, other: "PrintedTable") -> bool:
        return not self._words.isdisjoint(other._words)

    def row_texts(self, row: int) -> list[str]:
        return [cell.text for cell in self.cells if cell.row == row and cell.phrases]

    def as_text_cells(self) -> Iterator[list[TextCell]]:
        """The first lines of a row's cells side by side, then the second lines, and so on."""
        ordered = sorted(self.cells, key=lambda cell: (cell.row, cell.column))
        for row in (list(row) for _, row in groupby(ordered, lambda cell: cell.row)):
            for lines in zip_longest(*(phrases_to_lines(cell.phrases) for cell in row)):
                yield [
                    TextCell(cell.column, line.text, Style(bold=line.bold))
                    for cell, line in zip(row, lines, strict=True)
                    if line
                ]


def add_cells(builder: SheetBuilder, cells: Sequence[PrintedCell], rows: Sequence[int]) -> None:
    """`rows` are the sheet's, for each of the table's."""
    styles: dict[tuple[bool, int, int, bool, str], int] = {}
    for cell in cells:
        size, fill = round(cell.phrases[0].size) if cell.phrases else 0, "shaded" * cell.is_shaded
        bold, indent, size, th, fill = looks = (
            cell.is_bold,
            cell.indent,
            size,
            cell.is_heading,
            fill,
        )
        if looks not in styles:
            style = Style(bold=bold, indent=indent, size=size, th=th, fill=fill)
            styles[looks] = builder.style_id(style)
        builder.add(rows[cell.row], cell.column, Kind.TEXT, 0.0, cell.text, styles[looks])


def with_merges(sheet: Sheet, cells: Sequence[PrintedCell], rows: Sequence[int]) -> Sheet:
    merged = [(rows[c.row], c.column, c.height, c.width) for c in cells if c.height * c.width > 1]
    return replace(sheet, spans=np.array(merged, np.int32).reshape(-1, 4))


def mark_indents(cells: Sequence[PrintedCell]) -> None:
    """Labels that start at a few distinct places stand at as many levels."""
    labels = [cell for cell in cells if not cell.column and cell.phrases]
    labels = [cell for cell in labels if not cell.phrases[0].is_figure]
    steps: list[list[PrintedCell]] = []
    for cell in sorted(labels, key=lambda one: one.phrases[0].left):
        first = cell.phrases[0]
        if steps and first.left - steps[-1][0].phrases[0].left < most.FLUSH * first.size:
            steps[-1].append(cell)
        else:
            steps.append([cell])
    # Centred or right-aligned labels share their start only when they are equally long.
    if len(steps) <= _MOST_INDENTS and any(len({len(c.text) for c in step}) > 1 for step in steps):
        for level, step in enumerate(steps):
            for cell in step:
                cell.indent = level
