"""Rewrites a worksheet with its merges filled. Every other byte of it is passed on as it is."""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby
from operator import itemgetter

from ...model.places import Box, column_letter
from .markup import CellMarkup, RowMarkup, WorksheetMarkup, range_of, settings_of
from .merges import MergedValue, SheetMerges
from .plan import Unmerging
from .styles import BookStyles

Edit = tuple[int, int, bytes]  # the bytes from a start to an end, and what takes their place
NewCell = Callable[[int, int, CellMarkup | None], bytes]  # from its row, column and old markup

# A cell's place, and its mark as the start of a spilled array, are not for its copies.
_NOT_COPIED = re.compile(rb"""\s(?:r|s|cm)\s*=\s*["'][^"']*["']""")
_PLACE_AND_STYLE = re.compile(rb"""\s[rs]\s*=\s*["'][^"']*["']""")
_SPANS = re.compile(rb"""\sspans\s*=\s*["'][^"']*["']""")  # a hint that new cells could belie


def unmerged_sheet(
    markup: WorksheetMarkup, sheet: SheetMerges, plan: Unmerging, styles: BookStyles
) -> Iterator[bytes | memoryview]:
    filled, once = set(plan.filled), set(plan.once)
    values = [value for value in sheet.values if value in filled or value in once]
    corners = {value.box[:2] for value in plan.merged if value.sheet == sheet.name}
    is_stale = any(value.sheet == sheet.name for _, value in plan.changing)
    cells = _new_cells(values, lambda one: _cell_writer(markup, one, one in filled, styles))
    edits = (
        _widened(markup, values),
        _rows(markup, cells),
        _recalculating(markup) if is_stale else (),
        _merge_list(markup, [box for box in sheet.merges if box[:2] in corners]),
    )
    data, done = memoryview(markup.data), 0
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


def _rows(markup: WorksheetMarkup, new: Iterable[tuple[int, dict[int, NewCell]]]) -> Iterator[Edit]:
    """A row that the file leaves out is put in before the next one that it has."""
    present = iter(markup.rows)
    row = next(present, None)
    for number, cells in new:
        while row and row.row < number:
            row = next(present, None)
        if row and row.row == number:
            yield _row(markup, row, cells)
        else:
            at, prefix = row.start if row else markup.end, markup.prefix
            inside = b"".join(cells[column](number, column, None) for column in sorted(cells))
            yield at, at, b'<%srow r="%d">%s</%srow>' % (prefix, number + 1, inside, prefix)


def _new_cells(
    values: Sequence[MergedValue], writer: Callable[[MergedValue], NewCell]
) -> Iterator[tuple[int, dict[int, NewCell]]]:
    """Row by row, so that a tall merge is never in memory whole."""

    def stretches() -> Iterator[tuple[int, Box, NewCell]]:
        waiting: list[tuple[int, int, NewCell | None]]
        waiting = sorted((value.box.top, at, None) for at, value in enumerate(values))
        while waiting:
            row, at, write = heapq.heappop(waiting)
            write = write or writer(values[at])
            yield row, values[at].box, write
            if row < values[at].box.bottom:
                heapq.heappush(waiting, (row + 1, at, write))

    for row, of_row in groupby(stretches(), itemgetter(0)):
        yield row, {at: write for _, box, write in of_row for at in range(box.left, box.right + 1)}


def _cell_writer(
    markup: WorksheetMarkup, value: MergedValue, is_filled: bool, styles: BookStyles
) -> NewCell:
    """A value that stands once is centred across its cells, where it was centred in its merge."""
    prefix, box, first = markup.prefix, value.box, value.first.style
    across = not is_filled and box.top == box.bottom and styles.is_centred(first)
    staying = {box[:2], *(value.formulas if is_filled else value.occupied)}
    rest = _copy(markup, value) if is_filled else b"/>"

    def write(row: int, column: int, old: CellMarkup | None) -> bytes:
        own = old.style if old else b"0"
        style = first if own == first and not across else styles.unmerged(first, own, across)
        ending = rest
        if old and (row, column) in staying:
            if not across or column > box.left:
                return markup.data[old.start : old.end]
            ending = b"%s>%s</%sc>" % (_PLACE_AND_STYLE.sub(b"", old.settings), old.content, prefix)
        styled = b"" if style == b"0" else b' s="%s"' % style
        return b'<%sc r="%s%d"%s%s' % (prefix, _letters(column), row + 1, styled, ending)

    return write


@lru_cache(maxsize=1024)
def _letters(column: int) -> bytes:
    return column_letter(column).encode()


def _copy(markup: WorksheetMarkup, value: MergedValue) -> bytes:
    """A filled cell's markup after its place and style.

    A formula becomes a pointer to the first cell, which alone is sure to give the same result: a
    copy of RAND() or ROW() would not, and a shared or array formula can't be copied at all.
    """
    prefix, content = markup.prefix, value.first.content
    if value.formula:
        first = b"$%s$%d" % (_letters(value.box.left), value.box.top + 1)
        content = b"<%sf>%s</%sf>" % (prefix, first, prefix) + markup.element(b"f").sub(
            b"", content
        )
    return b"%s>%s</%sc>" % (_NOT_COPIED.sub(b"", value.first.settings), content, prefix)


def _row(markup: WorksheetMarkup, row: RowMarkup, cells: dict[int, NewCell]) -> Edit:
    data, done, columns = markup.data, row.inside, sorted(cells, reverse=True)
    tag = _SPANS.sub(b"", data[row.start : row.inside])
    is_empty = tag.endswith(b"/>")
    pieces = [tag[:-2] + b">" if is_empty else tag]
    for old in markup.cells(row, columns[0]):
        pieces.append(data[done : old.start])
        while columns and columns[-1] <= old.column:
            column = columns.pop()
            pieces.append(cells[column](row.row, column, old if column == old.column else None))
        pieces.append(b"" if old.column in cells else data[old.start : old.end])
        done = old.end
    pieces += [cells[column](row.row, column, None) for column in reversed(columns)]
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
