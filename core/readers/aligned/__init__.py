"""Reads text that is lined up with spaces, such as a printed report or a console's output.

The other files here find tables from where words stand, and serve the PDF reader too:
lines -> regions -> columns -> head and rows -> cells.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from ...model.doubt import Doubt
from ...model.sheet import Sheet
from .bulk import with_more_rows
from .cells import PrintedCell, PrintedTable, cells_to_sheet
from .columns import touched
from .lines import (
    Phrase,
    Rect,
    TextLine,
    gap,
    phrases_to_lines,
    shared_width,
    typed_rules,
    words_to_phrases,
)
from .paging import without_page_breaks
from .regions import find_regions
from .tables import holds_data, lines_to_table
from .wording import TYPED_RULE

_WIDTH, _SIZE, _PITCH = 6, 10, 12  # a typewriter's letter, in points
_OPENING_LINES, _OPENING = 120, 40_000
_MANY_LINES, _SAMPLE_LINES = 2000, 250  # in a longer text, a sample settles the columns
_WIDE = re.compile("[\u1100-\u11ff\u2e80-\uffef]")
_WORD = re.compile(r"[^ \xa0]+")
_GUTTER = re.compile(r"\S[ \xa0]{2,}\S")
_SEPARATORS = (r";", r"\|", r",(?!(?<=\d,)\d)", r",(?! )(?!(?<=\d,)\d{2,3}\b)")
_GUESSED = Doubt(
    "The columns were guessed from how the text lines up, which is not plain everywhere: "
    "compare the table with the text."
)


def is_lined_up(text: str) -> bool:
    """Whether much of it stands in columns that no tab, comma, semicolon or bar accounts for."""
    opening = text[:_OPENING].splitlines()[:_OPENING_LINES]
    written = [line for line in opening if line.strip() and not TYPED_RULE.fullmatch(line)]
    if sum(map(bool, map(_GUTTER.search, written))) < 2 or _is_separated(written):
        return False
    tables = [part for part in _parts(opening) if isinstance(part, PrintedTable)]
    return 4 * sum(table.height for table in tables) > len(written)


def _is_separated(lines: list[str]) -> bool:
    """A file whose values are padded with spaces still has its separators on every line."""
    if any("\t" in line for line in lines):
        return True
    commas = Counter(line.count(",") for line in lines)
    if (first := lines[0].count(",")) and commas[first] > 0.8 * len(lines):
        return True
    for separator in _SEPARATORS:
        counts = Counter(len(re.findall(separator, line)) for line in lines)
        if len(lines) - counts[0] > 0.8 * len(lines) or any(
            count > 1 and alike > max(2, len(lines) / 3) for count, alike in counts.items()
        ):
            return True
    return False


def read_lined_up(text: str) -> list[Sheet]:
    """One sheet, on which each line outside the tables is a cell of column A."""
    lines = without_page_breaks(text.splitlines())
    if len(lines) > _MANY_LINES and not _WIDE.search(text):
        parts = list(_parts(lines[:_SAMPLE_LINES]))
        if isinstance(parts[-1], PrintedTable):
            edges = [
                (int(one.left // _WIDTH), int(one.right // _WIDTH)) for one in parts[-1].columns
            ]
            return [with_more_rows(_sheet(parts), lines[_SAMPLE_LINES:], edges)]
    return [_sheet(_parts(lines))]


def _sheet(parts: Iterable[PrintedTable | TextLine | None]) -> Sheet:
    cells: list[PrintedCell] = []
    row, guessed = 0, False
    for part in parts:
        if isinstance(part, PrintedTable):
            cells += (replace(cell, row=cell.row + row) for cell in part.cells)
            guessed |= not _is_plain(part)
            row += part.height
            continue
        if part:
            cells.append(PrintedCell(row, 0, part.phrases))
        row += 1
    return cells_to_sheet(cells, doubts=(_GUESSED,) if guessed else ())


def _is_plain(table: PrintedTable) -> bool:
    """Each value is one piece with room around it, and some stand right under each heading."""
    head = [cell for cell in table.cells if cell.row < table.head_rows]
    body = [cell for cell in table.cells if cell.row >= table.head_rows]
    for cell, after in pairwise(body):
        left, right = cell.phrases[0], after.phrases[0]
        is_cut = right.words[0].follows or len(touched(left, table.columns)) > 1
        if cell.row == after.row and is_cut:
            return False
    under = {
        cell.column
        for heading in head
        for cell in body
        if 0 <= cell.column - heading.column < heading.width
        and shared_width(heading.phrases[-1], cell.phrases[0]) > 0
    }
    is_headed = not head or under >= {*range(1, len(table.columns)), *(c.column for c in head)}
    return is_headed and all(len(cell.phrases) == 1 for cell in body)


def _parts(text: list[str]) -> Iterator[PrintedTable | TextLine | None]:
    """The tables and the lines around them, from the top down. None is a blank line."""
    lines, rules = typed_rules(phrases_to_lines(words_to_phrases(_words(text))))
    tables = _tables(lines, rules)
    at = 0
    while at < len(lines):
        if at and gap(lines[at - 1], lines[at]) > 1:
            yield None
        at, part = tables.get(at, (at + 1, lines[at]))
        yield part


def _tables(
    lines: list[TextLine], rules: list[Rect]
) -> dict[int, tuple[int, PrintedTable | TextLine]]:
    """By its first line, each table and the line after it."""
    regions = find_regions(lines)
    found = ((one, lines_to_table(lines[one.start : one.stop], rules)) for one in regions)
    return {
        region.start: (region.stop, table)
        for region, table in found
        if holds_data(table, alone=len(region) == len(lines))
    }


def _words(text: list[str]) -> Iterator[Phrase]:
    top, order, parted = 0, 0, set[int]()
    for line, below in pairwise([*text, ""]):
        is_rule = TYPED_RULE.fullmatch(line)  # it lies between two lines, as a drawn rule would
        y = top - _PITCH // 2 if is_rule else top
        if TYPED_RULE.fullmatch(below):  # its pieces underline a column each
            parted = {found.end() for found in re.finditer(r"\S\S (?=\S)", below)}
        end = -2
        for word in _WORD.finditer(line):
            left, right = (_columns(line[:at]) for at in word.span())
            follows = word.start() == end + 1 and left not in parted
            box = left * _WIDTH, y, right * _WIDTH, y + _SIZE
            yield Phrase(word[0], *box, _SIZE, order, follows=follows)
            end, order = word.end(), order + 1
        top += 0 if is_rule else _PITCH


def _columns(text: str) -> int:
    """A Chinese or Japanese character takes two, and an accent none."""
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
