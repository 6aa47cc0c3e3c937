"""From a row to a mark that names it by content, and back. When in doubt, a mark finds nothing."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from .area import Area, same
from .format import RowMark


def mark_heading(area: Area, row: int, among: Area | None = None) -> RowMark:
    """For a header or title, which is still itself when a column comes or goes.

    `among` is where it will be looked for, if that is more than the area that it is read from.
    """
    line, among = area.filled_line(row), among or area
    labels = area.labels(line) or area.cells(line)
    alike = among.rows[_headings_like(among, labels)].tolist()
    return RowMark(labels, nth=alike.index(area.rows[line]) + 1, of=len(alike))


def find_first_heading(area: Area, mark: RowMark) -> list[int]:
    """The first of its kind is still the first, however often a longer table repeats it."""
    return _headings_like(area, mark.labels)[:1] if mark.nth == 1 else find_heading(area, mark)


def find_heading(area: Area, mark: RowMark) -> list[int]:
    alike = _headings_like(area, mark.labels)
    return [alike[mark.nth - 1]] if len(alike) == mark.of else []


def _headings_like(area: Area, labels: Sequence[str]) -> list[int]:
    """The lines with the most of these labels, if that is over half of them."""
    held = area.count_held(labels)
    lines: list[int] = np.flatnonzero((held == held.max()) & (held * 2 > len(labels))).tolist()
    return lines


def mark_row(area: Area, line: int, treated_alike: Collection[int]) -> RowMark:
    """For a row of data: as few of its labels as tell it from the others."""
    labels = area.labels(line) or area.cells(line)
    lengths = range(1, len(labels) + 1) if area.labels(line) else [len(labels)]
    for length in lengths:
        alike = _rows_like(area, labels[:length])
        if alike == [line]:
            return RowMark(labels[:length])
    if all(other in treated_alike for other in alike):
        return RowMark(labels, every=True)
    mark = RowMark(labels, nth=alike.index(line) + 1, of=len(alike), above=_above(area, line))
    cells = area.cells(line)
    return replace(mark, cells=cells) if _with_cells(area, cells) == [line] else mark


def find_row(area: Area, mark: RowMark) -> list[int]:
    if mark.cells and len(found := _with_cells(area, mark.cells)) == 1:
        return found
    alike = _rows_like(area, mark.labels)
    if mark.every:
        return alike
    if len(alike) != mark.of:
        return []
    line = alike[mark.nth - 1]
    return [line] if mark.of == 1 or same([_above(area, line)], [mark.above]) else []


def _rows_like(area: Area, labels: Sequence[str]) -> list[int]:
    """The labels must come first: "Kim" as someone's manager is not Kim's row."""
    return [
        line
        for line in _holding(area, labels)
        if same((area.labels(line) or area.cells(line))[: len(labels)], labels)
    ]


def _with_cells(area: Area, cells: Sequence[str]) -> list[int]:
    return [line for line in _holding(area, cells) if same(area.cells(line), cells)]


def _holding(area: Area, texts: Sequence[str]) -> list[int]:
    lines: list[int] = np.flatnonzero(area.count_held(texts) == len(texts)).tolist()
    return lines


def _above(area: Area, line: int) -> str:
    above = area.filled_line(int(area.rows[line]) - 1, upwards=True)
    return next(iter(area.labels(above)), "")
