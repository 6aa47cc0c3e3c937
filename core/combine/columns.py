"""The combined table's columns: those of its tables, and those that we add."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..model.draft import Outcome, Typed, unique_names
from ..steps.types import read_together
from ..table import Table
from ..values.cells import ColumnCells
from .choices import Combining, folded
from .joining import blank_column, has_values, joined, signs_clash
from .labels import labels_from, text_column
from .matching import Joint
from .named import before_types

SOURCE = "Source"


class CombinedColumn(NamedTuple):
    keys: tuple[str, ...]  # its names in the tables, the commonest first
    name: str
    typed: Typed
    at: Mapping[Table, int]
    pieces: Mapping[Table, Typed]  # as read in each table where it has values


def read_one_way(tables: Sequence[Table], joints: Sequence[Joint]) -> dict[Table, Outcome]:
    """The Types step again, with all that the other tables show of how values are written."""
    outcomes = {table: table.stages[-1].outcome for table in tables}
    for settings in {table.settings for table in tables}:
        alike = [table for table in tables if table.settings == settings]
        place = {table: at for at, table in enumerate(alike)}
        groups = [
            [(place[t], at) for named in joint for t, at in named.at.items() if t in place]
            for joint in joints
        ]
        if len(alike) > 1:
            drafts, corrections = list(map(before_types, alike)), [t.corrections for t in alike]
            read = read_together(drafts, settings, corrections, list(filter(None, groups)))
            outcomes.update(zip(alike, read, strict=True))
    return outcomes


def joint_column(joint: Joint, outcomes: Mapping[Table, Outcome]) -> CombinedColumn:
    at = {table: position for named in joint for table, position in named.at.items()}
    own = {table: (outcomes[table].draft.typed or ())[position] for table, position in at.items()}
    filled = [table for table in at if has_values(own[table])] or list(at)
    name, as_read = joint[0].name, {table: own[table] for table in filled}
    if signs_clash(as_read.values()):
        # One name can't carry two currencies, so each value keeps its own sign.
        drafts = {table: before_types(table) for table in at}
        own = {t: ColumnCells.of(d.sheet, d.ids[:, at[t]]).typed() for t, d in drafts.items()}
    else:
        table = filled[0]
        typed_name = outcomes[table].draft.names[at[table]]
        name += typed_name.removeprefix(before_types(table).names[at[table]])
    pieces = [own.get(table) or blank_column(table.shape[0]) for table in outcomes]
    return CombinedColumn(tuple(named.name for named in joint), name, joined(pieces), at, as_read)


def _added(sources: Mapping[Table, str], combining: Combining) -> Iterator[CombinedColumn]:
    tables = list(sources)
    of_row = np.repeat(np.arange(len(tables)), [table.shape[0] for table in tables])
    columns = [(SOURCE, text_column(sources.values()))]
    for label in combining.labels:
        found = labels_from(label.origin, tables, label.name)
        columns.append((label.name or found.name, found.typed()))
    for name, typed in columns:
        yield CombinedColumn(
            (name,), name, replace(typed, values=typed.values.take(of_row)), {}, {}
        )


def with_added(
    own: Sequence[CombinedColumn], sources: Mapping[Table, str], combining: Combining
) -> list[CombinedColumn]:
    """Source and labels in front, and then what a person said of a column under any name."""
    added = list(_added(sources, combining))
    # A column of the tables' own keeps its name, should ours be the same.
    keys = unique_names([one.keys[0] for one in (*own, *added)])[len(own) :]
    every = [one._replace(keys=(key,), name=key) for one, key in zip(added, keys, strict=True)]
    every += own
    without, kept = set(map(str.casefold, combining.without)), []
    present = folded(tuple(key for one in every for key in one.keys))
    for one in every:
        # A recipe may know the column by a name that only last month's files gave it.
        absent = frozenset().union(*map(combining.other_names, one.keys)) - present
        known = folded(one.keys) | absent
        given = [new for old, new in combining.renamed if old.casefold() in known]
        if without.isdisjoint(known):
            kept.append(one._replace(name=given[-1]) if given else one)
    return kept or every
