"""What a column holds, from a sample, to tell whether another holds the same kind of thing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from ..model.sheet import Kind, Value
from ..table import Table
from ..values.date_forms import form_of
from ..values.number_forms import is_mark, may_be_number

_TABLES, _CELLS = 8, 60  # the most tables that are looked at, and cells in each
_SIZE_RATIO = 10  # typical numbers further apart than this are of something else
_FEWEST_SHARED = 3  # any two columns of yes and no share their values
_CODE = "code"  # a text with digits


@dataclass(frozen=True)
class Contents:
    kind: Kind | str | None  # of most values; None for an empty column
    size: float  # of a typical number; 0 when unknown
    texts: frozenset[str]

    def agrees_with(self, other: "Contents") -> bool:
        """Whether nothing speaks against them being one column."""
        if None in (self.kind, other.kind) or self.shares_values_with(other):
            return True
        small, large = sorted((self.size, other.size))
        return self.kind == other.kind and (not small or large <= small * _SIZE_RATIO)

    def shares_values_with(self, other: "Contents") -> bool:
        shared = len(self.texts & other.texts)
        return shared >= _FEWEST_SHARED and shared * 2 >= min(len(self.texts), len(other.texts))


def contents_of(columns: Sequence[tuple[Table, int]]) -> Contents:
    values: list[Value] = []
    for table, at in columns[:_TABLES]:
        known = table.typed[at].values.drop_null()
        values += known[:: len(known) // _CELLS + 1].to_pylist()
    values = [value for value in values if not (isinstance(value, str) and is_mark(value))]
    kinds = [_kind(value) for value in values]
    sizes = [abs(value) for value in values if isinstance(value, int | float) and value]
    texts = (
        str(v).casefold() for v, k in zip(values, kinds, strict=True) if k in (Kind.TEXT, _CODE)
    )
    return Contents(
        Counter(kinds).most_common(1)[0][0] if kinds else None,
        median(sizes) if sizes else 0,
        frozenset(texts),
    )


def _kind(value: Value) -> Kind | str:
    """A number or date that could be read two ways is still text in its own table."""
    if isinstance(value, str):
        if form_of(value):
            return Kind.DATE
        if may_be_number(value):
            return Kind.NUMBER
        return _CODE if any(map(str.isdigit, value)) else Kind.TEXT
    if isinstance(value, bool):
        return Kind.BOOLEAN
    return Kind.NUMBER if isinstance(value, int | float) else Kind.DATE
