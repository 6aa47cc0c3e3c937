"""A recipe laid on another file. What doesn't fit is named in a doubt, and is not applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..actions.action import Action
from ..document import Document
from ..model.corrections import Anchor, Correction, Corrections, Scope
from ..model.doubt import Doubt
from ..table import Table
from .actions import fit_actions
from .doubts import changed_columns, made_unsurely, missing_tables, not_made, offered
from .files import tables_for
from .format import Recipe, SavedCorrection, SavedTable
from .layout import fit_layout, fit_shared_layout
from .lookup import Lookup
from .older.rows import find_older_rows
from .rows import Matches
from .tables import Slot, by_table, nearest, pair_tables, slot_of, tables_like

_ROWS, _COLUMNS = _ROUNDS = range(2)


class FitDoubt(NamedTuple):
    doubt: Doubt
    slot: Slot = (-1, 0, 0)  # of its table, if it has one
    shared: SavedTable | None = None  # the entry that it is about


@dataclass(frozen=True)
class Fit:
    corrections: Corrections
    doubts: tuple[FitDoubt, ...]
    copies: Mapping[Correction, SavedTable] = field(default_factory=dict)  # made by shared entries
    included: tuple[tuple[Slot, bool], ...] = ()  # in the combined table, as the recipe says
    actions: Mapping[Slot, tuple[Action, ...]] = field(default_factory=dict)

    def attach(self, tables: Sequence[Table]) -> list[Table]:
        """The tables with the recipe's doubts. One that belongs to no table goes to the first."""
        made = set(tables[0].file_corrections) if self.doubts else set()
        done = {action for table in tables for action in table.own_actions}
        own: dict[Table, list[Doubt]] = {}
        for doubt, slot, _ in self.doubts:
            if not any(
                (one.corrections or one.actions)
                and made.issuperset(one.corrections)
                and done.issuperset(one.actions)
                for one in doubt.answers
            ):
                table = nearest(tables, *slot) if slot[0] >= 0 else tables[0]
                own.setdefault(table, []).append(doubt)
        return [
            replace(one, recipe_doubts=tuple(own[one])) if one in own else one for one in tables
        ]


@dataclass
class _Pair:
    saved: SavedTable
    lookup: Lookup
    shared: bool
    doubts: list[Doubt]


def fit_recipe(
    recipe: Recipe,
    document: Document,
    made: Corrections = (),
    done: Mapping[Slot, tuple[Action, ...]] | None = None,
    nth: int = 0,
) -> Fit:
    """In rounds, each on the tables that the last one left: layout, rows, columns, actions.

    The file has the corrections `made` and the actions `done`, and `nth` files of its name
    came before it.
    """
    own = tables_for(recipe, document, nth)
    if not (own or recipe.shared or recipe.without_hidden_sheets):
        return Fit(made, (), actions=done or {})
    layout, misfits = fit_layout(own, document, recipe.settings.keep_hidden)
    copies = fit_shared_layout(recipe.shared, document, recipe.settings.keep_hidden)
    corrections = [*made, *layout, *copies]
    tables = document.tables(recipe.settings, tuple(corrections))
    lookups = {table: Lookup(table) for table in tables}
    paired = pair_tables(own, tables)
    pairs = [
        _Pair(rule, lookups[table], True, [])
        for rule in recipe.shared
        for table in tables_like(rule, tables)
    ] + [
        _Pair(own[at], lookups[table], False, [not_made(one) for of, one in misfits if of == at])
        for at, table in paired.items()
    ]
    for turn in _ROUNDS:
        known = len(corrections)
        for pair in pairs:
            for one in pair.saved.corrections:
                if _round(one) == turn:
                    found = _placed(pair, one)
                    corrections += found
                    copies.update(dict.fromkeys(found if pair.shared else (), pair.saved))
        if len(corrections) > known:
            tables = document.tables(recipe.settings, tuple(corrections))
            _move_on(pairs, tables)

    lists = by_table(done or {}, tables)
    paired_with: dict[Table, list[_Pair]] = {}
    for pair in pairs:
        paired_with.setdefault(pair.lookup.table, []).append(pair)
    for table, of_table in paired_with.items():
        entries = [(pair.saved, pair.shared) for pair in of_table]
        lists[table], doubts = fit_actions(of_table[0].lookup, entries, lists.get(table, ()))
        of_table[-1].doubts += doubts

    said, included = [], []
    if recipe.without_hidden_sheets and not all(table.original.hidden for table in tables):
        included = [(slot_of(one), False) for one in tables if one.is_data and one.original.hidden]
    for pair in pairs:
        slot, rule = slot_of(pair.lookup.table), pair.saved if pair.shared else None
        if not pair.shared:
            pair.doubts[:0] = changed_columns(pair.saved, pair.lookup, lists[pair.lookup.table])
        distinct = {doubt.message: doubt for doubt in pair.doubts}
        said += [FitDoubt(doubt, slot, rule) for doubt in distinct.values()]
        if pair.saved.included is not None:
            included.append((slot, pair.saved.included))
    # What was once found as a table of its own may by now be part of its sheet's other one.
    sheets = {own[at].sheet for at in paired} - {""}
    gone = [one for at, one in enumerate(own) if at not in paired]
    if gone := [one for one in gone if one.changes or one.sheet not in sheets]:
        said.append(FitDoubt(missing_tables(gone)))
    # Of a correction that was made twice, the later place counts.
    once = reversed(dict.fromkeys(reversed(corrections)))
    actions = {slot_of(table): own for table, own in lists.items() if own}
    return Fit(tuple(once), tuple(said), copies, tuple(included), actions)


def _round(one: SavedCorrection) -> int | None:
    if one.action.anchor is Anchor.COLUMN:
        return _COLUMNS
    return None if one.action.scope is Scope.TABLES else _ROWS


def _placed(pair: _Pair, one: SavedCorrection) -> list[Correction]:
    lookup, found = pair.lookup, pair.lookup.table.found
    if one.action.anchor is Anchor.TABLE:
        return [found.correct_row(one.action, found.box.top)]
    if one.action.anchor is Anchor.COLUMN:
        if column := lookup.column_for(pair.saved, one.column, one.nth, one.aliases):
            return [found.correct_column(one.action, column)]
    elif any(rows := _rows(pair, one)):
        sure, likely, alike = ([found.correct_row(one.action, row) for row in own] for own in rows)
        pair.doubts += [made_unsurely(lookup, correction) for correction in likely]
        pair.doubts += [offered(lookup, alike)] if alike else []
        return [*sure, *likely]
    # Not every table of a kind has the row or column that a shared change is for.
    if not (pair.shared and lookup.lacks(one)):
        pair.doubts.append(not_made(one))
    return []


def _rows(pair: _Pair, one: SavedCorrection) -> Matches:
    if one.older_row:
        return find_older_rows(pair.lookup, pair.saved, one)
    return pair.lookup.rows_for(one)


def _move_on(pairs: Sequence[_Pair], tables: Sequence[Table]) -> None:
    """To the same tables, as they are under more corrections."""
    lookups = {table: Lookup(table) for table in tables}
    for pair in pairs:
        pair.lookup = lookups[nearest(tables, *slot_of(pair.lookup.table))]
