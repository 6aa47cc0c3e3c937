"""Find tables: the pieces of each sheet, as drafts for the other steps to work on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import AllHidden
from ..layout.evidence.block import block_of
from ..layout.evidence.cells import cells_of
from ..layout.explain.alternatives import Alternative, alternatives
from ..layout.explain.edges import edge_doubts, edge_reasons
from ..layout.explain.rows import layout_of, margins_why, with_lines_between
from ..layout.fields.detect import detect_fields
from ..layout.regions.detect import (
    content_of,
    has_rulers,
    layout_settings,
    lines_between,
    pieces_of,
)
from ..layout.regions.divide import Piece
from ..layout.regions.is_data import why_about_the_file, why_page_furniture
from ..layout.rows.reading import best_reading
from ..layout.title import title_of
from ..model.corrections import Corrections, Decision, Scope
from ..model.draft import Column, Draft, Outcome
from ..model.fate import Fate
from ..model.grid import among, cells_in, check_size, filled_in, lines_around, slots, used_lines
from ..model.hidden import as_asked
from ..model.layout import Layout
from ..model.lazy import lazy
from ..model.places import Box
from ..model.remarks import doubts_from_reading
from ..model.sheet import Ints, Sheet, per_sheet
from ..settings import Settings
from .clean import cleaned
from .hidden import hidden_in, hidden_tables, is_hidden, masked

_DEFAULT = Settings()
_HIDDEN = "The file hides it."
_ALL_HIDDEN = "The file hides all of its tables: to read them, turn on keep_hidden."
_HEEDED = (Scope.TABLES, Scope.HEADER, Scope.ROW)


@dataclass(frozen=True, eq=False)
class Find:
    outcome: Outcome
    is_data: bool
    data_regions: Sequence[Box]  # of all the data tables on its sheet
    sheets: Sequence[Sheet]  # all of the file's, as they were read
    hidden: tuple[str, ...] = ()  # what is left out as hidden, here and in the rest of the file

    @property
    def draft(self) -> Draft:
        return self.outcome.draft

    @property
    def source(self) -> Sheet:
        return self.sheets[self.draft.sheet_index]

    @lazy
    def title(self) -> str:
        clean = cleaned(self.draft.sheet, _DEFAULT)[0]
        return title_of(self.draft, cells_of(clean), is_alone=len(self.data_regions) < 2)

    def alternatives(self, settings: Settings, corrections: Corrections) -> list[Alternative]:
        """Given what it was found with."""
        index, sheet = self.draft.sheet_index, as_asked(self.source, settings.keep_hidden)
        found = _on_sheet(sheet, index, layout_settings(settings), _heeded(corrections, index))
        piece = next(piece for piece, outcome in found if outcome.draft.box == self.draft.box)
        return list(alternatives(piece, [piece for piece, _ in found], index))

    @lazy
    def outside(self) -> Ints:
        """The ids of the sheet's non-empty cells that no data table answers for."""
        sheet = self.draft.sheet
        left_over = sheet.kind > 0
        for region in self.data_regions:
            left_over[cells_in(sheet, region)] = False
        return np.flatnonzero(left_over).astype(np.int32)


def find_tables(
    sheets: Sequence[Sheet], settings: Settings, corrections: Corrections
) -> list[Find]:
    """Data tables, then those of hidden sheets, then the rest."""
    keep_hidden, sources = settings.keep_hidden, sheets
    sheets = [as_asked(sheet, keep_hidden) for sheet in sources]
    settings = layout_settings(settings)
    found: list[tuple[Outcome, str]] = []
    slot_count = 0
    withheld: list[Draft] = []
    for index, sheet in enumerate(sheets):
        for piece, outcome in _on_sheet(sheet, index, settings, _heeded(corrections, index)):
            slot_count += outcome.draft.ids.size
            check_size(slot_count)
            unwanted = "" if piece.chosen else _why_unwanted(sheet, piece, sheets, settings)
            if not keep_hidden and is_hidden(outcome.draft):  # even if a correction drew its edges
                # A page's hidden menus and pop-ups are not worth a mention.
                withheld += [] if unwanted and sheet.is_one_table else [outcome.draft]
                unwanted = _HIDDEN
            found.append((outcome, unwanted))
    if found and all(unwanted for _, unwanted in found):
        # A file with any content gives a table.
        on_show = [at for at, (_, unwanted) in enumerate(found) if unwanted != _HIDDEN]
        if not on_show:
            raise AllHidden(_ALL_HIDDEN)
        best = max(on_show, key=lambda at: _size(found[at][0].draft))
        found[best] = (found[best][0], "")
    data_regions: list[list[Box]] = [[] for _ in sheets]
    finds, elsewhere = [], hidden_tables(withheld)
    for outcome, unwanted in found:
        regions = data_regions[outcome.draft.sheet_index]
        if unwanted:
            outcome = replace(outcome, why=(f"This is probably not data. {unwanted}",))
        else:
            regions.append(outcome.draft.region)
        named = elsewhere
        if outcome.draft.sheet.hidden:  # whoever gets this table has asked for its sheet
            index = outcome.draft.sheet_index
            named = hidden_tables([one for one in withheld if one.sheet_index != index])
        hidden = () if keep_hidden else (*hidden_in(outcome.draft), *named)
        outcome = outcome if keep_hidden else masked(outcome)
        finds.append(Find(outcome, not unwanted, regions, sources, hidden))
    return sorted(finds, key=lambda find: (not find.is_data, find.draft.sheet.hidden))


def _heeded(corrections: Corrections, sheet: int) -> Corrections:
    return tuple(one for one in corrections if one.sheet == sheet and one.decision.scope in _HEEDED)


def _why_unwanted(sheet: Sheet, piece: Piece, sheets: Sequence[Sheet], settings: Settings) -> str:
    if not settings.find_tables:
        return ""
    judge = why_page_furniture if sheet.is_one_table else why_about_the_file
    return piece.no_table or judge(sheet, piece.reading, sheets)


def _size(draft: Draft) -> tuple[bool, int]:
    return not draft.sheet.hidden, int(np.count_nonzero(draft.filled))


@per_sheet
def _on_sheet(
    sheet: Sheet, index: int, settings: Settings, corrections: Corrections
) -> list[tuple[Piece, Outcome]]:
    # Layout is judged on clean text, whatever the person wants to see of it.
    clean = cleaned(sheet, _DEFAULT)[0]
    pieces = pieces_of(clean, settings, corrections)
    outcomes = []
    for piece in pieces:
        own = tuple(one for one in corrections if piece.region.holds(one.row, one.column))
        corrected = _corrected(_from_first_on_show(piece, settings), settings, own)
        draft = _draft(sheet, index, corrected, own)
        doubts = (
            *doubts_from_reading(sheet, index, draft.region, own),
            *edge_doubts(corrected, pieces, draft.layout, index, own),
        )
        why = (*piece.why, *edge_reasons(corrected, settings))
        outcomes.append((corrected, Outcome(draft, f"found a table at {draft.box}", why, doubts)))
    return outcomes


def _from_first_on_show(piece: Piece, settings: Settings) -> Piece:
    """A hidden row of codes above the header is not the header."""
    block, box = piece.reading.block, piece.reading.box
    hidden = block.cells.sheet.hidden_rows
    if settings.keep_hidden or box.top not in hidden:
        return piece
    shown = (row for row in block.rows.tolist() if box.top < row <= box.bottom)
    if (top := next((row for row in shown if row not in hidden), None)) is None:
        return piece
    block = content_of(block.cells.sheet).within(block.box._replace(top=top))
    return replace(piece, reading=best_reading(block, settings, (), piece.reading.whole))


def _corrected(piece: Piece, settings: Settings, corrections: Corrections) -> Piece:
    about_rows = tuple(
        one for one in corrections if one.decision.scope in (Scope.HEADER, Scope.ROW)
    )
    if not about_rows:
        return piece
    core = piece.reading.block.box
    for one in about_rows:
        if one.decision not in (Decision.LEAVE_OUT_ROW, Decision.NO_HEADER):
            core = core.union(Box(one.row, core.left, one.row, core.left))
    block = content_of(piece.reading.block.cells.sheet).within(core)
    return replace(piece, reading=best_reading(block, settings, about_rows, piece.reading.whole))


def _draft(sheet: Sheet, index: int, piece: Piece, corrections: Corrections) -> Draft:
    clean, box = piece.reading.block.cells.sheet, piece.reading.box
    used_rows, used_columns = _used(sheet, piece.region.union(box))
    corners = (used_rows.min(), used_columns.min(), used_rows.max(), used_columns.max())
    region = Box(*map(int, corners)).union(box)
    rows, columns = lines_around(used_rows, used_columns, region)
    ids = slots(sheet, rows, columns)
    layout = layout_of(piece.reading, region, rows, index, corrections)
    layout = _with_fields(layout, sheet, piece, ids, rows, columns)
    if between := lines_between(clean):
        layout = with_lines_between(layout, between, rows, corrections)
    if has_rulers(clean):
        top, left = block_of(clean).box[:2]
        margins = {**layout.margins, top: Fate.NAVIGATION}
        layout = replace(layout, margins=margins, ruler=left)
    in_use = tuple(Column((column,)) for column in columns.tolist())
    return Draft(sheet, index, region, box, ids, rows, in_use, layout)


def _with_fields(
    layout: Layout, sheet: Sheet, piece: Piece, ids: Ints, rows: Ints, columns: Ints
) -> Layout:
    cells, box = piece.reading.block.cells, piece.reading.box
    beside = (columns < box.left) | (columns > box.right)
    outside = [row for row, fate in layout.margins.items() if fate != Fate.NAVIGATION]
    if not outside and not beside.any():
        return layout
    around = np.union1d(ids[among(rows, outside)], ids[:, beside])
    fields, field_cells = detect_fields(cells, sheet, around[cells.shape[around] > 0], box)
    why = margins_why(piece.reading, field_cells)
    return replace(layout, fields=fields, field_cells=field_cells, margins_why=why)


def _used(sheet: Sheet, region: Box) -> tuple[Ints, Ints]:
    """The region's rows and columns that hold a value."""
    rows, columns = used_lines(sheet)
    if region.holds(rows[0], columns[0]) and region.holds(rows[-1], columns[-1]):
        return rows, columns
    cells = filled_in(sheet, region)
    return sheet.row[cells], sheet.column[cells]
