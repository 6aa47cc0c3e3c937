"""A SQLite database: a table for each table, and one for titles and notes."""

import re
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import pyarrow as pa

from ..limits import MAX_DOWNLOAD_TEXT_BYTES
from ..model.draft import Typed
from ..model.sheet import Value
from ..values.parts import MIXED, python_values
from .dataset import Dataset, told_apart
from .format import Format, Tick, chunks, plain, text_bytes, unwatched
from .names import distinct
from .remarks import REMARKS, remarks_table

MAX_COLUMNS = 2000
_RESERVED = re.compile("^(?=sqlite_)", re.IGNORECASE)
_TYPES = {pa.int64(): "INTEGER", pa.bool_(): "INTEGER", pa.float64(): "REAL"}


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    if sum(text_bytes(dataset) for dataset in datasets) <= MAX_DOWNLOAD_TEXT_BYTES:
        with closing(sqlite3.connect(":memory:")) as database:
            _fill(database, datasets, tick)
            file.write(database.serialize())
        return
    with TemporaryDirectory() as folder:  # never in the app, which refuses so much text
        path = Path(folder, "tables.sqlite")
        with closing(sqlite3.connect(path)) as database:
            _fill(database, datasets, tick)
        with path.open("rb") as built:
            shutil.copyfileobj(built, file)


def _fill(database: sqlite3.Connection, datasets: Sequence[Dataset], tick: Tick) -> None:
    labels = [_RESERVED.sub("_", dataset.label) for dataset in told_apart(datasets)]
    *names, last = distinct([*labels, REMARKS])
    tables = dict(zip(names, datasets, strict=True))
    for name, dataset in tables.items():
        _add(database, name, dataset, tick)
    if remarks := remarks_table(tables, "Table"):
        _add(database, last, remarks, unwatched)
    database.commit()


def _add(database: sqlite3.Connection, name: str, dataset: Dataset, tick: Tick) -> None:
    types = zip(dataset.names, map(_type, dataset.columns), strict=True)
    columns = ", ".join(f"{_quoted(column)} {kind}" for column, kind in types)
    database.execute(f"CREATE TABLE {_quoted(name)} ({columns})")
    places = ", ".join("?" * len(dataset.names))
    database.executemany(f"INSERT INTO {_quoted(name)} VALUES ({places})", _rows(dataset, tick))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "\u2400") + '"'


def _type(column: Typed) -> str:
    """With no declared type, SQLite keeps each value as it is given."""
    return "" if column.type == MIXED else _TYPES.get(column.values.type, "TEXT")


def _rows(dataset: Dataset, tick: Tick) -> Iterator[Sequence[Value]]:
    for start, stop in chunks(dataset, tick):
        columns = (python_values(column, start, stop) for column in dataset.columns)
        yield from zip(*(map(plain, values) for values in columns), strict=True)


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
