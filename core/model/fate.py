"""The ends that a source cell can come to."""

from enum import StrEnum


class Fate(StrEnum):
    """What became of a source cell."""

    DATA = "data"
    HEADER = "header"
    SECTION = "section label"
    TITLE = "title"
    NOTE = "note"
    FIELD = "field"  # a labelled value beside the table, or its label
    NAVIGATION = "navigation"
    REPEATED_HEADER = "repeated header"
    JOINED = "joined to its number"
    COVERED = "hidden under a merged cell"
    CLEANED = "only spaces or marks"
    HIDDEN = "hidden in the workbook"
    TOTAL = "total"
    LEFT_OUT = "left out by you"
    CHANGED = "changed by you"
    OUTSIDE = "outside any table"


ANOTHER_TABLE = "in another table"  # said of a cell whose fate is not this table's to give
