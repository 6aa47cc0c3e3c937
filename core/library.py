"""The library's way in: the same jobs as the app's and the command's, in one call each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from .combine import Combined, Combining, combine
from .combine.choices import ORIGINS
from .combine.labels import sources_of
from .document import Source, open_document
from .errors import UnreadableInput
from .job import JobFile
from .job.selection import select
from .model.corrections import Correction, Decision
from .model.grid import used_box
from .model.phrases import counted, listed, quoted
from .model.places import Box
from .model.sheet import Sheet
from .readers import Progress
from .recipe import Recipe, load_recipe
from .recipe.tables import nearest
from .settings import Settings
from .table import Table

RecipeSource = str | PathLike[str] | bytes

_DEFAULT = Settings()


def read_sheets(source: Source) -> list[Sheet]:
    """Every worksheet, or every <table> in document order, from a path, bytes or binary file."""
    return list(open_document(source).sheets)


def read_tables(
    source: Source,
    settings: Settings = _DEFAULT,
    *,
    sheet: str | int | None = None,
    range: str | None = None,
    header_rows: Sequence[int] | None = None,
    recipe: RecipeSource | None = None,
) -> list[Table]:
    """The data tables, cleaned, from a path, bytes or binary file. Raises UnreadableInput.

    Sheets and rows are counted from 1. With a range or header rows there is just that one table.
    Settings that differ from the defaults overrule the recipe's, as `keep_hidden=False` does.
    """
    saved = read_recipe(recipe)
    saved = replace(saved, settings=settings.over(saved.settings) if recipe else settings)
    file = JobFile.open(source, saved.settings).fitting(saved)
    file, tables = narrowed(file, sheet, range, header_rows)
    return [table for table in tables if file.includes(table) is not False or not saved.one_table]


def combine_tables(
    tables: Iterable[Table | Iterable[Table]],
    *,
    labels: Iterable[str] | Mapping[str, str] = (),
    together: Iterable[tuple[str, str]] = (),
    apart: Iterable[tuple[str, str]] = (),
    recipe: RecipeSource | None = None,
    progress: Progress | None = None,
) -> Combined:
    """All their rows and columns in one table. See its `doubts` for the columns that were matched.

    `labels` adds what differs between their "title", "sheet" or "file" as a column, and as a
    mapping names it. `together` and `apart` say which pairs of names are one column, or are not.
    """
    given = [t for one in tables for t in ([one] if isinstance(one, Table) else one)]
    if not given or not all(isinstance(table, Table) for table in given):
        raise ValueError("Give at least one table, as read_tables returns them.")
    first = {table: at for at, table in reversed(list(enumerate(given)))}
    given = [table if first[table] == at else replace(table) for at, table in enumerate(given)]
    saved = read_recipe(recipe)
    chosen = select(
        dict.fromkeys(given),
        every_kind=saved.every_kind or not saved.one_table,
        actions=saved.actions,
    )
    combining = with_choices(saved.combining, labels, together, apart)
    combined = combine(chosen.tables, combining, saved.actions, progress)
    names = dict(zip(given, sources_of(given), strict=True))
    left_out = (f"{names[one.table]}: Left out, since {one.reason}." for one in chosen.left_out)
    return replace(combined, left_out=tuple(left_out))


def read_recipe(recipe: RecipeSource | None) -> Recipe:
    """From a path or bytes. Raises UnreadableInput."""
    if recipe is None:
        return Recipe(_DEFAULT)
    try:
        return load_recipe(recipe if isinstance(recipe, bytes) else Path(recipe).read_bytes())
    except OSError as error:
        cause = (error.strerror or "it can't be read").lower()
        raise UnreadableInput(f"The recipe can't be opened ({cause}): check its name.") from None


def with_choices(
    combining: Combining,
    labels: Iterable[str] | Mapping[str, str],
    together: Iterable[Sequence[str]],
    apart: Iterable[Sequence[str]],
) -> Combining:
    for pairs, same in ((together, True), (apart, False)):
        for first, second in pairs:
            combining = combining.matching(first, second, same)
    for origin in [labels] if isinstance(labels, str) else labels:
        if origin not in ORIGINS:
            raise ValueError(f"A label comes from one of {', '.join(ORIGINS)}, not {origin!r}.")
        name = labels[origin] if isinstance(labels, Mapping) else ""
        combining = combining.labelling(origin, name)
    return combining


def narrowed(
    file: JobFile, sheet: str | int | None, cells: str | None, header_rows: Sequence[int] | None
) -> tuple[JobFile, list[Table]]:
    """The file with a range and a header as corrections, and the tables that are asked for."""
    tables = [table for table in file.tables if table.is_data]
    index = tables[0].found.sheet_index
    if sheet is not None:
        index = _sheet_index(file.document.sheets, sheet)
        tables = [table for table in file.tables if table.found.sheet_index == index]
        tables = [table for table in tables if table.is_data] or tables
        if not tables:
            raise UnreadableInput(f"The sheet {quoted(str(sheet))} is empty: choose another.")
    if cells is None and header_rows is None:
        return file, tables
    rows = sorted(row - 1 for row in header_rows or ())
    if rows and (rows[0] < 0 or rows != list(range(rows[0], rows[-1] + 1))):
        raise ValueError("The header's rows are counted from 1, and follow one another.")
    if cells is not None:
        box = Box.parse(cells)
        file = file.correcting(Correction(Decision.TABLE_RANGE, index, box.top, box.left, box=box))
        table = nearest(file.tables, index, box.top, box.left)
        if table.found.sheet_index != index or not table.found.box.overlaps(box):
            raise UnreadableInput(f"There is nothing in {box}: check the sheet and the range.")
    else:
        table = nearest(tables, index, rows[0], tables[0].found.box.left) if rows else tables[0]
        box = used_box(table.original) or table.found.box
    if header_rows is not None:
        if rows and not box.top <= rows[0] <= rows[-1] <= box.bottom:
            raise UnreadableInput(
                f"The header's rows lie outside {box}: they are the sheet's rows."
            )
        file = _with_header(file, table, rows)
    row = rows[0] if rows else table.found.box.top
    return file, [nearest(file.tables, index, row, table.found.box.left)]


def _with_header(file: JobFile, table: Table, rows: Sequence[int]) -> JobFile:
    found = table.found
    if not rows:
        return file.correcting(found.correct_row(Decision.NO_HEADER, found.box.top))
    if rows[0] < found.region.top or rows[-1] > found.region.bottom:  # it was taken for no part
        box = found.box.union(found.box._replace(top=rows[0], bottom=rows[-1]))
        file = file.correcting(
            Correction(Decision.TABLE_RANGE, found.sheet_index, box.top, box.left, box=box)
        )
    starts = found.correct_row(Decision.HEADER_STARTS, rows[0])
    return file.correcting(starts, found.correct_row(Decision.HEADER_ENDS, rows[-1]))


def _sheet_index(sheets: Sequence[Sheet], wanted: str | int) -> int:
    if isinstance(wanted, int):
        if 1 <= wanted <= len(sheets):
            return wanted - 1
        has = counted(len(sheets), "sheet")
        raise UnreadableInput(f"There is no sheet {wanted}: it has {has}, counted from 1.")
    names = [sheet.name or "" for sheet in sheets]
    for same in (str, lambda name: name.strip().casefold()):
        if same(wanted) in (keys := list(map(same, names))):
            return keys.index(same(wanted))
    has = listed([quoted(name) for name in names if name], most=12) or "no named sheets"
    raise UnreadableInput(f"There is no sheet {quoted(wanted)}: it has {has}.")
