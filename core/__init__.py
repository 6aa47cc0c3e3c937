"""Turn messy HTML tables and spreadsheets into clean ones."""

from .document import read_sheets, read_tables
from .errors import UnreadableInput
from .model.sheet import Sheet
from .settings import Settings
from .table import Table
from .views.notebook import explore

__all__ = ["Settings", "Sheet", "Table", "UnreadableInput", "explore", "read_sheets", "read_tables"]
