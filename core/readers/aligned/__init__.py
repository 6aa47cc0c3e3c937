"""Reads text that is lined up with spaces, such as a printed report or a console's output.

The other files here find tables from where words stand, and serve the PDF reader too:
lines -> regions -> columns -> head and rows -> cells.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from ...model.doubt import Doubt
from ...model.sheet import Kind, Sheet
from ...words.currencies import HAS_DECIMALS
from ...words.pages import PAGE
from ..builder import SheetBuilder
from .bulk import with_more_rows
from .cells import PrintedCell, PrintedTable, add_cells, with_merges
from .columns import nearest, touched
from .doubts import row_break_doubts
from .lines import (
    Phrase,
    Rect,
    TextLine,
    gap,
    phrases_to_lines,
    typed_rules,
    words_to_phrases,
)
from .regions import find_regions
from .tables import holds_data, lines_to_table
from .wording import TYPED_RULE

Part = PrintedTable | TextLine | None  # the last is a blank line

_WIDTH, _SIZE, _PITCH = 6, 10, 12  # a typewriter's letter, in points
_OPENING_LINES, _OPENING = 120, 40_000
_MANY_LINES, _SAMPLE_LINES = 2000, 250  # in a longer text, a sample settles the columns
_HEAD_LINES = 12  # of a page
_WIDE = re.compile("[\u1100-\u11ff\u2e80-\uffef]")
_STRAY_FORM_FEED = re.compile(r"(?<=\S) ?\f ?(?=\S)")
_WORD = re.compile(r"[^ \xa0]+")
_GUTTER = re.compile(r"\S[ \xa0]{2,}\S")
_SEPARATORS = (r";", r"\|", r",(?!(?<=\d,)\d)", r",(?! )(?!(?<=\d,)\d{2,3}\b)")


def is_lined_up(text: str) -> bool:
    """Whether much of it stands in columns that no tab, comma, semicolon or bar accounts for."""
    opening = _lines_of(text[:_OPENING])[:_OPENING_LINES]
    written = [line for line in opening if line.strip() and not TYPED_RULE.fullmatch(line)]
    if sum(map(bool, map(_GUTTER.search, written))) < 2 or _is_separated(written):
        return False
    tables = [part for part in _parts(opening, "auto") if isinstance(part, PrintedTable)]
    return 4 * sum(table.height for table in tables) > len(written)


def _lines_of(text: str) -> list[str]:
    """A form feed parts pages only at the start or the end of a line."""
    return (_STRAY_FORM_FEED.sub(" ", text) if "\f" in text else text).splitlines()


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


def read_lined_up(text: str, wrapped: str) -> list[Sheet]:
    """One sheet, on which each line outside the tables is a cell of column A."""
    lines = _lines_of(text)
    if len(lines) > _MANY_LINES and not _WIDE.search(text):
        parts = list(_parts(lines[:_SAMPLE_LINES], wrapped))
        tables = [part for part in parts if isinstance(part, PrintedTable)]
        if tables and 2 * sum(table.height for table in tables) > len(parts):
            return [_with_the_rest(parts, max(tables, key=lambda one: one.height), lines)]
    lines, heads = _less_page_heads(lines)
    return [_sheet(_parts(lines, wrapped), heads)]


def _less_page_heads(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines, and apart from them those that open each later page as they do the first.

    Such lines would break a table's columns at each page.
    """
    written = [(at, PAGE.sub("", line).split()) for at, line in enumerate(lines) if line.strip()]
    numbered = [n for n, (at, _) in enumerate(written) if PAGE.search(lines[at])]
    opening = takewhile(
        lambda one: not HAS_DECIMALS.search(" ".join(one[1])), written[:_HEAD_LINES]
    )
    head = [words for _, words in opening]
    taken: set[int] = set()
    for number in numbered[1:] if numbered and numbered[0] < len(head) else ():
        start = number - numbered[0]
        same = zip(head, written[start : start + len(head)], strict=False)
        count = len(list(takewhile(lambda pair: pair[0] == pair[1][1], same)))
        if count > numbered[0] and start > 1:
            foot = written[start - 1][1]  # it goes too, if the last page ends with it as well
            is_foot = foot == written[-1][1] and not HAS_DECIMALS.search(" ".join(foot))
            taken.update(
                range(written[start - 1 - is_foot][0] + 1, written[start + count - 1][0] + 1)
            )
    heads = [" ".join(lines[at].split()) for at in sorted(taken) if lines[at].strip()]
    return [line for at, line in enumerate(lines) if at not in taken], heads


def _with_the_rest(parts: list[Part], table: PrintedTable, lines: list[str]) -> Sheet:
    edges = [(int(one.left // _WIDTH), int(one.right // _WIDTH)) for one in table.columns]
    head = [one for cell in table.cells if cell.row < table.head_rows for one in cell.phrases]
    first = next(at for at, part in enumerate(parts) if isinstance(part, PrintedTable))
    page_lines = [
        part
        for at, part in enumerate(parts)
        if isinstance(part, TextLine) and (at < first or PAGE.search(part.text))
    ]
    recurring = [line.text for line in (*page_lines, *phrases_to_lines(head))]
    return with_more_rows(_sheet(parts), lines[_SAMPLE_LINES:], edges, recurring)


def _sheet(parts: Iterable[Part], page_heads: Sequence[str] = ()) -> Sheet:
    """The heads of later pages come last, marked as no data."""
    cells: list[PrintedCell] = []
    doubts: list[Doubt] = []
    row, last = 0, None
    for part in parts:
        if isinstance(part, PrintedTable):
            if last:
                _line_up(part, last)
            doubts += row_break_doubts(part, range(row, row + part.height))
            cells += (replace(cell, row=cell.row + row) for cell in part.cells)
            row, last = row + part.height, part
            continue
        if part:
            cells.append(PrintedCell(row, 0, part.phrases))
        row += 1
    add_cells(builder := SheetBuilder(), cells, range(row))
    for at, text in enumerate(page_heads, row + 1):
        builder.add(at, 0, Kind.TEXT, text=text)
    marked = frozenset(range(row + 1, row + 1 + len(page_heads)))
    return with_merges(builder.build(doubts=tuple(doubts[:1]), note_rows=marked), cells, range(row))


def _line_up(table: PrintedTable, above: PrintedTable) -> None:
    """On a later page a column may be empty, and those after it must keep their places."""
    places = [nearest(column, above.columns) for column in table.columns]
    fits = all(len(touched(column, above.columns)) == 1 for column in table.columns)
    if fits and len(set(places)) == len(places) < len(above.columns):
        for cell in table.cells:
            first, last = places[cell.column], places[cell.column + cell.width - 1]
            cell.column, cell.width = first, last - first + 1
        table.columns = above.columns


def _parts(text: list[str], wrapped: str) -> Iterator[Part]:
    """The tables and the lines around them, from the top down."""
    lines, rules = typed_rules(phrases_to_lines(words_to_phrases(_words(text))))
    tables = _tables(lines, rules, wrapped)
    at = 0
    while at < len(lines):
        if at and gap(lines[at - 1], lines[at]) > 1:
            yield None
        at, part = tables.get(at, (at + 1, lines[at]))
        yield part


def _tables(
    lines: list[TextLine], rules: list[Rect], wrapped: str
) -> dict[int, tuple[int, PrintedTable | TextLine]]:
    """By its first line, each table and the line after it."""
    regions = find_regions(lines, rules)
    found = ((one, lines_to_table(lines[one.start : one.stop], rules, wrapped)) for one in regions)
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
