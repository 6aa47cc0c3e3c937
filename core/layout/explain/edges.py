"""Why a table's edges lie where they do, and when they might lie elsewhere."""

from collections.abc import Iterator

from ...model.corrections import Corrections, row_decisions
from ...model.doubt import Doubt
from ...model.grid import among, cells_in
from ...model.layout import Layout
from ...model.phrases import counted
from ...model.places import column_letter
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.shapes import Shape
from ..regions.detect import content_of
from ..regions.divide import Piece, neighbours
from ..rows.reading import Reading
from .answers import joined_with, split_at_columns, split_at_rows, taking_in
from .second_look import lost_rows

_STRAY_NUMBERS = 4  # this many numbers outside a table are worth a word
_NEAR = 2  # columns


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


def _cuts_made(piece: Piece, pieces: list[Piece], sheet: int) -> Iterator[Doubt]:
    if not piece.may_go_on and not piece.may_go_across:
        return
    box, near = piece.reading.box, neighbours(piece, pieces)
    for side, is_close, what, place in (
        ("above", piece.may_go_on, "This may be the rest", box._replace(bottom=box.top)),
        ("left", piece.may_go_across, "These may be more columns", box._replace(right=box.left)),
    ):
        if is_close and side in near:
            other = near[side].reading.box
            yield Doubt(
                f"{what} of the table at {other}.", place, (joined_with(box, other, sheet),)
            )


def _cuts_not_made(piece: Piece, layout: Layout, sheet: int) -> Iterator[Doubt]:
    reading, box = piece.reading, piece.reading.box
    for row in [row for row in piece.near_rows if reading.first_data_row < row <= box.bottom][:1]:
        if row not in layout.like_headers:  # the Set aside step asks about those
            message, place = (
                f"Another table may begin at row {row + 1}.",
                box._replace(top=row, bottom=row),
            )
            yield Doubt(message, place, (split_at_rows([row], box, sheet),))
    for column in [column for column in piece.near_columns if box.left < column <= box.right][:1]:
        message = f"Another table may begin at column {column_letter(column)}."
        yield Doubt(
            message, box._replace(left=column), (split_at_columns(reading, [column], sheet),)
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
            len(around)
            and side.overlaps(around.box)
            and len(strays := around.within(side))
            and _may_belong(strays, piece.reading, layout)
        ):
            message = (
                f"The cells at {strays.box} were taken for notes, but may be part of the table."
            )
            yield Doubt(message, strays.box, (taking_in(strays.box, box, sheet),))


def _may_belong(strays: Block, reading: Reading, layout: Layout) -> bool:
    """Rows as full as the table's or, close beside it, a named column or numbers for its rows."""
    box = reading.box
    loose = strays.own & ~among(strays.ids, layout.field_cells)
    numbers = loose & (strays.shape == Shape.NUMBER)
    if strays.rows[0] > box.bottom:
        numbers[strays.count == 2, 0] = False  # they count the terms, or the notes
        full = loose.sum(axis=1) >= max(reading.body.width, 3 - (len(reading.block.columns) == 2))
        return bool(full.sum() > 2 or numbers[full].any() or numbers.sum() >= _STRAY_NUMBERS)
    if max(strays.box.left - box.right, box.left - strays.box.right) > _NEAR:
        return False
    unlabelled = numbers & (strays.figures == strays.count)[:, None]  # a side sum has its label
    in_header = strays.rows[0] < reading.first_data_row and len(strays) > 1
    return bool(unlabelled.sum() >= _STRAY_NUMBERS or (in_header and not strays.figures[0]))
