"""Turn messy HTML tables and spreadsheets into clean ones."""

from .combine import Combined
from .errors import UnreadableInput
from .library import combine_tables, read_sheets, read_tables
from .model.sheet import Sheet
from .settings import Settings
from .table import Table
from .views.notebook import explore
from .writers.format import CannotHold
from .writers.saving import CannotWrite, write_tables
from .writers.unmerged import unmerge_workbook

__all__ = [
    "CannotHold",
    "CannotWrite",
    "Combined",
    "Settings",
    "Sheet",
    "Table",
    "UnreadableInput",
    "combine_tables",
    "explore",
    "read_sheets",
    "read_tables",
    "unmerge_workbook",
    "write_tables",
]
