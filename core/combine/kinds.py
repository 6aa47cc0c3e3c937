"""Which tables are of one kind, and so worth putting together."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ..model.fate import Fate
from ..table import Table
from ..values.likeness import ALIKE, Words, header_words, likeness, likeness_keys
from .contents import contents_of

_MOST_COMPARED = 400  # pairs of names; more than that differ in tables that are not of one kind


class _Header(NamedTuple):
    width: int
    keys: dict[Words, frozenset[str]]  # of each name
    every_key: frozenset[str]


def same_columns(tables: Sequence[Table]) -> list[list[Table]]:
    """Groups whose column names are the same, in any order and letter case."""
    groups: dict[frozenset[str], list[Table]] = {}
    for table in tables:
        groups.setdefault(frozenset(map(str.casefold, table.untyped.names)), []).append(table)
    return list(groups.values())


def kinds_of(tables: Sequence[Table]) -> list[list[Table]]:
    """Groups that share most of their columns, each in the given order."""
    kinds: list[list[list[Table]]] = []
    headers: dict[Table, _Header] = {}
    for group in sorted(same_columns(tables), key=len, reverse=True):
        table = group[0]
        headers[table] = _header(table)
        for kind in kinds:
            if _are_alike(table, kind[0][0], headers):
                kind.append(group)
                break
        else:
            kinds.append([group])
    position = {table: at for at, table in enumerate(tables)}
    return [
        sorted((t for group in kind for t in group), key=position.__getitem__) for kind in kinds
    ]


def bare_headers(tables: Sequence[Table]) -> set[Table]:
    """An export with no rows reads as one row of data. The other tables show that it is none."""
    lone = [table for table in tables if table.shape[0] == 1 and not table.header_rows]
    headers = {frozenset(" ".join(p).casefold() for p in t.header_paths) for t in tables if lone}
    return {t for t in lone if frozenset(str(v or "").casefold() for v in t.rows()[0]) in headers}


def _header(table: Table) -> _Header:
    """The columns that a step adds are the same in tables of any kind."""
    draft = table.untyped
    named = [
        (column, header_words(name))
        for column, name in zip(draft.columns, draft.names, strict=True)
        if (column.path or column.name) and column.fate not in (Fate.FIELD, Fate.TITLE)
    ]
    names = [words for column, words in named if column.sources] or [words for _, words in named]
    keys = {words: likeness_keys(words) for words in names}
    return _Header(len(names), keys, frozenset().union(*keys.values()))


def _are_alike(table: Table, other: Table, headers: dict[Table, _Header]) -> bool:
    short, long = headers[table], headers[other]
    if short.width > long.width:
        short, long = long, short
    if not short.width:
        return table.shape[1] == other.shape[1] and all(
            contents_of([(table, at)]).agrees_with(contents_of([(other, at)]))
            for at in range(table.shape[1])
        )
    if 2 * sum(map(long.every_key.isdisjoint, short.keys.values())) >= short.width:
        return False
    missing, spare = short.keys.keys() - long.keys, long.keys.keys() - short.keys
    if len(missing) * len(spare) <= _MOST_COMPARED:
        missing -= {
            one
            for one, another in product(missing, spare)
            if short.keys[one] & long.keys[another] and likeness(one, another) in ALIKE
        }
    shared = short.width - len(missing)
    return shared * 2 > short.width and shared * 3 >= long.width
