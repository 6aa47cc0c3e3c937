"""The Sheet: one worksheet, <table> or text file, as every reader hands it to the steps."""

import datetime as dt
import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .doubt import Doubt
from .places import Box
from .strings import python_texts

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]
Value = str | int | float | bool | dt.date | dt.datetime | dt.time | dt.timedelta | None

EPOCH = dt.datetime(1970, 1, 1)
DAY = 86_400
LARGEST_EXACT_INTEGER = 2**53

_CELLS = ("row", "column", "kind", "number", "text_id", "style_id")
_ROOM, _SPARE = "room", 200  # see `with_cells`


class Kind(IntEnum):
    """What a cell stores, and so where to find it: in `Sheet.texts` or in `Sheet.number`."""

    BLANK = 0  # no value; the cell is kept for its borders, fill or merge
    TEXT = 1
    ERROR = 2  # a text such as "#N/A"
    NUMBER = 3
    BOOLEAN = 4  # 0 or 1
    DATE = 5  # seconds since 1970, with or without a time of day
    TIME = 6  # seconds since midnight
    DURATION = 7  # seconds


@dataclass(frozen=True)
class Style:
    """The looks of a cell that say something about its role."""

    bold: bool = False
    italic: bool = False
    size: float = 0.0  # points; 0 when unknown
    fill: str = ""  # equal fills have equal names; "" for none or white
    top: bool = False  # the four borders
    bottom: bool = False
    left: bool = False
    right: bool = False
    indent: int = 0
    struck: bool = False
    inkless: bool = False  # the letters have the colour of what is behind them
    symbol_font: str = ""  # such as "wingdings", whose letters are drawn as ticks
    centred: bool = False
    centred_across: bool = False  # Excel's "centre across selection"
    number_format: str = ""  # an Excel format code; "" for General
    th: bool = False
    row_group: Literal["", "thead", "tfoot"] = ""


@dataclass(frozen=True)
class Markup:
    """What a page says about one of its tables, besides the cells."""

    caption: str = ""
    heading: str = ""  # the nearest <h1> to <h6> before the table
    role: str = ""  # the table's ARIA role, or "navigation" inside <nav> or that role
    names: tuple[str, ...] = ()  # its id and classes, in lower case
    parent: int | None = None  # the table it is nested in, by its place among the sheets
    cells_holding_tables: int = 0
    form_controls: int = 0
    link_share: float = 0.0  # how much of its text lies in links
    in_comment: bool = False
    in_word: bool = False
    has_navbar: bool = False  # a "v t e" bar was left out of its text
    is_also_text: bool = False  # a document has its cells among the text around another table too


@dataclass(frozen=True)
class PagePart:
    """Where a part of a table lies in a PDF. The edges are shares of the page as it is shown."""

    page: int  # from 1
    left: float
    top: float
    right: float
    bottom: float
    page_width: float = 0.0  # in points, as are
    edges: tuple[float, ...] = ()  # the edges between its columns, from the page's left


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """Sparse cells as parallel arrays, sorted by row and then column, one entry a slot at most.

    A cell's id is its position in those arrays. Text is as a reader sees it, but spaces, line
    breaks and citation marks are left for the Clean text step to change in plain view.
    """

    row: Ints
    column: Ints
    kind: NDArray[np.uint8]
    number: NDArray[np.float64]  # 0 where the kind has no number
    text_id: Ints  # position in `texts`; 0 where the kind has no text
    texts: pa.Array  # large_string without nulls; the first is "" and no TEXT cell points at it
    style_id: Ints
    styles: tuple[Style, ...]
    spans: Ints  # a merge a row: row, column, rowspan, colspan
    name: str | None = None  # a worksheet's name
    markup: Markup | None = None  # only for a table of a web page or a document
    page_parts: tuple[PagePart, ...] = ()  # only for a table of a PDF
    separator: str = ""  # between the values of a text file
    stores_types: bool = False  # true of workbooks, where a text cell was entered as text
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    filtered_rows: frozenset[int] = frozenset()  # out of view too, but data
    folded_rows: frozenset[int] = frozenset()  # in a closed group
    folded_columns: frozenset[int] = frozenset()
    unhidden: "Sheet | None" = None  # with the text that the file hides; see `hidden.py`
    hidden_parts: tuple[str, ...] = ()  # what only that has, in words
    formulas: Mapping[tuple[int, int], str] = field(default_factory=dict)  # row, column -> "=A1*2"
    note_rows: frozenset[int] = frozenset()  # marked as no data, as a text file's # comments are
    around_rows: frozenset[int] = frozenset()  # a document's text around its table, not in it
    outline_levels: Mapping[int, int] = field(default_factory=dict)  # row -> depth of grouping
    declared_tables: tuple[Box, ...] = ()  # Excel's table objects
    uncited: Mapping[int, str] = field(default_factory=dict)  # cell id -> text less citations
    unstruck: Mapping[int, str] = field(default_factory=dict)  # less struck-out parts too
    ticks: Mapping[int, str] = field(default_factory=dict)  # the ✓ that a cell's font draws for it
    links: Mapping[int, str] = field(default_factory=dict)  # cell id -> its first link address
    image_texts: Mapping[int, str] = field(default_factory=dict)  # id of a BLANK cell -> alt text
    broken_digits: tuple[int, ...] = ()  # cells where Clean text took a line break between digits
    doubts: tuple[Doubt, ...] = ()  # what the reader could not see or settle
    file_texts: tuple[pa.Array, ...] = ()  # the `texts` of all the file's sheets, if it has others
    memo: dict[object, Any] = field(default_factory=dict, init=False)  # see `per_sheet`

    @property
    def is_one_table(self) -> bool:
        """Its source says where the table begins and ends, as a page or a document does."""
        return self.markup is not None

    @property
    def caption(self) -> str:
        return " ".join(self.markup.caption.split()) if self.markup else ""

    @property
    def heading(self) -> str:
        """The nearest one before the table, on its page or in its document."""
        return " ".join(self.markup.heading.split()) if self.markup else ""

    @property
    def page_title(self) -> str:
        return self.caption or self.heading

    @property
    def merges(self) -> list[tuple[int, int, int, int]]:
        """Cells larger than one slot, as 0-based (row, column, rowspan, colspan)."""
        return [tuple(span) for span in self.spans.tolist()]

    def cells(self) -> list[tuple[int, int, int, int, Value]]:
        """Each filled cell, as 0-based (row, column, rowspan, colspan, value).

        Of a document's table, its own: the text around it is in `around_rows`.
        """
        is_own = ~np.isin(self.row, list(self.around_rows))
        ids = np.flatnonzero(self.kind * is_own).astype(np.int32)
        sizes = {(row, column): (height, width) for row, column, height, width in self.merges}
        places = zip(self.row[ids].tolist(), self.column[ids].tolist(), strict=True)
        return [
            (*place, *sizes.get(place, (1, 1)), value)
            for place, value in zip(places, self.values(ids), strict=True)
        ]

    def kinds(self, ids: Ints) -> NDArray[np.uint8]:
        """The kind in each slot, for ids of any shape. The id -1, an empty slot, is BLANK."""
        if not len(self.kind):
            return np.zeros(np.shape(ids), np.uint8)
        kinds: NDArray[np.uint8] = self.kind.take(ids) * (ids >= 0)
        return kinds

    def values(self, ids: Ints) -> list[Value]:
        """Python values for a flat array of cell ids. The id -1, an empty slot, gives None."""
        kinds = self.kinds(ids)
        present = set(kinds.tobytes())
        if present == {Kind.TEXT}:  # as most headers and labels are
            return list(python_texts(self.texts, self.text_id[ids]))
        found = np.empty(len(ids), dtype=object)  # of None
        for kind in present - {Kind.BLANK}:
            at = (kinds == kind).nonzero()[0]
            if kind in (Kind.TEXT, Kind.ERROR):
                found[at] = np.array(python_texts(self.texts, self.text_id[ids[at]]), object)
            elif kind == Kind.NUMBER:
                numbers = self.number[ids[at]]
                whole = (numbers == np.floor(numbers)) & (abs(numbers) <= LARGEST_EXACT_INTEGER)
                found[at], found[at[whole]] = numbers, numbers[whole].astype(np.int64)
            elif kind == Kind.DATE and not (self.number[ids[at]] % DAY).any():
                found[at] = (self.number[ids[at]] // DAY).astype(np.int64).view("M8[D]").tolist()
            else:
                found[at] = [_from_number(kind, n) for n in self.number[ids[at]].tolist()]
        values: list[Value] = found.tolist()
        return values

    def shown(self, ids: Ints) -> list[str]:
        """The same values, as text for a person to read."""
        values = self.values(ids)
        return [str(one) if type(one) in (str, int, float) else as_text(one) for one in values]

    def with_texts(self, cells: Ints, texts: pa.Array, which: Ints | None = None) -> "Sheet":
        """A copy in which the cells hold these texts: in order, or each the one `which` names."""
        which = np.arange(len(cells), dtype=np.int32) if which is None else which
        empty = np.asarray(pc.binary_length(texts))[which] == 0
        kind, number, text_id = self.kind.copy(), self.number, self.text_id.copy()
        kind[cells] = np.where(empty, Kind.BLANK, Kind.TEXT)
        if number[cells].any():  # the largest array, and seldom touched
            number = number.copy()
            number[cells] = 0
        text_id[cells] = np.where(empty, 0, len(self.texts) + which)
        texts = pa.concat_arrays([self.texts, texts])
        return replace(self, kind=kind, number=number, text_id=text_id, texts=texts)

    def with_cells(
        self, texts: pa.Array, beside: Ints, which: Ints | None = None
    ) -> tuple["Sheet", Ints]:
        """A copy with more cells, and their ids. Each takes slot and style from its `beside`.

        They come after the source's own cells, and hold the texts as in `with_texts`.
        """
        start, stop = len(self.kind), len(self.kind) + len(beside)
        # The arrays are made with room to spare, and the first copy takes that over: a hundred
        # changed values in a large table must not keep a hundred copies of it.
        room = self.memo.pop(_ROOM, None)
        if room is None or len(room["kind"]) < stop:
            room = {name: _padded(getattr(self, name), stop + _SPARE) for name in _CELLS}
        for name in ("row", "column", "style_id"):
            room[name][start:stop] = getattr(self, name)[beside]
        which = np.arange(len(beside), dtype=np.int32) if which is None else which
        filled = np.asarray(pc.binary_length(texts))[which] > 0
        room["kind"][start:stop] = filled * np.uint8(Kind.TEXT)
        room["text_id"][start:stop] = filled * (len(self.texts) + which)
        arrays = {name: whole[:stop] for name, whole in room.items()}
        longer = replace(self, texts=pa.concat_arrays([self.texts, texts]), **arrays)
        longer.memo[_ROOM] = room
        return longer, np.arange(start, stop, dtype=np.int32)

    def pick(self, which: Flags | NDArray[np.intp]) -> "Sheet":
        """The sheet with these cells only, in this order."""
        return replace(self, **{name: getattr(self, name)[which] for name in _CELLS})

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"memo": {}}

    def __repr__(self) -> str:
        filled = np.count_nonzero(self.kind)
        return f"<Sheet {self.name!r}: {filled} cells, {len(self.spans)} merges>"


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def per_sheet(
    compute: Callable[Concatenate[Sheet, _Arguments], _Result],
) -> Callable[Concatenate[Sheet, _Arguments], _Result]:
    """Keep a function's last result on the sheet, so that a moved slider doesn't pay for it again.

    Unlike a global cache, this goes when the sheet goes.
    """

    @functools.wraps(compute)
    def remembered(sheet: Sheet, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        last: tuple[object, _Result] | None = sheet.memo.get(compute)
        if last is None or last[0] != (args, named):
            last = sheet.memo[compute] = ((args, named), compute(sheet, *args, **named))
        return last[1]

    return remembered


def _padded(values: NDArray[Any], length: int) -> NDArray[Any]:
    return np.concatenate([values, np.zeros(length - len(values), values.dtype)])


def _from_number(kind: int, number: float) -> Value:
    if kind == Kind.BOOLEAN:
        return bool(number)
    length = dt.timedelta(milliseconds=round(number * 1000))
    if kind == Kind.DURATION:
        return length
    moment = EPOCH + length
    if kind == Kind.TIME:
        return moment.time()
    return moment if moment.time() != dt.time() else moment.date()


def as_text(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        sign = "-" if value < dt.timedelta() else ""
        clock = f"{sign}{int(minutes // 60)}:{int(minutes % 60):02}:{seconds:06.3f}"
        return clock.removesuffix(".000")
    return str(value)
