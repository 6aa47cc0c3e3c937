"""Turn messy HTML tables and spreadsheets into clean ones."""

from .document import read_sheets, read_tables
from .errors import UnreadableInput
from .model.sheet import Sheet
from .settings import Settings
from .table import Table
from .views.notebook import explore
from .writers.format import CannotHold
from .writers.saving import CannotWrite, write_tables

__all__ = [
    "CannotHold",
    "CannotWrite",
    "Settings",
    "Sheet",
    "Table",
    "UnreadableInput",
    "explore",
    "read_sheets",
    "read_tables",
    "write_tables",
]
