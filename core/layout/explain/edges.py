"""Why a table's edges lie where they do, and when they might lie elsewhere."""

from ...model.corrections import Action, Correction
from ...model.doubt import Doubt
from ...model.words import counted
from ...settings import Settings
from ..evidence.block import Block, block_of
from ..regions.divide import Piece
from ..rows.reading import Reading

_STRAY_NUMBERS = 4  # this many numbers outside a table are worth a word


def edge_reasons(piece: Piece, settings: Settings) -> list[str]:
    reading = piece.reading
    table, sheet = reading.table, reading.block.cells.sheet
    size = f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    why = [f"The table is {reading.box}, with values in {size}."]
    if sheet.markup:
        why.append("The page has it as a table of its own.")
    if reading.box in sheet.declared_tables:
        why.append("Excel has a table at the same place.")
    if settings.border_weight and table.borders(0, 1)[0][0] >= 0.7:
        why.append(
            f"A border runs along its top, which has a weight of {settings.border_weight:g}."
        )
    return why


def edge_doubts(piece: Piece, above: Piece | None, sheet: int) -> list[Doubt]:
    if piece.chosen or piece.no_table:
        return []
    box, doubts = piece.reading.box, []
    if piece.may_go_on and above and above.reading.box.bottom < box.top:
        upper = above.reading.box
        join = Correction(Action.JOIN_BELOW, sheet, upper.top, upper.left)
        message = f"This may be the rest of the table at {upper}, after some empty rows."
        doubts.append(Doubt(message, box._replace(bottom=box.top), "Join them", (join,)))
    around = block_of(piece.reading.block.cells.sheet).within(piece.region)
    for side in (
        box._replace(left=box.right + 1, right=piece.region.right),
        box._replace(left=piece.region.left, right=box.left - 1),
        box._replace(top=box.bottom + 1, bottom=piece.region.bottom),
    ):
        strays = around.within(side)
        if len(strays) and _may_belong(strays, piece.reading):
            wider = box.union(strays.box)
            taken = Correction(Action.TABLE_RANGE, sheet, wider.top, wider.left, box=wider)
            message = (
                f"The cells at {strays.box} were taken for notes, but may be part of the table."
            )
            doubts.append(Doubt(message, strays.box, "Take them in", (taken,)))
    return doubts


def _may_belong(strays: Block, reading: Reading) -> bool:
    """Numbers, a column with a name in the header, or rows as full as the table's."""
    block = reading.block
    if block.cells.sheet.markup:
        return False
    named = (
        len(strays) > 1
        and reading.data > reading.top
        and strays.rows[0] == block.rows[reading.data - 1]
    )
    full = (strays.count >= max(reading.body.width, 2)) & (strays.rows > reading.box.bottom)
    like_data = full.sum() > 2 or strays.numbers[full].any()
    return bool(strays.numbers.sum() >= _STRAY_NUMBERS or named or like_data)
