"""Parquet, with the titles and notes as JSON in the file's metadata."""

import json
from collections.abc import Iterator, Sequence
from typing import IO

from ..values.parts import MIXED
from .dataset import Dataset
from .format import Format, Tick, columns_named, unwatched
from .json import metadata


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    import pyarrow.parquet as pq  # slow to import, and most downloads don't need it

    (dataset,) = datasets
    about = {"unmerge": json.dumps(metadata(dataset), ensure_ascii=False)}
    pq.write_table(dataset.to_arrow().replace_schema_metadata(about), file)
    tick(dataset.shape[0])


def _warnings(dataset: Dataset) -> Iterator[str]:
    if names := columns_named(dataset, (column.type == MIXED for column in dataset.columns)):
        yield f"A Parquet column has one type, so the numbers and dates in {names} become text."


PARQUET = Format(
    "parquet", "Parquet", "parquet", "application/vnd.apache.parquet", _write, warnings=_warnings
)
