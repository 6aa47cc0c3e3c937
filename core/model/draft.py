"""What passes from step to step: a table under work, and what a step has to say about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from .corrections import Correction, Corrections, Decision
from .doubt import Doubt
from .fate import Fate
from .grid import picking
from .layout import Layout
from .lazy import lazy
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

    @property
    def key(self) -> str:
        """Its letter in the source or, for an added column, the name it was added under."""
        return column_letter(self.sources[0]) if self.sources else " ".join(self.path)

    def correction(self, action: Decision, corrections: Corrections) -> Correction | None:
        """The last correction of this kind that is meant for this column."""
        for one in reversed(corrections):
            meant = one.added == self.key if one.added else one.column in self.sources
            if one.action == action and meant:
                return one
        return None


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


@dataclass(frozen=True, eq=False)
class Draft:
    sheet: Sheet  # what the ids point to; Clean text swaps in a copy with the same ids
    sheet_index: int
    region: Box  # the part of the sheet this table answers for, titles and notes included
    box: Box  # first header row through last data row
    ids: Ints  # a source cell id for each slot, or -1; without the header once that is found
    rows: Ints  # the source row of each row
    columns: tuple[Column, ...]
    layout: Layout = field(default_factory=Layout)
    merged: bool = True  # merged values still stand in their first slot only
    header_rows: tuple[int, ...] | None = None  # source rows; None before the Header step
    separator: str = " > "
    aside: tuple[tuple[Fate, Ints], ...] = ()  # ids that steps took out, and as what
    taken: tuple[TakenRows, ...] = ()
    outliner: Callable[[], Outline] | None = None  # None before the Columns step
    lines: Ints | None = None  # each row's place in the outline, while rows are still rows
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
            taken = TakenRows(fate, self.rows[gone], self.ids[gone], self.columns)
            draft = replace(draft, taken=(*self.taken, taken))
        kept = picking(~gone)
        lines = None if self.lines is None else self.lines[kept]
        part = replace(draft, ids=self.ids[kept], rows=self.rows[kept], lines=lines)
        return self.lending_filled(part, kept)

    def without_columns(self, gone: Flags, fate: Fate | None = None) -> "Draft":
        if not gone.any():
            return self
        draft = self
        if fate:
            heads = [cell for at in np.flatnonzero(gone) for cell in self.columns[at].header]
            draft = self.setting_aside(fate, np.append(self.ids[:, gone], heads))
        columns = tuple(column for column, out in zip(self.columns, gone, strict=True) if not out)
        kept = (slice(None), picking(~gone))
        return self.lending_filled(replace(draft, ids=self.ids[kept], columns=columns), kept)

    def lending_filled(self, part: "Draft", index: Any) -> "Draft":
        """Spare a part of this draft the work of finding its filled slots again."""
        if "filled" in vars(self):
            vars(part)["filled"] = self.filled[index]
        return part

    def correct_row(self, action: Decision, row: int) -> Correction:
        """A correction of this table at a source row."""
        return Correction(action, self.sheet_index, int(row), self.box.left)

    def correct_column(self, action: Decision, column: Column, text: str = "") -> Correction:
        source, added = (column.sources[0], "") if column.sources else (self.box.left, column.key)
        return Correction(action, self.sheet_index, self.box.top, source, text, added=added)

    def row_place(self, row: int) -> Box:
        return Box(int(row), self.box.left, int(row), self.box.right)


@dataclass(frozen=True)
class Outcome:
    """What a step returns. Its texts may quote the person's cells: never draw them as markup."""

    draft: Draft
    did: str = ""  # "filled 7 merged cells"; "" when there was nothing to do
    why: tuple[str, ...] = ()  # whole sentences, with the numbers
    doubts: tuple[Doubt, ...] = ()
    offer: str = ""  # of a step that is off, what it sees to do: "found 2 total rows"


class Unasked(Outcome):
    """Of a step that is off. What it sees is only worked out for someone who reads it."""

    def __init__(self, draft: Draft, look: Callable[[], Outcome]) -> None:
        vars(self).update(draft=draft, _look=cache(look))

    _look: Callable[[], Outcome]
    why = property(lambda self: self._look().why)
    doubts = property(lambda self: self._look().doubts)
    offer = property(lambda self: self._look().offer)


def added_column(name: str, corrections: Corrections, fate: Fate = Fate.DATA) -> Column:
    """A column that has no place in the source, under the name a person gave it, if any."""
    column = Column(path=(name,), fate=fate)
    renamed = column.correction(Decision.RENAME, corrections)
    return replace(column, name=renamed.text) if renamed else column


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
