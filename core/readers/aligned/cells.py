"""A printed table as cells on a grid, however they were found, and the Sheet that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...model.sheet import Kind, Sheet, Style
from ..builder import SheetBuilder
from .lines import Phrase, Rect, phrases_to_lines

# A line that ends in a hyphen, or in a script without spaces, needs no space before the next.
_NO_SPACE = re.compile(r"(?<=\w-)\n(?=\w)|(?<=[\u3000-\u9fff])\n(?=[\u3000-\u9fff])")


@dataclass
class PrintedCell:
    row: int
    column: int
    phrases: list[Phrase]
    height: int = 1
    width: int = 1
    indent: int = 0

    @property
    def text(self) -> str:
        if len(self.phrases) == 1:
            return self.phrases[0].text
        return _NO_SPACE.sub("", "\n".join(line.text for line in phrases_to_lines(self.phrases)))


@dataclass
class PrintedTable:
    cells: list[PrintedCell]
    columns: list[Rect]
    box: Rect
    guessed: bool  # not every row and column is ruled
    ruled: bool = False  # rules show that it is a table
    head_rows: int = 0  # where they are set apart from the body
    head_stands_out: bool = False  # in bold, or by a rule under it

    @property
    def height(self) -> int:
        return max(cell.row + cell.height for cell in self.cells)

    def row_texts(self, row: int) -> list[str]:
        return [cell.text for cell in self.cells if cell.row == row and cell.phrases]


def cells_to_sheet(cells: Sequence[PrintedCell], **details: Any) -> Sheet:
    """`details` are the Sheet's optional fields."""
    builder = SheetBuilder()
    for cell in cells:
        style = Style(
            bold=bool(cell.phrases) and all(phrase.bold for phrase in cell.phrases),
            indent=cell.indent,
        )
        builder.add(cell.row, cell.column, Kind.TEXT, text=cell.text, style=builder.style_id(style))
    merged = [(c.row, c.column, c.height, c.width) for c in cells if c.height * c.width > 1]
    return replace(builder.build(**details), spans=np.array(merged, np.int32).reshape(-1, 4))


def mark_indents(cells: Sequence[PrintedCell]) -> None:
    """Labels that start at a few distinct places stand at as many levels."""
    labels = [cell for cell in cells if not cell.column and cell.phrases]
    labels = [cell for cell in labels if not cell.phrases[0].is_figure]
    steps: list[list[PrintedCell]] = []
    for cell in sorted(labels, key=lambda one: one.phrases[0].left):
        first = cell.phrases[0]
        if steps and first.left - steps[-1][0].phrases[0].left < 0.1 * first.size:
            steps[-1].append(cell)
        else:
            steps.append([cell])
    # Centred or right-aligned labels share their start only when they are equally long.
    if any(len({len(cell.text) for cell in step}) > 1 for step in steps) and len(steps) <= 6:
        for level, step in enumerate(steps):
            for cell in step:
                cell.indent = level
