"""The same workbook, unmerged. Only the merged cells' XML changes; every other part is copied.

`merges` finds what the merges hold, `effects` what filling them changes, and `fill` does it.
"""

import io
import shutil
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath

from ...document import Source, open_document, source_bytes
from ...errors import UnreadableInput
from ...limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from ...model.fate import Fate
from ...model.lazy import lazy
from ...model.phrases import listed, quoted
from ...model.places import Box
from ...readers import Progress, refusals
from ...readers.archive import SIGNATURE, Archive
from ...readers.damage import refusing_damage
from ...readers.progress import Meter
from ...readers.xlsx import is_xlsx
from ...table import Table
from .. import Preview
from ..format import QUICK_PACKING
from ..names import file_stem
from .effects import Fills, on_covered_cells, on_formulas, outdated, reads_itself
from .fill import filled
from .markup import WorksheetMarkup
from .merges import BookMerges, MergedValue, SheetMerges

OTHER_FORMAT = (
    "Only an .xlsx or .xlsm workbook can be given back unmerged: "
    "open this file in Excel or LibreOffice, save it as .xlsx, and use that."
)
_TOO_LARGE = (
    "Filled, this workbook would be too large: choose fewer sheets, or download its tables."
)
_CELL_BYTES = 30  # of markup, besides the content
_PIECES_A_WRITE = 64
_KINDS = {  # by what the workbook calls itself, since Excel refuses a file whose ending differs
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    "xltm": "application/vnd.ms-excel.template.macroEnabled.12",
    "xltx": "application/vnd.openxmlformats-officedocument.spreadsheetml.template",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_CONTENT_TYPES = "[Content_Types].xml"


def unmerge_workbook(
    source: Source, *, sheets: Collection[str] | None = None, keep_titles: bool = False
) -> bytes:
    """The same .xlsx or .xlsm file, with each merged value in all its cells.

    `sheets` names those to unmerge; `keep_titles` leaves titles and notes merged.
    Raises UnreadableInput.
    """
    book = MergedWorkbook(source_bytes(source))
    tables = open_document(book.data).tables() if keep_titles and any(book.merges.values()) else ()
    return book.unmerged([sheets] if isinstance(sheets, str) else sheets, tables)


@dataclass(frozen=True)
class _Plan:
    fills: Fills  # of each sheet that changes
    kept: dict[SheetMerges, list[Box]]
    stale: set[SheetMerges]
    warnings: tuple[str, ...]


class MergedWorkbook:
    """A file that is looked through once, for any choice of sheets.

    `sheets` is None for all. What the tables in `titles_of` read as titles and notes stays merged.
    """

    def __init__(self, data: bytes, name: str = "") -> None:
        self.data, self.name = data, name
        self._last: tuple[object, _Plan] | None = None

    @property
    def merges(self) -> dict[str, int]:
        """How many each worksheet has. Empty for a file that is refused."""
        sheets = () if isinstance(self._book_or_refusal, str) else self._book_or_refusal.sheets
        return {sheet.name: len(sheet.merges) for sheet in sheets}

    def preview(
        self, sheets: Collection[str] | None = None, titles_of: Sequence[Table] = ()
    ) -> Preview:
        stem = f"{file_stem(PurePath(self.name).stem or 'workbook')}-unmerged"
        try:
            warnings, ending = self._plan(sheets, titles_of).warnings, self._ending()
        except UnreadableInput as error:
            return Preview(f"{stem}.xlsx", _KINDS["xlsx"], (), str(error))
        return Preview(f"{stem}.{ending}", _KINDS[ending], warnings, "")

    def unmerged(
        self,
        sheets: Collection[str] | None = None,
        titles_of: Sequence[Table] = (),
        progress: Progress | None = None,
    ) -> bytes:
        """Raises UnreadableInput with the preview's refusal."""
        plan = self._plan(sheets, titles_of)
        if not plan.fills:
            return self.data
        with refusing_damage():
            return _repacked(self._book.archive, plan, progress or (lambda _: None))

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
            types = archive.read(_CONTENT_TYPES) if _CONTENT_TYPES in archive else b""
        marks = {ending: f"{kind.removesuffix('.12')}.main" for ending, kind in _KINDS.items()}
        return next((ending for ending, mark in marks.items() if mark.encode() in types), "xlsx")

    def _plan(self, names: Collection[str] | None, titles_of: Sequence[Table]) -> _Plan:
        book, known = self._book, self.merges
        if unknown := [quoted(name) for name in names or () if name not in known]:
            present = listed([quoted(name) for name in known])
            raise UnreadableInput(f"There is no sheet {unknown[0]}: this workbook has {present}.")
        sheets = [sheet for sheet in book.sheets if names is None or sheet.name in names]
        choice, last = (sheets, _titles(titles_of)), self._last
        if last is None or last[0] != choice:  # the app asks again after every click
            last = self._last = choice, _planned(book, *choice)
        return last[1]


def _titles(tables: Sequence[Table]) -> set[tuple[str | None, int, int]]:
    """The sheet, row and column of each."""
    return {
        (table.sheet, int(table.original.row[cell]), int(table.original.column[cell]))
        for table in tables
        if len(table.original.spans)
        for cell in table.ledger.cells_of(Fate.TITLE, Fate.NOTE, Fate.FIELD).tolist()
    }


def _planned(
    book: BookMerges, sheets: list[SheetMerges], titles: set[tuple[str | None, int, int]]
) -> _Plan:
    fills: dict[SheetMerges, list[MergedValue]] = {}
    circular: dict[SheetMerges, list[MergedValue]] = {}
    kept = {one: [b for b in one.merges if (one.name, *b[:2]) in titles] for one in sheets}
    for sheet in (sheet for sheet in sheets if len(kept[sheet]) < len(sheet.merges)):
        fills[sheet], circular[sheet] = [], []
        for value in sheet.values:
            if (sheet.name, *value.box[:2]) not in titles:
                (circular if reads_itself(book, sheet, value) else fills)[sheet].append(value)
    if sum(_size(value) for own in fills.values() for value in own) > MAX_UNPACKED_BYTES // 2:
        raise UnreadableInput(_TOO_LARGE)
    formulas = outdated(book, fills)
    warnings = (*on_formulas(formulas), *on_covered_cells(fills, circular))
    nothing = () if fills else ("There is nothing to unmerge, so the workbook stays as it is.",)
    return _Plan(fills, kept, {one.filled_sheet for one in formulas}, warnings + nothing)


def _size(value: MergedValue) -> int:
    top, left, bottom, right = value.box
    return (bottom - top + 1) * (right - left + 1) * (len(value.first.content) + _CELL_BYTES)


def _repacked(archive: Archive, plan: _Plan, progress: Progress) -> bytes:
    changed = {sheet.path.lower().lstrip("/"): sheet for sheet in plan.fills}
    meter = Meter(sum(member.file_size for member in archive.members.values()), progress)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=QUICK_PACKING) as new:
        for path, member in archive.members.items():
            source = meter.watch(archive.open(path))
            large = path in changed and member.file_size > MAX_UNPACKED_BYTES // 2
            with new.open(member.filename, "w", force_zip64=large) as part:
                if sheet := changed.get(path):
                    markup, stale = WorksheetMarkup(source.read()), sheet in plan.stale
                    pieces = filled(markup, plan.fills[sheet], plan.kept[sheet], stale)
                    while some := list(islice(pieces, _PIECES_A_WRITE)):
                        part.write(b"".join(some))
                else:
                    shutil.copyfileobj(source, part)
    progress(1.0)
    return packed.getvalue()
