"""Turn messy HTML tables and spreadsheets into clean ones."""

from importlib import import_module
from typing import TYPE_CHECKING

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

# Each name is imported on first use, so that the command loads only what it needs.
_HOMES = {
    "Combined": ".combine",
    "UnreadableInput": ".errors",
    "combine_tables": ".library",
    "read_sheets": ".library",
    "read_tables": ".library",
    "Sheet": ".model.sheet",
    "Settings": ".settings",
    "Table": ".table",
    "explore": ".views.notebook",
    "CannotHold": ".writers.format",
    "CannotWrite": ".writers.saving",
    "write_tables": ".writers.saving",
    "unmerge_workbook": ".writers.unmerged",
}

if TYPE_CHECKING:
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
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
