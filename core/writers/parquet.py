"""Parquet, with the titles and notes as JSON in the file's metadata."""

import json
from collections.abc import Iterator, Sequence
from typing import IO

import pyarrow as pa

from ..limits import MAX_SLOTS
from ..model.strings import decoded
from ..values.parts import MIXED
from .dataset import Dataset
from .format import Format, Tick, chunks, columns_named, unwatched
from .json import metadata


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    import pyarrow.parquet as pq  # slow to import, and most downloads don't need it

    (dataset,) = datasets
    about = {"unmerge": json.dumps(metadata(dataset), ensure_ascii=False)}

    def rows(start: int, stop: int) -> pa.Table:
        columns = [decoded(column.values[start:stop]) for column in dataset.columns]
        return pa.table(columns, names=dataset.names, metadata=about)

    with pq.ParquetWriter(file, rows(0, 0).schema) as writer:
        for start, stop in chunks(dataset, tick, MAX_SLOTS):
            writer.write_table(rows(start, stop))


def _warnings(dataset: Dataset) -> Iterator[str]:
    if names := columns_named(dataset, (column.type == MIXED for column in dataset.columns)):
        yield f"A Parquet column has one type, so the numbers and dates in {names} become text."


PARQUET = Format(
    "parquet",
    "Parquet",
    "parquet",
    "application/vnd.apache.parquet",
    _write,
    stores_text_once=True,
    warnings=_warnings,
)
