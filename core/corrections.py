"""A person's decisions about a table, in the coordinates of its source. They beat every guess."""

from dataclasses import dataclass
from enum import StrEnum

from .places import Box, column_letter


class Action(StrEnum):
    """Recipes store these values: never change one."""

    HEADER_STARTS = "header starts"
    HEADER_ENDS = "header ends"
    NO_HEADER = "no header"
    LEAVE_OUT_ROW = "leave out row"
    KEEP_ROW = "keep row"
    SECTION_ROW = "section row"
    SPLIT = "split"  # a new table begins at the row
    JOIN_BELOW = "join below"
    TABLE_RANGE = "table range"
    LEAVE_OUT_COLUMN = "leave out column"
    RENAME = "rename"
    SET_TYPE = "set type"


_WORDS = {
    Action.HEADER_STARTS: "Header starts at row {row}",
    Action.HEADER_ENDS: "Header ends at row {row}",
    Action.NO_HEADER: "The table has no header",
    Action.LEAVE_OUT_ROW: "Row {row} is left out",
    Action.KEEP_ROW: "Row {row} is kept as data",
    Action.SECTION_ROW: "Row {row} is a section",
    Action.SPLIT: "A new table starts at row {row}",
    Action.JOIN_BELOW: "The table at row {row} is joined with the one below",
    Action.TABLE_RANGE: "The table is {box}",
    Action.LEAVE_OUT_COLUMN: "Column {column} is left out",
    Action.RENAME: "Column {column} is called “{text}”",
    Action.SET_TYPE: "Column {column} is read as {text}",
}


@dataclass(frozen=True)
class Correction:
    """`row` and `column` name a slot of the table, since a sheet can hold several tables.

    A row's correction may give any column of the table, and a column's any row.
    """

    action: Action
    sheet: int  # position among the file's sheets
    row: int
    column: int
    text: str = ""  # the new name or type
    box: Box | None = None  # the table's range; `row` and `column` are then its first slot
    added: str = ""  # names a column that a step added, which has no place in the source

    def __str__(self) -> str:
        column = f"“{self.added}”" if self.added else column_letter(self.column)
        return _WORDS[self.action].format(
            row=self.row + 1, column=column, text=self.text, box=self.box
        )


# In the order they were made. Where two disagree, the later one holds.
Corrections = tuple[Correction, ...]


def row_decisions(corrections: Corrections) -> dict[int, Action]:
    """The rows that a person left out, kept as data or made a section."""
    decided: dict[int, Action] = {}
    for one in corrections:
        if one.action in (Action.LEAVE_OUT_ROW, Action.KEEP_ROW, Action.SECTION_ROW):
            decided[one.row] = one.action
        elif one.action in (Action.HEADER_STARTS, Action.HEADER_ENDS):
            decided.pop(one.row, None)
    return decided
