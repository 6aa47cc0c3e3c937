"""The combined table, with the way back from each row and column to its own table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..model.doubt import Doubt
from ..model.draft import Column, unique_names
from ..model.frames import as_frame
from ..model.lazy import lazy
from ..model.phrases import counted, quoted
from ..model.sheet import Ints, as_text
from ..readers import Progress
from ..table import Table
from ..views.drawing import checks, paragraphs
from ..writers.dataset import Dataset
from .choices import Combining
from .columns import CombinedColumn, joint_column, read_one_way, with_added
from .doubts import (
    about_kinds,
    about_labels,
    about_matches,
    about_strangers,
    about_totals,
    about_twins,
    of_tables,
)
from .labels import (
    TableLabels,
    differing_fields,
    in_calendar_order,
    label_offers,
    labels_from,
    sources_of,
)
from .matching import ColumnMatch, match_columns

if TYPE_CHECKING:
    import pandas as pd

_ROWS_DRAWN = 20


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Combined(Dataset):
    """`keys` has the name by which `Combining` knows each column."""

    tables: tuple[Table, ...]  # in the order of their rows
    sources: tuple[str, ...]  # what each is called
    positions: tuple[Mapping[Table, int], ...]  # of each column, in the tables that have it
    matches: tuple[ColumnMatch, ...]  # between different names, made or only offered
    combining: Combining
    own_columns: tuple[CombinedColumn, ...]  # those from the tables, before a person had a say
    type_doubts: Mapping[Table, Sequence[Doubt]]  # that the other tables could not answer
    left_out: tuple[str, ...] = ()  # a sentence for each table that was given and is not here

    @lazy
    def doubts(self) -> list[Doubt]:
        sources, noun = dict(zip(self.tables, self.sources, strict=True)), _noun(self.tables)
        return [
            *map(Doubt, self.left_out),
            *about_matches(self.matches, self.combining, noun),
            *about_twins(sources),
            *about_labels(self.combining, sources),
            *about_strangers(self.own_columns, sources),
            *about_totals(self.tables, noun),
            *(doubt for one in self.own_columns for doubt in about_kinds(one, sources)),
            *of_tables({one: _doubts(one, self.type_doubts[one]) for one in self.tables}, sources),
        ]

    @lazy
    def starts(self) -> Ints:
        """The first row of each table, and lastly the number of rows."""
        return np.cumsum([0, *(table.shape[0] for table in self.tables)], dtype=np.int32)

    def origin(self, row: int) -> tuple[Table, int]:
        """The table that a row comes from, and its position in that table's result."""
        at = int(np.searchsorted(self.starts, row, "right")) - 1
        return self.tables[at], row - int(self.starts[at])

    def source_of(self, table: Table) -> str:
        return self.sources[self.tables.index(table)]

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

    def _repr_html_(self) -> str:
        rows: str = self.to_pandas().to_html(max_rows=_ROWS_DRAWN, show_dimensions=True)
        return paragraphs([self.summary, *checks(self.doubts)]) + rows

    def __repr__(self) -> str:
        size = f"{self.shape[0]} rows x {self.shape[1]} columns"
        return f"<Combined from {counted(len(self.tables), 'table')}: {size}>"


def combine(
    tables: Sequence[Table], combining: Combining | None = None, progress: Progress | None = None
) -> Combined:
    """Every row of every table is kept, and every column that a person did not leave out."""
    combining = combining or Combining()
    if progress:
        work_out(tables, progress)
    for label in combining.labels:
        order = in_calendar_order(labels_from(label.origin, tables, label.name))
        tables = [tables[at] for at in order]
    sources = dict(zip(tables, sources_of(tables), strict=True))
    joints, matches = match_columns(tables, combining)
    outcomes = read_one_way(tables, joints)
    own = [joint_column(joint, outcomes) for joint in joints]
    made = with_added(own, sources, combining)
    files = {table.source for table in tables}
    return Combined(
        "Combined",
        unique_names([one.name for one in made]),
        tuple(one.typed for one in made),
        tuple(one.keys[0] for one in made),
        source=files.pop() if len(files) == 1 else "",
        notes=tuple(f"{name}: {text}" for table, name in sources.items() for text in _said(table)),
        tables=tuple(tables),
        sources=tuple(sources.values()),
        positions=tuple(one.at for one in made),
        matches=tuple(matches),
        combining=combining,
        own_columns=tuple(own),
        type_doubts={table: outcome.doubts for table, outcome in outcomes.items()},
    )


def work_out(tables: Sequence[Table], progress: Progress) -> None:
    """Run each table's steps and checks now, which is most of the wait."""
    for done, table in enumerate(tables, 1):
        table.doubts  # noqa: B018
        progress(done / len(tables))


def _doubts(table: Table, of_types: Sequence[Doubt]) -> list[Doubt]:
    """The question of one table's types may be answered by the others."""
    alone = table.stages[-1].outcome.doubts
    return [*(doubt for doubt in table.doubts if doubt not in alone), *of_types]


def _said(table: Table) -> list[str]:
    fields = (f"{label}: {as_text(value)}" for label, value in table.fields.items())
    return [*table.plain_titles, *fields, *table.plain_notes]


def _noun(tables: Sequence[Table]) -> str:
    if len({table.source for table in tables}) == len(tables):
        return "file"
    sheets = {(table.source, table.sheet) for table in tables if table.sheet}
    return "sheet" if len(sheets) == len(tables) else "table"
