"""From a row to a mark that names it by content, and back. When in doubt, a mark finds nothing."""

from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import replace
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


def mark_row(area: Area, line: int, treated_alike: Collection[int], data: range) -> RowMark:
    """For a row of data: its labels, led by as few as tell it from the others.

    A full row that a number or date leads is a record, such as an order. Next month another
    may have the same words, so there its lead counts too. `data` has the table's rows.
    """
    labels = area.labels(line) or area.cells(line)
    lead = area.lead(line)
    cells = area.cells(line) if _with_cells(area, area.cells(line)) == [line] else ()
    lengths = range(1, len(labels) + 1) if area.labels(line) else [len(labels)]
    for length in lengths:
        alike = area.starting_with(labels[:length])
        if alike == [line]:
            mark = RowMark(labels[:length], also=labels[length:])
            # Two words that no other row has, as in "Zed, test", name it whatever its number.
            if lead and sum(area.holding([label]) == [line] for label in labels) < 2:
                mark = replace(mark, lead=lead, edge=_edge(area, line, data))
            return replace(mark, cells=cells) if lead else mark
    if not lead and all(other in treated_alike for other in alike):
        return RowMark(labels, every=True)
    nth = bisect(alike, line)
    return RowMark(labels, nth=nth, of=len(alike), above=_above(area, line), cells=cells, lead=lead)


class FoundRows(NamedTuple):
    sure: Sequence[int] = ()  # lines
    likely: Sequence[int] = ()  # the correction is made, and a doubt names them
    similar: Sequence[int] = ()  # it is not made, and a doubt offers it


def find_row(area: Area, mark: RowMark, data: range, same_sheet: bool) -> FoundRows:
    if mark.cells and len(found := _with_cells(area, mark.cells)) == 1:
        return FoundRows(found)
    alike = area.starting_with(mark.labels)
    if mark.every:
        records = mark.sketchy and any(map(area.lead, alike))
        return FoundRows(likely=alike) if records else FoundRows(alike)
    if mark.also and mark.of == 1:
        whole = area.holding((*mark.labels, *mark.also))
        whole = [line for line in whole if same(area.labels(line)[:1], mark.labels[:1])]
        if not whole:
            return FoundRows(similar=alike if len(alike) == 1 else ())
        alike = whole
    if len(alike) != mark.of:
        return FoundRows()
    line = alike[mark.nth - 1]
    if mark.of > 1 and not same([_above(area, line)], [mark.above]):
        return FoundRows()
    lead = area.lead(line)
    if mark.sketchy:  # all that is known is a customer's name, say
        unknown = bool(lead), len(area.labels(line)) > len(mark.labels)
        if all(unknown) and not same_sheet:
            return FoundRows(similar=[line])
        return FoundRows(likely=[line]) if any(unknown) else FoundRows([line])
    if set(mark.lead) <= set(area.texts(line)):
        renumbered = lead and mark.cells and not mark.lead
        return FoundRows(likely=[line]) if renumbered else FoundRows([line])
    # An opening balance has another date each month, but is always the first row.
    at_edge = mark.edge and mark.edge == _edge(area, line, data)
    return FoundRows(likely=[line]) if at_edge else FoundRows(similar=[line])


def _edge(area: Area, line: int, data: range) -> str:
    last = area.filled_line(data.stop - 1, upwards=True)
    return {area.filled_line(data.start): "first", last: "last"}.get(line, "")


def _with_cells(area: Area, cells: Sequence[str]) -> list[int]:
    return [line for line in area.holding(cells) if same(area.cells(line), cells)]


def _above(area: Area, line: int) -> str:
    above = area.filled_line(int(area.rows[line]) - 1, upwards=True)
    return next(iter(area.labels(above)), "")
