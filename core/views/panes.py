"""A window on one draft as plain data, ready for the app or a notebook to draw."""

from dataclasses import dataclass
from typing import NotRequired, TypedDict

import numpy as np

from ..model.draft import Draft
from ..model.fate import ANOTHER_TABLE, Fate
from ..model.grid import merges_within
from ..model.places import Box, cell_name
from ..model.sheet import Ints, Style
from ..result import Result
from ..table import Table
from .changes import Mark, Marks
from .links import also_joined, linked_ids
from .texts import Texts, cut_short, masking, sheet_texts, type_words, typed_texts

WINDOW_COLUMNS = 30
WINDOW_CELLS = 1500  # a browser draws this many in about a fifth of a second
WINDOW_ROWS = 200
SPACES_TO_AN_INDENT = 3

_MADE_VISIBLE = str.maketrans(
    {"\n": "↵", "\r": "", "\t": "→", "\xa0": "°", "\u200b": "¦", "\xad": "¦"}
)


class DrawnCell(TypedDict):
    column: int  # within the window
    text: str
    sources: list[int]  # cell ids; cells that share one light each other
    role: NotRequired[str]  # a Fate, or ANOTHER_TABLE
    origin: NotRequired[str]  # where it stands in the source, as "B4"
    span: NotRequired[tuple[int, int]]  # a merged cell's rows and columns within the window
    mark: NotRequired[str]  # "changed" or "removed"
    parts: NotRequired[list[int]]  # of a total: the ids of the nearest cells that it adds up,
    total: NotRequired[str]  # and that in words
    numeric: NotRequired[bool]
    indent: NotRequired[float]
    looks: NotRequired[list[str]]  # of "bold", "italic" and "struck"


class Line(TypedDict):
    """A row or a column."""

    label: str  # its number or letter in the source, or "added"
    note: str  # a row's role, a column's type, or "hidden"


class Pane(TypedDict):
    title: str
    rows: list[Line]
    columns: list[Line]
    names: list[DrawnCell]  # the header, once it is found
    cells: list[list[DrawnCell]]  # row by row, less the slots that a merged cell covers
    start: tuple[int, int]  # the window's first row and column,
    page: tuple[int, int]  # the most rows and columns it holds,
    size: tuple[int, int]  # and the rows and columns of the whole
    scroll: NotRequired[tuple[int, int]]  # a slot of the window to bring into view
    pointed: NotRequired[Box]  # slots of the window to outline


@dataclass(frozen=True, eq=False)
class Side:
    """The before or the after of a view."""

    title: str
    draft: Draft
    marks: Marks | None = None
    old_names: frozenset[str] | None = None  # a name that isn't among them is marked
    owner: Result | None = None  # the table whose list an action made here goes on,
    done: int = 0  # after so many others

    @property
    def page(self) -> tuple[int, int]:
        return page_for(len(self.draft.columns))

    @property
    def source_columns(self) -> Ints:
        return np.array([(c.sources or (-1,))[0] for c in self.draft.columns], np.int32)

    def window(self, start: tuple[int, int]) -> tuple[slice, slice]:
        (top, left), (height, width) = start, self.page
        return slice(top, top + height), slice(left, left + width)


def page_for(columns: int) -> tuple[int, int]:
    """The most rows and columns that a window on so wide a table holds."""
    width = min(max(columns, 1), WINDOW_COLUMNS)
    return min(WINDOW_CELLS // width, WINDOW_ROWS), WINDOW_COLUMNS


def pane(table: Table, side: Side, start: tuple[int, int] = (0, 0)) -> Pane:
    draft = side.draft
    rows, columns = side.window(start)
    cells = _cells(table, side, rows, columns)
    return Pane(
        title=side.title,
        rows=_row_lines(draft, rows, cells),
        columns=[_column_line(draft, at) for at in range(len(draft.columns))[columns]],
        names=_names(side, columns),
        cells=cells,
        start=start,
        page=side.page,
        size=(len(draft.rows), len(draft.columns)),
    )


def _cells(table: Table, side: Side, rows: slice, columns: slice) -> list[list[DrawnCell]]:
    draft, sheet = side.draft, side.draft.sheet
    ids, covered, spans = _merged(side, rows, columns)
    marks = np.zeros_like(ids) if side.marks is None else side.marks[rows, columns]
    texts = _texts(draft, ids, rows, columns)
    if not draft.parts:
        shown = masking(table, ids.ravel(), [text for text, _ in texts])
        texts = [(text, numeric) for text, (_, numeric) in zip(shown, texts, strict=True)]
    linked = linked_ids(table, draft, ids, rows)
    fates = [str(column.fate) for column in draft.columns[columns]]
    role_of = fates * len(ids) if draft.parts else table.roles(ids.ravel())
    lines: list[list[DrawnCell]] = [[] for _ in ids]
    for row, column in np.argwhere(~covered).tolist():
        at, source = row * ids.shape[1] + column, int(ids[row, column])
        text, numeric = texts[at]
        cell = DrawnCell(column=column, text=text, sources=[])
        if source >= 0 and (text or (role_of[at] and not draft.parts)):
            cell["sources"] = [int(linked[row, column])]
            if draft.joined and (more := also_joined(draft, source)):
                at_row = slice(rows.start + row, rows.start + row + 1)
                cell["sources"] += linked_ids(table, draft, np.array([more], np.int32), at_row)[
                    0
                ].tolist()
            cell["role"] = role_of[at] or Fate.DATA
            cell["origin"] = _origin(draft, rows.start + row, source, role_of[at])
            if draft.typed is None:  # the result has no looks, as the download has none
                _dress(cell, sheet.styles[sheet.style_id[source]], bool(marks[row, column]))
        if numeric:
            cell["numeric"] = True
        if (row, column) in spans:
            cell["span"] = spans[row, column]
        if mark := marks[row, column]:
            cell["mark"] = Mark(mark).name.lower()
            cell["text"] = cell["text"].translate(_MADE_VISIBLE)
        lines[row].append(cell)
    return lines


def _origin(draft: Draft, row: int, cell: int, role: str) -> str:
    name = cell_name(int(draft.sheet.row[cell]), int(draft.sheet.column[cell]))
    if draft.origins is None or (part := draft.origins[row, 0]) < 0:
        return name
    return draft.parts[int(part)].name + ("" if role == Fate.TITLE else f", {name}")


def _dress(cell: DrawnCell, style: Style, shows_spaces: bool) -> None:
    spaces = 0 if shows_spaces else len(cell["text"]) - len(cell["text"].lstrip())
    if indent := style.indent + spaces / SPACES_TO_AN_INDENT:
        cell["indent"] = indent
    if looks := [name for name in ("bold", "italic", "struck") if getattr(style, name)]:
        cell["looks"] = looks


def _merged(
    side: Side, rows: slice, columns: slice
) -> tuple[Ints, np.ndarray, dict[tuple[int, int], tuple[int, int]]]:
    """The window's ids, the slots that merged cells cover, and the spans by first slot."""
    draft = side.draft
    ids = draft.ids[rows, columns].copy()
    covered, taken = np.zeros((2, *ids.shape), bool)
    spans = {}
    if draft.merged and draft.header_rows is None:
        boxes, starts = merges_within(draft.sheet, draft.rows[rows], side.source_columns[columns])
        for (top, left, bottom, right), start in zip(boxes.tolist(), starts.tolist(), strict=True):
            if taken[top:bottom, left:right].any():  # overlapping merges can't both be drawn
                continue
            taken[top:bottom, left:right] = covered[top:bottom, left:right] = True
            covered[top, left] = False
            ids[top, left] = start  # which may lie above or left of the window
            spans[top, left] = (bottom - top, right - left)
    return ids, covered, spans


def _texts(draft: Draft, ids: Ints, rows: slice, columns: slice) -> Texts:
    """Row by row."""
    if draft.typed is None:
        return sheet_texts(draft.sheet, ids.ravel())
    by_column = [typed_texts(typed, rows) for typed in draft.typed[columns]]
    return [text for line in zip(*by_column, strict=True) for text in line]


def _row_lines(draft: Draft, rows: slice, cells: list[list[DrawnCell]]) -> list[Line]:
    if draft.parts or (draft.rows < 0).any():
        return [
            Line(label=str(at), note="")
            for at in range(rows.start + 1, rows.start + len(cells) + 1)
        ]
    return [
        Line(label=str(row + 1), note=_row_note(draft, row, line))
        for row, line in zip(draft.rows[rows].tolist(), cells, strict=True)
    ]


def _row_note(draft: Draft, row: int, cells: list[DrawnCell]) -> str:
    if row in draft.sheet.hidden_rows:
        return "hidden"
    found = [cell["role"] for cell in cells if "role" in cell]
    own = [role for role in found if role not in (Fate.OUTSIDE, Fate.CLEANED, ANOTHER_TABLE)]
    plain = draft.header_rows is not None or not own or Fate.DATA in own
    return "" if plain else own[0]


def _column_line(draft: Draft, at: int) -> Line:
    column = draft.columns[at]
    source = column.sources[0] if column.sources else -1
    notes = [
        type_words(draft.typed[at]) if draft.typed else "",
        "hidden" if source in draft.sheet.hidden_columns else "",
    ]
    label = column.key if column.sources else "" if draft.parts else "added"
    return Line(label=label, note=", ".join(filter(None, notes)))


def _names(side: Side, columns: slice) -> list[DrawnCell]:
    draft = side.draft
    if draft.header_rows is None:
        return []
    names = []
    for at, name in enumerate(draft.names[columns]):
        header = [int(cell) for cell in draft.columns[columns.start + at].header if cell >= 0]
        cell = DrawnCell(column=at, text=cut_short(name), sources=header, role=Fate.HEADER)
        if side.old_names is not None and name not in side.old_names:
            cell["mark"] = Mark.CHANGED.name.lower()
        names.append(cell)
    return names
