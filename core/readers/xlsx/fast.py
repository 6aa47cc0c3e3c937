"""Reads a worksheet with array operations, many times faster than `plain`, to the same result.

A piece of whole rows goes through these stages: find the tags; tell which kind each is; read the
cells' references; read the few distinct ways in which their tags go on; convert the values in bulk.
What stands before and after the rows is left to lxml.
"""

import io
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...model.arrays import POOL, cast_to
from ...model.sheet import LARGEST_EXACT_INTEGER, Flags, Ints, Kind
from ..damage import whole
from ..progress import Source
from ..safe_xml import name, parse, stream
from ..worksheet import WorksheetFacts, stored_number
from . import plain
from .cells import FORMULA_TEXT, NOT_SHARED, Codes, Formula, XlsxCells, joined, row_looks
from .extras import EXTRAS, note_extra
from .fast_strings import item_texts, texts_between
from .package import Relation
from .tags import PIECE_BYTES, Positions, Tags, Unfamiliar, pieces

_ROW, _CELL, _VALUE = b'<row r="', b'<c r="', b"<v>"
_ROWS_START, _ROWS_END = b"<sheetData>", b"</sheetData>"
_LETTERS, _DIGITS = range(ord("A"), ord("Z") + 1), range(ord("0"), ord("9") + 1)
_MOST_DIGITS = 7  # as in 1048576

_ATTRIBUTE = re.compile(r'\s+([\w:]+)="([^"&]*)"')
_REST_OF_TAG = re.compile(rf'"(?:{_ATTRIBUTE.pattern})*\s*/?>\s*')
_ROW_LOOKS = (b"hidden", b"outlineLevel", b'ht="0', b'ht=".')
_SHORT = 50_000  # bytes, which take less time to search than their rows' tags to read
_SHARED, _BOOLEAN = "s", "b"
_KINDS = {
    "n": Kind.NUMBER,
    _BOOLEAN: Kind.BOOLEAN,
    "e": Kind.ERROR,
    _SHARED: Kind.TEXT,
    FORMULA_TEXT: Kind.TEXT,
    "inlineStr": Kind.TEXT,
}
_AROUND = tuple(f"{{*}}{tag}" for tag in ("row", *EXTRAS))
_THREADS = 2

_RowLooks = list[tuple[int, bool, int]]  # row, hidden, depth of grouping


class _Found(NamedTuple):
    """The tags that matter, by their count from the start of the piece."""

    rows: Positions
    cells: Positions
    values: Positions
    empty_values: Positions
    formulas: Positions
    inline_starts: Positions
    inline_ends: Positions
    owner: Ints  # for every tag, which of the cells it is in


def scan_cells(source: Source, layout: WorksheetFacts, related: dict[str, Relation]) -> XlsxCells:
    """Fills in `layout` too. Raises Unfamiliar, and `layout` is then half filled."""
    around: list[bytes] = []
    cells = joined(_scanned(_rows_of(source, around), layout))
    rest = b"".join(around)
    # Parsing it whole is quicker to start, but there may be a million links.
    whole_tree = len(rest) < PIECE_BYTES
    for element in (
        parse(rest).iter(*_AROUND) if whole_tree else stream(io.BytesIO(rest), "row", *EXTRAS)
    ):
        if name(element) == "row":
            raise Unfamiliar
        note_extra(layout, element, related)
    return cells


def _rows_of(source: Source, around: list[bytes]) -> Iterator[bytes]:
    """Pieces of whole rows. The worksheet without them is put in `around`."""
    cut = pieces(source, b"row ")
    head, found, rows = next(cut).partition(_ROWS_START)
    if not found or b"<!" in head or b"<?" in head:
        raise Unfamiliar
    for piece in cut:
        yield rows
        rows = piece
    rows, found, tail = rows.rpartition(_ROWS_END)
    if not found:
        raise Unfamiliar
    around += [head, _ROWS_START, found, tail]
    yield rows


def _scanned(markup: Iterator[bytes], layout: WorksheetFacts) -> Iterator[XlsxCells]:
    for cells, rows in _side_by_side(markup):
        for row, out_of_view, depth in rows:
            layout.note_rows(range(row, row + 1), out_of_view, depth)
        yield cells


def _side_by_side(markup: Iterator[bytes]) -> Iterator[tuple[XlsxCells, _RowLooks]]:
    """Unpacking and array operations let other threads run, so pieces are scanned side by side."""
    first, second = next(markup), next(markup, None)
    if second is None:
        yield _scan(first)
        return
    with ThreadPoolExecutor(_THREADS) as threads:
        waiting = deque([threads.submit(_scan, first)])
        for piece in chain([second], markup):
            waiting.append(threads.submit(_scan, piece))
            if len(waiting) > _THREADS:
                yield waiting.popleft().result()
        yield from (scan.result() for scan in waiting)


def _scan(piece: bytes) -> tuple[XlsxCells, _RowLooks]:
    tags = Tags(piece)
    found = _sort_tags(tags)
    row, column, ends = _references(tags, tags.starts[found.cells] + len(_CELL))
    ways, way = _attributes(tags, found.cells, ends)
    types = [settings.get("t", "n") for settings in ways]
    if not _KINDS.keys() >= set(types):
        raise Unfamiliar
    style = np.array([whole(settings.get("s")) for settings in ways], np.int32).take(way)
    kind, number, shared, texts = _values(tags, found, types, way)
    formula = _formulas(found, kind, np.array([t == FORMULA_TEXT for t in types], bool).take(way))
    written = tags.slices(tags.starts[found.formulas], tags.starts[found.formulas + 1])
    cells = XlsxCells(row, column, style, kind, number, shared, formula, texts, written)
    return cells, _row_looks(tags, found.rows)


def _sort_tags(tags: Tags) -> _Found:
    rows, cells, values = tags.starting(_ROW), tags.starting(_CELL), tags.starting(_VALUE)
    (rest,) = (~(rows | cells | values | tags.starting(b"</v>", b"</c>", b"</row>"))).nonzero()
    # In most sheets little is left by now, so the rarer tags are sought among that alone.
    empty_values = tags.are(rest, b"<v/>", b"<v />")
    formulas = tags.are(rest, b"<f>", b"<f ", b"<f/>")
    opens, closes = tags.are(rest, b"<is>"), tags.are(rest, b"</is>")
    inline = opens.cumsum() > closes.cumsum()
    if not (empty_values | formulas | inline | closes | tags.are(rest, b"</f>")).all():
        raise Unfamiliar
    return _Found(
        rows=rows.nonzero()[0],
        cells=cells.nonzero()[0],
        values=values.nonzero()[0],
        empty_values=rest[empty_values],
        formulas=rest[formulas],
        inline_starts=rest[opens],
        inline_ends=rest[closes],
        owner=cells.cumsum(dtype=np.int32) - 1,
    )


def _row_looks(tags: Tags, rows: Positions) -> _RowLooks:
    if len(tags.markup) < _SHORT and not any(sign in tags.markup for sign in _ROW_LOOKS):
        return []
    numbers, ends = _count(tags, tags.starts[rows] + len(_ROW), _DIGITS, _MOST_DIGITS, first=0)
    ways, way = _attributes(tags, rows, ends)
    looks = [row_looks(settings) for settings in ways]
    noted = np.array([any(look) for look in looks]).take(way).nonzero()[0].tolist()
    return [(int(numbers[at]) - 1, *looks[int(way[at])]) for at in noted]


def _references(tags: Tags, starts: Positions) -> tuple[Ints, Ints, Positions]:
    """The row and column of each reference, such as AB12, and where it ends."""
    column, middles = _count(tags, starts, _LETTERS, plain.MOST_LETTERS, first=1)
    row, ends = _count(tags, middles, _DIGITS, _MOST_DIGITS, first=0)
    return row - 1, column - 1, ends


def _count(
    tags: Tags, starts: Positions, signs: range, most: int, first: int
) -> tuple[Ints, Positions]:
    """The number written at each start in these signs, of which the first is worth `first`."""
    ahead = tags.words[starts].view(np.uint8).reshape(-1, 8)
    total = np.zeros(len(starts), np.int32)
    length = np.zeros(len(starts), np.uint8)
    going = np.ones(len(starts), np.bool_)
    for place in range(most):
        worth = ahead[:, place] - signs.start  # a sign below the first wraps round
        going &= worth < len(signs)
        if not np.count_nonzero(going):
            break
        total = np.where(going, total * len(signs) + (worth + first), total)
        length += going
    if not length.all():
        raise Unfamiliar
    return total, starts + length


def _attributes(
    tags: Tags, which: Positions, starts: Positions
) -> tuple[list[dict[str, str]], Ints]:
    """The distinct sets of attributes that follow the references, and which set each tag has."""
    rests = pc.dictionary_encode(tags.slices(starts, tags.starts[which + 1]), memory_pool=POOL)
    ways = []
    for rest in cast_to(rests.dictionary, pa.large_string()).to_pylist():
        if not _REST_OF_TAG.fullmatch(rest):
            raise Unfamiliar
        ways.append(dict(_ATTRIBUTE.findall(rest)))
    return ways, rests.indices.to_numpy()


def _values(
    tags: Tags, found: _Found, types: list[str], way: Ints
) -> tuple[Codes, NDArray[np.float64], Ints, pa.Array]:
    """The kinds, numbers, shared strings and texts, as `Cells` has them."""
    starts, ends = tags.starts[found.values] + len(_VALUE), tags.starts[found.values + 1]
    written = ends > starts
    owners, starts, ends = found.owner[found.values[written]], starts[written], ends[written]
    owners_way = way.take(owners)
    kinds = np.array([_KINDS[t] for t in types], np.uint8).take(owners_way)
    is_shared = np.array([t == _SHARED for t in types], np.bool_).take(owners_way)
    is_number = kinds >= int(Kind.NUMBER)  # or BOOLEAN
    # Positions pick several times as fast as flags that are on and off at random.
    shares, numeric, textual = (
        flags.nonzero()[0] for flags in (is_shared, is_number, ~(is_shared | is_number))
    )

    kind, number = np.zeros(len(way), np.uint8), np.zeros(len(way))
    shared = np.full(len(way), NOT_SHARED, np.int32)
    kind[owners] = kinds
    number[owners[numeric]] = _numbers(tags.slices(starts[numeric], ends[numeric]))
    if _BOOLEAN in types:
        number[kind == Kind.BOOLEAN] = number[kind == Kind.BOOLEAN] != 0
    positions = cast_to(tags.slices(starts[shares], ends[shares]), pa.int32())
    shared[owners[shares]] = positions.to_numpy()

    if not (len(textual) or len(found.inline_starts) or len(found.inline_ends)):
        return kind, number, shared, pa.array([], pa.large_string())
    if kind[found.owner[found.inline_starts]].any():  # a value as well as a text
        raise Unfamiliar
    inline = item_texts(tags, found.inline_starts, found.inline_ends)
    filled = np.asarray(pc.binary_length(inline)) > 0
    inline_owners = found.owner[found.inline_starts[filled]]
    kind[inline_owners] = Kind.TEXT
    texts = pa.concat_arrays(
        [texts_between(tags, starts[textual], ends[textual]), inline.filter(filled)]
    )
    in_order = np.argsort(np.concatenate([owners[textual], inline_owners]), kind="stable")
    return kind, number, shared, texts.take(in_order)


def _numbers(written: pa.Array) -> NDArray[np.float64]:
    numbers: NDArray[np.float64] = cast_to(written, pa.float64()).to_numpy()
    extreme = (~(np.abs(numbers) < LARGEST_EXACT_INTEGER)).nonzero()[0].tolist()
    if any(stored_number(written[at].as_py().decode())[0] != Kind.NUMBER for at in extreme):
        raise Unfamiliar
    return numbers


def _formulas(found: _Found, kind: Codes, gives_text: Flags) -> Codes:
    """Each cell's `Formula`. An empty text is a result."""
    formula, cells = np.zeros(len(kind), np.uint8), found.owner[found.formulas]
    if not len(cells):
        return formula
    settled = kind != Kind.BLANK
    with_value = found.owner[np.concatenate([found.values, found.empty_values])]
    settled[with_value] |= gives_text[with_value]
    settled[found.owner[found.inline_starts]] = True
    formula[cells] = np.where(settled[cells], Formula.WITH_RESULT, Formula.NO_RESULT)
    return formula
