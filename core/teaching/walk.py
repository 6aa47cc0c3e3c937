"""A walk-through as plain data, ready to draw: the source, the table, and a step for each move."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NotRequired, TypedDict
from unicodedata import east_asian_width

from ..model.phrases import counted
from ..model.places import Box, column_letter
from .narrate import (
    Rule,
    Verdict,
    judge,
    misreading,
    named,
    rules_used,
    sentence,
    what_follows,
    why_there,
)
from .source import MarkupLine, html_lines, worksheet_lines
from .written import Placed, Slot, Written, WrittenCell, slots_of

_READ_VALUES = "Put each value at its own address."
_FILL_MERGES = "Copy the first value of each merged range to the rest of it."


class WalkStep(TypedDict):
    cell: int  # cells are numbered in the order they are placed, table after table
    grid: int
    fills: list[Slot]  # the first is where the cell starts
    skips: list[Slot]
    why: str
    more: str
    rules: list[str]  # those of the walk's rules that it applies
    question: NotRequired[str]
    misread: NotRequired[Slot]  # where reading the cells in order puts it,
    mistake: NotRequired[str]  # and what is wrong with that


class WalkCell(TypedDict):
    text: str
    th: bool
    asked: tuple[int, int]  # rowspan and colspan as written, for the browser to lay out by itself
    grid: int
    box: Box
    merged: bool
    inner: list[int]  # grids


class Grid(TypedDict):
    title: str
    rows: list[str]
    columns: list[str]
    widths: list[int]  # of each column's longest text, in characters
    groups: list[list[list[int]]]  # the cells that each row of each row group lists


class SourceLine(TypedDict):
    depth: int
    note: str
    parts: list[tuple[int | None, list[tuple[str, bool]]]]  # a cell, or None, and its pieces


class Walk(TypedDict):
    titles: list[str]  # of the four panes
    source: list[SourceLine]
    cells: list[WalkCell]
    grids: list[Grid]
    steps: list[WalkStep]
    rules: list[str]
    opening: str
    terms: str  # what a newcomer needs to read the panes
    closing: str
    damage: str  # what the careless reading comes to


def html_walk(table: Written, source_title: str = "The HTML") -> Walk:
    tables = list(table.with_nested())
    numbers = _numbers(tables)
    steps = [
        _html_step(one, grid, at, numbers)
        for grid, one in enumerate(tables)
        for at in range(len(one.placed))
    ]
    shifted = sum("mistake" in step for step in steps)
    slots = sum(len(one.holders()) for one in tables)
    return Walk(
        titles=[
            source_title,
            "As a browser draws it",
            "The grid being filled",
            "What goes wrong if each row is simply read in order",
        ],
        source=_source(html_lines(table), numbers),
        cells=_cells(tables),
        grids=[_grid(one, tables, numbers, lambda column: str(column + 1)) for one in tables],
        steps=steps,
        rules=list(Rule),
        opening="The grid is empty. Each cell in turn will take the first free slot of its row.",
        terms="A slot is one square of the grid. In HTML, <tr> is a row, and <td> or <th> a cell.",
        closing=f"Done: {counted(len(steps), 'cell')} of HTML filled {counted(slots, 'slot')}.",
        damage=f"{counted(shifted, 'value')} ended up in the wrong column."
        if shifted
        else "Nothing ended up in the wrong column.",
    )


def worksheet_walk(table: Written) -> Walk:
    """A workbook needs no cursor: the values are put at their addresses, then the merges filled."""
    numbers = _numbers([table])
    merges = [one for one in table.placed if one.is_merged]
    blanks = sum(len(slots_of(one.box)) - 1 for one in merges)
    return Walk(
        titles=[
            "Inside the workbook (simplified)",
            "As Excel draws it",
            "The grid being filled",
            "What goes wrong if only the values are read",
        ],
        source=_source(worksheet_lines(table), numbers),
        cells=_cells([table]),
        grids=[_grid(table, [table], numbers, column_letter)],
        steps=list(_worksheet_steps(table, merges, numbers)),
        rules=[_READ_VALUES, _FILL_MERGES],
        opening="The grid is empty. First the values are read, then the list of merges.",
        terms="A slot is one square of the grid. In the file, <c> is a cell and r its address.",
        closing=f"Done: {counted(len(merges), 'merge')} filled {counted(blanks, 'more slot')}.",
        damage=f"Nothing shifted, but {counted(blanks, 'slot')} stayed blank."
        if blanks
        else "With no merges, nothing is lost.",
    )


def judge_step(table: Written, step: int, grid: int, guess: Slot) -> Verdict:
    """Judge a guess at where the cell of one step of `html_walk` lands."""
    tables = list(table.with_nested())
    owner, at = [(one, at) for one in tables for at in range(len(one.placed))][step]
    if owner is not tables[grid]:
        return Verdict(False, "That slot is in another table's grid, and a cell stays in its own.")
    return judge(owner, at, guess)


def _html_step(table: Written, grid: int, at: int, numbers: dict[WrittenCell, int]) -> WalkStep:
    one = table.placed[at]
    cell, move = one
    in_order = table.rows[move.row].index(cell)
    step = WalkStep(
        cell=numbers[cell],
        grid=grid,
        fills=slots_of(one.box),
        skips=[(move.row, column) for column in range(move.cursor, move.column)],
        why=why_there(table, at),
        more=what_follows(table, at),
        rules=list(rules_used(one)),
        question=f"Where does {named(cell)} land? "
        f"It is cell {in_order + 1} of row {table.row_number(move.row)}.",
        misread=(move.row, in_order),
    )
    if in_order != move.column and cell.text:
        step["mistake"] = misreading(table, at, in_order)
    return step


def _worksheet_steps(
    table: Written, merges: list[Placed], numbers: dict[WrittenCell, int]
) -> Iterator[WalkStep]:
    for cell, move in table.placed:
        slot = (move.row, move.column)
        why = sentence(
            f"{named(cell)} carries its address, {table.address(slot)}, so it goes straight there"
        )
        yield WalkStep(
            cell=numbers[cell],
            grid=0,
            fills=[slot],
            skips=[],
            why=why,
            more="",
            rules=[_READ_VALUES],
            misread=slot,
        )
    for one in merges:
        box = table.on_sheet(one.box)
        why = f"The range {box} is merged, so {named(one.cell)} is copied to the rest of it."
        more = "In the file only its first slot has a value."
        yield WalkStep(
            cell=numbers[one.cell],
            grid=0,
            fills=slots_of(one.box),
            skips=[],
            why=why,
            more=more,
            rules=[_FILL_MERGES],
        )


def _numbers(tables: list[Written]) -> dict[WrittenCell, int]:
    cells = (one.cell for table in tables for one in table.placed)
    return {cell: number for number, cell in enumerate(cells)}


def _cells(tables: list[Written]) -> list[WalkCell]:
    return [
        WalkCell(
            text=one.cell.text,
            th=one.cell.th,
            asked=one.cell.span,
            grid=grid,
            box=one.box,
            merged=one.is_merged,
            inner=[tables.index(inner) for inner in one.cell.inner if inner in tables],
        )
        for grid, table in enumerate(tables)
        for one in table.placed
    ]


def _grid(
    table: Written,
    tables: list[Written],
    numbers: dict[WrittenCell, int],
    label: Callable[[int], str],
) -> Grid:
    columns = [label(table.corner[1] + column) for column in range(table.size[1])]
    holder = next((cell for cell in numbers if table in cell.inner), None)
    title = f"The table inside {named(holder)}" if holder else "The outer table"
    return Grid(
        title=title if len(tables) > 1 else "",
        rows=[str(table.row_number(row)) for row in range(len(table.rows))],
        columns=columns,
        widths=[_width(table, column) for column in range(len(columns))],
        groups=[[[numbers[cell] for cell in row] for row in group.rows] for group in table.groups],
    )


def _width(table: Written, column: int) -> int:
    texts = (one.cell.text for one in table.placed if one.box.left == one.box.right == column)
    widths = (sum(2 if east_asian_width(c) in ("W", "F") else 1 for c in text) for text in texts)
    return max(widths, default=0)


def _source(lines: Iterable[MarkupLine], numbers: dict[WrittenCell, int]) -> list[SourceLine]:
    return [
        SourceLine(
            depth=line.depth,
            note=line.note,
            parts=[
                (numbers[cell] if cell else None, [(piece.text, piece.spans) for piece in pieces])
                for cell, pieces in groupby(line.pieces, lambda piece: piece.cell)
            ],
        )
        for line in lines
    ]
