"""Which of a job's tables go into the combined one, and why the others don't."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..actions.action import Action
from ..combine.combined import in_each
from ..combine.kinds import bare_headers, kinds_of
from ..model.phrases import listed, quoted
from ..table import Table


class LeftOut(NamedTuple):
    table: Table
    reason: str  # goes after "Left out, since"
    by_hand: bool


class Selection(NamedTuple):
    tables: list[Table]
    left_out: list[LeftOut]  # of the data tables


def select(
    said: Mapping[Table, bool | None], every_kind: bool, actions: Sequence[Action] = ()
) -> Selection:
    """The tables of the main kind, unless a person said otherwise.

    Of the combined table's actions, those that are done in each may make them of one kind.
    """
    data = [table for table, included in said.items() if table.is_data and included is not False]
    empty = bare_headers(data)
    data = [table for table in data if table not in empty]
    first = in_each(actions)
    shaped = {one.with_actions((*one.actions, *first)) if first else one: one for one in data}
    kinds = [list(shaped)] if every_kind else kinds_of(list(shaped))
    main = {shaped[table] for table in max(kinds, key=_weight, default=[])}
    selection = Selection([], [])
    for table, included in said.items():
        if included or table in main:
            selection.tables.append(table)
        elif table.is_data:
            reason = "it has a header but no rows" if table in empty else _reason(table, included)
            selection.left_out.append(LeftOut(table, reason, included is False))
    return selection


def _weight(kind: list[Table]) -> tuple[int, bool, int]:
    files = len({table.source for table in kind})
    return files, len(kind) > 1, sum(table.shape[0] * table.shape[1] for table in kind)


def _reason(table: Table, included: bool | None) -> str:
    if included is False:
        return "you left it out"
    return f"it has other columns: {listed([quoted(name) for name in table.names])}"
