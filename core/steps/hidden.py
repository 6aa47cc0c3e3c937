"""Hidden sheets, rows and columns: kept out of the result, and named.

A table is found with its hidden rows and columns in place, since gaps there would cut it up. Its
draft then gets a sheet in which their texts are masked, so that no step can quote or hand one on.
Their numbers stay until the lines are set aside, as the totals count them.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.doubt import Doubt
from ..model.draft import Draft, Outcome
from ..model.fate import Fate
from ..model.grid import among, cells_at, filled_in
from ..model.hidden import hidden_cells
from ..model.layout import Layout
from ..model.phrases import QUOTE_LENGTH, counted, listed
from ..model.places import column_letter
from ..model.sheet import Flags, Kind, Sheet, per_sheet

_Holder = TypeVar("_Holder", Layout, Outcome)

MASK = "(hidden)"
_QUOTATION = re.compile("“(.*?)…?”")
_BY_CELL = ("uncited", "unstruck", "ticks", "links", "image_texts")


def is_hidden(draft: Draft) -> bool:
    """Whether nothing of the table is on show."""
    sheet = draft.sheet
    if sheet.hidden or not (sheet.hidden_rows or sheet.hidden_columns):
        return sheet.hidden
    cells = filled_in(sheet, draft.box)
    return bool(len(cells) and hidden_cells(sheet)[cells].all())


def masked(found: Outcome) -> Outcome:
    """A table as it was found, with no hidden text in its sheet, fields, reasons or doubts."""
    draft = found.draft
    if not (draft.sheet.hidden_rows or draft.sheet.hidden_columns) or is_hidden(draft):
        return found
    sheet, hidden = _masked(draft.sheet), hidden_cells(draft.sheet)
    kept = [
        one for one in draft.layout.fields if not hidden[[one.label_cell, one.value_cell]].any()
    ]
    layout = replace(_unquoting(draft.layout, sheet), fields=tuple(kept))
    return replace(_unquoting(found, sheet), draft=replace(draft, sheet=sheet, layout=layout))


def without_hidden_lines(draft: Draft, keep_hidden: bool) -> Outcome:
    sheet = draft.sheet
    if not (sheet.hidden_rows or sheet.hidden_columns):
        return Outcome(draft)
    rows = among(draft.rows, sheet.hidden_rows)
    columns = among(draft.source_columns, sheet.hidden_columns)
    counts = _lines_counted(draft, rows, columns, "hidden")
    things = listed(counts)
    if keep_hidden or is_hidden(draft):
        return Outcome(draft, why=(f"As you asked, the table keeps {things}.",) if things else ())
    return _without(draft, rows, columns, counts)


def without_folded_lines(draft: Draft) -> Outcome:
    rows = among(draft.rows, draft.sheet.filtered_rows | draft.sheet.folded_rows)
    columns = among(draft.source_columns, draft.sheet.folded_columns)
    return _without(
        draft, rows, columns, _lines_counted(draft, rows, columns, "filtered or folded")
    )


def _without(draft: Draft, rows: Flags, columns: Flags, counts: list[str]) -> Outcome:
    rest = draft.without_rows(rows, Fate.HIDDEN).without_columns(columns)
    # A merged cell that reaches into view is not hidden.
    gone = np.setdiff1d(np.append(draft.ids[rows], draft.ids[:, columns]), rest.ids)
    rest = replace(rest, aside=(*draft.aside, (Fate.HIDDEN, gone[gone >= 0])))
    why = (f"The file has {listed(counts)} here.",) if counts else ()
    return Outcome(rest, "; ".join(counts), why)


def folded_lines(draft: Draft) -> str:
    """Those that are out of view but are data, as "3 filtered rows"; "" where there are none."""
    sheet = draft.sheet
    said: list[str] = []
    for word, rows, columns in (
        ("filtered", sheet.filtered_rows, ()),
        ("folded", sheet.folded_rows, sheet.folded_columns),
    ):
        if rows or columns:
            lines = among(draft.rows, rows), among(draft.source_columns, columns)
            said += _lines_counted(draft, *lines, word)
    return listed(said)


def hidden_in(draft: Draft) -> list[str]:
    """What a table leaves out, as "column Cost" and "2 rows". `draft` is not yet masked."""
    sheet = draft.sheet
    if not (sheet.hidden_rows or sheet.hidden_columns) or is_hidden(draft):
        return list(sheet.hidden_parts)
    cells = filled_in(sheet, draft.region)
    cells = cells[hidden_cells(sheet)[cells]]
    in_column = among(sheet.column[cells], sheet.hidden_columns)
    columns = [_heading(draft, at) for at in np.unique(sheet.column[cells[in_column]]).tolist()]
    rows = len(np.unique(sheet.row[cells[~in_column]]))
    return [*_named("column", columns), *[counted(rows, "row")][:rows], *sheet.hidden_parts]


def hidden_tables(drafts: Sequence[Draft]) -> list[str]:
    """Tables of which nothing is on show, as "sheet Notes" and "1 table"."""
    names = [one.sheet.name or "" if one.sheet.hidden else "" for one in drafts]
    others = names.count("")
    sheets = _named("sheet", [name for name in dict.fromkeys(names) if name])
    return [*sheets, *[counted(others, "table")][:others]]


def _named(noun: str, names: list[str]) -> list[str]:
    return [f"{noun}{'s' * (len(names) > 1)} {listed(names)}"] if names else []


def _heading(draft: Draft, column: int) -> str:
    rows = np.array(draft.layout.header_rows, np.int32)
    texts = draft.sheet.shown(cells_at(draft.sheet, rows, np.full(len(rows), column, np.int32)))
    lowest = next(filter(str.strip, reversed(texts)), column_letter(column))
    return " ".join(lowest.split())[:QUOTE_LENGTH]


def _lines_counted(draft: Draft, rows: Flags, columns: Flags, word: str) -> list[str]:
    counts = {
        f"{word} row": draft.filled[rows].any(axis=1).sum(),
        f"{word} column": draft.filled[:, columns].any(axis=0).sum(),
    }
    return [counted(count, noun) for noun, count in counts.items() if count]


@per_sheet
def _masked(sheet: Sheet) -> Sheet:
    hidden = hidden_cells(sheet)
    cells = np.flatnonzero(hidden & (sheet.kind == Kind.TEXT)).astype(np.int32)
    # An amount that was typed as text is a part of its total, as any number is.
    worded = np.asarray(pc.match_substring_regex(sheet.texts, r"\pL"))
    cells = cells[worded[sheet.text_id[cells]]]
    mask = pa.array([MASK], pa.large_string())
    on_show: dict[str, Any] = {
        name: {cell: text for cell, text in getattr(sheet, name).items() if not hidden[cell]}
        for name in _BY_CELL
    }
    return replace(sheet.with_texts(cells, mask, np.zeros(len(cells), np.int32)), **on_show)


@per_sheet
def _texts_on_show(sheet: Sheet) -> pa.Array:
    texts = sheet.texts.take(np.unique(sheet.text_id[~hidden_cells(sheet)]))
    return pc.replace_substring_regex(texts, r"[\s\pZ]+", " ")  # as they are quoted


def _unquoting(holder: _Holder, sheet: Sheet) -> _Holder:
    """A layout or an outcome whose sentences quote only what is on show."""

    def if_on_show(quotation: re.Match[str]) -> str:
        shown = pc.any(pc.match_substring(_texts_on_show(sheet), quotation[1])).as_py()
        return quotation[0] if shown else "“…”"

    def safe(item: object) -> object:
        if isinstance(item, Doubt):
            return replace(item, message=_QUOTATION.sub(if_on_show, item.message))
        return _QUOTATION.sub(if_on_show, item) if isinstance(item, str) else item

    values = {one.name: getattr(holder, one.name) for one in fields(holder)}
    listings = {name: value for name, value in values.items() if type(value) is tuple}
    changes: dict[str, Any] = {name: tuple(map(safe, value)) for name, value in listings.items()}
    return replace(holder, **changes)
