"""Turn messy HTML tables and spreadsheets into clean ones."""

from .document import read_sheets, read_tables
from .errors import UnreadableInput
from .settings import Settings
from .sheet import Sheet
from .table import Table
from .views.notebook import explore

__all__ = ["Settings", "Sheet", "Table", "UnreadableInput", "explore", "read_sheets", "read_tables"]
