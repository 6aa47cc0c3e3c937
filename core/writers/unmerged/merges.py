"""What a workbook's merges hold and hide, found before anything is changed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...model.lazy import lazy
from ...model.places import Box
from ...readers.archive import Archive
from ...readers.damage import Damaged, whole
from ...readers.safe_xml import attributes, parse
from ...readers.worksheet import OVERHANG
from ...readers.xlsx.extras import boxes
from ...readers.xlsx.package import main_part, parts, relations
from ...readers.xlsx.strings import read_strings, unescaped
from .formulas import CellFormula, formulas_in
from .markup import CellMarkup, RowMarkup, WorksheetMarkup, settings_of, text_of

Place = tuple[int, int]

_ANY_PREFIX = rb"(?:[\w.-]+:)?"
_STORED = re.compile(rb"<%s[vt](?:\s[^>]*)?>([^<]+)" % _ANY_PREFIX)
_FURIGANA = re.compile(rb"<%srPh\b.*?rPh>" % _ANY_PREFIX, re.DOTALL)
_FORMULA = re.compile(rb"<%sf[\s/>]" % _ANY_PREFIX)
_WHOLE_ROW = 256  # columns, in the oldest workbooks


class MergedValue(NamedTuple):
    """A merge that has something to fill its cells with."""

    box: Box  # a whole row or column stops at the sheet's last value
    first: CellMarkup
    formula: CellFormula | None
    hidden: tuple[tuple[Place, str], ...]  # other values under it, which filling replaces
    fixed: tuple[Place, ...]  # cells under it that must stay as they are

    @property
    def is_number(self) -> bool:
        return settings_of(self.first.settings).get("t", "n") in ("n", "d")


@dataclass(frozen=True, eq=False)
class SheetMerges:
    name: str
    path: str
    merges: Sequence[Box]
    values: Sequence[MergedValue]
    formulas: Sequence[CellFormula]


class BookMerges:
    def __init__(self, archive: Archive) -> None:
        self.archive, path = archive, main_part(archive)
        workbook, self._related = parse(archive.read(path)), relations(archive, path)
        entries = list(map(attributes, workbook.iterfind("{*}sheets/{*}sheet")))
        if any(entry.get("id") and entry["id"] not in self._related for entry in entries):
            raise Damaged("the workbook lists a sheet that it doesn't have")
        titles = [unescaped(entry.get("name", "")) for entry in entries]
        self.names: dict[str, str] = {}  # as `ranges_read` wants them
        scopes = {str(at): f"{title}!" for at, title in enumerate(titles)}
        for defined in workbook.iterfind("{*}definedNames/*"):
            scope = scopes.get(defined.get("localSheetId", ""), "")
            self.names[(scope + defined.get("name", "")).casefold()] = defined.text or ""
        self.sheets = [
            self._sheet(title, self._related[entry["id"]].target)
            for title, entry in zip(titles, entries, strict=True)
            if entry.get("id") and self._related[entry["id"]].role == "worksheet"
        ]

    def _sheet(self, name: str, path: str) -> SheetMerges:
        markup = WorksheetMarkup(self.archive.read(path))
        formulas = {formula[:2]: formula for formula in formulas_in(markup)}
        # Excel calls a file damaged where an array's cell or a table's heading was changed.
        fixed = [formula.array for formula in formulas.values() if formula.array]
        for part in parts(self.archive, relations(self.archive, path), "table"):
            table = parse(self.archive.read(part))
            for box in boxes(table):
                address = "'{}'!{}".format(name.replace("'", "''"), box)
                self.names[table.get("displayName", "").casefold()] = address
                fixed += (
                    [] if table.get("headerRowCount") == "0" else [box._replace(bottom=box.top)]
                )
        values = list(self._values(markup, formulas, fixed)) if markup.merges else []
        return SheetMerges(name, path, markup.merges, values, list(formulas.values()))

    def _values(
        self, markup: WorksheetMarkup, formulas: dict[Place, CellFormula], fixed: list[Box]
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
            kept = [p for p in under if p in formulas or any(one.holds(*p) for one in fixed)]
            others = (
                place for place in under.keys() - kept if under[place].content != first.content
            )
            texts = ((place, self._text(under[place])) for place in sorted(others))
            hidden = tuple(one for one in texts if one[1] not in ("", self._text(first)))
            yield MergedValue(box, first, formulas.get(box[:2]), hidden, tuple(kept))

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
