"""A file read once, and the tables in it for any settings and corrections."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from .errors import UnreadableInput
from .limits import MAX_FILE_BYTES
from .model.corrections import Corrections
from .model.sheet import Sheet
from .readers import PrintChoices, Progress, read
from .settings import Settings
from .steps.find import find_tables
from .table import Table

Source = str | PathLike[str] | bytes | BinaryIO

_SEPARATORS = {"auto": "", "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
_DEFAULT = Settings()


@dataclass(frozen=True, eq=False)
class Document:
    name: str  # the file's name without its folder; "" when it has none
    sheets: tuple[Sheet, ...]
    # Fitting a recipe works out the very tables that are asked for next.
    _last: list[Table] = field(default_factory=list, init=False, repr=False)

    def tables(self, settings: Settings = _DEFAULT, corrections: Corrections = ()) -> list[Table]:
        """Data tables, then those of hidden sheets, then the rest (see `Table.is_data`).

        Never empty, and the first is a data table. Each runs its steps when first asked.
        """
        last = list(self._last)
        if last and (last[0].settings, last[0].file_corrections) == (settings, corrections):
            return last
        finds = find_tables(self.sheets, settings, corrections)
        if not finds:
            raise UnreadableInput("There is nothing in this file: check that it is the right one.")
        tables = self._last[:] = [Table(self.name, find, settings, corrections) for find in finds]
        return tables


def open_document(
    source: Source, settings: Settings = _DEFAULT, name: str = "", progress: Progress | None = None
) -> Document:
    """Only the settings of the step "read" matter here."""
    data = source_bytes(source)
    choices = PrintChoices(settings.wrapped_lines, settings.column_edges)
    sheets = read(data, settings.encoding, _SEPARATORS[settings.csv_separator], progress, choices)
    if len(sheets) > 1:
        texts = tuple(sheet.texts for sheet in sheets)
        sheets = [replace(sheet, file_texts=texts) for sheet in sheets]
    path = source if isinstance(source, str | PathLike) else str(getattr(source, "name", ""))
    # A file's name need not be UTF-8, as all the text that we write must be.
    return Document((name or Path(path).name).encode(errors="replace").decode(), tuple(sheets))


def source_bytes(source: Source) -> bytes:
    """One byte past the limit at most, which is enough for a reader to refuse the file."""
    if isinstance(source, str | PathLike):
        try:
            with Path(source).open("rb") as file:
                return source_bytes(file)
        except OSError as error:
            cause = (error.strerror or "it can't be read").lower()
            raise UnreadableInput(f"The file can't be opened ({cause}): check its name.") from None
    return source if isinstance(source, bytes) else source.read(MAX_FILE_BYTES + 1)
