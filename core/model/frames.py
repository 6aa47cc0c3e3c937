"""A result as a pandas frame, and as a notebook shows it."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

import pyarrow as pa

from .draft import Column
from .phrases import counted

if TYPE_CHECKING:
    import pandas as pd

_ROWS_SHOWN = 20


def as_frame(table: pa.Table, columns: Sequence[Column] | None = None) -> "pd.DataFrame":
    """With `columns`, the frame's columns are a MultiIndex of their header levels."""
    import pandas as pd  # slow to import, and most downloads don't need it

    # Whole numbers stay whole where a column has blanks.
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=nullable.get, date_as_object=False, use_threads=False
    )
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
