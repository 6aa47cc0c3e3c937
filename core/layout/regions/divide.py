"""A sheet divided into pieces, each with one table and the text that goes with it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import pairwise

from ...model.places import Box
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.clues import YesOrNo
from ..rows.reading import Reading, best_reading, plain_reading
from .is_table import solid_call, table_beside, why_no_table
from .row_cuts import Cut, row_cuts
from .side_cuts import side_cuts

_SOLID = 3
_DEEPEST = 4  # turns of cutting across and down


@dataclass(frozen=True, eq=False)
class Piece:
    region: Box  # all that it answers for
    reading: Reading  # of the part of that in which the table was looked for
    why: tuple[str, ...] = ()
    no_table: str = ""  # the reason, when it holds none
    after_gap: bool = False  # only empty rows part it from the piece above
    may_go_on: bool = False  # it may be the rest of that one,
    may_go_across: bool = False  # or of the one on its left
    near_rows: tuple[int, ...] = ()  # source rows at which it was nearly cut,
    near_columns: tuple[int, ...] = ()  # and columns
    chosen: bool = False  # a person drew its edges


def neighbours(piece: Piece, pieces: list[Piece]) -> dict[str, Piece]:
    """The nearest table above, below, to the left and to the right, where there is one."""
    box, far = piece.reading.box, 2**30
    shadows = {
        "above": box._replace(top=0, bottom=box.top - 1),
        "below": box._replace(top=box.bottom + 1, bottom=far),
        "left": box._replace(left=0, right=box.left - 1),
        "right": box._replace(left=box.right + 1, right=far),
    }

    def distance(other: Piece) -> int:
        top, left, bottom, right = other.reading.box
        return max(box.top - bottom, top - box.bottom, box.left - right, left - box.right)

    tables = sorted((one for one in pieces if not one.no_table and one is not piece), key=distance)
    found = ((side, one) for one in tables[::-1] for side in shadows)
    return {side: one for side, one in found if one.reading.box.overlaps(shadows[side])}


def piece_of(block: Block, region: Box, settings: Settings, why: tuple[str, ...] = ()) -> Piece:
    reading = best_reading(block, settings)
    return Piece(region, reading, why, why_no_table(reading))


def divide(block: Block, region: Box, settings: Settings, depth: int = 0) -> list[Piece]:
    """The pieces' regions cover `region`, and don't overlap."""
    has_spacer = block.columns[-1] - block.columns[0] >= len(block.columns)
    if not has_spacer and (plain := plain_reading(block, settings)):
        return [Piece(region, plain)]
    if depth >= _DEEPEST:
        return [piece_of(block, region, settings)]
    beside, near_columns = _side_cuts(block, settings)
    if beside and (pieces := _side_by_side(block, beside, region, settings, depth + 1)):
        return [
            replace(piece, near_columns=(*piece.near_columns, *near_columns)) for piece in pieces
        ]
    cuts, near_rows = row_cuts(block, settings, only_at_gaps=block.cells.sheet.is_one_table)
    if not cuts:
        whole = piece_of(block, region, settings)
        return [replace(whole, near_rows=tuple(near_rows), near_columns=tuple(near_columns))]
    pieces = _one_above_another(block, cuts, region, settings, depth + 1)
    return [replace(piece, near_rows=(*piece.near_rows, *near_rows)) for piece in pieces]


def _side_cuts(block: Block, settings: Settings) -> tuple[dict[int, YesOrNo], list[int]]:
    return ({}, []) if block.cells.sheet.is_one_table else side_cuts(block, settings)


def _side_by_side(
    block: Block, cuts: dict[int, YesOrNo], region: Box, settings: Settings, depth: int
) -> list[Piece]:
    edges = [region.left, *block.columns[list(cuts)].tolist(), region.right + 1]
    strips = [region._replace(left=left, right=stop - 1) for left, stop in pairwise(edges)]
    found = [divide(block.within(strip), strip, settings, depth) for strip in strips]
    tables = _best([max(map(_standing, pieces)) for pieces in found])
    solid = [piece.reading for at in tables for piece in found[at] if _standing(piece) == _SOLID]
    for at, (first, *others) in enumerate(found):
        in_line = (table_beside(first.reading, table) for table in solid if at not in tables)
        if reading := next(filter(None, in_line), None):
            found[at] = [replace(first, reading=reading, no_table=""), *others]
            tables = sorted({*tables, at})
    pieces, calls = [], [None, *cuts.values()]
    # Text in the margin goes with the tables to its left or, failing those, to its right.
    for at, following in pairwise([*tables, len(strips)]):
        left, right = region.left if at == tables[0] else edges[at], edges[following] - 1
        call, why = calls[at], "Empty columns part it from other things on the same rows."
        if call:
            why = f"It is no part of what stands to its left: it {call.why}."
        pieces += [
            replace(
                piece,
                region=_widened(piece.region, strips[at], left, right),
                why=(*piece.why, why),
                may_go_across=bool(call and call.is_close and at - 1 in tables),
            )
            for piece in found[at]
        ]
    return pieces


def _standing(piece: Piece) -> int:
    """From 0 for no table to 3 for a solid one. Only those that stand highest are tables."""
    if piece.no_table:
        return 0
    return _SOLID if solid_call(piece.reading).yes else 1 + piece.reading.is_clear


def _best(standings: list[int]) -> list[int]:
    highest = max(1, *standings)
    return [at for at, standing in enumerate(standings) if standing == highest]


def _widened(region: Box, strip: Box, left: int, right: int) -> Box:
    return region._replace(
        left=left if region.left == strip.left else region.left,
        right=right if region.right == strip.right else region.right,
    )


def _one_above_another(
    block: Block, cuts: list[Cut], region: Box, settings: Settings, depth: int
) -> list[Piece]:
    edges = [region.top, *(int(block.rows[cut.at]) for cut in cuts), region.bottom + 1]
    bands = [region._replace(top=top, bottom=stop - 1) for top, stop in pairwise(edges)]
    pieces = []
    for band, known in zip(bands, [None, *(cut.below for cut in cuts)], strict=True):
        reading = known or best_reading(block.within(band), settings)
        pieces.append(Piece(band, reading, no_table=why_no_table(reading)))
    pieces[1:] = [
        replace(
            piece,
            why=(f"It is a new table: it {cut.call.why}.",),
            after_gap=not cut.headed,
            may_go_on=cut.call.is_close or not cut.headed,
        )
        for piece, cut in zip(pieces[1:], cuts, strict=True)
    ]

    @cache
    def parts(piece: Piece) -> list[Piece]:
        core = piece.reading.block
        across = _side_cuts(core, settings)[0] if len(core) < len(block) else {}
        return _side_by_side(core, across, piece.region, settings, depth + 1) if across else []

    divided = []
    for piece in _with_loose_text(pieces, _standings(pieces, parts), block, settings):
        divided += [replace(one, why=piece.why + one.why) for one in parts(piece)] or [piece]
    return divided


def _standings(pieces: list[Piece], parts: Callable[[Piece], list[Piece]]) -> list[int]:
    """Two boxes of a form, side by side, may look like a solid table until they are parted."""
    standings = [_standing(piece) for piece in pieces]
    scraps = [
        standing == _SOLID and max(map(_standing, parts(piece)), default=_SOLID) < _SOLID
        for piece, standing in zip(pieces, standings, strict=True)
    ]
    if standings.count(_SOLID) == sum(scraps):  # there is no better table
        return standings
    return [standing - scrap for standing, scrap in zip(standings, scraps, strict=True)]


def joined(run: list[Piece], block: Block, settings: Settings) -> Piece:
    """These pieces, top to bottom, read as one."""
    region = run[0].region.union(run[-1].region)
    core = reduce(Box.union, (piece.reading.block.box for piece in run))
    return piece_of(block.within(core), region, settings, run[0].why)


def _with_loose_text(
    pieces: list[Piece], standings: list[int], block: Block, settings: Settings
) -> list[Piece]:
    """What is no table goes with the table below it, or else with the last one."""
    if _SOLID in standings and min(standings) < _SOLID:
        # However little stands under the header of a solid table, it is a table too.
        headers = [piece.reading.header_words for piece in pieces]
        solid = [words for words, one in zip(headers, standings, strict=True) if one == _SOLID]
        for at, words in enumerate(headers):
            if standings[at] < _SOLID and len(words) > 1 and words in solid:
                pieces[at], standings[at] = replace(pieces[at], no_table=""), _SOLID
    tables = _best(standings)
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
