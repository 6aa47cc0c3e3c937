"""All the pieces of one sheet, by the settings and by a person's corrections."""

from dataclasses import replace

import numpy as np

from ...model.corrections import Corrections
from ...model.fate import Fate
from ...model.grid import among
from ...model.places import Box, column_letter
from ...model.sheet import Sheet, per_sheet
from ...settings import DEFAULT_SETTINGS, SPECS, Settings
from ..evidence.block import Block, block_of
from ..evidence.forms import field_rows
from ..rows.reading import best_reading
from .around import marked_rows, near_the_table, rows_around
from .divide import Piece, divide
from .pages import page_lines, rule_rows
from .redraw import redrawn

_TITLES = 3  # rows
_EVERYWHERE = Box(0, 0, 2**30, 2**30)
_LAYOUT_SETTINGS = [
    name for name, spec in SPECS.items() if spec.step in ("find", "aside", "header")
]


def layout_settings(settings: Settings) -> Settings:
    """Only those that bear on layout, so that a change of the others finds the work done."""
    if settings == DEFAULT_SETTINGS:  # each of many files asks, and new ones check every value
        return DEFAULT_SETTINGS
    return Settings(**{name: getattr(settings, name) for name in _LAYOUT_SETTINGS})


def pieces_of(sheet: Sheet, settings: Settings, corrections: Corrections) -> list[Piece]:
    return redrawn(_divided(sheet, settings), content_of(sheet), settings, corrections)


@per_sheet
def _divided(sheet: Sheet, settings: Settings) -> list[Piece]:
    block = content_of(sheet)
    if not len(block):
        return []
    region = near_the_table(sheet, _EVERYWHERE)
    if not settings.find_tables:
        return [
            Piece(
                region, best_reading(block, settings), ("All of the sheet is taken as one table.",)
            )
        ]
    pieces = divide(block, region, settings)
    if len(pieces) == 1 and _is_header_alone(pieces[0].reading.block):
        last = len(pieces[0].reading.block) - 1
        pieces = [replace(pieces[0], reading=replace(pieces[0].reading, top=last, data=last + 1))]
    if sheet.is_one_table and len(pieces) == 1:
        return [replace(pieces[0], no_table="")]  # its source says that it is a table
    return pieces


def _is_header_alone(block: Block) -> bool:
    """One row of different words, under titles at most: an export that found no records."""
    if len(block) > _TITLES + 1 or block.lone[-1] or not block.lone[:-1].all() or block.figures[-1]:
        return False
    words = block.cells.texts(block.ids[-1, block.own[-1]]).tolist()
    is_field = field_rows(block, np.array([len(block) - 1]))[0]
    return len(set(words)) == len(words) and not is_field


@per_sheet
def content_of(sheet: Sheet) -> Block:
    """What tables are looked for in."""
    block = block_of(sheet)
    if has_rulers(sheet):
        block = block.part(slice(1, None), slice(1, None))
    if unseen := lines_between(sheet):
        rest = block.part(~among(block.rows, unseen))
        return replace(rest, unseen=np.array(sorted(unseen), np.int32)) if len(rest) else block
    return block


@per_sheet
def lines_between(sheet: Sheet) -> dict[int, Fate]:
    """The rows that are no part of the table that they stand in: comments, rules, page breaks."""
    block, around = block_of(sheet), rows_around(sheet)
    if around:  # of which only the titles can come again within the table
        own = ~among(block.rows, around)
        block = block.part(own | (block.lone & (np.cumsum(own) == 0)))
    marked = dict.fromkeys(rule_rows(block), Fate.NOTE) | marked_rows(sheet)
    return page_lines(block) | marked | around


@per_sheet
def has_rulers(sheet: Sheet) -> bool:
    """A spreadsheet saved as a page can bring along its A, B, C row and its 1, 2, 3 column."""
    block = block_of(sheet)
    if not sheet.is_one_table or min(block.ids.shape) < 2 or block.own[0, 0]:
        return False
    cells, letters, numbers = block.cells, block.ids[0, 1:], block.ids[1:, 0]
    if list(cells.texts(letters)) != [column_letter(at) for at in range(len(letters))]:
        return False
    counts = list(cells.texts(numbers)) == [str(at + 1) for at in range(len(numbers))]
    tagged = cells.looks(np.append(letters, numbers))["th"].all()
    return bool(counts and tagged and block.own[1:, 1:].any())
