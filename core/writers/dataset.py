"""What a download holds of one table, be it cleaned from a file or combined from several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import pyarrow as pa

from ..combine import Combined
from ..model.draft import Typed, unique_names
from ..model.frames import as_table
from ..model.sheet import Value
from ..naming import table_names
from ..result import Result
from ..table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    label: str  # for a worksheet, a database table or a file
    names: list[str]
    columns: tuple[Typed, ...]
    keys: tuple[str, ...]  # each column's letter in the source, or else its name
    source: str = ""
    sheet: str | None = None
    range: str = ""
    titles: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    fields: tuple[tuple[str, Value], ...] = ()  # labelled values from around the table
    title: str = ""  # the line that says what it is
    table: Table | None = None  # that it was made of, unless of several

    @classmethod
    def of(cls, table: "Result | Dataset") -> "Dataset":
        if isinstance(table, Dataset):
            return table
        if isinstance(table, Combined):
            files, names = {one.source for one in table.tables}, table.names
            source = files.pop() if len(files) == 1 else ""
            return cls(
                "Combined", names, table.typed, tuple(names), source, notes=tuple(table.notes)
            )
        assert isinstance(table, Table)
        source = table.source.encode(errors="replace").decode()  # a file's name need not be UTF-8
        titles = tuple(table.plain_titles)
        return cls(
            table.sheet or PurePath(source).stem or "Table",
            table.names,
            table.typed,
            tuple(unique_names([column.key for column in table.result.columns])),
            source,
            table.sheet,
            table.range,
            titles,
            tuple(table.plain_notes),
            tuple(table.fields.items()),
            table.title if table.title in titles or not titles else titles[0],
            table,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0].values) if self.columns else 0, len(self.columns)

    @property
    def subtitles(self) -> list[str]:
        return [text for text in self.titles if text != self.title]

    @property
    def remarks(self) -> list[tuple[str, str, Value]]:
        """What stood around the table: the word for what it is, its text, and a field's value."""
        return [
            *(("Title", text, None) for text in self.titles),
            *(("Field", name, value) for name, value in self.fields),
            *(("Note", text, None) for text in self.notes),
        ]

    def to_arrow(self) -> pa.Table:
        return as_table(self.columns, self.names)


def told_apart(datasets: Sequence[Dataset]) -> list[Dataset]:
    """Where a file's tables share a sheet or page, they all go by their own names instead."""
    counts = Counter((dataset.source, dataset.label) for dataset in datasets)
    crowded = {source: list[Table]() for (source, _), count in counts.items() if count > 1}
    # A page's tables have nothing else to go by, so they are all titled or all numbered.
    for one in (one for one in datasets if not (one.sheet or one.title)):
        crowded.pop(one.source, None)
    for one in datasets:
        if one.table and one.source in crowded:
            crowded[one.source].append(one.table)
    names = {
        table: " ".join(name.encode(errors="replace").decode().split())
        for own in crowded.values()
        for table, name in zip(own, table_names(own), strict=True)
    }
    return [replace(one, label=names[one.table]) if one.table in names else one for one in datasets]
