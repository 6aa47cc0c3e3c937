"""JSON: one object a table, with `metadata`, `headers` and one line of `data` a row."""

import json
from collections.abc import Sequence
from typing import IO, Any

from ..values.parts import python_values
from .dataset import Dataset
from .format import Format, Tick, chunks, iso, plain, unwatched

_encode = json.JSONEncoder(ensure_ascii=False, default=iso).encode


def metadata(dataset: Dataset) -> dict[str, Any]:
    height, width = dataset.shape
    fields = {name: plain(value) for name, value in dataset.fields}
    return {
        "source": dataset.source,
        "sheet": dataset.sheet,
        "range": dataset.range,
        "title": dataset.title,
        "subtitles": dataset.subtitles,
        "notes": dataset.notes,
        **({"fields": fields} if fields else {}),
        "row_count": height,
        "column_count": width,
    }


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    (dataset,) = datasets
    headers = dict(zip(dataset.keys, dataset.names, strict=True))
    head = json.dumps(
        {"metadata": metadata(dataset), "headers": headers}, ensure_ascii=False, indent=2
    )
    file.write(head.removesuffix("\n}").encode() + b',\n  "data": [')
    for start, stop in chunks(dataset, tick):
        rows = zip(*(python_values(column, start, stop) for column in dataset.columns), strict=True)
        lines = (_encode(dict(zip(dataset.names, row, strict=True))) for row in rows)
        file.write(((",\n    " if start else "\n    ") + ",\n    ".join(lines)).encode())
    file.write(b"\n  ]\n}\n")


JSON = Format("json", "JSON", "json", "application/json", _write, is_text=True)
