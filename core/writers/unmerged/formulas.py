"""The formulas of a sheet: those in its cells, and the ranges of its charts and pivot tables."""

from collections.abc import Iterator
from typing import NamedTuple

from ...model.places import Box
from ...readers.archive import Archive
from ...readers.safe_xml import Element, parse
from ...readers.xlsx.package import parts, relations
from .markup import WorksheetMarkup, range_of, settings_of, text_of

Place = tuple[int, int]

WHOLE_SHEET = Box(0, 0, 1_048_575, 16_383)
CELL, CHART, PIVOT_TABLE = "cell", "chart", "pivot table"


class SheetFormula(NamedTuple):
    written: str  # without "="
    owner: str = CELL
    place: Place = (0, 0)
    shift: Place = (0, 0)  # from the cell that a shared formula was written for
    array: Box | None = None  # the cells that an array formula gives its results to


class Reference(NamedTuple):
    """Cells that a formula reads."""

    sheet: str  # in lower case; "jan:mar" is those sheets and all between them, and "" is every one
    box: Box
    function: str = ""  # of which it is a whole argument
    is_sure: bool = True  # if not, as with INDIRECT, it may read any of them


def cell_formulas(markup: WorksheetMarkup) -> Iterator[SheetFormula]:
    shared: dict[str, SheetFormula] = {}
    for found in markup.element(b"f").finditer(markup.data, markup.start, markup.end):
        settings = settings_of(found[1])
        row, column = place = markup.place_of(found.start())
        formula = SheetFormula(text_of(found[2] or b""), CELL, place)
        if settings.get("t") == "shared" and not formula.written:
            first = shared.get(settings.get("si", ""), formula)
            shift = row - first.place[0], column - first.place[1]
            formula = formula._replace(written=first.written, shift=shift)
        elif settings.get("t") == "shared":
            shared[settings.get("si", "")] = formula
        elif ":" in settings.get("ref", ""):
            formula = formula._replace(array=range_of(settings))
        yield formula


def sparkline_formulas(markup: WorksheetMarkup) -> Iterator[SheetFormula]:
    if markup.data.find(b"sparkline", markup.end) > 0:
        rest = parse(markup.data[: markup.start] + markup.data[markup.end :])
        yield from (
            SheetFormula(one.text or "", CHART) for one in rest.iterfind(".//{*}sparkline/{*}f")
        )


def drawn_formulas(archive: Archive, sheet: str) -> Iterator[SheetFormula]:
    for role in ("chart", "chartEx"):
        for chart in reached(archive, sheet, "drawing", role):
            yield from (SheetFormula(one.text or "", CHART) for one in chart.iter("{*}f"))
    for cache in reached(archive, sheet, "pivotTable", "pivotCacheDefinition"):
        for source in cache.iter("{*}worksheetSource", "{*}rangeSet"):
            cells = source.get("name") or on_sheet(source.get("sheet", ""), source.get("ref"))
            yield SheetFormula(cells, PIVOT_TABLE)


def reached(archive: Archive, part: str, *roles: str) -> Iterator[Element]:
    """The parts that this one leads to, by these roles in turn."""
    paths = {part}
    for role in roles:
        paths = {to for path in paths for to in parts(archive, relations(archive, path), role)}
    return (parse(archive.read(path)) for path in sorted(paths))


def on_sheet(name: str, cells: object) -> str:
    return "'{}'!{}".format(name.replace("'", "''"), cells)
