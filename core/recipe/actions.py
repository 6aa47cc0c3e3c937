"""A recipe's actions, laid on a table whose columns may be spelled or placed otherwise."""

from collections.abc import Sequence
from dataclasses import replace

from ..actions.action import Action
from ..actions.from_settings import with_asked
from ..model.doubt import Doubt
from ..model.phrases import quoted
from ..table import Table
from .doubts import change_not_made
from .format import SavedTable
from .lookup import Lookup
from .older.actions import in_old_order
from .positions import with_labels_kept
from .versions import names_of


def fit_actions(
    lookup: Lookup, entries: Sequence[tuple[SavedTable, bool]], done: tuple[Action, ...]
) -> tuple[tuple[Action, ...], list[Doubt]]:
    """The table's list, from what it has and what its saved tables add; some of them shared."""
    doubts: list[Doubt] = []
    if any(saved.has_shared for saved, _ in entries):
        entries = [(saved, shared) for saved, shared in entries if not shared]
    table = lookup.table.with_actions(done)
    for saved, shared in sorted(entries, key=lambda entry: entry[1]):
        had = table.actions if shared else table.own_actions
        fitted = (_fitted(lookup, saved, shared, one, (), doubts) for one in saved.actions)
        if new := [one for one in fitted if one and not (shared and one in had)]:
            longer = table.with_actions((*had, *new))
            if not (shared and _lacks_its_rows(longer, new)):
                table = longer
    older = [
        (saved, shared, replace(one, action=action))
        for saved, shared in entries
        for one in saved.older_actions
        if (action := _fitted(lookup, saved, shared, one.action, one.aliases, doubts))
    ]
    if older:
        table = in_old_order(lookup, table, older, doubts)
    for saved in (saved for saved, shared in entries if not shared):
        actions = with_asked(table.own_actions, table.settings)
        if (kept := with_labels_kept(saved, lookup, actions, doubts)) != actions:
            table = table.with_actions(kept)
    return table.own_actions, doubts


def _lacks_its_rows(table: Table, last: Sequence[Action]) -> bool:
    """Not every table of a kind has the row that a shared action is for, or one like it."""
    if not any(hasattr(one, "row") or hasattr(one, "rows") for one in last):
        return False
    outcomes = [stage.outcome for stage in table.untyped_stages[-len(last) :]]
    return not any(one.did or any(doubt.place for doubt in one.doubts) for one in outcomes)


def _fitted(
    lookup: Lookup,
    saved: SavedTable,
    shared: bool,
    action: Action,
    aliases: Sequence[str],
    doubts: list[Doubt],
) -> Action | None:
    """With each column under the name that it has here. One that an action adds keeps its own."""
    folded = [header.casefold() for header in saved.columns]
    places = {name.casefold(): at for at, name in enumerate(saved.names or names_of(saved.columns))}
    missing: list[str] = []

    def here(name: str) -> str:
        if (at := places.get(name.casefold())) is None:
            return name
        nth = folded[: at + 1].count(folded[at])
        if column := lookup.column_for(saved, folded[at], nth, aliases):
            return column.identity
        missing.append(saved.columns[at])
        return name

    fitted = action.with_columns(here)
    if missing and not (shared and all(map(lookup.lacks_column, missing))):  # not all have it
        what = f"the column {quoted(missing[0])}" if missing[0] else "a column without a header"
        doubts.append(change_not_made(action.name, what))
    return None if missing else fitted
