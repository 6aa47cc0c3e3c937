"""A visitor's files and decisions. Never changed in place: each change makes a new Workspace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from core.document import Document, open_document
from core.errors import UnreadableInput
from core.model.corrections import Action, Correction, Corrections
from core.model.doubt import Doubt
from core.model.lazy import lazy
from core.recipe import Fit, Recipe, fit_recipe
from core.recipe.tables import nearest
from core.settings import DEFAULTS, SPECS, Settings
from core.table import Table
from core.views.captions import main_table

from .problems import reporting_problems

READ_STEP = "read"

# Hears which file is being read, and what share of all the reading is done.
Report = Callable[[str, float], None]


class Upload(NamedTuple):
    name: str
    data: bytes
    refusal: str = ""  # why the browser did not send it


class Place(NamedTuple):
    """Names a table by a slot in it, which outlasts a change in how tables are found."""

    file: int = 0
    sheet: int = -1
    row: int = 0
    column: int = 0


@dataclass(frozen=True, eq=False)
class OpenFile:
    upload: Upload
    document: Document
    settings: Settings
    corrections: Corrections = ()
    fit: Fit | None = None  # of the recipe that was applied

    @lazy
    def tables(self) -> list[Table]:
        tables = self.document.tables(self.settings, self.corrections)
        return self.fit.attach(tables) if self.fit else tables


@dataclass(frozen=True, eq=False)
class Workspace:
    files: tuple[OpenFile, ...]
    chosen: Place

    @property
    def file(self) -> OpenFile:
        return self.files[self.chosen.file]

    @property
    def settings(self) -> Settings:
        return self.file.settings

    @property
    def changed_settings(self) -> dict[str, Any]:
        values = {name: getattr(self.settings, name) for name in SPECS}
        return {name: value for name, value in values.items() if value != DEFAULTS[name]}

    @property
    def has_changes(self) -> bool:
        return bool(self.changed_settings) or any(f.corrections or f.fit for f in self.files)

    @property
    def tables(self) -> list[Table]:
        return [table for file in self.files for table in file.tables]

    @property
    def data_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_data]

    def has_files_of(self, other: "Workspace") -> bool:
        return self.files[0].upload is other.files[0].upload

    @lazy
    def table(self) -> Table:
        """The table at the chosen place or, failing that, the nearest on its sheet."""
        _, sheet, row, column = self.chosen
        return nearest(self.file.tables, sheet, row, column)

    def place_of(self, table: Table) -> Place:
        file = next(at for at, one in enumerate(self.files) if table in one.tables)
        found = table.found
        return Place(file, found.sheet_index, found.box.top, found.box.left)

    def tables_at(self, places: Sequence[Place]) -> set[Table]:
        return {
            table
            for file, sheet, row, column in places
            for table in self.files[file].tables
            if table.found.sheet_index == sheet and table.found.region.holds(row, column)
        }

    def choosing(self, position: int) -> "Workspace":
        """`position` is among `tables`."""
        return replace(self, chosen=self.place_of(self.tables[position]))

    def with_settings(self, settings: Settings, report: Report) -> "Workspace":
        """The files are read again only when the way to read them has changed."""
        if settings == self.settings:
            return self
        files = [replace(file, settings=settings) for file in self.files]
        ways_to_read = [name for name, spec in SPECS.items() if spec.step == READ_STEP]
        if any(getattr(settings, name) != getattr(self.settings, name) for name in ways_to_read):
            files = [
                replace(file, document=_read(file.upload, settings, report, at, len(files)))
                for at, file in enumerate(files)
            ]
        return replace(self, files=tuple(files))

    def correcting(self, *added: Correction) -> "Workspace":
        """A correction that lies outside the chosen table brings its own table into view."""
        kept = tuple(one for one in self.file.corrections if one not in added)
        changed = self._with_file(replace(self.file, corrections=(*kept, *added)))
        region = self.table.found.region
        for one in added:
            if one.action == Action.TABLE_RANGE or not region.holds(one.row, one.column):
                place = Place(self.chosen.file, one.sheet, one.row, one.column)
                changed = replace(changed, chosen=place)
        return changed

    def without_correction(self, gone: Correction) -> "Workspace":
        kept = tuple(one for one in self.file.corrections if one != gone)
        return self._with_file(replace(self.file, corrections=kept))

    def taking(self, doubt: Doubt, report: Report) -> "Workspace":
        """Take a doubt's other reading."""
        settings = replace(self.settings, **doubt.settings)
        return self.correcting(*doubt.corrections).with_settings(settings, report)

    def following(self, recipe: Recipe, report: Report) -> "Workspace":
        """The recipe's decisions replace those made so far, in every file."""
        files = []
        for file in self.with_settings(recipe.settings, report).files:
            fit = fit_recipe(recipe, file.document)
            files.append(replace(file, corrections=fit.corrections, fit=fit))
        return replace(self, files=tuple(files))

    def reset(self, report: Report) -> "Workspace":
        files = tuple(replace(file, corrections=(), fit=None) for file in self.files)
        return replace(self, files=files).with_settings(Settings(), report)

    def without_results(self) -> "Workspace":
        """The same decisions, holding no worked-out tables: cheap enough to keep for Undo."""
        return replace(self, files=tuple(replace(file) for file in self.files))

    def _with_file(self, file: OpenFile) -> "Workspace":
        return replace(self, files=tuple(file if one is self.file else one for one in self.files))


def open_files(
    uploads: Sequence[Upload], report: Report, tell: Callable[[str], None]
) -> Workspace | None:
    """A workspace of the files that can be read, if any can. `tell` hears why others can't."""
    files = []
    for at, upload in enumerate(uploads):
        with reporting_problems(tell, upload.name):
            file = OpenFile(upload, _read(upload, Settings(), report, at, len(uploads)), Settings())
            main_table(file.tables).stages  # noqa: B018 - one too large is refused only now
            files.append(file)
    if not files:
        return None
    tables = files[0].tables
    return Workspace(tuple(files), Place()).choosing(tables.index(main_table(tables)))


def _read(upload: Upload, settings: Settings, report: Report, at: int, of: int) -> Document:
    def progress(share: float) -> None:
        report(upload.name, (at + share) / of)

    if upload.refusal:
        raise UnreadableInput(upload.refusal)
    progress(0)
    return open_document(upload.data, settings, upload.name, progress)
