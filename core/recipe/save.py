"""Corrections are made at rows and columns. A recipe keeps them by what stands there."""

from collections.abc import Iterator
from dataclasses import replace

from ..document import Document
from ..model.corrections import Action, Anchor, Correction, Corrections, Scope
from ..settings import Settings
from ..table import Table
from .area import Area
from .format import (
    Recipe,
    RowMark,
    SavedCorrection,
    SavedTable,
    recipe_text,
)
from .ranges import mark_range
from .rows import mark_heading, mark_row
from .tables import header_of, nearest, own_columns, title_of


def save_recipe(document: Document, settings: Settings, corrections: Corrections = ()) -> str:
    """The recipe as JSON text."""
    tables = document.tables(settings, corrections)
    layout = tuple(one for one in corrections if one.action.scope is Scope.TABLES)
    owners = [nearest(tables, one.sheet, one.row, one.column) for one in layout]
    saved = []
    for table in tables:
        own = [
            entry
            for one, owner in zip(layout, owners, strict=True)
            if owner is table
            for entry in _of_layout(document, settings, layout, one, table)
        ]
        # Rows that were all treated alike have one mark between them.
        own += reversed(dict.fromkeys(reversed(list(_within(table)))))
        if table.is_data or own:
            headers = tuple(map(header_of, own_columns(table)))
            title = "" if (text := title_of(table)) in headers else text
            saved.append(SavedTable(table.sheet or "", title, headers, tuple(own)))
    return recipe_text(Recipe(settings, tuple(saved)))


def _of_layout(
    document: Document, settings: Settings, layout: Corrections, one: Correction, table: Table
) -> Iterator[SavedCorrection]:
    """These decide where the tables lie, so their marks must hold in the whole sheet."""
    sheet = document.sheets[one.sheet]
    if one.box:
        if Area(sheet, one.box).filled.any():
            header_row = max(table.result.header_rows or (), default=one.box.top)
            yield SavedCorrection(one.action, *mark_range(sheet, one.box, header_row))
        return
    if one.action == Action.JOIN_BELOW:  # any row would do, and the header is likeliest to last
        unjoined = tuple(other for other in layout if other.action != Action.JOIN_BELOW)
        table = nearest(document.tables(settings, unjoined), one.sheet, one.row, one.column)
    row = one.row if one.action == Action.SPLIT else table.result.box.top
    whole, region = Area(sheet), table.found.region
    from_row = Area(sheet, region._replace(top=row, bottom=max(row, int(whole.rows[-1]))))
    if from_row.filled.any():
        yield SavedCorrection(one.action, mark_heading(from_row, row, among=whole))


def _within(table: Table) -> Iterator[SavedCorrection]:
    by_rows = any(one.action.anchor in (Anchor.HEADING, Anchor.ROW) for one in table.corrections)
    area = Area(table.original, table.found.region) if by_rows else None
    for one in table.corrections:
        if one.action.anchor is Anchor.COLUMN:
            yield from _of_column(table, one)
        elif one.action.anchor is Anchor.TABLE:
            yield SavedCorrection(one.action)
        elif area and one.action.scope is not Scope.TABLES:
            yield SavedCorrection(one.action, _mark(area, one, table.corrections))


def _of_column(table: Table, one: Correction) -> Iterator[SavedCorrection]:
    if one.added:
        yield SavedCorrection(one.action, added=one.added, text=one.text)
        return
    seen = []
    for column in own_columns(table):
        seen.append(header_of(column).casefold())
        if one.column in column.sources:
            nth = seen.count(seen[-1])
            yield SavedCorrection(one.action, column=header_of(column), nth=nth, text=one.text)


def _mark(area: Area, one: Correction, corrections: Corrections) -> RowMark:
    line = area.filled_line(one.row, upwards=one.action == Action.HEADER_ENDS)
    if one.action.anchor is Anchor.HEADING:
        mark = mark_heading(area, int(area.rows[line]))
    else:
        rows = [other.row for other in corrections if other.action == one.action]
        mark = mark_row(area, line, {area.filled_line(row) for row in rows})
    return replace(mark, offset=one.row - int(area.rows[line]))
