"""A recipe laid on another file. What doesn't fit is named in a doubt, and is not applied."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..document import Document
from ..model.corrections import Anchor, Correction, Corrections, Scope
from ..model.doubt import Doubt
from ..model.places import Box
from ..model.words import counted, listed, quoted
from ..table import Table
from .area import Area
from .format import (
    Recipe,
    SavedCorrection,
    SavedTable,
)
from .layout import fit_layout
from .rows import find_first_heading, find_row
from .tables import header_of, nearest, own_columns, pair_tables

Finder = Callable[[Table, SavedTable, SavedCorrection], list[Correction]]


@dataclass(frozen=True)
class Fit:
    corrections: Corrections
    doubts: tuple[tuple[int, Box, Doubt], ...]  # each after the sheet and place of its table

    def attach(self, tables: Sequence[Table]) -> list[Table]:
        """The tables with the recipe's doubts. One that belongs to no table goes to the first."""
        own: list[list[Doubt]] = [[] for _ in tables]
        found = [table.found for table in tables]
        for sheet, box, doubt in self.doubts:
            holders = (
                at
                for at, draft in enumerate(found)
                if draft.sheet_index == sheet and draft.region.overlaps(box)
            )
            own[next(holders, 0)].append(doubt)
        return [
            replace(table, recipe_doubts=tuple(doubts)) if doubts else table
            for table, doubts in zip(tables, own, strict=True)
        ]


def fit_recipe(recipe: Recipe, document: Document) -> Fit:
    """In rounds, each on the tables that the last one left: layout, then rows, then columns."""
    if not recipe.tables:
        return Fit((), ())
    corrections, misfits = fit_layout(recipe, document)
    pairs = pair_tables(recipe.tables, document.tables(recipe.settings, tuple(corrections)))
    for find in (_at_rows, _at_column, _at_added_column):
        known = len(corrections)
        for at, table in pairs.items():
            for one in recipe.tables[at].corrections:
                if _finder(one) is find:
                    found = find(table, recipe.tables[at], one)
                    corrections += found
                    misfits += [] if found else [(at, one)]
        if len(corrections) > known:
            pairs = _again(pairs, document.tables(recipe.settings, tuple(corrections)))

    doubts = []
    for at, table in pairs.items():
        draft = table.found
        unfit = [_misfit(one) for owner, one in misfits if owner == at]
        for doubt in (*_changed_columns(recipe.tables[at], table), *unfit):
            doubts.append((draft.sheet_index, draft.box, doubt))
    if gone := [one for at, one in enumerate(recipe.tables) if at not in pairs]:
        doubts.append((-1, Box(0, 0, 0, 0), _missing_tables(gone)))
    return Fit(tuple(corrections), tuple(doubts))


def _again(pairs: dict[int, Table], tables: Sequence[Table]) -> dict[int, Table]:
    """The same tables, as they are under more corrections."""
    found = {at: table.found for at, table in pairs.items()}
    return {at: nearest(tables, one.sheet_index, *one.box[:2]) for at, one in found.items()}


def _finder(one: SavedCorrection) -> Finder | None:
    if one.action.anchor is Anchor.COLUMN:
        return _at_added_column if one.added else _at_column
    return None if one.action.scope is Scope.TABLES else _at_rows


def _at_rows(table: Table, _: SavedTable, one: SavedCorrection) -> list[Correction]:
    found, mark = table.found, one.row
    if not mark or one.action.anchor is Anchor.TABLE:
        return [found.correct_row(one.action, found.box.top)]
    area = Area(table.original, found.region)
    lines = (find_row if one.action.anchor is Anchor.ROW else find_first_heading)(area, mark)
    rows = [row + mark.offset for row in area.rows[lines].tolist()]
    return [
        found.correct_row(one.action, row)
        for row in rows
        if found.region.top <= row <= found.region.bottom
        and area.is_blank(row) == bool(mark.offset)
    ]


def _at_column(table: Table, saved: SavedTable, one: SavedCorrection) -> list[Correction]:
    header = one.column.casefold()
    columns = own_columns(table)
    now = _after_what(header, [header_of(column) for column in columns])
    then = _after_what(header, saved.columns)
    # With a twin more or fewer, nobody can say which one is meant.
    if len(now) != len(then) or not 1 <= one.nth <= len(now):
        return []
    (at, before), (_, was_before) = now[one.nth - 1], then[one.nth - 1]
    # In "Men, %, Women, %", only the header to its left tells what a twin is about.
    if (len(now) > 1 or not header) and before != was_before:
        return []
    return [table.result.correct_column(one.action, columns[at], one.text)]


def _after_what(header: str, headers: Sequence[str]) -> list[tuple[int, str]]:
    """Where a header stands, each time with the nearest other header to its left."""
    places, before = [], ""
    for at, other in enumerate(map(str.casefold, headers)):
        if other == header:
            places.append((at, before))
        else:
            before = other
    return places


def _at_added_column(table: Table, _: SavedTable, one: SavedCorrection) -> list[Correction]:
    every = (column for stage in table.stages for column in stage.after.columns)
    found = [column for column in every if not column.sources and column.key == one.added]
    return [table.result.correct_column(one.action, column, one.text) for column in found[:1]]


def _changed_columns(saved: SavedTable, table: Table) -> Iterator[Doubt]:
    columns = own_columns(table)
    headers = [header_of(column) for column in columns]
    if missing := _beyond(saved.columns, headers):
        names = _named([saved.columns[at] for at in missing])
        yield Doubt(f"The recipe expects {names}, which this table doesn't have.")
    if new := _beyond(headers, saved.columns):
        names, box = _named([headers[at] for at in new]), table.result.box
        source = columns[new[0]].sources[0]
        message = f"This table has {names}, which the recipe doesn't know."
        yield Doubt(message, box._replace(left=source, right=source))


def _beyond(headers: Sequence[str], others: Sequence[str]) -> list[int]:
    """The positions of those headers that have no partner among the others."""
    spare = Counter(other.casefold() for other in others)
    beyond = []
    for at, header in enumerate(headers):
        spare[header.casefold()] -= 1
        if spare[header.casefold()] < 0:
            beyond.append(at)
    return beyond


def _named(headers: Sequence[str]) -> str:
    names = [quoted(header) for header in headers if header]
    parts = [f"the column{'s' * (len(names) > 1)} {listed(names)}"] if names else []
    if unnamed := len(headers) - len(names):
        parts.append(f"{counted(unnamed, 'column')} without a header")
    return " and ".join(parts)


def _misfit(one: SavedCorrection) -> Doubt:
    if one.row:
        noun = "place" if one.action.scope is Scope.TABLES else "row"
        subject = f"the {noun} {quoted(', '.join(one.row.labels))}"
    else:
        subject = _named([one.added or one.column])
    return Doubt(
        f"The recipe's change {quoted(one.action)} was not made: "
        f"{subject} is gone, or can't be told from another."
    )


def _missing_tables(gone: Sequence[SavedTable]) -> Doubt:
    names = listed([quoted(one.sheet or one.title or ", ".join(one.columns)) for one in gone])
    lost = sum(len(one.corrections) for one in gone)
    skipped = f", so it skipped {counted(lost, 'change')}" if lost else ""
    return Doubt(
        f"The recipe finds no table here with the columns that it saw in {names}{skipped}."
    )
