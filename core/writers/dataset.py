"""What a download holds of one table, be it cleaned from a file or combined from several."""

from dataclasses import dataclass
from pathlib import PurePath

import pyarrow as pa

from ..model.draft import Typed, unique_names
from ..table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    label: str  # for a worksheet, a database table or a file
    names: tuple[str, ...]
    columns: tuple[Typed, ...]
    keys: tuple[str, ...]  # each column's letter in the source, or else its name
    source: str = ""
    sheet: str | None = None
    range: str = ""
    titles: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, table: "Table | Dataset") -> "Dataset":
        if isinstance(table, Dataset):
            return table
        return cls(
            table.sheet or PurePath(table.source).stem or "Table",
            tuple(table.names),
            table.typed,
            tuple(unique_names([column.key for column in table.result.columns])),
            table.source,
            table.sheet,
            table.range,
            tuple(table.titles),
            tuple(table.notes),
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0].values) if self.columns else 0, len(self.columns)

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """The titles and notes, each after the word for what it is."""
        return [("Title", text) for text in self.titles] + [("Note", text) for text in self.notes]

    def to_arrow(self) -> pa.Table:
        return pa.table([column.values for column in self.columns], names=self.names)
