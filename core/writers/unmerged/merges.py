"""What a workbook's merges hold and hide, found before anything is changed."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ...model.lazy import lazy
from ...model.places import Box
from ...readers.archive import Archive
from ...readers.damage import Damaged, whole
from ...readers.safe_xml import attributes, parse
from ...readers.worksheet import OVERHANG
from ...readers.xlsx.extras import boxes
from ...readers.xlsx.package import main_part, parts, relations
from ...readers.xlsx.strings import read_strings, unescaped
from .formulas import (
    Place,
    Reference,
    SheetFormula,
    cell_formulas,
    drawn_formulas,
    on_sheet,
    reached,
    sparkline_formulas,
)
from .markup import CellMarkup, RowMarkup, WorksheetMarkup, settings_of, text_of
from .styles import BookStyles

_ANY_PREFIX = rb"(?:[\w.-]+:)?"
_STORED = re.compile(rb"<%s[vt](?:\s[^>]*)?>([^<]+)" % _ANY_PREFIX)
_FURIGANA = re.compile(rb"<%srPh\b.*?rPh>" % _ANY_PREFIX, re.DOTALL)
_FORMULA = re.compile(rb"<%sf[\s/>]" % _ANY_PREFIX)
_IS_TEXT = re.compile(rb"""\st\s*=\s*["'](?:s|str|inlineStr)["']""")
_CELL_NAME = re.compile(r"([A-Z]+)(\d+)")
_WHOLE_ROW = 256  # columns, in the oldest workbooks


@dataclass(eq=False, slots=True)
class MergedValue:
    """A merge that has something to fill its cells with."""

    sheet: str
    box: Box  # a whole row or column stops at the sheet's last value
    first: CellMarkup
    formula: SheetFormula | None
    occupied: Collection[Place]  # the covered cells that hold something
    hidden: Sequence[tuple[Place, str]]  # those with another value, which filling replaces
    formulas: Sequence[Place]  # those with a formula, which stays
    is_label: bool  # a text, with no other value under it
    is_locked: bool  # Excel would call the file damaged if its cells were changed
    starts_hidden: bool  # its first cell is in a hidden row or column

    @property
    def area(self) -> int:
        return (self.box.bottom - self.box.top + 1) * (self.box.right - self.box.left + 1)

    @property
    def is_filled_already(self) -> bool:
        return len(self.occupied) == self.area - 1 and not self.hidden


@dataclass(frozen=True, eq=False)
class SheetMerges:
    name: str
    path: str
    merges: Sequence[Box]
    values: Sequence[MergedValue]
    hides: Sequence[str]  # "columns", "rows", both or neither


def part_key(path: str) -> str:
    """As in `Archive.members`."""
    return path.lower().lstrip("/")


class BookMerges:
    def __init__(self, archive: Archive) -> None:
        self.archive, path = archive, main_part(archive)
        workbook, self._related = parse(archive.read(path)), relations(archive, path)
        entries = list(map(attributes, workbook.iterfind("{*}sheets/{*}sheet")))
        if any(entry.get("id") and entry["id"] not in self._related for entry in entries):
            raise Damaged("the workbook lists a sheet that it doesn't have")
        self._titles = titles = [unescaped(entry.get("name", "")) for entry in entries]
        self._order = {title.casefold(): at for at, title in enumerate(titles)}
        self._names: dict[str, str] = {}  # as `references` wants them
        scopes = {str(at): f"{title}!" for at, title in enumerate(titles)}
        for defined in workbook.iterfind("{*}definedNames/*"):
            scope = scopes.get(defined.get("localSheetId", ""), "")
            self._names[(scope + defined.get("name", "")).casefold()] = defined.text or ""
        self.styles_path = part_key("".join(parts(archive, self._related, "styles")[:1]))
        self.styles_markup = archive.read(self.styles_path) if self.styles_path else b""
        self.styles = BookStyles(self.styles_markup)
        self.signatures = _signatures(archive)
        self.formulas: dict[str, list[SheetFormula]] = {title: [] for title in titles}
        self.sheets: list[SheetMerges] = []
        self.hidden_sheets: list[str] = []
        for title, entry in zip(titles, entries, strict=True):
            if entry.get("state", "visible") != "visible":
                self.hidden_sheets.append(title)
            if part := self._related.get(entry.get("id", "")):
                if part.role == "worksheet":
                    self.sheets.append(self._sheet(title, part.target))
                self.formulas[title] += drawn_formulas(archive, part.target)

    def sheets_named(self, named: str) -> list[str]:
        """Those that a `Reference` means."""
        ends = [self._order[name] for name in named.split(":") if name in self._order]
        return self._titles[min(ends) : max(ends) + 1] if ends else [] if named else self._titles

    def references(self, sheet: str, formula: SheetFormula) -> list[Reference]:
        from .references import references

        return references(formula, sheet, self._names)

    def _sheet(self, name: str, path: str) -> SheetMerges:
        markup = WorksheetMarkup(self.archive.read(path))
        formulas = {formula.place: formula for formula in cell_formulas(markup)}
        self.formulas[name] += [*formulas.values(), *sparkline_formulas(markup)]
        locked = [formula.array for formula in formulas.values() if formula.array]
        for table in reached(self.archive, path, "table"):
            for box in boxes(table):
                cells = _CELL_NAME.sub(r"$\1$\2", str(box))
                self._names[table.get("displayName", "").casefold()] = on_sheet(name, cells)
                if table.get("headerRowCount") != "0":
                    locked.append(box._replace(bottom=box.top))
        for pivot in reached(self.archive, path, "pivotTable"):
            locked += [box for place in pivot.iterfind("{*}location") for box in boxes(place)]
        values = list(self._values(name, markup, formulas, locked)) if markup.merges else []
        hides = ["columns"] * bool(markup.hidden_columns) + ["rows"] * bool(markup.hidden_rows)
        return SheetMerges(name, path, markup.merges, values, hides)

    def _values(
        self,
        name: str,
        markup: WorksheetMarkup,
        formulas: dict[Place, SheetFormula],
        locked: list[Box],
    ) -> Iterator[MergedValue]:
        merges = list(_clipped(markup))
        cells = _filled_under(markup, merges)
        rows = sorted(cells)
        for box in merges:
            under = {
                (row, column): cell
                for row in rows[bisect_left(rows, box.top) : bisect_right(rows, box.bottom)]
                for column in range(box.left, box.right + 1)
                if (cell := cells[row].get(column))
            }
            first = under.pop(box[:2], None)
            if first is None or box[:2] == box[2:]:
                continue
            texts = [
                (place, self._text(cell))
                for place, cell in under.items()
                if place not in formulas and cell.content != first.content
            ]
            hidden = [one for one in texts if one[1] not in ("", self._text(first))]
            yield MergedValue(
                name,
                box,
                first,
                formulas.get(box[:2]),
                under.keys() - {place for place, text in texts if not text},
                hidden,
                [place for place in under if place in formulas],
                is_label=bool(_IS_TEXT.search(first.settings)) and not hidden,
                is_locked=any(map(box.overlaps, locked)),
                starts_hidden=box.top in markup.hidden_rows
                or any(box.left in columns for columns in markup.hidden_columns),
            )

    def _text(self, cell: CellMarkup) -> str:
        text = text_of(b"".join(_STORED.findall(_FURIGANA.sub(b"", cell.content)))).strip()
        if not text or settings_of(cell.settings).get("t") != "s":
            return text
        if not 0 <= whole(text) < len(self._strings):
            raise Damaged("a cell names a shared string that is missing")
        return self._strings[whole(text)].strip()

    @lazy
    def _strings(self) -> list[str]:
        found = parts(self.archive, self._related, "sharedStrings")
        return [
            text for part in found for text in read_strings(self.archive.open(part)).to_pylist()
        ]


def _signatures(archive: Archive) -> set[str]:
    """The parts that sign the file as a whole. A macro's signature is another, and stays valid."""
    found = []
    for origin in parts(archive, relations(archive, ""), "origin"):
        folder = part_key(posixpath.dirname(origin))
        found += [path for path in archive.members if path.startswith(f"{folder}/")]
    return set(found)


def _has_content(markup: bytes) -> bool:
    return bool(markup and (_STORED.search(markup) or _FORMULA.search(markup)))


def _clipped(markup: WorksheetMarkup) -> Iterator[Box]:
    def is_used(row: RowMarkup) -> bool:
        return _has_content(markup.data[row.inside : row.end])

    bottom = next((row.row for row in reversed(markup.rows) if is_used(row)), 0)
    right = max(box.right for box in markup.merges)
    if any(box.right - box.left >= _WHOLE_ROW - 1 for box in markup.merges):
        cells = (cell for row in markup.rows for cell in markup.cells(row))
        right = max((cell.column for cell in cells if _has_content(cell.content)), default=0)
    for box in markup.merges:
        yield box._replace(
            bottom=max(bottom, box.top) if box.bottom > bottom + OVERHANG else box.bottom,
            right=max(right, box.left) if box.right > right + OVERHANG else box.right,
        )


def _filled_under(markup: WorksheetMarkup, merges: list[Box]) -> dict[int, dict[int, CellMarkup]]:
    """By row and column. A row is read only as far as its last merge reaches."""
    rows = sorted(markup.rows)
    numbers, reach = [row.row for row in rows], [-1] * len(rows)
    for box in sorted(merges, key=lambda box: box.right):
        first, end = bisect_left(numbers, box.top), bisect_right(numbers, box.bottom)
        reach[first:end] = [box.right] * (end - first)
    columns = {column for box in merges for column in range(box.left, box.right + 1)}
    return {
        row.row: {
            cell.column: cell
            for cell in markup.cells(row, last)
            if cell.column in columns and _has_content(cell.content)
        }
        for row, last in zip(rows, reach, strict=True)
        if last >= 0
    }
