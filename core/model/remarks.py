"""What a reader could not settle, and what is struck out, as the doubts of one table."""

import numpy as np

from .corrections import Correction, Corrections, Decision, row_decisions
from .doubt import Answer, Doubt
from .phrases import listed, rows_named
from .places import Box, cell_name
from .sheet import Ints, Sheet, per_sheet


def doubts_from_reading(
    sheet: Sheet, index: int, region: Box, corrections: Corrections
) -> list[Doubt]:
    """`index` is the sheet's place in its file, and `region` all that the table answers for."""
    remarked = [one for one in sheet.doubts if one.place is None or one.place.overlaps(region)]
    return remarked + _on_struck_cells(sheet, index, region, corrections)


@per_sheet
def _struck(sheet: Sheet) -> Ints:
    looks = np.array([style.struck for style in sheet.styles])
    if not looks.any():
        return np.empty(0, np.int32)
    return np.flatnonzero(looks.take(sheet.style_id) & (sheet.kind > 0)).astype(np.int32)


def _within(sheet: Sheet, cells: Ints, region: Box) -> Ints:
    row, column = sheet.row[cells], sheet.column[cells]
    inside = (row >= region.top) & (row <= region.bottom)
    return cells[np.flatnonzero(inside & (column >= region.left) & (column <= region.right))]


def _on_struck_cells(
    sheet: Sheet, index: int, region: Box, corrections: Corrections
) -> list[Doubt]:
    """A line through a row may mean "cancelled" or "done", so only the person can take it out."""
    if not len(struck := _struck(sheet)):
        return []
    struck = _within(sheet, struck, region)
    struck = struck[~np.isin(sheet.row[struck], list(row_decisions(corrections)))]
    if not len(struck):
        return []
    filled = _within(sheet, np.flatnonzero(sheet.kind).astype(np.int32), region)
    rows, counts = np.unique(sheet.row[struck], return_counts=True)
    # People strike a row's words and miss its amount, or add "cancelled" beside it.
    cancelled = rows[2 * counts >= np.bincount(sheet.row[filled])[rows]].tolist()
    single = struck[~np.isin(sheet.row[struck], cancelled)]
    doubts = [_on_rows(cancelled, index, region)] if cancelled else []
    return doubts + ([_on_cells(sheet, single)] if len(single) else [])


def _on_rows(rows: list[int], index: int, region: Box) -> Doubt:
    verbs, them = ("is struck out, and was", "it")
    if len(rows) > 1:
        verbs, them = "are struck out, and were", "them"
    return Doubt(
        f"{rows_named(rows).capitalize()} {verbs} kept like any other.",
        Box(rows[0], region.left, rows[0], region.right),
        (
            Answer(
                f"Leave {them} out",
                tuple(Correction(Decision.LEAVE_OUT_ROW, index, row, region.left) for row in rows),
            ),
        ),
    )


def _on_cells(sheet: Sheet, cells: Ints) -> Doubt:
    places = list(zip(sheet.row[cells].tolist(), sheet.column[cells].tolist(), strict=True))
    names = listed([cell_name(*place) for place in places])
    verbs = "is struck out, and was" if len(places) == 1 else "are struck out, and were"
    return Doubt(f"{names} {verbs} kept like any other value.", Box(*places[0], *places[0]))
