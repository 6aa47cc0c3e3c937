"""Where in a table the rows and columns of a saved table are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..actions.finding import is_record, is_summary
from ..model.corrections import Anchor, Decision
from ..model.draft import Column
from ..model.lazy import lazy
from ..model.lineage import RowKey
from ..table import Table
from .area import Area
from .format import SavedCorrection, SavedTable
from .rows import Matches, find_first_heading, find_row
from .tables import as_saved, header_of, own_columns

# Made at the wrong row, these would lose nothing.
_HARMLESS = (Decision.KEEP_ROW, Decision.NOT_TOTAL_ROW)


@dataclass(frozen=True, eq=False)
class Lookup:
    """Works out once what all of a table's corrections need."""

    table: Table
    _spelled: dict[tuple[str, ...], list[str]] = field(default_factory=dict)

    @lazy
    def area(self) -> Area:
        return Area(self.table.original, self.table.found.region, self.table.settings.keep_hidden)

    @lazy
    def columns(self) -> list[Column]:
        return own_columns(self.table)

    @lazy
    def headers(self) -> list[str]:
        return [header_of(column) for column in self.columns]

    def is_record(self, line: int) -> bool:
        named = zip(self.columns, self.headers, strict=True)
        header_at = {at: header for column, header in named for at in column.sources}
        headers = [header_at.get(at, "") for at in self.area.columns.tolist()]
        return is_record(self.area.texts(line), headers, len(self.area.rows))

    def key_for(self, line: int, decision: Decision, shared: bool) -> RowKey:
        """A row that goes must be the very same next time, but totals and sections change.

        One for all similar tables can only be meant by its words, unless it is a record.
        """
        area, is_full = self.area, self.area.is_full(line)
        by_words = RowKey.at(area.keys, line, by_words=True)
        if decision in _HARMLESS or is_summary(area.texts(line), is_full):
            return by_words
        if decision != Decision.LEAVE_OUT_ROW:
            is_named = not (is_full and self.is_record(line))
        else:
            is_named = shared and by_words.of == 1 and not self.is_record(line)
        return by_words if is_named else RowKey.at(area.keys, line)

    def headers_as(self, saved: SavedTable) -> list[str]:
        if saved.columns not in self._spelled:
            self._spelled[saved.columns] = as_saved(self.headers, saved.columns)
        return self._spelled[saved.columns]

    def lacks(self, one: SavedCorrection) -> bool:
        """Whether the row or column is plainly not here, and not just hard to tell from others."""
        if one.row:
            return not one.row.alike(self.area.keys)
        if one.older_row:
            return not self.area.holding(one.older_row.labels)
        return one.action.anchor is Anchor.COLUMN and self.lacks_column(one.column)

    def lacks_column(self, header: str) -> bool:
        return not _places(header.casefold(), self.headers)

    def rows_for(self, one: SavedCorrection) -> Matches:
        if one.row:
            return self.as_rows(find_row(self.area, one.row, one.every), one)
        assert one.heading
        return self.as_rows(Matches(find_first_heading(self.area, one.heading)), one)

    def as_rows(self, lines: Matches, one: SavedCorrection) -> Matches:
        """The sheet's rows that a correction at these lines means."""
        area, region = self.area, self.table.found.region
        if one.action in _HARMLESS:
            lines = Matches([line for some in lines for line in some])

        def rows(some: Sequence[int]) -> list[int]:
            found = (int(area.rows[line]) + one.offset for line in some)
            inside = (row for row in found if region.top <= row <= region.bottom)
            return [row for row in inside if area.is_blank(row) == bool(one.offset)]

        return Matches(*map(rows, lines))

    def column_for(
        self, saved: SavedTable, header: str, nth: int, aliases: Sequence[str] = ()
    ) -> Column | None:
        """The one that had this header, as the nth of those that had it."""
        header = header.casefold()
        now, then = _places(header, self.headers_as(saved)), _places(header, saved.columns)
        if not now and len(then) == 1:
            others = (_places(alias.casefold(), self.headers) for alias in aliases)
            now = next(filter(None, others), [])
        # With a twin more or fewer, nobody can say which one is meant.
        if len(now) != len(then) or not 1 <= nth <= len(now):
            return None
        (at, before), (_, was_before) = now[nth - 1], then[nth - 1]
        # In "Men, %, Women, %", only the header to its left tells what a twin is about.
        if (len(now) > 1 or not header) and before != was_before:
            return None
        return self.columns[at]


def _places(header: str, headers: Sequence[str]) -> list[tuple[int, str]]:
    """Where a header stands, each time with the nearest other header to its left."""
    places, before = [], ""
    for at, other in enumerate(map(str.casefold, headers)):
        if other == header:
            places.append((at, before))
        else:
            before = other
    return places
