"""A table as recipes see it, and where in it a saved correction belongs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..model.corrections import Anchor, Correction, Decision, Scope
from ..model.draft import Column
from ..model.lazy import lazy
from ..table import Table
from .area import Area
from .format import SavedCorrection, SavedTable
from .rows import FoundRows, find_first_heading, find_row
from .successors import successors
from .tables import as_saved, header_of, own_columns

# The header of a column that tells one record from another.
_KEY = re.compile(r"(?:\b(?:no|nr|id|ref|order|invoice|date|datum)\.?|#|. number)$", re.I)
# Made at the wrong row, these would lose nothing.
_HARMLESS = (Decision.KEEP_ROW, Decision.NOT_TOTAL_ROW)


class Placing(NamedTuple):
    """As FoundRows."""

    sure: Sequence[Correction] = ()
    likely: Sequence[Correction] = ()
    similar: Sequence[Correction] = ()


@dataclass(frozen=True, eq=False)
class Site:
    """Works out once what all of a table's corrections need."""

    table: Table
    _spelled: dict[tuple[str, ...], list[str]] = field(default_factory=dict)

    @lazy
    def area(self) -> Area:
        named = zip(self.columns, self.headers, strict=True)
        keys = [at for column, header in named if _KEY.search(header) for at in column.sources]
        return Area(self.table.original, self.table.found.region, keys)

    @lazy
    def columns(self) -> list[Column]:
        return own_columns(self.table)

    @lazy
    def headers(self) -> list[str]:
        return [header_of(column) for column in self.columns]

    def headers_as(self, saved: SavedTable) -> list[str]:
        if saved.columns not in self._spelled:
            self._spelled[saved.columns] = as_saved(self.headers, saved.columns)
        return self._spelled[saved.columns]

    @lazy
    def data(self) -> range:
        found = self.table.found
        return range(
            max(found.layout.header_rows, default=found.box.top - 1) + 1, found.box.bottom + 1
        )

    def place(self, saved: SavedTable, one: SavedCorrection) -> Placing:
        if one.action.anchor in (Anchor.COLUMN, Anchor.VALUE):
            return Placing(self._at_column(saved, one))
        rows = self._at_rows(saved, one)
        if one.action.anchor is not Anchor.CELL:
            return rows
        columns = self._at_column(saved, one)
        sure, unsure = (
            [replace(column, row=row.row) for column in columns for row in some]
            for some in (rows.sure, (*rows.likely, *rows.similar))
        )
        return Placing(sure, similar=unsure)  # no value is changed on a guess

    def lacks(self, one: SavedCorrection) -> bool:
        """Whether the row or column is plainly not here, and not just hard to tell from others."""
        if one.row:
            return one.action.anchor is not Anchor.HEADING and not self.area.holding(one.row.labels)
        return bool(one.added) or not _after_what(one.column.casefold(), self.headers)

    def _at_rows(self, saved: SavedTable, one: SavedCorrection) -> Placing:
        found, mark = self.table.found, one.row
        if not mark or one.action.anchor is Anchor.TABLE:
            return Placing([found.correct_row(one.action, found.box.top)])
        if one.action.anchor is Anchor.HEADING:
            lines = FoundRows(find_first_heading(self.area, mark))
        else:
            lines = find_row(self.area, mark, self.data, saved.sheet == (self.table.sheet or ""))
        if one.action in _HARMLESS:
            lines = FoundRows([line for some in lines for line in some])

        def corrections(some: Sequence[int]) -> list[Correction]:
            rows = (int(self.area.rows[line]) + mark.offset for line in some)
            return [
                found.correct_row(one.action, row)
                for row in rows
                if found.region.top <= row <= found.region.bottom
                and self.area.is_blank(row) == bool(mark.offset)
            ]

        return Placing(*map(corrections, lines))

    def _at_column(self, saved: SavedTable, one: SavedCorrection) -> list[Correction]:
        if not one.added:
            columns = self._own(saved, one)
        elif one.action.scope is Scope.CONTENT:  # an earlier repair may yet add the column
            columns = [Column(path=(one.added,))]
        else:
            columns = self._added(one.added)
            if one.by_place and not columns:
                columns = successors(self.table, saved, one)
        made = (self.table.found.correct_column(one.action, c, one.text) for c in columns[:1])
        return [replace(correction, old=one.old) for correction in made]

    def _added(self, key: str) -> list[Column]:
        every = (column for stage in self.table.stages for column in stage.after.columns)
        return [column for column in every if not column.sources and column.key == key]

    def _own(self, saved: SavedTable, one: SavedCorrection) -> list[Column]:
        header = one.column.casefold()
        now, then = _after_what(header, self.headers_as(saved)), _after_what(header, saved.columns)
        if not now and len(then) == 1:
            aliases = (_after_what(alias.casefold(), self.headers) for alias in one.aliases)
            now = next(filter(None, aliases), [])
        # With a twin more or fewer, nobody can say which one is meant.
        if len(now) != len(then) or not 1 <= one.nth <= len(now):
            return []
        (at, before), (_, was_before) = now[one.nth - 1], then[one.nth - 1]
        # In "Men, %, Women, %", only the header to its left tells what a twin is about.
        if (len(now) > 1 or not header) and before != was_before:
            return []
        return [self.columns[at]]


def _after_what(header: str, headers: Sequence[str]) -> list[tuple[int, str]]:
    """Where a header stands, each time with the nearest other header to its left."""
    places, before = [], ""
    for at, other in enumerate(map(str.casefold, headers)):
        if other == header:
            places.append((at, before))
        else:
            before = other
    return places
