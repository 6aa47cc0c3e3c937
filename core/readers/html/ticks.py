"""The tick boxes in a table's cells."""

from collections.abc import Sequence

from .cells import HtmlCells
from .text import TICKED, UNTICKED


def settle_ticks(cells: HtmlCells, columns: Sequence[int]) -> dict[int, bool]:
    """The cells that hold a box alone, and whether it is ticked. Their texts are taken out.

    In a table with none ticked, boxes beside words or under no heading are for choosing rows,
    and say nothing.
    """
    with_boxes = {cell: content for cell, content in cells.contents.items() if content.ticks}
    if not with_boxes:
        return {}
    any_ticked = any(TICKED in cells.texts[cell] for cell in with_boxes)
    alone = {
        cell: cells.texts[cell] == TICKED
        for cell in with_boxes
        if cells.texts[cell] in (TICKED, UNTICKED)
    }
    for cell in alone if any_ticked else with_boxes:
        with_boxes[cell].drop_ticks()
        cells.texts[cell] = with_boxes[cell].text()
    telling = {column for column, text in zip(columns, cells.texts, strict=True) if text}
    telling |= {columns[cell] for cell, ticked in alone.items() if ticked}
    return {
        cell: ticked
        for cell, ticked in alone.items()
        if columns[cell] in telling and not cells.looks[cell].style.th  # that one ticks them all
    }
