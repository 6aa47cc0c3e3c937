"""The one name by which a table goes in the list, and as a worksheet, a file or in a database."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import PurePath

from .table import Table


def table_names(tables: Sequence[Table]) -> list[str]:
    """Each one's `name`. Those that share it are named by what tells them apart instead."""
    alike = defaultdict(list)
    for at, table in enumerate(tables):
        alike[table.name.casefold()].append(at)
    names = [table.name for table in tables]
    for group in alike.values():
        for words in _TELLING if len(group) > 1 else ():
            found = [words(tables[at]) for at in group]
            if all(found) and len(set(found)) == len(found):
                for at, name in zip(group, found, strict=True):
                    names[at] = name
                break
    return names


def _stem(table: Table) -> str:
    return PurePath(table.source).stem


def _place(table: Table) -> str:
    return str(table.found.box).replace(":", "-") if table.sheet else ""


_TELLING: tuple[Callable[[Table], str], ...] = (
    lambda table: table.sheet or "",
    _stem,
    lambda table: (table.sheet and f"{_stem(table)} {table.sheet}".strip()) or "",
    lambda table: _place(table) and f"{table.name} {_place(table)}",
    lambda table: _place(table) and f"{table.sheet} {_place(table)}",
)
