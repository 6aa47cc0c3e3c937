"""A Word table's grid as its reader sees it, where the file has other rows and columns."""

import re
from dataclasses import replace
from itertools import accumulate, groupby

from .body import WordCell
from .text import Paragraph

_SLIVER = 60  # twips, a millimetre: a column of the grid that only evens out ragged edges
_RAGGED = 0.2  # or one of at most this share of each cell that it is a part of
_AMOUNT = re.compile(r"\W*\d[\d\W]*")
_FEWEST_RECORDS = 3  # in a row among others: two lines are as often a value and a remark


def rows_of(cells: list[WordCell]) -> list[list[WordCell]]:
    return [list(row) for _, row in groupby(cells, lambda cell: cell.row)]


def even_out_columns(cells: list[WordCell], grid: list[int]) -> None:
    """Wherever a border was dragged in one row, Word's grid gets another column."""
    if not cells or not all(grid) or all(cell.width == 1 for cell in cells):
        return
    if max(cell.column + cell.width for cell in cells) > len(grid):
        return
    places = [0, *accumulate(grid)]
    spans = {(cell.column, cell.column + cell.width) for cell in cells}
    edges = _by_count(cells, places) or _without_slivers(spans, places)
    if all(edges[start] < edges[stop] for start, stop in spans):
        for cell in cells:
            start, stop = edges[cell.column], edges[cell.column + cell.width]
            cell.column, cell.width = start, stop - start


def _by_count(cells: list[WordCell], places: list[int]) -> dict[int, int]:
    """Each edge's place, if all rows have equally many cells and those stand under each other."""
    rows = [row for row in rows_of(cells) if row[0].width < len(places) - 1]
    if len(rows) < 3 or len({len(row) for row in rows}) > 1:
        return {}
    edges: dict[int, int] = {}
    for row in rows:
        for at, edge in enumerate([*(cell.column for cell in row), row[-1].column + row[-1].width]):
            if edges.setdefault(edge, at) != at:
                return {}
    ordered = [edges[edge] for edge in sorted(edges)]
    is_whole = ordered == sorted(ordered) and {0, len(places) - 1} <= set(edges)
    return edges if is_whole else {}


def _without_slivers(spans: set[tuple[int, int]], places: list[int]) -> dict[int, int]:
    def is_seen(column: int) -> bool:
        width = places[column + 1] - places[column]
        around = [places[stop] - places[start] for start, stop in spans if start <= column < stop]
        return width > max(_SLIVER, _RAGGED * min(around, default=0))

    return dict(enumerate([0, *accumulate(map(is_seen, range(len(places) - 1)))]))


def with_records_apart(cells: list[WordCell]) -> tuple[list[WordCell], list[int]]:
    """Records typed as the paragraphs of one row get a row each.

    Gives the rows too that look so, but whose cells have different numbers of paragraphs.
    """
    if all(len(cell.paragraphs) < 2 for cell in cells) or any(cell.height > 1 for cell in cells):
        return cells, []
    (found, *rows), uneven, added = rows_of(cells), [], 0
    for row in rows:
        lines = [[one for one in cell.paragraphs if one.text.strip()] for cell in row]
        counts = [len(own) or 1 for cell, own in zip(row, lines, strict=True) if cell.text]
        has_amounts = any(
            len(own) > 1 and all(_AMOUNT.fullmatch(one.text) for one in own) for own in lines
        )
        signs = has_amounts + (len(rows) == 1) + (max(counts, default=0) >= _FEWEST_RECORDS)
        is_likely = len(counts) > 1 and signs >= 2
        if is_likely and len(set(counts)) == 1 < counts[0]:
            for at in range(counts[0]):
                found += [
                    _one_line(cell, cell.row + added + at, own[at : at + 1])
                    for cell, own in zip(row, lines, strict=True)
                ]
            added += counts[0] - 1
        else:
            uneven += [row[0].row + added] * (is_likely and has_amounts)
            found += [replace(cell, row=cell.row + added) for cell in row]
    return found, uneven


def _one_line(cell: WordCell, row: int, line: list[Paragraph]) -> WordCell:
    return replace(cell, row=row, paragraphs=line, text="".join(one.text for one in line))
