"""Corrections are made at rows and columns. A recipe keeps them by what stands there."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..document import Document
from ..model.corrections import Anchor, Correction, Corrections, Decision, Scope
from ..model.hidden import as_asked
from ..model.lineage import RowKey, fingerprint
from ..settings import Settings
from ..steps.hidden import is_hidden
from ..table import Table
from .area import Area
from .format import Recipe, SavedCorrection, SavedTable
from .lookup import Lookup
from .ranges import mark_range
from .rows import mark_heading
from .tables import nearest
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
    shared: bool = False,
) -> dict[Table, SavedTable]:
    """A file's data tables, any that is corrected, and `also`; with the wanted corrections."""
    settings, wanted = tables[0].settings, set(wanted)
    layout = tuple(one for one in tables[0].file_corrections if one.decision.scope is Scope.TABLES)
    owners = {one: nearest(tables, one.sheet, one.row, one.column) for one in layout}
    is_mixed = len(set(owners.values())) > 1 and not shared
    saved = {}
    for table in tables:
        if not (table.is_data or settings.keep_hidden) and is_hidden(table.found):
            continue
        lookup = Lookup(table)
        own = [
            replace(entry, turn=turn * is_mixed)
            for turn, (one, owner) in enumerate(owners.items())
            if owner is table and one in wanted
            for entry in _of_layout(document, settings, layout, one, table)
        ]
        # Rows that were all treated alike have one mark between them.
        within = _within(lookup, [one for one in table.corrections if one in wanted], shared)
        own += reversed(dict.fromkeys(reversed(list(within))))
        if table.is_data or own or table.own_actions or table in also:
            names = [column.identity for column in lookup.columns]
            saved[table] = SavedTable(
                table.sheet or "",
                table.title and fingerprint(table.title),
                tuple(lookup.headers),
                names=() if names == names_of(lookup.headers) else tuple(names),
                corrections=tuple(own),
                actions=table.own_actions,
            )
    return saved


def _of_layout(
    document: Document, settings: Settings, layout: Corrections, one: Correction, table: Table
) -> Iterator[SavedCorrection]:
    """These decide where the tables lie, so their marks must hold in the whole sheet."""
    keep_hidden = settings.keep_hidden
    whole = Area(as_asked(document.sheets[one.sheet], keep_hidden), None, keep_hidden)
    if one.box:
        if whole.part(one.box).filled.any():
            header_row = max(table.made_out[-1].after.header_rows or (), default=one.box.top)
            heading, offset, edges = mark_range(whole, one.box, header_row)
            yield SavedCorrection(one.decision, heading, offset=offset, edges=edges)
        return
    if one.decision == Decision.JOIN_BELOW:  # any row would do, and the header is likeliest to last
        unjoined = tuple(other for other in layout if other.decision != Decision.JOIN_BELOW)
        table = nearest(document.tables(settings, unjoined), one.sheet, one.row, one.column)
    row = one.row if one.decision == Decision.SPLIT else table.made_out[-1].after.box.top
    from_row = whole.part(
        table.found.region._replace(top=row, bottom=max(row, int(whole.rows[-1])))
    )
    if from_row.filled.any():
        yield SavedCorrection(one.decision, mark_heading(from_row, row, among=whole))


def _within(
    lookup: Lookup, corrections: Sequence[Correction], shared: bool
) -> Iterator[SavedCorrection]:
    table = lookup.table
    hidden = () if table.settings.keep_hidden else table.original.hidden_rows
    rows: dict[Decision, set[int]] = {}
    for one in corrections:
        rows.setdefault(one.decision, set()).add(one.row)
    for one in (one for one in corrections if one.decision.scope is not Scope.TABLES):
        anchor = one.decision.anchor
        if anchor is Anchor.TABLE:
            yield SavedCorrection(one.decision)
        elif anchor is Anchor.COLUMN:
            folded = [header.casefold() for header in lookup.headers]
            for at in (at for at, own in enumerate(lookup.columns) if one.column in own.sources):
                nth = folded[: at + 1].count(folded[at])
                yield SavedCorrection(one.decision, column=lookup.headers[at], nth=nth)
        elif not (anchor is Anchor.ROW and one.row in hidden) and lookup.area.filled.any():
            yield _at_row(lookup, one, rows[one.decision], shared)


def _at_row(lookup: Lookup, one: Correction, treated: set[int], shared: bool) -> SavedCorrection:
    """`treated` are all the rows with this decision."""
    area = lookup.area
    line = area.filled_line(one.row, upwards=one.decision == Decision.HEADER_ENDS)
    row = int(area.rows[line])
    if one.decision.anchor is Anchor.HEADING:
        return SavedCorrection(one.decision, mark_heading(area, row), offset=one.row - row)
    key = lookup.key_for(line, one.decision, shared)
    twins = area.rows[key.alike(area.keys)].tolist()
    if every := not key.exact and len(twins) > 1 and treated.issuperset(twins):
        key = RowKey(key.words)
    return SavedCorrection(one.decision, row=key, every=every, offset=one.row - row)
