"""The edges between a table's columns: the close calls among them, and those a person draws."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...model.doubt import Answer, Doubt
from ...model.phrases import quoted
from ...model.places import Box, cell_name, column_letter
from ...words.currencies import HAS_DECIMALS
from ..aligned import tolerances as most
from ..aligned.cells import PrintedCell, PrintedTable
from ..aligned.columns import strip
from ..aligned.lines import Phrase, cut_between_words, middle, phrases_to_lines
from ..aligned.right_to_left import RIGHT_TO_LEFT
from ..aligned.wording import digits_of

# `column_edges`, with these for a table; None gives it back its own.
EdgesSetting = Callable[[Sequence[float] | None], tuple[str, ...]]

_SAMPLE = 200  # cells
_LONGEST_BILL = 500  # rows
_SLACK = 2  # points, for an edge that is drawn by hand


def edges_of(table: PrintedTable) -> list[float]:
    """In points from the page's left."""
    return [round((left.right + right.left) / 2, 1) for left, right in pairwise(table.columns)]


def as_read(table: PrintedTable, edges: Sequence[float] | None) -> PrintedTable:
    """With a person's edges, if any, and its first column first in any script."""
    table.crossed_word = _crossed_word(table, edges) if edges else ""
    edges = _proven_edges(table) if edges is None else edges
    table = table if edges is None else _with_edges(table, edges)
    texts = [cell.text for cell in table.cells[:_SAMPLE] if any(map(str.isalpha, cell.text))]
    if 2 * sum(bool(RIGHT_TO_LEFT.search(text)) for text in texts) > len(texts):
        for cell in table.cells:
            cell.column, cell.indent = len(table.columns) - cell.column - cell.width, 0
        table.is_mirrored = True
    return table


def _crossed_word(table: PrintedTable, edges: Sequence[float]) -> str:
    """Edges that were drawn for another file run through this one's words, row after row."""
    crossed = {
        cell.row: word.text
        for cell in table.cells
        if cell.width == 1
        for word in _words(cell.phrases)
        if any(word.left + _SLACK < edge < word.right - _SLACK for edge in edges)
    }
    return crossed[min(crossed)] if len(crossed) > max(1, table.height // 5) else ""


def _proven_edges(table: PrintedTable) -> list[float] | None:
    """With one more, where one column holds a quantity and a price that give the amount."""
    if table.ruled or table.height > _LONGEST_BILL:
        return None
    last = len(table.columns) - 1
    amounts = {cell.row: digits_of(cell.text) for cell in table.cells if cell.column == last}
    gutters, count = [], 0
    for cell in table.cells:
        quantity, *price = _words(cell.phrases)
        if 0 < cell.column < last and price and quantity.text.isdecimal():
            count += 1
            text = " ".join(word.text for word in price)
            product = digits_of(quantity.text) * digits_of(text)
            if HAS_DECIMALS.search(text) and product and product == amounts.get(cell.row):
                gutters.append((quantity.right, price[0].left))
    if not gutters or 2 * len(gutters) <= count:
        return None
    left, right = max(one[0] for one in gutters), min(one[1] for one in gutters)
    return sorted([*edges_of(table), (left + right) / 2]) if left < right else None


def _with_edges(table: PrintedTable, edges: Sequence[float]) -> PrintedTable:
    """The same rows, with each word in the column in which it stands."""
    old = [table.box.left, *edges_of(table), table.box.right]
    cells: dict[tuple[int, int], PrintedCell] = {}
    middles = [(a + b) / 2 for a, b in pairwise([old[0], *edges, old[-1]])]
    for cell in table.cells:
        left, right = old[cell.column], old[cell.column + cell.width]
        under = [at for at, x in enumerate(middles) if left <= x < right]
        if cell.width > 1 and under:
            pieces = [(under[0], len(under), one) for one in cell.phrases]
        else:
            pieces = [
                (at, 1, one) for p in (*cell.phrases, *cell.run_on) for at, one in _cut(p, edges)
            ]
        for column, width, phrase in pieces:
            new = PrintedCell(cell.row, column, [], cell.height, width, cell.indent * (not column))
            own = cells.setdefault((cell.row, column), new)
            (own.run_on if phrase.words[0] in _words(cell.run_on) else own.phrases).append(phrase)
    columns = [strip(left, right) for left, right in pairwise([old[0], *edges, old[-1]])]
    return replace(table, cells=_without_overlaps(cells), columns=columns, ruled=True)


def _words(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [word for one in phrases for word in one.words]


def _without_overlaps(cells: dict[tuple[int, int], PrintedCell]) -> list[PrintedCell]:
    for (row, column), cell in cells.items():
        slots = ((row + r, column + c) for r in range(cell.height) for c in range(cell.width))
        if sum(slot in cells for slot in slots) > 1:
            cell.height = cell.width = 1
    return list(cells.values())


def _cut(phrase: Phrase, edges: Sequence[float]) -> Iterator[tuple[int, Phrase]]:
    places = [bisect_right(edges, middle(word)[0]) for word in phrase.words]
    cuts = [at for at, (last, place) in enumerate(pairwise(places), 1) if last != place]
    return zip((places[at] for at in (0, *cuts)), cut_between_words(phrase, cuts), strict=True)


def edge_doubts(table: PrintedTable, setting: EdgesSetting, rows: Sequence[int]) -> Iterator[Doubt]:
    """`rows` are the sheet's, for each of the table's."""
    edges = edges_of(table)
    if table.crossed_word:
        yield Doubt(
            f"The column edges that were set run through words such as {quoted(table.crossed_word)}"
            ", so they may be meant for another table.",
            answers=(Answer("Find the edges anew", settings={"column_edges": setting(None)}),),
        )
    if table.ruled or table.is_mirrored:
        return
    body = [cell for cell in table.cells if cell.row >= table.head_rows and cell.phrases]

    def answer(label: str, edges: Sequence[float]) -> tuple[Answer]:
        return (Answer(label, settings={"column_edges": setting(edges)}),)

    for column in range(len(table.columns)):
        own = [cell for cell in body if cell.column == column]
        if gutter := _gutter_within(own):
            cell, x = gutter
            place = rows[cell.row], column
            yield Doubt(
                f"Column {column_letter(column)} may be two, as in {cell_name(*place)} "
                f"({quoted(cell.text)}).",
                Box(*place, *place),
                answer("Split the column", [*edges, x]),
            )
            return
        is_spaced = 2 * sum(cell.phrases[0].words[0].spaced for cell in own) > len(own)
        if column and is_spaced and table.head_rows and _is_narrowly_parted(table, column):
            place = rows[own[0].row], column
            yield Doubt(
                f"Column {column_letter(column)} has no heading and only a space before it, so it "
                f"may be a part of column {column_letter(column - 1)}.",
                Box(*place, *place),
                answer("Join the columns", edges[: column - 1] + edges[column:]),
            )
            return


def _gutter_within(cells: Sequence[PrintedCell]) -> tuple[PrintedCell, float] | None:
    """A place at which most cells have a gap wider than a space, or a space before an amount."""
    gaps = []
    for cell in cells:
        phrases = (
            cell.phrases if len(cell.phrases) == 1 else phrases_to_lines(cell.phrases)[0].phrases
        )
        words = _words(phrases)
        if len(phrases) > 1:
            gaps.append((cell, phrases[-2].right, phrases[-1].left))
        elif len(words) > 1 and not phrases[0].is_figure and HAS_DECIMALS.search(words[-1].text):
            gaps += [(cell, words[-2].right, words[-1].left)] * words[-1].is_figure
    if len(gaps) < max(3, 0.6 * len(cells)):
        return None
    left, right = max(one[1] for one in gaps), min(one[2] for one in gaps)
    return (gaps[0][0], (left + right) / 2) if left < right else None


def _is_narrowly_parted(table: PrintedTable, column: int) -> bool:
    head = [cell for cell in table.cells[: 4 * len(table.columns)] if cell.row < table.head_rows]
    if any(cell.column <= column < cell.column + cell.width for cell in head):
        return False
    gutter = table.columns[column].left - table.columns[column - 1].right
    return gutter < most.NARROW_GUTTER * table.cells[0].phrases[0].size
