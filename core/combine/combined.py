"""The combined table, with the way back from each row and column to its own table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..frames import as_frame
from ..model.doubt import Doubt
from ..model.draft import Column, Outcome, Typed, unique_names
from ..model.lazy import lazy
from ..model.sheet import Ints, as_text
from ..model.words import counted, quoted
from ..readers import Progress
from ..steps.types import read_together
from ..table import Table
from ..values.cells import ColumnCells
from ..writers.dataset import Dataset
from .choices import Combining
from .doubts import CombinedDoubt, about_matches, about_strangers, about_twins, of_tables
from .joining import blank_column, has_values, joined
from .labels import (
    TableLabels,
    differing_fields,
    in_calendar_order,
    label_offers,
    labels_from,
    sources_of,
    text_column,
)
from .matching import ColumnMatch, Joint, before_types, match_columns

if TYPE_CHECKING:
    import pandas as pd

SOURCE = "Source"


class _Made(NamedTuple):
    key: str
    name: str
    typed: Typed
    at: Mapping[Table, int]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Combined(Dataset):
    """`keys` has the name by which `Combining` knows each column."""

    tables: tuple[Table, ...]  # in the order of their rows
    sources: tuple[str, ...]  # what each is called
    positions: tuple[Mapping[Table, int], ...]  # of each column, in the tables that have it
    matches: tuple[ColumnMatch, ...]  # between different names, made or only offered
    doubts: list[CombinedDoubt]
    combining: Combining

    @lazy
    def starts(self) -> Ints:
        """The first row of each table, and lastly the number of rows."""
        return np.cumsum([0, *(table.shape[0] for table in self.tables)], dtype=np.int32)

    def origin(self, row: int) -> tuple[Table, int]:
        """The table that a row comes from, and its position in that table's result."""
        at = int(np.searchsorted(self.starts, row, "right")) - 1
        return self.tables[at], row - int(self.starts[at])

    @lazy
    def offers(self) -> list[TableLabels]:
        """Columns that could be added, the best first."""
        taken = {one.origin for one in self.combining.labels}
        return [one for one in label_offers(self.tables) if one.origin not in taken]

    @lazy
    def field_offers(self) -> list[str]:
        """Fields that differ between the tables, to add through `Settings.field_columns`."""
        taken = set(map(str.casefold, self.tables[0].settings.field_columns))
        return [name for name in differing_fields(self.tables) if name.casefold() not in taken]

    @property
    def summary(self) -> str:
        said = f"Combined {counted(len(self.tables), _noun(self.tables))}."
        for name, at in zip(self.names, self.positions, strict=True):
            if 0 < len(at) < len(self.tables):
                return f"{said} Where one lacks a column, such as {quoted(name)}, it is blank."
        return said

    def to_pandas(self, multiindex: bool = False) -> "pd.DataFrame":
        """As `Table.to_pandas`."""
        firsts = (next(iter(at.items()), None) for at in self.positions)
        columns = [first[0].result.columns[first[1]] if first else Column() for first in firsts]
        return as_frame(self.to_arrow(), columns if multiindex else None)

    def __repr__(self) -> str:
        size = f"{self.shape[0]} rows x {self.shape[1]} columns"
        return f"<Combined from {counted(len(self.tables), 'table')}: {size}>"


def combine(
    tables: Sequence[Table], combining: Combining | None = None, progress: Progress | None = None
) -> Combined:
    """Every row of every table is kept, and every column that a person did not leave out."""
    combining = combining or Combining()
    work_out(tables, progress)
    for label in combining.labels:
        tables = [tables[at] for at in in_calendar_order(labels_from(label.origin, tables))]
    sources = dict(zip(tables, sources_of(tables), strict=True))
    joints, matches = match_columns(tables, combining)
    outcomes = _read_one_way(tables, joints)

    own = [_column(joint, outcomes) for joint in joints]
    added = list(_added(sources, combining))
    # A column of the tables' own keeps its name, should ours be the same.
    keys = unique_names([one.key for one in (*own, *added)])[len(own) :]
    added = [one._replace(key=key, name=key) for one, key in zip(added, keys, strict=True)]
    made = _as_asked([*added, *own], [[one.key] for one in added] + _names(joints), combining)

    shared = {table for one in own if len(one.at) > 1 for table in one.at}
    strangers = [table for table in tables[0 if shared else 1 :] if table not in shared]
    doubts = [
        *about_matches(matches, combining, _noun(tables)),
        *about_twins(sources),
        *([about_strangers(strangers, sources)] if strangers else []),
        *_about_totals(tables),
        *of_tables({table: _doubts(table, outcomes[table]) for table in tables}, sources),
    ]
    files = {table.source for table in tables}
    return Combined(
        "Combined",
        tuple(unique_names([one.name for one in made])),
        tuple(one.typed for one in made),
        tuple(one.key for one in made),
        source=files.pop() if len(files) == 1 else "",
        notes=tuple(f"{name}: {text}" for table, name in sources.items() for text in _said(table)),
        tables=tuple(tables),
        sources=tuple(sources.values()),
        positions=tuple(one.at for one in made),
        matches=tuple(matches),
        doubts=doubts,
        combining=combining,
    )


def work_out(tables: Sequence[Table], progress: Progress | None = None) -> None:
    """Run each table's steps now, which is most of the wait."""
    for done, table in enumerate(tables, 1):
        table.stages  # noqa: B018
        if progress:
            progress(done / len(tables))


def _read_one_way(tables: Sequence[Table], joints: Sequence[Joint]) -> dict[Table, Outcome]:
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


def _column(joint: Joint, outcomes: Mapping[Table, Outcome]) -> _Made:
    at = {table: position for named in joint for table, position in named.at.items()}
    own = {table: (outcomes[table].draft.typed or ())[position] for table, position in at.items()}
    filled = [table for table in at if has_values(own[table])] or list(at)
    key = name = joint[0].name
    if len({own[table].unit for table in filled}) > 1:
        # One name can't carry two currencies, so each value keeps its own sign.
        drafts = {table: before_types(table) for table in at}
        own = {t: ColumnCells.of(d.sheet, d.ids[:, at[t]]).typed() for t, d in drafts.items()}
    else:
        table = filled[0]
        typed_name = outcomes[table].draft.names[at[table]]
        name += typed_name.removeprefix(before_types(table).names[at[table]])
    pieces = [own.get(table) or blank_column(table.shape[0]) for table in outcomes]
    return _Made(key, name, joined(pieces), at)


def _added(sources: Mapping[Table, str], combining: Combining) -> Iterator[_Made]:
    tables = list(sources)
    of_row = np.repeat(np.arange(len(tables)), [table.shape[0] for table in tables])
    columns = [(SOURCE, text_column(sources.values()))]
    for label in combining.labels:
        found = labels_from(label.origin, tables)
        columns.append((label.name or found.name, found.typed()))
    for name, typed in columns:
        yield _Made(name, name, replace(typed, values=typed.values.take(of_row)), {})


def _names(joints: Sequence[Joint]) -> list[list[str]]:
    return [[named.name for named in joint] for joint in joints]


def _as_asked(
    made: Sequence[_Made], names: Sequence[Sequence[str]], combining: Combining
) -> list[_Made]:
    """A decision holds for a column under any of its names."""
    without = set(map(str.casefold, combining.without))
    kept = []
    for one, own in zip(made, names, strict=True):
        known = set(map(str.casefold, own))
        given = [new for old, new in combining.renamed if old.casefold() in known]
        if without.isdisjoint(known):
            kept.append(one._replace(name=given[-1]) if given else one)
    return kept or list(made)


def _doubts(table: Table, types: Outcome) -> list[Doubt]:
    """The question of one table's types may be answered by the others."""
    alone = table.stages[-1].outcome.doubts
    return [*(doubt for doubt in table.doubts if doubt not in alone), *types.doubts]


def _about_totals(tables: Sequence[Table]) -> Iterator[CombinedDoubt]:
    """At the foot of its own table a total is plain to see; among other tables' rows it is not."""
    stages = (stage for table in tables for stage in table.stages if stage.step.key == "totals")
    if len(tables) > 1 and (count := sum(bool(stage.outcome.offer) for stage in stages)):
        yield CombinedDoubt(
            f"The totals of {counted(count, _noun(tables))} stand among the other values, "
            "so a sum would count twice.",
            other="Leave out totals",
            settings={"leave_out_totals": True},
        )


def _said(table: Table) -> list[str]:
    fields = (f"{label}: {as_text(value)}" for label, value in table.fields.items())
    return [*table.plain_titles, *fields, *table.plain_notes]


def _noun(tables: Sequence[Table]) -> str:
    if len({table.source for table in tables}) == len(tables):
        return "file"
    sheets = {(table.source, table.sheet) for table in tables if table.sheet}
    return "sheet" if len(sheets) == len(tables) else "table"
