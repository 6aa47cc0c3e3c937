"""A person's decisions about a table, in the coordinates of its source. They beat every guess."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal

from .places import Box, column_letter


class Scope(Enum):
    """What a correction decides, and so which part of the work has to heed it."""

    TABLES = auto()  # where the tables on a sheet lie
    HEADER = auto()
    ROW = auto()  # whether a row is data
    COLUMN = auto()
    OUTLINE = auto()  # what adds up what
    CONTENT = auto()  # what cells say


class Anchor(Enum):
    """What a correction is made at: what a person clicks, and what a recipe knows it by."""

    TABLE = auto()  # the table as a whole
    HEADING = auto()  # a row that is still itself when a column comes or goes
    ROW = auto()  # a row of data
    COLUMN = auto()
    CELL = auto()  # one cell, known by its row and its column
    VALUE = auto()  # every cell of a column that says what the clicked one does
    RANGE = auto()


class Decision(StrEnum):
    """Every correction, declared once. Menus, the list of changes and recipes derive from this.

    Recipes store the first words of each: never change those.
    """

    def __new__(cls, stored: str, *_: object) -> "Decision":
        action = str.__new__(cls, stored)
        action._value_ = stored
        return action

    def __init__(
        self,
        stored: str,
        scope: Scope,
        anchor: Anchor,
        label: str,
        sentence: str,
        asks: Literal["", "text", "type", "value", "separator"] = "",
    ) -> None:
        self.scope, self.anchor = scope, anchor
        self.label = label  # in a menu
        self.sentence = sentence  # in the list of changes; see `Correction.__str__`
        self.asks = asks  # what a person gives as the correction's text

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
    LEAVE_OUT_COLUMN = (
        "leave out column", Scope.COLUMN, Anchor.COLUMN,
        "Leave out this column", "Column {column} is left out",
    )  # fmt: skip
    TOTAL_COLUMN = (
        "total column", Scope.OUTLINE, Anchor.COLUMN,
        "This column is a total", "Column {column} is a total",
    )  # fmt: skip
    NOT_TOTAL_COLUMN = (
        "not total column", Scope.OUTLINE, Anchor.COLUMN,
        "This column is not a total", "Column {column} is not a total",
    )  # fmt: skip
    LABEL_COLUMN = (
        "label column", Scope.COLUMN, Anchor.COLUMN,
        "Unpivot: keep as a label", "Column {column} stays a label",
    )  # fmt: skip
    VALUE_COLUMN = (
        "value column", Scope.COLUMN, Anchor.COLUMN,
        "Unpivot: these are values", "Column {column} is unpivoted",
    )  # fmt: skip
    RENAME = (
        "rename", Scope.COLUMN, Anchor.COLUMN,
        "Rename", "Column {column} is called “{text}”", "text",
    )  # fmt: skip
    SET_TYPE = (
        "set type", Scope.COLUMN, Anchor.COLUMN,
        "Read as", "Column {column} is read as {text}", "type",
    )  # fmt: skip
    SPLIT_COLUMN = (
        "split column", Scope.CONTENT, Anchor.COLUMN,
        "Split this column", "Column {column} is split at “{text}”", "separator",
    )  # fmt: skip
    SET_VALUE = (
        "set value", Scope.CONTENT, Anchor.CELL,
        "Change this value", "Cell {column}{row} is changed from “{old}” to “{text}”", "value",
    )  # fmt: skip
    REPLACE = (
        "replace", Scope.CONTENT, Anchor.VALUE,
        "Replace it throughout the column", "In column {column}, “{old}” is replaced by “{text}”",
        "value",
    )  # fmt: skip
    LEAVE_OUT_LIKE = (
        "leave out like", Scope.CONTENT, Anchor.VALUE,
        "Leave out all rows like this one", "Rows with “{old}” in column {column} are left out",
    )  # fmt: skip
    JOIN_ABOVE = (
        "join above", Scope.CONTENT, Anchor.ROW,
        "Join to the row above", "Row {row} is joined to the row above",
    )  # fmt: skip


@dataclass(frozen=True)
class Correction:
    """`row` and `column` name a slot of the table, since a sheet can hold several tables.

    A row's correction may give any column of the table, and a column's any row.
    """

    action: Decision
    sheet: int  # position among the file's sheets
    row: int
    column: int
    text: str = ""  # the new name, type, value or separator
    box: Box | None = None  # the table's range; `row` and `column` are then its first slot
    added: str = ""  # names a column that a step added, which has no place in the source
    old: str = ""  # what the clicked cell said

    def __str__(self) -> str:
        column = f"“{self.added}”" if self.added else column_letter(self.column)
        return self.action.sentence.format(
            row=self.row + 1, column=column, text=self.text, box=self.box, old=self.old
        )


ACTIONS = {action.value: action for action in Decision}  # by the words that recipes store

# In the order they were made. Where two disagree, the later one holds.
Corrections = tuple[Correction, ...]


def row_decisions(corrections: Corrections) -> dict[int, Decision]:
    """The rows that a person left out, kept as data or made a section."""
    decided: dict[int, Decision] = {}
    for one in corrections:
        if one.action.scope is Scope.ROW:
            decided[one.row] = one.action
        elif one.action in (Decision.HEADER_STARTS, Decision.HEADER_ENDS):
            decided.pop(one.row, None)
    return decided
