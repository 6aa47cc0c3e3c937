"""How a person says a table is laid out, in the coordinates of its source. It beats every guess."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from .places import Box, column_letter


class Scope(Enum):
    """What a correction decides, and so which part of the work has to heed it."""

    TABLES = auto()  # where the tables on a sheet lie
    HEADER = auto()
    ROW = auto()  # whether a row is data
    OUTLINE = auto()  # what adds up what


class Anchor(Enum):
    """What a correction is made at: what a person clicks, and what a recipe knows it by."""

    TABLE = auto()  # the table as a whole
    HEADING = auto()  # a row that is still itself when a column comes or goes
    ROW = auto()  # a row of data
    COLUMN = auto()
    RANGE = auto()


class Decision(StrEnum):
    """Every correction, declared once. Menus, the list of changes and recipes derive from this.

    Recipes store the first words of each: never change those.
    """

    def __new__(cls, stored: str, *_: object) -> "Decision":
        decision = str.__new__(cls, stored)
        decision._value_ = stored
        return decision

    def __init__(
        self,
        stored: str,
        scope: Scope,
        anchor: Anchor,
        label: str,
        sentence: str,
    ) -> None:
        self.scope, self.anchor = scope, anchor
        self.label = label  # in a menu
        self.sentence = sentence  # in the list of changes; see `Correction.__str__`

    HEADER_STARTS = (
        "header starts", Scope.HEADER, Anchor.HEADING,
        "Header starts here", "Header starts at row {row}",
    )  # fmt: skip
    HEADER_ENDS = (
        "header ends", Scope.HEADER, Anchor.HEADING,
        "Header ends here", "Header ends at row {row}",
    )  # fmt: skip
    NO_HEADER = (
        "no header", Scope.HEADER, Anchor.TABLE,
        "The table has no header", "The table has no header",
    )  # fmt: skip
    KEEP_ROW = (
        "keep row", Scope.ROW, Anchor.ROW,
        "Keep this row as data", "Row {row} is kept as data",
    )  # fmt: skip
    SECTION_ROW = (
        "section row", Scope.ROW, Anchor.ROW,
        "This is a section heading", "Row {row} is a section",
    )  # fmt: skip
    LEAVE_OUT_ROW = (
        "leave out row", Scope.ROW, Anchor.ROW,
        "Leave out this row", "Row {row} is left out",
    )  # fmt: skip
    TOTAL_ROW = (
        "total row", Scope.OUTLINE, Anchor.ROW,
        "This row is a total", "Row {row} is a total",
    )  # fmt: skip
    NOT_TOTAL_ROW = (
        "not total row", Scope.OUTLINE, Anchor.ROW,
        "This row is not a total", "Row {row} is not a total",
    )  # fmt: skip
    SPLIT = (
        "split", Scope.TABLES, Anchor.HEADING,
        "Split: a new table starts here", "A new table starts at row {row}",
    )  # fmt: skip
    JOIN_BELOW = (
        "join below", Scope.TABLES, Anchor.HEADING,
        "Join with the table below", "The table at row {row} is joined with the one below",
    )  # fmt: skip
    TABLE_RANGE = (
        "table range", Scope.TABLES, Anchor.RANGE,
        "This is the table", "The table is {box}",
    )  # fmt: skip
    TOTAL_COLUMN = (
        "total column", Scope.OUTLINE, Anchor.COLUMN,
        "This column is a total", "Column {column} is a total",
    )  # fmt: skip
    NOT_TOTAL_COLUMN = (
        "not total column", Scope.OUTLINE, Anchor.COLUMN,
        "This column is not a total", "Column {column} is not a total",
    )  # fmt: skip


@dataclass(frozen=True)
class Correction:
    """`row` and `column` name a slot of the table, since a sheet can hold several tables.

    A row's correction may give any column of the table, and a column's any row.
    """

    decision: Decision
    sheet: int  # position among the file's sheets
    row: int
    column: int
    box: Box | None = None  # the table's range; `row` and `column` are then its first slot

    def __str__(self) -> str:
        column = column_letter(self.column)
        return self.decision.sentence.format(row=self.row + 1, column=column, box=self.box)


DECISIONS = {decision.value: decision for decision in Decision}  # by the words that recipes store

# In the order they were made. Where two disagree, the later one holds.
Corrections = tuple[Correction, ...]


def row_decisions(corrections: Corrections) -> dict[int, Decision]:
    """The rows that a person left out, kept as data or made a section."""
    decided: dict[int, Decision] = {}
    for one in corrections:
        if one.decision.scope is Scope.ROW:
            decided[one.row] = one.decision
        elif one.decision in (Decision.HEADER_STARTS, Decision.HEADER_ENDS):
            decided.pop(one.row, None)
    return decided
