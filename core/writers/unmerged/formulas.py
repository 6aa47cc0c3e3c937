"""A worksheet's formulas, and which cells each of them reads."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from ...model.places import Box, column_index, column_letter
from .markup import WorksheetMarkup, range_of, settings_of, text_of

LAST_ROW, LAST_COLUMN = 1_048_575, 16_383

_LETTERS, _DIGITS = r"\$?[A-Z]{1,3}", r"\$?\d{1,7}"
_CELLS = rf"{_LETTERS}{_DIGITS}(?::{_LETTERS}{_DIGITS})?|{_LETTERS}:{_LETTERS}|{_DIGITS}:{_DIGITS}"
_TOKEN = re.compile(
    rf""""[^"]*"|(?:(?P<sheet>'(?:[^']|'')+'|(?:\[\d+\])?[\w.]++(?::[\w.]+)?)!)?"""
    rf"(?:(?P<cells>{_CELLS})(?![\w.(\[])|(?P<name>[\w.\\]+)(?P<call>\()?)"
    r"|\[(?:[^\[\]]|\[[^\]]*\])*\]|(?P<bracket>[()])"
)
_COORDINATE = re.compile(r"(\$?)(?:([A-Z]+)|(\d+))")


class CellFormula(NamedTuple):
    row: int
    column: int
    written: str  # without "="
    down: int = 0  # how far the cell is from the one that a shared formula was written for
    across: int = 0
    array: Box | None = None  # the cells that an array formula gives its results to

    @property
    def text(self) -> str:
        """As Excel shows it in this cell."""

        def moved(token: re.Match[str]) -> str:
            cells = token["cells"] or ""
            return token[0].removesuffix(cells) + _COORDINATE.sub(self._moved, cells)

        return _TOKEN.sub(moved, self.written) if self.down or self.across else self.written

    def _moved(self, coordinate: re.Match[str]) -> str:
        fixed, letters, digits = coordinate.groups()
        if fixed:
            return coordinate[0]
        if letters:
            return column_letter((column_index(letters) + self.across) % (LAST_COLUMN + 1))
        return str((int(digits) - 1 + self.down) % (LAST_ROW + 1) + 1)


class RangeRead(NamedTuple):
    sheet: str  # in lower case; "Jan:Mar" stands for those sheets and all between them
    box: Box
    function: str  # the innermost one around it; "" for none


def formulas_in(markup: WorksheetMarkup) -> Iterator[CellFormula]:
    shared: dict[str, CellFormula] = {}
    for found in markup.element(b"f").finditer(markup.data, markup.start, markup.end):
        settings = settings_of(found[1])
        formula = CellFormula(*markup.place_of(found.start()), text_of(found[2] or b""))
        if settings.get("t") == "shared" and not formula.written:
            first = shared.get(settings.get("si", ""), formula)
            down, across = formula.row - first.row, formula.column - first.column
            formula = formula._replace(written=first.written, down=down, across=across)
        elif settings.get("t") == "shared":
            shared[settings.get("si", "")] = formula
        elif ":" in settings.get("ref", ""):
            formula = formula._replace(array=range_of(settings))
        yield formula


def ranges_read(text: str, sheet: str, names: Mapping[str, str]) -> Iterator[RangeRead]:
    """`names` has what each name stands for, under "name" or "sheet!name" in lower case."""
    functions = [""]
    for token in _TOKEN.finditer(text):
        named = token["sheet"] or sheet
        on = (named[1:-1].replace("''", "'") if named.startswith("'") else named).casefold()
        if token["cells"]:
            yield RangeRead(on, _box(token["cells"]), functions[-1])
        elif token["call"]:
            functions.append(token["name"].upper().removeprefix("_XLFN."))
        elif token["bracket"] == "(":
            functions.append(functions[-1])
        elif token["bracket"]:
            functions = functions[:-1] or [""]
        elif name := (token["name"] or "").casefold():
            meaning = names.get(f"{on}!{name}") or names.get(name, "")
            for read in ranges_read(meaning, sheet, {}):
                yield read._replace(function=read.function or functions[-1])


@lru_cache(maxsize=1024)
def _box(cells: str) -> Box:
    found = _COORDINATE.findall(cells)
    rows = [int(digits) - 1 for _, _, digits in found if digits] or [0, LAST_ROW]
    columns = [column_index(letters) for _, letters, _ in found if letters] or [0, LAST_COLUMN]
    return Box(min(rows), min(columns), max(rows), max(columns))
