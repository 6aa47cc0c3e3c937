"""The labelled values above a table, as the first rows of its sheet."""

from collections.abc import Sequence
from dataclasses import replace

from ..aligned.cells import PrintedCell
from ..aligned.labelled import SMALL_TABLE, is_form, labelled_values
from ..aligned.lines import Phrase, middle, phrases_to_lines
from .join import PdfTable
from .pages import PdfPage


def fields_above(found: PdfTable, tables: Sequence[PdfTable], page: PdfPage) -> dict[str, str]:
    """On its first page, and after any table of some length there."""

    def within(top: float, bottom: float) -> list[Phrase]:
        return [one for one in page.phrases if top <= middle(one)[1] / page.height <= bottom]

    start = found.parts[0]
    above = within(0, start.top)
    for other in tables:
        part = other.parts[-1]
        if part.page != page.number or part.top > start.top:
            continue
        own = within(part.top, part.bottom)
        if is_form(phrases_to_lines(own)):
            if other is found:
                return {}
        elif other is not found:
            gone = set(own if other.table.height <= SMALL_TABLE else within(0, part.bottom))
            above = [one for one in above if one not in gone]
    return labelled_values(phrases_to_lines(above))


def with_fields(found: PdfTable, fields: dict[str, str]) -> PdfTable:
    lines = (Phrase(f"{label}: {value}", 0, 0, 0, 0, 1) for label, value in fields.items())
    cells = [PrintedCell(row, 0, [line]) for row, line in enumerate(lines)]
    cells += (replace(cell, row=cell.row + len(fields)) for cell in found.table.cells)
    return replace(found, table=replace(found.table, cells=cells))
