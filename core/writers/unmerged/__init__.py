"""The same workbook, unmerged. Only the merged cells' XML changes; every other part is copied.

`merges` finds what the merges hold, `dependents` what reads them, `plan` what becomes of each,
`messages` says so, and `fill` and `package` do it.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import PurePath

from ...document import Source, open_document, source_bytes
from ...errors import UnreadableInput
from ...limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from ...model.fate import Fate
from ...model.lazy import lazy
from ...model.phrases import listed, quoted
from ...readers import Progress, refusals
from ...readers.archive import SIGNATURE, Archive
from ...readers.damage import refusing_damage
from ...readers.xlsx import is_xlsx
from ...table import Table
from .. import Preview
from ..names import file_stem
from .dependents import Dependent, dependents
from .merges import BookMerges
from .messages import messages
from .package import CONTENT_TYPES, repacked
from .plan import Choices, Titles, Unmerging, planned

__all__ = ["Choices", "MergedWorkbook", "UnmergedWorkbook", "unmerge_workbook"]

OTHER_FORMAT = (
    "Only an .xlsx or .xlsm workbook can be given back unmerged: "
    "open this file in Excel or LibreOffice, save it as .xlsx, and use that."
)
_TOO_LARGE = (
    "Filled, this workbook would be too large: choose fewer sheets, or download its tables."
)
_CELL_BYTES = 30  # of markup, besides the content
_KINDS = {  # by what the workbook calls itself, since Excel refuses a file whose ending differs
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    "xltm": "application/vnd.ms-excel.template.macroEnabled.12",
    "xltx": "application/vnd.openxmlformats-officedocument.spreadsheetml.template",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_USUAL = Choices()


class UnmergedWorkbook(bytes):
    """The file's bytes, with what the app would say of it."""

    warnings: tuple[str, ...] = ()


def unmerge_workbook(
    source: Source,
    *,
    sheets: Collection[str] | None = None,
    keep_titles: bool = False,
    fill_numbers: bool = False,
    fill_labels: bool = False,
) -> UnmergedWorkbook:
    """The same .xlsx or .xlsm file, with each merged value in all its cells.

    `sheets` names those to unmerge; `keep_titles` leaves titles and notes merged. A number that a
    formula, chart or pivot table reads, or a label that a sum or count goes by, stays in its first
    cell unless `fill_numbers` or `fill_labels` is set. Raises UnreadableInput.
    """
    book = MergedWorkbook(source_bytes(source))
    names = [sheets] if isinstance(sheets, str) else sheets
    choices = Choices(names, keep_titles, fill_numbers, fill_labels)
    unmerged = UnmergedWorkbook(book.unmerged(choices))
    unmerged.warnings = book.preview(choices).warnings
    return unmerged


class MergedWorkbook:
    """A file that is looked through once, for any choices.

    `tables` say which cells are titles and notes; without them, the file is read for its own.
    """

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data, self.name = data, name
        self._last: tuple[object, Unmerging] | None = None

    @property
    def merges(self) -> dict[str, int]:
        """How many each worksheet has. Empty for a file that is refused."""
        sheets = () if isinstance(self._book_or_refusal, str) else self._book_or_refusal.sheets
        return {sheet.name: len(sheet.merges) for sheet in sheets}

    def preview(self, choices: Choices = _USUAL, tables: Sequence[Table] | None = None) -> Preview:
        stem = f"{file_stem(PurePath(self.name).stem or 'workbook')}-unmerged"
        try:
            plan, ending = self.plan(choices, tables), self._ending()
        except UnreadableInput as error:
            return Preview(f"{stem}.xlsx", _KINDS["xlsx"], (), str(error))
        warnings = tuple(messages(self._book, plan, choices))
        return Preview(f"{stem}.{ending}", _KINDS[ending], warnings, "")

    def unmerged(
        self,
        choices: Choices = _USUAL,
        tables: Sequence[Table] | None = None,
        progress: Progress | None = None,
    ) -> bytes:
        """Raises UnreadableInput with the preview's refusal."""
        plan = self.plan(choices, tables)
        if not plan.sheets:
            return self.data
        with refusing_damage():
            return repacked(self._book, plan, progress or (lambda _: None))

    def plan(self, choices: Choices = _USUAL, tables: Sequence[Table] | None = None) -> Unmerging:
        """Raises UnreadableInput with the preview's refusal."""
        book, known = self._book, self.merges
        if unknown := [quoted(name) for name in choices.sheets or () if name not in known]:
            present = listed([quoted(name) for name in known])
            raise UnreadableInput(f"There is no sheet {unknown[0]}: this workbook has {present}.")
        asked = choices, self._own_titles if tables is None else _titles(tables)
        if (last := self._last) is None or last[0] != asked:  # the app asks again after every click
            last = self._last = asked, planned(book, self._dependents, *asked)
        size = sum(one.area * (len(one.first.content) + _CELL_BYTES) for one in last[1].filled)
        if size + sum(one.area * _CELL_BYTES for one in last[1].once) > MAX_UNPACKED_BYTES // 2:
            raise UnreadableInput(_TOO_LARGE)
        return last[1]

    @lazy
    def _dependents(self) -> list[Dependent]:
        return dependents(self._book)

    @lazy
    def _own_titles(self) -> Titles:
        boxes = (value.box for sheet in self._book.sheets for value in sheet.values)
        if any(box.left < box.right for box in boxes):
            with suppress(UnreadableInput):  # a workbook in which no table is found has no titles
                return _titles(open_document(self.data).tables())
        return set()

    @lazy
    def _book_or_refusal(self) -> BookMerges | str:
        """Or why there is none."""
        if len(self.data) > MAX_FILE_BYTES:
            return f"This file is larger than {MAX_FILE_BYTES // MEGABYTE} MB: split it first."
        if not self.data.startswith(SIGNATURE):
            why = refusals.refusal(self.data)
            return why if why in (refusals.EMPTY, refusals.PASSWORD) else OTHER_FORMAT
        try:
            with refusing_damage():
                archive = Archive(self.data)
                if archive.encrypted:
                    return refusals.PASSWORD
                return BookMerges(archive) if is_xlsx(archive) else OTHER_FORMAT
        except UnreadableInput as error:
            return str(error)

    @property
    def _book(self) -> BookMerges:
        if isinstance(self._book_or_refusal, str):
            raise UnreadableInput(self._book_or_refusal)
        return self._book_or_refusal

    def _ending(self) -> str:
        archive = self._book.archive
        with refusing_damage():
            types = archive.read(CONTENT_TYPES) if CONTENT_TYPES in archive else b""
        marks = {ending: f"{kind.removesuffix('.12')}.main" for ending, kind in _KINDS.items()}
        return next((ending for ending, mark in marks.items() if mark.encode() in types), "xlsx")


def _titles(tables: Sequence[Table]) -> Titles:
    return {
        (table.sheet, int(table.original.row[cell]), int(table.original.column[cell]))
        for table in tables
        if len(table.original.spans)
        for cell in table.ledger.cells_of(Fate.TITLE, Fate.NOTE, Fate.FIELD).tolist()
    }
