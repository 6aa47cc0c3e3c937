"""A result as a pandas frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow as pa

from .draft import Column

if TYPE_CHECKING:
    import pandas as pd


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


def _levels(column: Column, name: str) -> tuple[str, ...]:
    """The last level ends as the name does, which may have got a currency or a repeat's number."""
    if len(column.path) < 2:
        return (name,)
    *groups, last = column.path
    own = name.startswith(groups[0]) and last in name
    return (*groups, name[name.rindex(last) :] if own else name)
