"""A table as recipes see it, and where in it a saved correction belongs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.corrections import Anchor, Correction, Decision
from ..model.draft import Column
from ..model.lazy import lazy
from ..table import Table
from .area import Area
from .format import SavedCorrection, SavedTable
from .rows import FoundRows, find_first_heading, find_row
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
        if one.action.anchor is not Anchor.COLUMN:
            return self._at_rows(saved, one)
        column = self.column_for(saved, one.column, one.nth, one.aliases)
        return Placing([self.table.found.correct_column(one.action, column)] if column else [])

    def lacks(self, one: SavedCorrection) -> bool:
        """Whether the row or column is plainly not here, and not just hard to tell from others."""
        if one.row:
            return one.action.anchor is not Anchor.HEADING and not self.area.holding(one.row.labels)
        return self.lacks_column(one.column)

    def lacks_column(self, header: str) -> bool:
        return not _after_what(header.casefold(), self.headers)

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

    def column_for(
        self, saved: SavedTable, header: str, nth: int, aliases: Sequence[str] = ()
    ) -> Column | None:
        """The one that had this header, as the nth of those that had it."""
        header = header.casefold()
        now, then = _after_what(header, self.headers_as(saved)), _after_what(header, saved.columns)
        if not now and len(then) == 1:
            others = (_after_what(alias.casefold(), self.headers) for alias in aliases)
            now = next(filter(None, others), [])
        # With a twin more or fewer, nobody can say which one is meant.
        if len(now) != len(then) or not 1 <= nth <= len(now):
            return None
        (at, before), (_, was_before) = now[nth - 1], then[nth - 1]
        # In "Men, %, Women, %", only the header to its left tells what a twin is about.
        if (len(now) > 1 or not header) and before != was_before:
            return None
        return self.columns[at]


def _after_what(header: str, headers: Sequence[str]) -> list[tuple[int, str]]:
    """Where a header stands, each time with the nearest other header to its left."""
    places, before = [], ""
    for at, other in enumerate(map(str.casefold, headers)):
        if other == header:
            places.append((at, before))
        else:
            before = other
    return places
