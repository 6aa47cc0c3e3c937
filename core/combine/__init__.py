"""Tables that have the same columns, as one, with a column that says where each row is from."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from ..model.draft import Typed, unique_names
from ..table import Table
from ..values.cells import ColumnCells, type_name
from ..values.parts import MIXED, TEXT, Part, Varied, parts_of
from ..values.texts import interleaved
from ..writers.dataset import Dataset

SOURCE = "Source"


def same_columns(tables: Sequence[Table]) -> list[list[Table]]:
    """Groups whose column names are the same, in any order and letter case."""
    groups: dict[frozenset[str], list[Table]] = {}
    for table in tables:
        groups.setdefault(frozenset(_positions(table)), []).append(table)
    return list(groups.values())


def combine(tables: Sequence[Table]) -> Dataset:
    """One group of `same_columns`, in the first table's order of columns."""
    positions = [_positions(table) for table in tables]
    names, columns = [], []
    for key, first in positions[0].items():
        own = [(table, at[key]) for table, at in zip(tables, positions, strict=True)]
        pieces = [table.typed[at] for table, at in own]
        filled = [(table, at) for table, at in own if _has_values(table.typed[at])] or own
        name = filled[0][0].names[filled[0][1]]
        if len({table.typed[at].unit for table, at in filled}) > 1:
            # One name can't carry two currencies, so each value keeps its own sign.
            pieces = [ColumnCells.of(t.result.sheet, t.result.ids[:, at]).typed() for t, at in own]
            name = tables[0].stages[-1].before.names[first]
        names.append(name)
        columns.append(_joined(pieces))

    sources = _sources(tables)
    of_row = np.repeat(np.arange(len(tables)), [table.shape[0] for table in tables])
    source_column = Typed(TEXT, pa.array(sources, pa.large_string()).take(of_row))
    *names, source_name = unique_names([*names, SOURCE])
    remarks = [
        f"{source}: {text}"
        for source, table in zip(sources, tables, strict=True)
        for text in (*table.titles, *table.notes)
    ]
    files = {table.source for table in tables}
    return Dataset(
        "Combined",
        (source_name, *names),
        (source_column, *columns),
        keys=(source_name, *names),
        source=files.pop() if len(files) == 1 else "",
        notes=tuple(remarks),
    )


def _positions(table: Table) -> dict[str, int]:
    """By the names before Types, which may add a currency to one table's and not to another's."""
    return {name.casefold(): at for at, name in enumerate(table.stages[-1].before.names)}


def _sources(tables: Sequence[Table]) -> list[str]:
    """As much of file, sheet and place as it takes to tell the tables apart."""
    files = Counter(table.source for table in tables)
    sheets = Counter((table.source, table.sheet) for table in tables)
    sources = []
    for table in tables:
        parts = [table.source if len(files) > 1 else ""]
        if files[table.source] > 1:
            parts.append(table.sheet or "")
        if sheets[table.source, table.sheet] > 1:
            markup = table.original.markup
            # The line nearest to a table is its own; those further up often head the sheet.
            parts.append("".join(table.titles[-1:]) or (markup.heading if markup else table.range))
        sources.append(", ".join(filter(None, parts)) or table.source or "Table")
    return unique_names(sources)


def _has_values(column: Typed) -> bool:
    return bool(column.values.null_count < len(column.values))


def _joined(pieces: Sequence[Typed]) -> Typed:
    """Where the tables' types differ, each cell stays what it was in its own table."""
    filled = [piece for piece in pieces if _has_values(piece)] or pieces[:1]
    starts = np.cumsum([0, *(len(piece.values) for piece in pieces)]).tolist()
    parts = tuple(
        Part(part.rows + start, part.values, part.number_format)
        for piece, start in zip(pieces, starts, strict=False)
        if _has_values(piece)
        for part in parts_of(piece)
    )
    kind, unit = _common_type(filled), filled[0].unit
    if kind is None:
        return Varied(MIXED, interleaved(parts, starts[-1]), unit=unit, parts=parts)
    values = pa.concat_arrays(
        [p.values.cast(kind) if _has_values(p) else pa.nulls(len(p.values), kind) for p in pieces]
    )
    formats = {part.number_format for part in parts}
    if len(formats) > 1:
        return Varied(type_name(values), values, unit=unit, parts=parts)
    return Typed(type_name(values), values, "".join(formats), unit)


def _common_type(pieces: Sequence[Typed]) -> pa.DataType | None:
    if any(piece.type == MIXED for piece in pieces):
        return None
    kinds = {piece.values.type for piece in pieces}
    for narrow, wide in ((pa.int64(), pa.float64()), (pa.date32(), pa.timestamp("ms"))):
        if kinds == {narrow, wide}:
            return wide
    return kinds.pop() if len(kinds) == 1 else None
