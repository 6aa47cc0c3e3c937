"""Pieces redrawn as a person asks: split, joined, or given a range."""

from dataclasses import replace

from ...model.corrections import Correction, Corrections, Decision
from ...model.places import Box
from ...settings import Settings
from ..evidence.block import Block
from ..rows.reading import best_reading
from .divide import Piece, divide, joined, piece_of
from .is_table import solid_call


def redrawn(
    pieces: list[Piece], block: Block, settings: Settings, corrections: Corrections
) -> list[Piece]:
    edits = {Decision.SPLIT: _split, Decision.JOIN_BELOW: _join, Decision.TABLE_RANGE: _give_range}
    for one in corrections:
        if one.decision in edits:
            pieces = edits[one.decision](pieces, block, settings, one)
    return sorted(pieces, key=lambda piece: piece.reading.box)


def _decided(piece: Piece, one: Correction) -> Piece:
    return replace(piece, why=(f"You decided: {one}.",), no_table="", chosen=True)


def _split(pieces: list[Piece], block: Block, settings: Settings, one: Correction) -> list[Piece]:
    for piece in pieces:
        if piece.region.holds(one.row, one.column):
            halves = piece.region._replace(bottom=one.row - 1), piece.region._replace(top=one.row)
            core = piece.reading.block.box
            parts = [
                block.within(half._replace(left=core.left, right=core.right)) for half in halves
            ]
            if all(len(part) for part in parts):
                new = [piece_of(*pair, settings) for pair in zip(parts, halves, strict=True)]
                return [p for p in pieces if p is not piece] + [_decided(p, one) for p in new]
    return pieces


def _join(pieces: list[Piece], block: Block, settings: Settings, one: Correction) -> list[Piece]:
    for piece in pieces:
        if piece.region.holds(one.row, one.column):
            box = piece.reading.box
            shadow = box._replace(top=box.bottom + 1, bottom=block.box.bottom)
            below = [
                other
                for other in pieces
                if other is not piece and other.reading.box.overlaps(shadow)
            ]
            if below:
                lower = min(below, key=lambda other: other.reading.box)
                both = _decided(joined([piece, lower], block, settings), one)
                if both.reading.box.top > box.bottom:  # the upper table must not end up as titles
                    rows = block.within(box.union(lower.reading.box))
                    both = replace(both, reading=best_reading(rows, settings, whole=True))
                return [other for other in pieces if other not in (piece, lower)] + [both]
    return pieces


def _give_range(
    pieces: list[Piece], block: Block, settings: Settings, one: Correction
) -> list[Piece]:
    """What is left of the tables that the range cuts into is looked through again."""
    box = one.box
    if box is None or not len(block.within(box)):
        return pieces
    region, kept = box, []
    for piece in pieces:
        if not piece.reading.box.overlaps(box) and not (
            piece.no_table and piece.region.overlaps(box)
        ):
            kept += _clear_of(piece, box, block, settings)
            continue
        for rest in _around(box, piece.region, _parts_sideways(piece, box, block)):
            part = block.within(rest)
            for found in divide(part, rest, settings) if len(part) else []:
                if found.no_table or not solid_call(found.reading).yes:
                    region = region.union(found.region)
                else:
                    kept.append(found)
    if any(piece.reading.box.overlaps(region) for piece in kept):
        # Its margins can't be had as one rectangle: they become pieces of their own.
        region, kept = box, [new for old in pieces for new in _clear_of(old, box, block, settings)]
    given = Piece(region, best_reading(block.within(box), settings, whole=True))
    return [*kept, _decided(given, one)]


def _clear_of(piece: Piece, box: Box, block: Block, settings: Settings) -> list[Piece]:
    """The piece without `box`: its table, if that is untouched, and whatever else it held."""
    if not piece.region.overlaps(box):
        return [piece]
    pieces = []
    for rest in _around(box, piece.region):
        if rest.union(piece.reading.box) == rest:
            pieces.append(replace(piece, region=rest))
        elif len(part := block.within(rest)):
            pieces += divide(part, rest, settings)
    return pieces


def _parts_sideways(piece: Piece, box: Box, block: Block) -> bool:
    """The range is one side of the table, so each side keeps the titles that stand over it."""
    table = piece.reading.box
    if box.top > piece.reading.first_data_row or table.left >= box.left <= box.right >= table.right:
        return False
    sides = table._replace(right=box.left - 1), table._replace(left=box.right + 1)
    return any((~block.within(side).lone).sum() > 1 for side in sides if len(block.within(side)))


def _around(box: Box, region: Box, sideways: bool = False) -> list[Box]:
    """The parts of `region` above, below, left and right of `box`.

    The corners go with the first two or, if `sideways`, with the last two.
    """
    level = region._replace(top=max(region.top, box.top), bottom=min(region.bottom, box.bottom))
    upright = region._replace(left=max(region.left, box.left), right=min(region.right, box.right))
    middle, sides = (upright, region) if sideways else (region, level)
    parts = [
        middle._replace(bottom=min(region.bottom, box.top - 1)),
        middle._replace(top=max(region.top, box.bottom + 1)),
        sides._replace(right=min(region.right, box.left - 1)),
        sides._replace(left=max(region.left, box.right + 1)),
    ]
    return [part for part in parts if part.top <= part.bottom and part.left <= part.right]
