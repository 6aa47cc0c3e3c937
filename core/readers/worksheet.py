"""What every workbook reader ends with: its cells and their layout become a finished Sheet."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..limits import MAX_SLOTS
from ..model.arrays import taken
from ..model.doubt import Doubt
from ..model.phrases import listed
from ..model.places import Box, cell_name
from ..model.sheet import LARGEST_EXACT_INTEGER, Ints, Kind, Sheet, Style
from .damage import Damaged
from .fonts import with_fonts_read
from .unseen import folded

Place = tuple[int, int]
_Whole = TypeVar("_Whole", np.int32, np.int64)

# A range that ends further than this past the last cell was meant as "the whole row or column".
OVERHANG = 100
# As the binary formats number them.
ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_MOST_COLUMNS = 16_384
_COLUMN_BITS = 32


@dataclass
class WorksheetFacts:
    """What a worksheet says besides its cells' values and styles."""

    name: str
    hidden: bool = False
    merges: list[Box] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    outline: list[tuple[range, int]] = field(default_factory=list)  # rows, depth of grouping
    column_outline: list[tuple[range, int]] = field(default_factory=list)
    filters: list[range] = field(default_factory=list)  # the rows under a filter that is in use
    is_filtered: bool = False  # then the workbook names the range
    recoloured: bool = False  # conditional formats or a picture may lie behind the letters
    tables: list[Box] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)
    formulas: Mapping[Place, str] = field(default_factory=dict)
    uncomputed: list[Place] = field(default_factory=list)  # formulas with no stored result
    false_zeros: list[Place] = field(default_factory=list)  # formulas with 0 in place of one

    def note_rows(self, rows: range, out_of_view: bool, depth: int) -> None:
        if out_of_view:
            self.hidden_rows.append(rows)
        if depth:
            self.outline.append((rows, depth))

    def note_columns(self, columns: range, out_of_view: bool, depth: int) -> None:
        if out_of_view:
            self.hidden_columns.append(columns)
        if depth:
            self.column_outline.append((columns, depth))

    def note_filter(self, box: Box) -> None:
        self.filters.append(range(box.top + 1, box.bottom + 1))


def finish(cells: Sheet, layout: WorksheetFacts) -> Sheet:
    """`cells` may be in any order, and may share its texts and styles with other worksheets."""
    sheet = _with_own_texts(_in_order(_without_plain_blanks(cells)))
    if (with_fonts := with_fonts_read(sheet)) is not sheet:
        sheet = _with_own_texts(with_fonts)
    height, width = int(sheet.row.max(initial=-1)) + 1, int(sheet.column.max(initial=-1)) + 1
    outside = min(sheet.row.min(initial=0), sheet.column.min(initial=0)) < 0
    if outside or max(height, width) > MAX_SLOTS:
        raise Damaged("a cell lies outside the worksheet")
    spans = _spans(layout.merges, height, width)
    if layout.recoloured:
        sheet = replace(sheet, styles=tuple(replace(one, inkless=False) for one in sheet.styles))
    return replace(
        _with_lines_out_of_view(sheet, layout, spans),
        name=layout.name,
        stores_types=True,
        hidden=layout.hidden,
        spans=spans,
        declared_tables=tuple(layout.tables),
        formulas=layout.formulas,
        links=_links_by_cell(sheet, layout.links),
        doubts=(
            *sheet.doubts,
            *_remarks_on_formulas(layout.uncomputed, "empty"),
            *_remarks_on_formulas(layout.false_zeros, "0"),
        ),
    )


def _with_lines_out_of_view(sheet: Sheet, layout: WorksheetFacts, spans: Ints) -> Sheet:
    if not (layout.hidden_rows or layout.hidden_columns or layout.outline):
        return sheet
    ends = (spans[:, :2] + spans[:, 2:]).max(axis=0, initial=0)
    last = (sheet.row.max(initial=-1), sheet.column.max(initial=-1))
    height, width = np.maximum(ends, np.add(last, 1)).tolist()
    rows = {row for run in layout.hidden_rows for row in _rows(run, sheet, height)}
    columns = {column for run in layout.hidden_columns for column in _columns(run, width)}
    depths = {row: depth for run, depth in layout.outline for row in _rows(run, sheet, height)}
    across = {at: depth for run, depth in layout.column_outline for at in _columns(run, width)}
    filtered = rows.intersection(row for run in layout.filters for row in _rows(run, sheet, height))
    folded_rows, folded_columns = folded(rows, depths) - filtered, folded(columns, across)
    return replace(
        sheet,
        hidden_rows=frozenset(rows - filtered - folded_rows),
        hidden_columns=frozenset(columns - folded_columns),
        filtered_rows=frozenset(filtered),
        folded_rows=folded_rows,
        folded_columns=folded_columns,
        outline_levels=depths,
    )


def shows_when_blank(style: Style) -> bool:
    lines = style.top or style.bottom or style.left or style.right
    return lines or bool(style.fill) or style.centred_across


def clipped(starts: Ints, sizes: NDArray[_Whole], used: int) -> NDArray[_Whole]:
    """The sizes of ranges along one axis, where those that overhang stop at the last cell."""
    return np.where(starts + sizes > used + OVERHANG, np.maximum(used - starts, 1), sizes)


def stored_number(text: str) -> tuple[Kind, float, str]:
    """Kind, number and text of what claims to be a number.

    Some programs write "NaN" or "n/a", or a code with more digits than a number can hold.
    """
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    too_long = abs(number) >= LARGEST_EXACT_INTEGER and text.lstrip("-").isdigit()
    if too_long or not math.isfinite(number):
        return Kind.TEXT, 0.0, text
    return Kind.NUMBER, number, ""


def _without_plain_blanks(sheet: Sheet) -> Sheet:
    shows = np.array([shows_when_blank(style) for style in sheet.styles])
    kept = (sheet.kind > 0) | shows.take(sheet.style_id)
    return sheet if kept.all() else sheet.pick(kept)


def _slots(sheet: Sheet) -> NDArray[np.int64]:
    return (sheet.row.astype(np.int64) << _COLUMN_BITS) + sheet.column


def _in_order(sheet: Sheet) -> Sheet:
    """Where a slot is written twice, the last value counts."""
    row, column = sheet.row, sheet.column
    if ((row[1:] > row[:-1]) | ((row[1:] == row[:-1]) & (column[1:] > column[:-1]))).all():
        return sheet
    slots = _slots(sheet)
    order = np.lexsort((sheet.kind != Kind.BLANK, slots))
    return sheet.pick(order[np.append(np.diff(slots[order]) != 0, True)])


def _with_own_texts(sheet: Sheet) -> Sheet:
    """Each text that the sheet uses, once. The steps work on all of `texts`."""
    used = np.zeros(len(sheet.texts), np.bool_)
    used[0] = used[sheet.text_id] = True
    distinct = pc.dictionary_encode(taken(sheet.texts, used.nonzero()[0]))
    new_ids = np.zeros(len(used), np.int32)
    new_ids[used] = distinct.indices.to_numpy()
    return replace(sheet, text_id=new_ids.take(sheet.text_id), texts=distinct.dictionary)


def _spans(merges: list[Box], height: int, width: int) -> Ints:
    if not merges:
        return np.empty((0, 4), np.int32)
    top, left, bottom, right = np.array(sorted(set(merges)), np.int32).reshape(-1, 4).T
    rows, columns = clipped(top, bottom - top + 1, height), clipped(left, right - left + 1, width)
    spans = np.column_stack((top, left, rows, columns))
    return spans[(rows > 0) & (columns > 0) & ((rows > 1) | (columns > 1))]


def _columns(columns: range, width: int) -> range:
    return range(max(columns.start, 0), min(columns.stop, width, _MOST_COLUMNS))


def _rows(rows: range, sheet: Sheet, height: int) -> Iterable[int]:
    """Those down to the last cell. Of a long run, only the ones that have cells."""
    if len(rows) <= OVERHANG:
        return range(rows.start, min(rows.stop, height))
    first, end = np.searchsorted(sheet.row, [rows.start, rows.stop])
    used: list[int] = np.unique(sheet.row[first:end]).tolist()
    return used


def _links_by_cell(sheet: Sheet, links: list[tuple[Box, str]]) -> dict[int, str]:
    if not links:
        return {}
    top, left, bottom, right = np.array([box for box, _ in links], np.int64).T
    slots = _slots(sheet)
    firsts = np.searchsorted(slots, (top << _COLUMN_BITS) + left).tolist()
    ends = np.searchsorted(slots, (bottom << _COLUMN_BITS) + right, side="right").tolist()
    return {
        cell: address
        for (box, address), first, end in zip(links, firsts, ends, strict=True)
        for cell in range(first, end)
        if address
        and sheet.kind[cell] != Kind.BLANK
        and box.left <= sheet.column[cell] <= box.right
    }


def _remarks_on_formulas(places: list[Place], shown: str) -> tuple[Doubt, ...]:
    if not places:
        return ()
    rows, columns = zip(*places, strict=True)
    names = listed([cell_name(*place) for place in places])
    cause = (
        f"The formula in {names} has no saved result, so its cell is {shown} here"
        if len(places) == 1
        else f"The formulas in {names} have no saved result, so their cells are {shown} here"
    )
    # One slot wider on every side: a row or column of such cells lies just outside its table.
    around = Box(max(min(rows) - 1, 0), max(min(columns) - 1, 0), max(rows) + 1, max(columns) + 1)
    return (Doubt(f"{cause}: open the file in Excel and save it again.", around),)
