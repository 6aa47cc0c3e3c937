"""A recipe's actions, laid on a table whose columns may be spelled or placed otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..actions.action import Action
from ..actions.from_settings import with_asked
from ..model.doubt import Doubt
from ..model.phrases import quoted
from ..table import Table
from .doubts import change_not_made
from .format import SavedAction, SavedTable
from .older_actions import in_old_order
from .positions import with_labels_kept
from .site import Site
from .versions import names_of


def fit_actions(
    site: Site, entries: Sequence[tuple[SavedTable, bool]], done: tuple[Action, ...]
) -> tuple[tuple[Action, ...], list[Doubt]]:
    """The table's list, from what it has and what its saved tables add; some of them shared."""
    doubts: list[Doubt] = []
    fitted = [
        (saved, shared, list(_fitted(site, saved, shared, doubts))) for saved, shared in entries
    ]
    older = [(saved, one) for saved, _, own in fitted for one in own if one.stage]
    table = site.table.with_actions(done)
    if older:
        table = in_old_order(site, table, older, doubts)
    # A table's own list has the shared actions too, in their places.
    for _, shared, own in sorted(fitted, key=lambda entry: entry[1]):
        had = table.actions if shared else table.own_actions
        if new := [
            one.action for one in own if not one.stage and not (shared and one.action in had)
        ]:
            longer = table.with_actions((*had, *new))
            if not (shared and _lacks_its_rows(longer, new)):
                table = longer
    for saved in (saved for saved, shared in entries if not shared):
        actions = with_asked(table.own_actions, table.settings)
        if (kept := with_labels_kept(saved, site, actions, doubts)) != actions:
            table = table.with_actions(kept)
    return table.own_actions, doubts


def _lacks_its_rows(table: Table, last: Sequence[Action]) -> bool:
    """Not every table of a kind has the row that a shared action is for, or one like it."""
    if not any(hasattr(one, "row") or hasattr(one, "rows") for one in last):
        return False
    outcomes = [stage.outcome for stage in table.untyped_stages[-len(last) :]]
    return not any(one.did or any(doubt.place for doubt in one.doubts) for one in outcomes)


def _fitted(
    site: Site, saved: SavedTable, shared: bool, doubts: list[Doubt]
) -> Iterator[SavedAction]:
    """With each column under the name that it has here. One that an action adds keeps its own."""
    folded = [header.casefold() for header in saved.columns]
    places = {name.casefold(): at for at, name in enumerate(saved.names or names_of(saved.columns))}
    for one in saved.actions:
        missing: list[str] = []

        def here(name: str, one: SavedAction = one, missing: list[str] = missing) -> str:
            if (at := places.get(name.casefold())) is None:
                return name
            nth = folded[: at + 1].count(folded[at])
            if column := site.column_for(saved, folded[at], nth, one.aliases):
                return column.identity
            missing.append(saved.columns[at])
            return name

        action = one.action.with_columns(here)
        if not missing:
            yield replace(one, action=action)
        elif not (shared and all(map(site.lacks_column, missing))):  # not each of a kind has it
            what = f"the column {quoted(missing[0])}" if missing[0] else "a column without a header"
            doubts.append(change_not_made(action.name, what))
