"""A SQLite database, built in memory: a table for each table, and one for titles and notes."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import IO

import pyarrow as pa

from ..model.draft import Typed
from ..model.sheet import Value
from ..values.parts import MIXED, python_values
from .dataset import Dataset
from .format import Format, Tick, chunks, iso, unwatched
from .names import distinct

MAX_COLUMNS = 2000
_NOTES = "Titles and notes"
_RESERVED = re.compile("^(?=sqlite_)", re.IGNORECASE)
_TYPES = {pa.int64(): "INTEGER", pa.bool_(): "INTEGER", pa.float64(): "REAL"}


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    labels = [_RESERVED.sub("_", dataset.label) for dataset in datasets]
    *names, notes_name = distinct([*labels, _NOTES])
    with closing(sqlite3.connect(":memory:")) as database:
        notes = []
        for name, dataset in zip(names, datasets, strict=True):
            types = dict(zip(dataset.names, map(_type, dataset.columns), strict=True))
            _add(database, name, types, _rows(dataset, tick))
            notes += [(name, *remark) for remark in dataset.remarks]
        if notes:
            _add(database, notes_name, dict.fromkeys(("Table", "Kind", "Text"), "TEXT"), notes)
        database.commit()
        file.write(database.serialize())


def _add(
    database: sqlite3.Connection, name: str, types: dict[str, str], rows: Iterable[Sequence[Value]]
) -> None:
    columns = ", ".join(f"{_quoted(column)} {kind}" for column, kind in types.items())
    database.execute(f"CREATE TABLE {_quoted(name)} ({columns})")
    database.executemany(
        f"INSERT INTO {_quoted(name)} VALUES ({', '.join('?' * len(types))})", rows
    )


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "\u2400") + '"'


def _type(column: Typed) -> str:
    """With no declared type, SQLite keeps each value as it is given."""
    return "" if column.type == MIXED else _TYPES.get(column.values.type, "TEXT")


def _rows(dataset: Dataset, tick: Tick) -> Iterator[Sequence[Value]]:
    for start, stop in chunks(dataset, tick):
        columns = (python_values(column, start, stop) for column in dataset.columns)
        yield from zip(*(map(_storable, values) for values in columns), strict=True)


def _storable(value: Value) -> Value:
    return value if value is None or isinstance(value, str | int | float) else iso(value)


def _refusals(dataset: Dataset) -> Iterator[str]:
    if dataset.shape[1] > MAX_COLUMNS:
        yield (
            f"SQLite holds {MAX_COLUMNS:,} columns, and this table has {dataset.shape[1]:,}: "
            "choose CSV or Parquet."
        )


SQLITE = Format(
    "sqlite",
    "SQLite",
    "sqlite",
    "application/vnd.sqlite3",
    _write,
    holds_several=True,
    refusals=_refusals,
)
