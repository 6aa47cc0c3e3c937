"""What passes from step to step: a table under work, and what a step has to say about it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ..settings import DEFAULT_SETTINGS, Settings
from .corrections import Correction, Corrections, Decision
from .doubt import Doubt
from .fate import Fate
from .grid import picking
from .layout import Layout
from .lazy import lazy
from .lineage import Hashes
from .outline import Outline
from .places import Box, column_letter
from .sheet import Flags, Ints, Sheet


@dataclass(frozen=True)
class Column:
    sources: tuple[int, ...] = ()  # the sheet columns it draws on; none when a step added it
    header: tuple[int, ...] = ()  # the cell id over it in each header row, or -1
    path: tuple[str, ...] = ()  # their texts, less blanks and consecutive repeats
    name: str = ""  # given by a person; beats the path
    fate: Fate = Fate.DATA  # of the cells in it
    identity: str = ""  # what actions know it by: its first name, whatever it is called later
    aliases: tuple[str, ...] = ()  # its names in the other tables of a combined one
    read_as: str = ""  # the type that a person asked for
    said_total: bool = False  # by a person

    @property
    def key(self) -> str:
        """Its letter in the source or, for an added column, the name it was added under."""
        return column_letter(self.sources[0]) if self.sources else " ".join(self.path)

    def correction(self, decision: Decision, corrections: Corrections) -> Correction | None:
        """The last correction of this kind that is meant for this column."""
        meant = (one for one in reversed(corrections) if one.column in self.sources)
        return next((one for one in meant if one.decision == decision), None)


@dataclass(frozen=True)
class Typed:
    """One column of the result."""

    type: str  # in a person's words: "text", "number", "date", ...
    values: pa.Array
    number_format: str = ""  # for Excel
    unit: str = ""  # a currency or percent sign taken off the values


class TakenRows(NamedTuple):
    """Rows that left the table, but still say what lies under what and what adds up."""

    fate: Fate
    rows: Ints
    ids: Ints
    columns: tuple[Column, ...]


class SourceTable(NamedTuple):
    """One of the tables that a combined draft was made of."""

    name: str
    draft: "Draft"
    first: int  # its cells have the ids from here on,
    cells: Ints  # and these, ascending, in its own sheet

    def own_ids(self, ids: Ints) -> Ints:
        """-1 for a cell that is not from this table."""
        at = ids - self.first
        return np.append(self.cells, np.int32(-1))[
            np.where((at >= 0) & (at < len(self.cells)), at, -1)
        ]


def _no_keys() -> Hashes:
    raise AssertionError("rows have no keys before the table is made out")


@dataclass(frozen=True, eq=False)
class Draft:
    sheet: Sheet  # what the ids point to; Clean text swaps in a copy with the same ids
    sheet_index: int
    region: Box  # the part of the sheet this table answers for, titles and notes included
    box: Box  # first header row through last data row
    ids: Ints  # a source cell id for each slot, or -1; without the header once that is found
    rows: Ints  # the source row of each row; -1 where it was a column
    columns: tuple[Column, ...]
    layout: Layout = field(default_factory=Layout)
    merged: bool = True  # merged values still stand in their first slot only
    header_rows: tuple[int, ...] | None = None  # source rows; None before the Header step
    separator: str = " > "
    aside: tuple[tuple[Fate, Ints], ...] = ()  # ids that steps took out, and as what
    taken: tuple[TakenRows, ...] = ()
    # These are set once the table is made out, for the actions.
    settings: Settings = DEFAULT_SETTINGS
    uncleaned: Sheet | None = None  # the same cells, with the line breaks that Clean text took out
    outliner: Callable[[], Outline] | None = None
    lines: Ints | None = None  # each row's place in the outline, or -1; None once rows were columns
    row_keys: Callable[[], Hashes] = _no_keys
    joined: tuple[tuple[Ints, Ints], ...] = ()  # written cells, with a further cell that each holds
    parts: tuple[SourceTable, ...] = ()  # of a combined table,
    origins: Ints | None = None  # and for each row its part and its position there
    first_written: int = 0  # the id of the first cell that an action wrote into it
    is_as_combined: bool = False  # no action has worked on it since
    made_out: "Draft | None" = None  # the table before any action, once one has worked on it
    typed: tuple[Typed, ...] | None = None  # None before the Types step

    @lazy
    def filled(self) -> Flags:
        return self.sheet.kinds(self.ids).astype(bool)

    @property
    def outline(self) -> Outline | None:
        """Worked out when it is first asked for, and then the same for all later drafts."""
        return self.outliner() if self.outliner else None

    @property
    def source_columns(self) -> Ints:
        """Each column's place on the sheet, until a step adds one that has none."""
        return np.array([column.sources[0] for column in self.columns], np.int32)

    @lazy
    def names(self) -> list[str]:
        """A name for each column, unique even where letter case is ignored, as in SQL."""
        wanted = [
            column.name or self.separator.join(column.path) or f"Column {column.key}"
            for column in self.columns
        ]
        return unique_names(wanted)

    def setting_aside(self, fate: Fate, ids: Ints | Sequence[int]) -> "Draft":
        """Record a fate. It holds for those of the cells that end up nowhere in the table."""
        cells = np.asarray(ids, np.int32).ravel()
        return replace(self, aside=(*self.aside, (fate, cells[cells >= 0])))

    def without_rows(self, gone: Flags, fate: Fate | None = None) -> "Draft":
        """Only rows with no cell of their own may go without a fate."""
        if not gone.any():
            return self
        draft = self.setting_aside(fate, self.ids[gone]) if fate else self
        if fate in (Fate.LEFT_OUT, Fate.HIDDEN, Fate.SECTION):
            draft = replace(draft, taken=(*self.taken, self.rows_taken(gone, fate)))
        kept = picking(~gone)
        return self._sharing_filled(replace(draft, ids=self.ids[kept], rows=self.rows[kept]), kept)

    def rows_taken(self, gone: Flags, fate: Fate) -> TakenRows:
        return TakenRows(fate, self.rows[gone], self.ids[gone], self.columns)

    def descending(self, parents: Ints) -> "Draft":
        """With all that is known of each row taken from its parent; nothing where that is -1."""

        def inherited(known: Ints) -> Ints:
            return np.concatenate([known, np.full((1, *known.shape[1:]), -1, np.int32)])[parents]

        lines = None if self.lines is None or (parents < 0).any() else self.lines[parents]
        origins = None if self.origins is None else inherited(self.origins)
        return replace(self, rows=inherited(self.rows), lines=lines, origins=origins)

    def by_part(self) -> Iterator[tuple["Draft", NDArray[np.intp], Callable[[Ints], Ints]]]:
        """Each table that it was made of, with its rows here and the way to its own cell ids."""
        if self.origins is None:
            yield self, np.arange(len(self.rows)), lambda ids: ids
            return
        of_row = self.origins[:, 0].clip(0)
        order = np.argsort(of_row, kind="stable")
        ends = np.searchsorted(of_row[order], np.arange(1, len(self.parts)))
        for part, rows in zip(self.parts, np.split(order, ends), strict=True):
            yield part.draft, rows, part.own_ids

    def without_columns(self, gone: Flags, fate: Fate | None = None) -> "Draft":
        if not gone.any():
            return self
        draft = self
        if fate:
            heads = [cell for at in np.flatnonzero(gone) for cell in self.columns[at].header]
            draft = self.setting_aside(fate, np.append(self.ids[:, gone], heads))
        columns = tuple(column for column, out in zip(self.columns, gone, strict=True) if not out)
        kept = (slice(None), picking(~gone))
        return self._sharing_filled(replace(draft, ids=self.ids[kept], columns=columns), kept)

    def _sharing_filled(self, part: "Draft", index: Any) -> "Draft":
        """Spare a part of this draft the work of finding its filled slots again."""
        if "filled" in vars(self):
            vars(part)["filled"] = self.filled[index]
        return part

    def correct_row(self, decision: Decision, row: int) -> Correction:
        """A correction of this table at a source row."""
        return Correction(decision, self.sheet_index, int(row), self.box.left)

    def correct_column(self, decision: Decision, column: Column) -> Correction:
        return Correction(decision, self.sheet_index, self.box.top, column.sources[0])

    def row_place(self, row: int) -> Box:
        return Box(int(row), self.box.left, int(row), self.box.right)


@dataclass(frozen=True)
class Outcome:
    """What a step returns. Its texts may quote the person's cells: never draw them as markup."""

    draft: Draft
    did: str = ""  # "filled 7 merged cells"; "" when there was nothing to do
    why: tuple[str, ...] = ()  # whole sentences, with the numbers
    doubts: tuple[Doubt, ...] = ()


def with_identities(columns: Sequence[Column]) -> tuple[Column, ...]:
    """Each new column gets one that no other has."""
    if all(column.identity for column in columns):
        return tuple(columns)
    had = [column.identity for column in columns if column.identity]
    wanted = [" > ".join(c.path) or f"Column {c.key}" for c in columns if not c.identity]
    new = iter(unique_names([*had, *wanted])[len(had) :])
    return tuple(one if one.identity else replace(one, identity=next(new)) for one in columns)


def unique_names(wanted: Sequence[str]) -> list[str]:
    """Number the repeats: "Total", "Total (2)". A name that was unique stays as it is."""
    taken = {name.casefold() for name in wanted}
    last_number: dict[str, int] = {}
    names = []
    for name in wanted:
        key = name.casefold()
        if key in last_number:
            number = last_number[key] + 1
            while f"{key} ({number})" in taken:
                number += 1
            last_number[key] = number
            name = f"{name} ({number})"
            taken.add(name.casefold())
        else:
            last_number[key] = 1
        names.append(name)
    return names
