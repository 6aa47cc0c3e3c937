"""Whether a change left the tables as they were, in all that a person can see or download."""

from collections.abc import Sequence

from ..result import Result
from ..table import Table


def are_alike(before: Sequence[Table], after: Sequence[Table]) -> bool:
    return len(before) == len(after) and all(
        old is new or (_outward(old) == _outward(new) and same_values(old, new))
        for old, new in zip(before, after, strict=True)
    )


def same_values(before: Result, after: Result) -> bool:
    return before.shape == after.shape and bool(before.to_arrow().equals(after.to_arrow()))


def _outward(table: Table) -> tuple[object, ...]:
    """All but the values. A total that is marked matters even while it stays in the table."""
    outline = table.untyped.outline
    axes = (outline.rows, outline.columns) if outline else ()
    totals = [axis.repeats.nonzero()[0].tolist() for axis in axes]
    doubts = [one.message for one in table.doubts]
    return table.is_data, table.range, table.titles, table.notes, doubts, any(totals) and totals
