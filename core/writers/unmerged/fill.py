"""Rewrites a worksheet with its merges filled. Every other byte of it is passed on as it is."""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import itemgetter

from ...model.places import Box, column_letter
from .markup import RowMarkup, WorksheetMarkup, range_of, settings_of
from .merges import MergedValue

Edit = tuple[int, int, bytes]  # the bytes from a start to an end, and what takes their place

# A cell's place, and its mark as the start of a spilled array, are not for its copies.
_OWN_SETTINGS = re.compile(rb"""\s(?:r|cm)\s*=\s*["'][^"']*["']""")
_SPANS = re.compile(rb"""\sspans\s*=\s*["'][^"']*["']""")  # a hint that new cells could belie


def filled(
    markup: WorksheetMarkup, values: Sequence[MergedValue], kept: Collection[Box], stale: bool
) -> Iterator[bytes | memoryview]:
    """`kept` are the merges that stay; `stale`, whether filling outdates any formula's result."""
    data, done = memoryview(markup.data), 0
    edits = (
        _widened(markup, values),
        _rows(markup, values),
        _recalculating(markup) if stale else (),
        _merge_list(markup, kept),
    )
    for start, end, new in (edit for some in edits for edit in some):
        yield data[done:start]
        yield new
        done = end
    yield data[done:]


def _widened(markup: WorksheetMarkup, values: Sequence[MergedValue]) -> Iterator[Edit]:
    """Some programs read no further than the size that a sheet declares."""
    tag = markup.element(b"dimension").search(markup.data, 0, markup.start)
    if tag and (size := range_of(settings_of(tag[1]))):
        needed = reduce(Box.union, (value.box for value in values), size)
        if needed != size:
            yield *tag.span(), b'<%sdimension ref="%s"/>' % (markup.prefix, str(needed).encode())


def _rows(markup: WorksheetMarkup, values: Sequence[MergedValue]) -> Iterator[Edit]:
    """A row that the file leaves out is put in before the next one that it has."""
    present = iter(markup.rows)
    row = next(present, None)
    for number, cells in _new_cells(markup, values):
        while row and row.row < number:
            row = next(present, None)
        if row and row.row == number:
            yield _row(markup, row, cells)
        else:
            at, prefix = row.start if row else markup.end, markup.prefix
            inside = b"".join(cells[column] for column in sorted(cells))
            yield at, at, b'<%srow r="%d">%s</%srow>' % (prefix, number + 1, inside, prefix)


def _new_cells(
    markup: WorksheetMarkup, values: Sequence[MergedValue]
) -> Iterator[tuple[int, dict[int, bytes]]]:
    """Row by row, so that a tall merge is never in memory whole."""
    formula, width = markup.element(b"f"), max((value.box.right + 1 for value in values), default=0)
    openings = [b'<%sc r="%s' % (markup.prefix, column_letter(at).encode()) for at in range(width)]
    waiting = [(value.box.top, at, b"") for at, value in enumerate(values)]
    heapq.heapify(waiting)

    def stretches() -> Iterator[tuple[int, MergedValue, bytes]]:
        while waiting:
            row, at, rest = heapq.heappop(waiting)
            rest = rest or _copy(values[at], markup.prefix, formula)
            yield row, values[at], rest
            if row < values[at].box.bottom:
                heapq.heappush(waiting, (row + 1, at, rest))

    for row, of_row in groupby(stretches(), itemgetter(0)):
        cells = {
            column: b"%s%d%s" % (openings[column], row + 1, rest)
            for _, value, rest in of_row
            for column in range(value.box.left + (row == value.box.top), value.box.right + 1)
            if (row, column) not in value.fixed
        }
        if cells:
            yield row, cells


def _copy(value: MergedValue, prefix: bytes, formula: re.Pattern[bytes]) -> bytes:
    """A filled cell's markup from its place on.

    A formula becomes a pointer to the first cell, which alone is sure to give the same result: a
    copy of RAND() or ROW() would not, and a shared or array formula can't be copied at all.
    """
    content = value.first.content
    if value.formula:
        first = f"${column_letter(value.box.left)}${value.box.top + 1}".encode()
        content = b"<%sf>%s</%sf>" % (prefix, first, prefix) + formula.sub(b"", content)
    return b'"%s>%s</%sc>' % (_OWN_SETTINGS.sub(b"", value.first.settings), content, prefix)


def _row(markup: WorksheetMarkup, row: RowMarkup, cells: dict[int, bytes]) -> Edit:
    data, done, columns = markup.data, row.inside, sorted(cells, reverse=True)
    tag = _SPANS.sub(b"", data[row.start : row.inside])
    is_empty = tag.endswith(b"/>")
    pieces = [tag[:-2] + b">" if is_empty else tag]
    for old in markup.cells(row, columns[0]):
        pieces.append(data[done : old.start])
        while columns and columns[-1] <= old.column:
            pieces.append(cells[columns.pop()])
        pieces.append(b"" if old.column in cells else data[old.start : old.end])
        done = old.end
    pieces += [cells[column] for column in reversed(columns)]
    return row.start, done, b"".join(pieces) + (b"</%srow>" % markup.prefix if is_empty else b"")


def _recalculating(markup: WorksheetMarkup) -> Iterator[Edit]:
    """Saved results stay, for programs that can't compute; Excel is asked to work them out anew."""
    after = markup.data.index(b">", markup.end) + 1
    old = markup.element(b"sheetCalcPr").search(markup.data, after)
    start, end = old.span() if old else (after, after)
    yield start, end, b'<%ssheetCalcPr fullCalcOnLoad="1"/>' % markup.prefix


def _merge_list(markup: WorksheetMarkup, kept: Collection[Box]) -> Iterator[Edit]:
    """Excel refuses an empty list, so the list goes with its last merge."""
    prefix = markup.prefix
    entries = b"".join(b'<%smergeCell ref="%s"/>' % (prefix, str(box).encode()) for box in kept)
    new = b'<%smergeCells count="%d">%s</%smergeCells>' % (prefix, len(kept), entries, prefix)
    for at, old in enumerate(markup.element(b"mergeCells").finditer(markup.data, markup.end)):
        yield *old.span(), new if kept and not at else b""
