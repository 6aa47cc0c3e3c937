"""The columns of several tables that go by one name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..model.draft import Draft, unique_names
from ..model.lazy import lazy
from ..table import Table
from ..values.likeness import Words, header_words
from .contents import Contents, contents_of

_MOST_PLACES = 6  # that are compared for one name

_Twin = tuple[str, str, int]  # a header, the other header to its left, and which after that


@dataclass(frozen=True, eq=False)
class NamedColumn:
    name: str
    at: dict[Table, int]  # its position in each table that has it

    @lazy
    def words(self) -> Words:
        """There are none in the name that we make up for a column without a header."""
        table, at = next(iter(self.at.items()))
        column = table.untyped.columns[at]
        return header_words(self.name) if column.path or column.name else ()

    @lazy
    def contents(self) -> Contents:
        return contents_of(list(self.at.items()))

    @lazy
    def places(self) -> list[tuple[tuple[str, ...], int]]:
        """The different headers that it is part of, each with its position."""
        every = ((_folded_names(table), at) for table, at in self.at.items())
        return list(dict.fromkeys(every))[:_MOST_PLACES]


def by_name(tables: Sequence[Table]) -> dict[Table, list[NamedColumn]]:
    """Each table's columns. Letter case doesn't count, and twins go by their neighbours."""
    named: dict[str, NamedColumn] = {}
    twins: dict[_Twin, NamedColumn] = {}
    columns: dict[Table, list[NamedColumn]] = {}
    for table in tables:
        own = _twins(table.untyped)
        known = {at: twins[twin] for at, twin in own.items() if twin in twins}
        known = {at: column for column, at in {c: at for at, c in known.items()}.items()}
        for at, column in known.items():
            column.at[table] = at
        columns[table] = []
        for at, name in enumerate(table.untyped.names):
            if at not in known:
                if name.casefold() in named and table in named[name.casefold()].at:
                    name = unique_names([*named, name])[-1]
                known[at] = named.setdefault(name.casefold(), NamedColumn(name, {}))
                known[at].at[table] = at
            if at in own:
                twins.setdefault(own[at], known[at])
            columns[table].append(known[at])
    return columns


def _folded_names(table: Table) -> tuple[str, ...]:
    return tuple(map(str.casefold, table.untyped.names))


def _twins(draft: Draft) -> dict[int, _Twin]:
    """In "Men, %, Women, %", only the header to its left tells what a % is about.

    Columns without a header are such twins too, for their letters change when a table moves.
    """
    headers = [(one.name or " ".join(one.path)).casefold() for one in draft.columns]
    counts, twins = Counter(headers), {}
    left, nth = "", 0
    for at, header in enumerate(headers):
        if header and counts[header] == 1:
            left, nth = header, 0
        else:
            nth += 1
            twins[at] = (header, left, nth)
    return twins
