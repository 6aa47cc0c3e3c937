"""One Word table and the text around it, as a Sheet."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...model.doubt import Doubt
from ...model.hidden import holding_back_texts
from ...model.places import Box, cell_name
from ...model.sheet import Kind, Markup, Sheet, Style
from ..builder import SheetBuilder
from ..surroundings import Surroundings, add_rows
from .body import WordCell, WordTable
from .grid import even_out_columns, with_records_apart


def table_to_sheet(table: WordTable, text: Surroundings) -> Sheet:
    above, below, is_also_text = text
    even_out_columns(table.cells, table.grid)
    cells, uneven = with_records_apart(table.cells)
    builder = SheetBuilder()
    around = [*add_rows(builder, above, 0)]
    top = len(around)
    whole = [cell.with_hidden for row in above for cell in row.cells]
    unstruck: dict[int, str] = {}
    known: dict[tuple[int, int, bool, bool], int] = {}  # by identity, as hashing a Style is slow
    for cell in cells:
        if cell.paragraphs and (standing := _unstruck(cell)):
            unstruck[len(whole)] = standing
        whole.append(_with_hidden(cell) if cell.paragraphs or cell.covered else "")
        repeats, is_bold = cell.row < table.repeated_rows, table.stresses_first_row and not cell.row
        key = id(cell.style), id(cell.looks), repeats, is_bold
        if key not in known:
            known[key] = builder.style_id(_style(cell, repeats, is_bold))
        builder.add(top + cell.row, cell.column, Kind.TEXT, 0.0, cell.text, known[key])
    around += add_rows(builder, below, top + max((c.row + c.height for c in cells), default=0))
    whole += [cell.with_hidden for row in below for cell in row.cells]
    holders = table.cells_holding_tables
    sheet = builder.build(
        markup=Markup(
            heading=table.heading,
            parent=table.parent,
            in_word=True,
            cells_holding_tables=holders,
            is_also_text=is_also_text,
        ),
        around_rows=frozenset(around),
        unstruck=unstruck,
        doubts=tuple(_doubts(cells, uneven, top)),
    )
    merged = [(top + c.row, c.column, c.height, c.width) for c in cells if c.height * c.width > 1]
    sheet = replace(sheet, spans=np.array(merged, np.int32).reshape(-1, 4))
    return holding_back_texts(sheet, {at: text for at, text in enumerate(whole) if text})


def _style(cell: WordCell, repeats: bool, is_bold: bool) -> Style:
    return replace(
        cell.style,
        bold=cell.style.bold or is_bold,
        fill=cell.looks.fill,
        top="top" in cell.looks.borders,
        bottom="bottom" in cell.looks.borders,
        th=repeats,
        row_group="thead" if repeats else "",
    )


def _unstruck(cell: WordCell) -> str:
    """What stands of a text that is struck out in part, or ""."""
    if not any(run.struck for one in cell.paragraphs for _, run in one.runs):
        return ""
    standing = "\n".join(filter(str.strip, (one.unstruck() for one in cell.paragraphs)))
    return "" if standing == cell.text else standing


def _with_hidden(cell: WordCell) -> str:
    """Its text with what Word doesn't show, or "". A merged cell's copies of it are no news."""
    if not cell.covered and not any(one.has_hidden for one in cell.paragraphs):
        return ""
    lines = [one.with_hidden() for one in cell.paragraphs] or [cell.text]
    lines += [text for one in cell.covered if (text := one.with_hidden()) not in lines]
    whole = "\n".join(filter(str.strip, lines))
    return "" if whole == cell.text else whole


def _doubts(cells: list[WordCell], uneven: list[int], top: int) -> Iterator[Doubt]:
    blacked = list({id(c): c for c in cells for p in c.paragraphs if p.has_blacked_out}.values())
    for row, column in [(top + cell.row, cell.column) for cell in blacked[:1]]:
        more = f" and {len(blacked) - 1} more" if len(blacked) > 1 else ""
        message = f"Text that is blacked out in {cell_name(row, column)}{more} was left out."
        yield Doubt(message, Box(row, column, row, column))
    for row in (top + row for row in uneven[:1]):
        yield Doubt(
            f"Row {row + 1} may hold several records, but its cells have different numbers of "
            "lines, so it stays one row.",
            Box(row, 0, row, cells[-1].column),
        )
