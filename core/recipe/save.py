"""Corrections are made at rows and columns. A recipe keeps them by what stands there."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..document import Document
from ..model.corrections import Anchor, Correction, Corrections, Decision, Scope
from ..model.hidden import as_asked
from ..settings import Settings
from ..table import Table
from .area import Area
from .format import Recipe, RowMark, SavedAction, SavedCorrection, SavedTable
from .ranges import mark_range
from .rows import mark_heading, mark_row
from .site import Site
from .tables import nearest, title_of
from .text import recipe_text
from .versions import names_of


def save_recipe(document: Document, settings: Settings, corrections: Corrections = ()) -> str:
    """One file's recipe as JSON text."""
    saved = saved_tables(document, document.tables(settings, corrections), corrections)
    return recipe_text(Recipe(settings, tuple(saved.values())))


def saved_tables(
    document: Document,
    tables: Sequence[Table],
    wanted: Collection[Correction],
    also: Collection[Table] = (),
) -> dict[Table, SavedTable]:
    """A file's data tables, any that is corrected, and `also`; with the wanted corrections."""
    settings, wanted = tables[0].settings, set(wanted)
    layout = tuple(one for one in tables[0].file_corrections if one.action.scope is Scope.TABLES)
    owners = {one: nearest(tables, one.sheet, one.row, one.column) for one in layout}
    saved = {}
    for table in tables:
        site = Site(table)
        own = [
            entry
            for one, owner in owners.items()
            if owner is table and one in wanted
            for entry in _of_layout(document, settings, layout, one, table)
        ]
        # Rows that were all treated alike have one mark between them.
        within = _within(site, [one for one in table.corrections if one in wanted])
        own += reversed(dict.fromkeys(reversed(list(within))))
        if table.is_data or own or table.own_actions or table in also:
            title = "" if (text := title_of(table)) in site.headers else text
            names = [column.identity for column in site.columns]
            saved[table] = SavedTable(
                table.sheet or "",
                title,
                tuple(site.headers),
                tuple(own),
                names=() if names == names_of(site.headers) else tuple(names),
                actions=tuple(map(SavedAction, table.own_actions)),
            )
    return saved


def _of_layout(
    document: Document, settings: Settings, layout: Corrections, one: Correction, table: Table
) -> Iterator[SavedCorrection]:
    """These decide where the tables lie, so their marks must hold in the whole sheet."""
    sheet = as_asked(document.sheets[one.sheet], settings.keep_hidden)
    if one.box:
        if Area(sheet, one.box).filled.any():
            header_row = max(table.result.header_rows or (), default=one.box.top)
            yield SavedCorrection(one.action, *mark_range(sheet, one.box, header_row))
        return
    if one.action == Decision.JOIN_BELOW:  # any row would do, and the header is likeliest to last
        unjoined = tuple(other for other in layout if other.action != Decision.JOIN_BELOW)
        table = nearest(document.tables(settings, unjoined), one.sheet, one.row, one.column)
    row = one.row if one.action == Decision.SPLIT else table.result.box.top
    whole, region = Area(sheet), table.found.region
    from_row = Area(sheet, region._replace(top=row, bottom=max(row, int(whole.rows[-1]))))
    if from_row.filled.any():
        yield SavedCorrection(one.action, mark_heading(from_row, row, among=whole))


def _within(site: Site, corrections: Sequence[Correction]) -> Iterator[SavedCorrection]:
    lines: dict[Decision, set[int]] = {}
    for one in corrections:
        if one.action.anchor is Anchor.ROW:
            lines.setdefault(one.action, set()).add(site.area.filled_line(one.row))
    for one in corrections:
        anchor, saved = one.action.anchor, SavedCorrection(one.action)
        if one.action.scope is Scope.TABLES:
            continue
        if anchor is Anchor.COLUMN:
            yield from _with_column(site, one, saved)
        elif anchor is Anchor.TABLE:
            yield saved
        else:
            yield replace(saved, row=_mark(site, one, lines.get(one.action, ())))


def _with_column(site: Site, one: Correction, saved: SavedCorrection) -> Iterator[SavedCorrection]:
    for at, (column, header) in enumerate(zip(site.columns, site.headers, strict=True)):
        if one.column in column.sources:
            nth = [other.casefold() for other in site.headers[: at + 1]].count(header.casefold())
            yield replace(saved, column=header, nth=nth)


def _mark(site: Site, one: Correction, treated_alike: Collection[int]) -> RowMark:
    area = site.area
    line = area.filled_line(one.row, upwards=one.action == Decision.HEADER_ENDS)
    if one.action.anchor is Anchor.HEADING:
        mark = mark_heading(area, int(area.rows[line]))
    else:
        mark = mark_row(area, line, treated_alike, site.data)
    return replace(mark, offset=one.row - int(area.rows[line]))
