"""All the pieces of one sheet, by the settings and by a person's corrections."""

from dataclasses import replace

import numpy as np

from ...model.corrections import Corrections
from ...model.places import Box, column_letter
from ...model.sheet import Sheet, per_sheet
from ...settings import SPECS, Settings
from ..evidence.block import Block, block_of
from ..rows.reading import best_reading
from .divide import Piece, divide
from .redraw import redrawn

_EVERYWHERE = Box(0, 0, 2**30, 2**30)
_LAYOUT_SETTINGS = [
    name for name, spec in SPECS.items() if spec.step in ("find", "aside", "header")
]


def layout_settings(settings: Settings) -> Settings:
    """Only those that bear on layout, so that a change of the others finds the work done."""
    return Settings(**{name: getattr(settings, name) for name in _LAYOUT_SETTINGS})


def pieces_of(sheet: Sheet, settings: Settings, corrections: Corrections) -> list[Piece]:
    return redrawn(_divided(sheet, settings), content_of(sheet), settings, corrections)


@per_sheet
def _divided(sheet: Sheet, settings: Settings) -> list[Piece]:
    block = content_of(sheet)
    if not len(block):
        return []
    region = _EVERYWHERE
    if not settings.find_tables:
        return [
            Piece(
                region, best_reading(block, settings), ("All of the sheet is taken as one table.",)
            )
        ]
    pieces = divide(block, region, settings)
    if sheet.markup and len(pieces) == 1:
        return [replace(pieces[0], no_table="")]  # a page's tables are judged by their markup
    return pieces


@per_sheet
def content_of(sheet: Sheet) -> Block:
    block = block_of(sheet)
    return block.part(slice(1, None), slice(1, None)) if has_rulers(sheet) else block


@per_sheet
def has_rulers(sheet: Sheet) -> bool:
    """A spreadsheet saved as a page can bring along its A, B, C row and its 1, 2, 3 column."""
    block = block_of(sheet)
    if not sheet.markup or min(block.ids.shape) < 2 or block.own[0, 0]:
        return False
    cells, letters, numbers = block.cells, block.ids[0, 1:], block.ids[1:, 0]
    if list(cells.texts(letters)) != [column_letter(at) for at in range(len(letters))]:
        return False
    counts = list(cells.texts(numbers)) == [str(at + 1) for at in range(len(numbers))]
    tagged = cells.looks(np.append(letters, numbers))["th"].all()
    return bool(counts and tagged and block.own[1:, 1:].any())
