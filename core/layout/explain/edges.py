"""Why a table's edges lie where they do, and when they might lie elsewhere."""

from collections.abc import Iterator

import numpy as np

from ...model.corrections import Correction, Corrections, Decision, row_decisions
from ...model.doubt import Answer, Doubt
from ...model.grid import among, cells_in
from ...model.layout import Layout
from ...model.phrases import counted
from ...model.places import Box, column_letter
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.shapes import Shape
from ..regions.detect import content_of
from ..regions.divide import Piece
from ..rows.reading import Reading
from .second_look import lost_rows

_STRAY_NUMBERS = 4  # this many numbers outside a table are worth a word


def edge_reasons(piece: Piece, settings: Settings) -> list[str]:
    reading = piece.reading
    block, sheet = reading.block, reading.block.cells.sheet
    width = len((reading.table if reading.head else block).columns)
    size = f"{counted(reading.end - reading.top, 'row')} and {counted(width, 'column')}"
    why = [f"The table is {reading.box}, with values in {size}."]
    if sheet.is_one_table:
        why.append("The file has it as a table of its own.")
    if reading.box in sheet.declared_tables:
        why.append("Excel has a table at the same place.")
    if settings.border_weight and reading.head and reading.head.rows.borders[0][reading.top] >= 0.7:
        why.append(
            f"A border runs along its top, which has a weight of {settings.border_weight:g}."
        )
    return why


def edge_doubts(
    piece: Piece, pieces: list[Piece], layout: Layout, sheet: int, corrections: Corrections
) -> list[Doubt]:
    """`pieces` are all those of its sheet."""
    if piece.chosen or piece.no_table:
        return []
    return [
        *_cuts_made(piece, pieces, sheet),
        *_cuts_not_made(piece, layout, sheet),
        *_strays(piece, layout, sheet, corrections),
    ]


def _range(box: Box, sheet: int) -> Corrections:
    return (Correction(Decision.TABLE_RANGE, sheet, box.top, box.left, box=box),)


def _cuts_made(piece: Piece, pieces: list[Piece], sheet: int) -> Iterator[Doubt]:
    if not piece.may_go_on and not piece.may_go_across:
        return
    box, others = piece.reading.box, [one.reading.box for one in pieces if not one.no_table]
    above = [one for one in others if one.overlaps(box._replace(top=0, bottom=box.top - 1))]
    if piece.may_go_on and above:
        upper = max(above)
        join = Correction(Decision.JOIN_BELOW, sheet, upper.top, upper.left)
        message = f"This may be the rest of the table at {upper}."
        yield Doubt(message, box._replace(bottom=box.top), (Answer("Join them", (join,)),))
    beside = [one for one in others if one.overlaps(box._replace(left=0, right=box.left - 1))]
    if piece.may_go_across and beside:
        left = max(beside, key=lambda one: one.right)
        message = f"These may be more columns of the table at {left}."
        place = box._replace(right=box.left)
        yield Doubt(message, place, (Answer("Join them", _range(box.union(left), sheet)),))


def _cuts_not_made(piece: Piece, layout: Layout, sheet: int) -> Iterator[Doubt]:
    reading, box = piece.reading, piece.reading.box
    for row in [row for row in piece.near_rows if reading.first_data_row < row <= box.bottom][:1]:
        if row not in layout.like_headers:  # the Set aside step asks about those
            split = Correction(Decision.SPLIT, sheet, row, box.left)
            message = f"Another table may begin at row {row + 1}."
            yield Doubt(
                message,
                box._replace(top=row, bottom=row),
                (Answer("Split the table here", (split,)),),
            )
    for column in [column for column in piece.near_columns if box.left < column <= box.right][:1]:
        message = f"Another table may begin at column {column_letter(column)}."
        left = box._replace(right=column - 1)
        yield Doubt(
            message,
            box._replace(left=column),
            (Answer("Split the table here", _range(left, sheet)),),
        )


def _strays(piece: Piece, layout: Layout, sheet: int, corrections: Corrections) -> Iterator[Doubt]:
    box, region, source = piece.reading.box, piece.region, piece.reading.block.cells.sheet
    if box.union(content_of(source).box) == box:
        return
    if not piece.reading.head and len(cells_in(source, region)) == piece.reading.block.count.sum():
        return  # a plain table, and its titles
    around = content_of(source).within(region)
    if decided := row_decisions(corrections):
        around = around.part(~among(around.rows, decided))
    if len(around):
        yield from lost_rows(around, piece.reading, layout, sheet)
    if source.is_one_table:
        return  # nothing stands beside it
    for side in (
        box._replace(left=box.right + 1, right=region.right),
        box._replace(left=region.left, right=box.left - 1),
        box._replace(top=box.bottom + 1, bottom=region.bottom),
    ):
        if (
            not len(around)
            or side.left > around.box.right
            or side.top > around.box.bottom
            or side.right < around.box.left
        ):
            continue
        if len(strays := around.within(side)) and _may_belong(strays, piece.reading, layout):
            message = (
                f"The cells at {strays.box} were taken for notes, but may be part of the table."
            )
            yield Doubt(
                message, strays.box, (Answer("Take them in", _range(box.union(strays.box), sheet)),)
            )


def _may_belong(strays: Block, reading: Reading, layout: Layout) -> bool:
    """Numbers, a column with a name in the header, or rows as full as the table's."""
    block = reading.block
    loose = strays.own & ~among(strays.ids, layout.field_cells)
    numbers = loose & (strays.shape == Shape.NUMBER)
    below = strays.rows > reading.box.bottom
    numbers[below & (strays.count == 2), 0] = False  # they count the terms, or the notes
    named = (
        len(strays) > 1
        and reading.data > reading.top
        and strays.rows[0] == block.rows[reading.data - 1]
    )
    full = (loose.sum(axis=1) >= max(reading.body.width, 3 - (len(block.columns) == 2))) & below
    like_data = full.sum() > 2 or numbers[full].any()
    return bool(np.count_nonzero(numbers) >= _STRAY_NUMBERS or named or like_data)
