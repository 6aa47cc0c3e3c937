"""A sheet divided into pieces, each with one table and the text that goes with it."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise

from ...model.places import Box
from ...settings import Settings
from ..evidence.block import Block
from ..rows.reading import Reading, best_reading
from .is_table import is_barely_a_table, why_no_table
from .row_cuts import row_cuts
from .side_cuts import side_cuts

_DEEPEST = 4  # turns of cutting across and down


@dataclass(frozen=True, eq=False)
class Piece:
    region: Box  # all that it answers for
    reading: Reading  # of the part of that in which the table was looked for
    why: tuple[str, ...] = ()
    no_table: str = ""  # the reason, when it holds none
    after_gap: bool = False  # only empty rows part it from the piece above
    may_go_on: bool = False  # it may be the rest of that one
    chosen: bool = False  # a person drew its edges


def piece_of(block: Block, region: Box, settings: Settings, why: tuple[str, ...] = ()) -> Piece:
    reading = best_reading(block, settings)
    return Piece(region, reading, why, why_no_table(reading))


def divide(block: Block, region: Box, settings: Settings, depth: int = 0) -> list[Piece]:
    """The pieces' regions cover `region`, and don't overlap."""
    if depth < _DEEPEST:
        for cut in (_side_by_side, _one_above_another):
            if pieces := cut(block, region, settings, depth + 1):
                return pieces
    return [piece_of(block, region, settings)]


def _side_by_side(block: Block, region: Box, settings: Settings, depth: int) -> list[Piece]:
    cuts = [] if block.cells.sheet.markup else side_cuts(block, settings)
    if not cuts:
        return []
    edges = [region.left, *block.columns[cuts].tolist(), region.right + 1]
    strips = [region._replace(left=left, right=stop - 1) for left, stop in pairwise(edges)]
    found = [divide(block.within(strip), strip, settings, depth) for strip in strips]
    tables = _best([max(map(_standing, pieces)) for pieces in found])
    pieces = []
    # Text in the margin goes with the tables to its left or, failing those, to its right.
    for at, following in pairwise([*tables, len(strips)]):
        left, right = region.left if at == tables[0] else edges[at], edges[following] - 1
        why = "Empty columns part it from other things on the same rows."
        pieces += [
            replace(
                piece, region=_widened(piece.region, strips[at], left, right), why=(*piece.why, why)
            )
            for piece in found[at]
        ]
    return pieces


def _standing(piece: Piece) -> int:
    """From 0 for no table to 3 for a solid one. Only those that stand highest are tables."""
    if piece.no_table:
        return 0
    return 1 + piece.reading.is_clear if is_barely_a_table(piece.reading) else 3


def _best(standings: list[int]) -> list[int]:
    highest = max(1, *standings)
    return [at for at, standing in enumerate(standings) if standing == highest]


def _widened(region: Box, strip: Box, left: int, right: int) -> Box:
    return region._replace(
        left=left if region.left == strip.left else region.left,
        right=right if region.right == strip.right else region.right,
    )


def _one_above_another(block: Block, region: Box, settings: Settings, depth: int) -> list[Piece]:
    cuts = row_cuts(block, settings, only_at_gaps=block.cells.sheet.markup is not None)
    if not cuts:
        return []
    edges = [region.top, *(int(block.rows[cut.at]) for cut in cuts), region.bottom + 1]
    bands = [region._replace(top=top, bottom=stop - 1) for top, stop in pairwise(edges)]
    pieces = [piece_of(block.within(band), band, settings) for band in bands]
    pieces[1:] = [
        replace(piece, why=(cut.why,), after_gap=not cut.headed, may_go_on=not cut.sure)
        for piece, cut in zip(pieces[1:], cuts, strict=True)
    ]
    kept = _with_loose_text(pieces, block, settings)
    divided = []
    for piece in kept:
        core = piece.reading.block
        beside = (
            _side_by_side(core, piece.region, settings, depth + 1) if len(core) < len(block) else []
        )
        divided += [replace(one, why=piece.why + one.why) for one in beside] or [piece]
    return divided


def joined(run: list[Piece], block: Block, settings: Settings) -> Piece:
    """These pieces, top to bottom, read as one."""
    region = run[0].region.union(run[-1].region)
    core = reduce(Box.union, (piece.reading.block.box for piece in run))
    return piece_of(block.within(core), region, settings, run[0].why)


def _with_loose_text(pieces: list[Piece], block: Block, settings: Settings) -> list[Piece]:
    """What is no table goes with the table below it, or else with the last one."""
    tables = _best([_standing(piece) for piece in pieces])
    if not tables:
        return [joined(pieces, block, settings)]
    kept = []
    for previous, at in pairwise([-1, *tables]):
        piece = pieces[at]
        if at > previous + 1:
            above = pieces[at - 1]
            # A few rows just above may be the upper part of its header.
            if (~above.reading.block.lone).sum() <= 4 and not piece.after_gap:
                both = joined([above, piece], block, settings)
                if both.reading.first_data_row == piece.reading.first_data_row:
                    piece = replace(both, why=piece.why, no_table="", may_go_on=piece.may_go_on)
            piece = replace(piece, region=piece.region.union(pieces[previous + 1].region))
        kept.append(piece)
    kept[-1] = replace(kept[-1], region=kept[-1].region.union(pieces[-1].region))
    return kept
