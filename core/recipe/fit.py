"""A recipe laid on another file. What doesn't fit is named in a doubt, and is not applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..document import Document
from ..model.corrections import Anchor, Correction, Corrections, Scope
from ..model.doubt import Doubt
from ..table import Table
from .doubts import (
    changed_columns,
    made_unsurely,
    missing_tables,
    not_made,
    offered,
)
from .files import tables_for
from .format import Recipe, SavedCorrection, SavedTable
from .layout import fit_layout, fit_shared_layout
from .positions import labels_kept
from .site import Site
from .tables import Slot, nearest, pair_tables, slot_of, tables_like

_ROWS, _COLUMNS, _ADDED_COLUMNS = _ROUNDS = range(3)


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

    def attach(self, tables: Sequence[Table]) -> list[Table]:
        """The tables with the recipe's doubts. One that belongs to no table goes to the first."""
        made = set(tables[0].file_corrections) if self.doubts else set()
        own: dict[Table, list[Doubt]] = {}
        for doubt, slot, _ in self.doubts:
            if not any(
                one.corrections and made.issuperset(one.corrections) for one in doubt.answers
            ):
                own.setdefault(nearest(tables, *slot) if slot[0] >= 0 else tables[0], []).append(
                    doubt
                )
        return [
            replace(one, recipe_doubts=tuple(own[one])) if one in own else one for one in tables
        ]


@dataclass
class _Pair:
    saved: SavedTable
    site: Site
    shared: bool
    doubts: list[Doubt]


def fit_recipe(recipe: Recipe, document: Document, made: Corrections = (), nth: int = 0) -> Fit:
    """In rounds, each on the tables that the last one left: layout, then rows, then columns.

    The file has the corrections `made` already, and `nth` files of its name came before it.
    """
    own = tables_for(recipe, document, nth)
    if not (own or recipe.shared):
        return Fit(made, ())
    layout, misfits = fit_layout(own, document)
    copies = fit_shared_layout(recipe.shared, document)
    corrections = [*made, *layout, *copies]
    tables = document.tables(recipe.settings, tuple(corrections))
    sites = {table: Site(table) for table in tables}
    paired = pair_tables(own, tables)
    pairs = [
        _Pair(rule, sites[table], True, [])
        for rule in recipe.shared
        for table in tables_like(rule, tables)
    ] + [
        _Pair(own[at], sites[table], False, [not_made(one) for of, one in misfits if of == at])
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
            if turn == _COLUMNS and not pair.shared:
                kept, doubts = labels_kept(pair.saved, pair.site)
                corrections[known:known] = kept  # what a person said of a column comes later
                pair.doubts += doubts
        if len(corrections) > known:
            _move_on(pairs, document.tables(recipe.settings, tuple(corrections)))

    said, included = [], []
    for pair in pairs:
        slot, rule = slot_of(pair.site.table), pair.saved if pair.shared else None
        about_columns = () if pair.shared else changed_columns(pair.saved, pair.site)
        said += [FitDoubt(doubt, slot, rule) for doubt in (*about_columns, *pair.doubts)]
        if pair.saved.included is not None:
            included.append((slot, pair.saved.included))
    # What was once found as a table of its own may by now be part of its sheet's other one.
    sheets = {own[at].sheet for at in paired} - {""}
    gone = [one for at, one in enumerate(own) if at not in paired]
    if gone := [one for one in gone if one.corrections or one.sheet not in sheets]:
        said.append(FitDoubt(missing_tables(gone)))
    # Of a correction that was made twice, the later place counts.
    once = reversed(dict.fromkeys(reversed(corrections)))
    return Fit(tuple(once), tuple(said), copies, tuple(included))


def _round(one: SavedCorrection) -> int | None:
    if one.action.scope is Scope.CONTENT:  # all in one round, since their order matters
        return _COLUMNS
    if one.action.anchor is Anchor.COLUMN:
        return _ADDED_COLUMNS if one.added else _COLUMNS
    return None if one.action.scope is Scope.TABLES else _ROWS


def _placed(pair: _Pair, one: SavedCorrection) -> list[Correction]:
    sure, likely, similar = pair.site.place(pair.saved, one)
    pair.doubts += [made_unsurely(pair.site, correction) for correction in likely]
    pair.doubts += [offered(one, pair.site, correction) for correction in similar]
    # Not every table of a kind has the row or column that a shared change is for.
    if not (sure or likely or similar or (pair.shared and pair.site.lacks(one))):
        pair.doubts.append(not_made(one))
    return [*sure, *likely]


def _move_on(pairs: Sequence[_Pair], tables: Sequence[Table]) -> None:
    """To the same tables, as they are under more corrections."""
    sites = {table: Site(table) for table in tables}
    for pair in pairs:
        pair.site = sites[nearest(tables, *slot_of(pair.site.table))]
