"""A result as an Arrow table or a pandas frame, and as a notebook shows it."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

import pyarrow as pa

from ..limits import MAX_DECODED_BYTES
from .draft import Column, Typed
from .phrases import counted
from .strings import decoded, decoded_bytes

if TYPE_CHECKING:
    import pandas as pd

_ROWS_SHOWN = 20


def as_table(columns: Sequence[Typed], names: Sequence[str]) -> pa.Table:
    """Text is plain, unless repeating it for every row would take too much memory."""
    arrays = [column.values for column in columns]
    encoded = (values for values in arrays if pa.types.is_dictionary(values.type))
    fits = sum(map(decoded_bytes, encoded)) <= MAX_DECODED_BYTES
    return pa.table(list(map(decoded, arrays)) if fits else arrays, names=list(names))


def as_frame(table: pa.Table, columns: Sequence[Column] | None = None) -> "pd.DataFrame":
    """With `columns`, the frame's columns are a MultiIndex of their header levels."""
    import pandas as pd  # slow to import, and most downloads don't need it

    # Whole numbers stay whole where a column has blanks.
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=nullable.get, date_as_object=False, use_threads=False
    )
    # Rows share one str. As categories, a column would take no new text.
    for field in table.schema:
        if pa.types.is_dictionary(field.type):
            frame[field.name] = frame[field.name].astype(object)
    if columns:
        paths = list(map(_levels, columns, table.column_names))
        depth = max(map(len, paths))
        # pandas skips empty last levels, so that frame["Name"] is one column.
        frame.columns = pd.MultiIndex.from_tuples([p + ("",) * (depth - len(p)) for p in paths])
    return frame


def as_html(table: pa.Table, sentences: Sequence[str]) -> str:
    lines = "".join(f"<div>{escape(text)}</div>" for text in sentences)
    rows = as_frame(table.slice(0, _ROWS_SHOWN)).to_html(index=False, na_rep="")
    size = f"{counted(table.num_rows, 'row')} × {counted(table.num_columns, 'column')}"
    # Jupyter would typeset whatever stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{lines}{rows}<div>{size}</div></div>'


def _levels(column: Column, name: str) -> tuple[str, ...]:
    """The last level ends as the name does, which may have got a currency or a repeat's number."""
    if len(column.path) < 2:
        return (name,)
    *groups, last = column.path
    own = name.startswith(groups[0]) and last in name
    return (*groups, name[name.rindex(last) :] if own else name)
