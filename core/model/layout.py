"""What finding a table hands on to the steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .doubt import Doubt
from .fate import Fate
from .sheet import Value


@dataclass(frozen=True)
class Field:
    """A labelled value outside the table, such as an invoice's number."""

    label: str  # without its colon, and unique among the table's fields
    value: Value  # as stored
    label_cell: int
    value_cell: int  # the label's too, where one cell holds "Label: value"


@dataclass(frozen=True)
class Layout:
    """What the rows at a table's edges were judged to be. Set aside and Header act on it."""

    header_rows: tuple[int, ...] = ()  # source rows, as in all of these
    margins: Mapping[int, Fate] = field(default_factory=dict)  # titles, notes and navigation
    beside: Fate = Fate.NOTE  # of the cells to the left and right
    fields: tuple[Field, ...] = ()  # in reading order; they lie in the margins or beside
    field_cells: tuple[int, ...] = ()  # the ids of the cells that hold nothing but fields
    is_plain: bool = False  # each row under the header is well filled, and none is a header
    ruler: int | None = None  # a column that only numbers the rows of a spreadsheet's export
    like_headers: tuple[int, ...] = ()  # rows among the data that look like a header
    margins_why: tuple[str, ...] = ()
    margins_doubts: tuple[Doubt, ...] = ()
    header_why: tuple[str, ...] = ()
    header_doubts: tuple[Doubt, ...] = ()
