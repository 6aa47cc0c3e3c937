"""From a row to a mark that names it by content, and back. When in doubt, a mark finds nothing."""

from bisect import bisect
from collections.abc import Collection, Sequence
from typing import NamedTuple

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
    """For a row of data: its labels, led by as few as tell it from the others."""
    labels, lead = area.labels(line) or area.cells(line), area.lead(line)
    cells = area.cells(line) if _with_cells(area, area.cells(line)) == [line] else ()
    lengths = range(1, len(labels) + 1) if area.labels(line) else [len(labels)]
    for length in lengths:
        alike = area.starting_with(labels[:length])
        if alike == [line]:
            # Two words that no other row has, as in "Zed, test", name it whatever its number.
            stands_out = sum(area.holding([label]) == [line] for label in labels) > 1
            also = labels[length:] + (() if stands_out else lead)
            return RowMark(labels[:length], also=also, cells=cells if lead else ())
    if all(other in treated_alike for other in alike) and not lead:
        return RowMark(labels, every=True)
    nth = bisect(alike, line)
    return RowMark(labels, nth=nth, of=len(alike), above=_above(area, line), cells=cells, also=lead)


class FoundRows(NamedTuple):
    sure: Sequence[int] = ()  # lines
    likely: Sequence[int] = ()  # the correction is made, and a doubt names them
    similar: Sequence[int] = ()  # it is not made, and a doubt offers it


def find_row(area: Area, mark: RowMark, same_sheet: bool) -> FoundRows:
    if mark.cells and len(found := _with_cells(area, mark.cells)) == 1:
        return FoundRows(found)
    alike = area.starting_with(mark.labels)
    if mark.also:
        whole = area.holding((*mark.labels, *mark.also))
        found = [line for line in whole if same(area.labels(line)[:1], mark.labels[:1])]
        if not found or mark.of == 1:
            return _by_labels(area, mark, found) if len(found) == 1 else _offered(found or alike)
    if mark.every:
        return FoundRows(alike)
    if len(alike) != mark.of:
        return FoundRows()
    line = alike[mark.nth - 1]
    if mark.of > 1 and not same([_above(area, line)], [mark.above]):
        return FoundRows()
    if not mark.sketchy:
        return _by_labels(area, mark, [line])
    # All that is known is a customer's name, say, and this may be another of their orders.
    unknown = bool(area.lead(line)), len(area.labels(line)) > len(mark.labels)
    if all(unknown) and not same_sheet:
        return _offered([line])
    return FoundRows(likely=[line]) if any(unknown) else FoundRows([line])


def _by_labels(area: Area, mark: RowMark, lines: Sequence[int]) -> FoundRows:
    """A row that a number or date leads is a record, and one with other values may be another."""
    another = mark.cells and not set(area.lead(lines[0])) <= set(mark.also)
    return FoundRows(likely=lines) if another else FoundRows(lines)


def _offered(lines: Sequence[int]) -> FoundRows:
    return FoundRows(similar=lines if len(lines) == 1 else ())


def _with_cells(area: Area, cells: Sequence[str]) -> list[int]:
    return [line for line in area.holding(cells) if same(area.cells(line), cells)]


def _above(area: Area, line: int) -> str:
    above = area.filled_line(int(area.rows[line]) - 1, upwards=True)
    return next(iter(area.labels(above)), "")
