"""One sheet of an OpenDocument spreadsheet, where a row or a cell may say "repeat me"."""

import functools
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...limits import MAX_SLOTS
from ...model.places import Box
from ...model.sheet import Kind, Sheet, Style
from ..builder import SheetBuilder
from ..damage import whole
from ..formulas import Place, Respelled, from_open_document
from ..room import check_cell_count
from ..safe_xml import Element, attributes
from ..worksheet import OVERHANG, WorksheetFacts, clipped, finish, shows_when_blank
from .styles import OdsStyles
from .values import read_value

# Past this, the blank cells that repeat most are the sheet's backdrop, and are not written out.
_MOST_BLANKS = MAX_SLOTS // 5


class OdsTable:
    """Takes the columns and then the rows. Repeats are only counted until `build`."""

    def __init__(self, styles: OdsStyles) -> None:
        self._styles = styles
        self._formulas: dict[Place, str] = {}
        self._layout = WorksheetFacts("", formulas=Respelled(self._formulas, from_open_document))
        self._builder = SheetBuilder()
        self._repeats: list[tuple[int, int]] = []  # down and across, for each cell of the builder
        self._column_ends: list[int] = []  # of each run of columns that have one style
        self._column_styles: list[str] = []
        self._row = 0
        self._style = functools.cache(self._look_up_style)

    def add_column(self, element: Element) -> None:
        settings = attributes(element)
        first = self._column_ends[-1] if self._column_ends else 0
        columns = range(first, first + _count(settings, "number-columns-repeated"))
        self._column_ends.append(columns.stop)
        self._column_styles.append(settings.get("default-cell-style-name", "Default"))
        self._layout.note_columns(columns, *_out_of_view(element, settings, "column"))

    def add_row(self, element: Element) -> None:
        settings = attributes(element)
        rows = range(self._row, self._row + _count(settings, "number-rows-repeated"))
        self._row = rows.stop
        self._layout.note_rows(rows, *_out_of_view(element, settings, "row"))
        if settings.get("visibility") == "filter":
            self._layout.filters.append(rows)
        column = 0
        for cell in element.iterchildren("{*}table-cell", "{*}covered-table-cell"):
            column = self._add_cell(cell, rows, column, settings.get("default-cell-style-name"))

    def build(self, element: Element, earlier_cells: int) -> Sheet:
        """`earlier_cells` are those of the sheets before it, which count towards the limit."""
        settings = attributes(element)
        looks = self._styles.properties("table", settings.get("style-name", ""))
        self._layout.name = settings.get("name", "")
        self._layout.hidden = looks.get("display") == "false"
        self._layout.recoloured = element.find("{*}conditional-formats") is not None
        cells = _written_out(self._builder.build(), self._repeats, earlier_cells)
        return finish(cells, self._layout)

    def _add_cell(self, cell: Element, rows: range, first: int, row_style: str | None) -> int:
        """Returns the column of the next cell."""
        settings = attributes(cell)
        end = first + _count(settings, "number-columns-repeated")
        for columns, style_name in self._runs(first, end, settings.get("style-name", row_style)):
            style, style_id = self._style(style_name)
            kind, number, text = read_value(cell, settings, style.number_format, self._styles)
            if kind != Kind.BLANK or shows_when_blank(style):
                self._builder.add(rows.start, columns.start, kind, number, text, style_id)
                self._repeats.append((len(rows), len(columns)))
        if "formula" in settings:
            self._formulas[rows.start, first] = settings["formula"]
        if "formula" in settings and "value-type" not in settings and not len(cell):
            self._layout.uncomputed.append((rows.start, first))
        if len(cell) and (link := cell.find("{*}p//{*}a")) is not None:
            box = Box(rows.start, first, rows.stop - 1, end - 1)
            self._layout.links.append((box, attributes(link).get("href", "")))
        down, across = (_count(settings, f"number-{axis}-spanned") for axis in ("rows", "columns"))
        if down > 1 or across > 1:
            for row in rows[: OVERHANG if down == 1 else 1]:
                self._layout.merges.append(Box(row, first, row + down - 1, first + across - 1))
        return end

    def _runs(self, first: int, end: int, style_name: str | None) -> Iterator[tuple[range, str]]:
        """A cell with no style of its own takes that of each column that it repeats in."""
        at = bisect_right(self._column_ends, first)
        while style_name is None and first < end and at < len(self._column_ends):
            stop = min(end, self._column_ends[at])
            yield range(first, stop), self._column_styles[at]
            first, at = stop, at + 1
        if first < end:
            yield range(first, end), style_name or "Default"

    def _look_up_style(self, style_name: str) -> tuple[Style, int]:
        style = self._styles.cell(style_name)
        return style, self._builder.style_id(style)


def _out_of_view(element: Element, settings: dict[str, str], line: str) -> tuple[bool, int]:
    """Whether a row or column is, and its depth of grouping."""
    groups = list(element.iterancestors(f"{{*}}table-{line}-group"))
    return settings.get("visibility", "visible") != "visible", len(groups)


def _count(settings: dict[str, str], key: str) -> int:
    return max(whole(settings.get(key)), 1)


def _written_out(cells: Sheet, repeats: list[tuple[int, int]], earlier_cells: int) -> Sheet:
    """A cell for each slot. Blank ones that run on far past the last value stop there."""
    down, across = np.array(repeats, np.int64).reshape(-1, 2).T
    filled = cells.kind != Kind.BLANK
    in_file = earlier_cells + int((down * across)[filled].sum(dtype=np.float64))
    check_cell_count(in_file)
    down = clipped(cells.row, down, int((cells.row + down)[filled].max(initial=0)))
    across = clipped(cells.column, across, int((cells.column + across)[filled].max(initial=0)))
    counts = down * across
    blanks = np.flatnonzero(~filled)
    blanks = blanks[np.argsort(counts[blanks], kind="stable")]
    room = min(_MOST_BLANKS, (MAX_SLOTS - in_file) // 4)  # most is left for the sheets to come
    counts[blanks[np.cumsum(counts[blanks], dtype=np.float64) > room]] = 0

    source = np.repeat(np.arange(len(counts)), counts)
    nth = np.arange(len(source)) - (np.cumsum(counts) - counts)[source]
    below, beside = (part.astype(np.int32) for part in np.divmod(nth, across[source]))
    every = cells.pick(source)
    return replace(every, row=every.row + below, column=every.column + beside)
