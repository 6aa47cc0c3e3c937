"""What finding a table hands on to the steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .doubt import Doubt
from .fate import Fate


@dataclass(frozen=True)
class Layout:
    """What the rows at a table's edges were judged to be. Set aside and Header act on it."""

    header_rows: tuple[int, ...] = ()  # source rows, as in all of these
    margins: Mapping[int, Fate] = field(default_factory=dict)  # titles, notes and navigation
    beside: Fate = Fate.NOTE  # of the cells to the left and right
    ruler: int | None = None  # a column that only numbers the rows of a spreadsheet's export
    like_headers: tuple[int, ...] = ()  # rows among the data that look like a header
    margins_why: tuple[str, ...] = ()
    margins_doubts: tuple[Doubt, ...] = ()
    header_why: tuple[str, ...] = ()
    header_doubts: tuple[Doubt, ...] = ()
