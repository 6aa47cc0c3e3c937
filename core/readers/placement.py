"""Works out which slot each cell of an HTML table lands in, by the browser's rules.

A row lists only the cells that start in it. A cursor runs along the row, steps over the slots that
cells above still hold, and puts each cell in the first free one.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, filterfalse, islice
from typing import NamedTuple

from ..errors import UnreadableInput
from ..limits import MAX_SLOTS

TO_THE_END = 0  # rowspan="0": down to the last row of the row group


class Span(NamedTuple):
    rows: int = 1
    columns: int = 1


SINGLE = Span()
RowGroup = Sequence[Sequence[Span]]  # a <thead>, <tbody> or <tfoot>: the cells of each row


class Move(NamedTuple):
    """One cell being placed. The columns from `cursor` up to `column` were taken, so skipped."""

    row: int
    cursor: int
    column: int
    asked: Span
    given: Span


class Placement(NamedTuple):
    columns: list[int]  # of every cell, in the order given
    spans: dict[int, Span]  # of the cells larger than one slot, by their place in that order
    slots: int  # how many they cover together


def place(
    groups: Sequence[RowGroup], room: int = MAX_SLOTS, trace: list[Move] | None = None
) -> Placement:
    """Place the cells, which may cover `room` slots. Every move is added to `trace`, if given."""
    columns: list[int] = []
    spans: dict[int, Span] = {}
    extra_slots = 0
    end = 0
    for group in groups:
        start, end = end, end + len(group)
        free_from: dict[int, int] = {}  # column -> the first row that no cell above holds
        for row, cells in enumerate(group, start):
            if trace is None and cells.count(SINGLE) == len(cells):
                # With no merge among them, the cells simply take the free columns in turn.
                free_from = {column: free for column, free in free_from.items() if free > row}
                columns += _first_free(tuple(free_from), len(cells))
                continue
            cursor = 0
            for asked in cells:
                column = cursor
                while column in free_from and free_from[column] > row:
                    column += 1
                rowspan, colspan = asked
                if rowspan == TO_THE_END or row + rowspan > end:
                    rowspan = end - row
                if rowspan > 1 or colspan > 1:
                    spans[len(columns)] = Span(rowspan, colspan)
                    extra_slots += rowspan * colspan - 1
                    _check_room(len(columns) + extra_slots, room)
                    if rowspan > 1:
                        _hold(free_from, range(column, column + colspan), row + rowspan)
                if trace is not None:
                    trace.append(Move(row, cursor, column, asked, Span(rowspan, colspan)))
                columns.append(column)
                cursor = column + colspan
    _check_room(len(columns) + extra_slots, room)
    return Placement(columns, spans, len(columns) + extra_slots)


@lru_cache(maxsize=16)
def _first_free(held: tuple[int, ...], cells: int) -> tuple[int, ...]:
    return tuple(islice(filterfalse(set(held).__contains__, count()), cells))


def _hold(free_from: dict[int, int], columns: range, until: int) -> None:
    for column in columns:
        # Where cells overlap, a short one must not free what a taller one still holds.
        free_from[column] = max(free_from.get(column, 0), until)


def _check_room(slots: int, room: int) -> None:
    if slots > room:
        raise UnreadableInput(
            f"Unmerged, this page would fill more than {MAX_SLOTS:,} cells; "
            "copy a smaller part of it and try again."
        )
