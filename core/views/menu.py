"""What a click offers: first the few things that fit that cell, then all that could be done."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..combine import Combined
from ..model.corrections import Anchor, Decision
from ..model.fate import Fate
from ..model.grid import cells_in
from ..model.phrases import quoted
from ..outline.pointing import is_total_column, is_total_row
from ..steps.field_columns import values_around
from ..steps.types import TYPE_CHOICES
from .clicks import Click

# Choices that are no corrections.
ADD_COLUMN = "add column"
SAME_COLUMN = "same column"
SHOW_TABLE = "show table"

MOST_FIRST = 5
_NEAR_THE_HEADER = 2  # rows of data; a header that was cut short ends among these
_MOST_MATCHES = 8
_ROW_ACTIONS = [one for one in Decision if one.anchor in (Anchor.TABLE, Anchor.HEADING, Anchor.ROW)]
_COLUMN_ACTIONS = [one for one in Decision if one.anchor is Anchor.COLUMN]
_CELL_ACTIONS = [one for one in Decision if one.anchor in (Anchor.CELL, Anchor.VALUE)]
_FOR_A_COLUMN = [Decision.RENAME, Decision.SET_TYPE, Decision.LEAVE_OUT_COLUMN]


class MenuItem(NamedTuple):
    action: str
    label: str
    asks: str = ""  # as `Decision.asks`
    text: str = ""  # to start from; or, where nothing is asked, the answer
    choices: tuple[str, ...] = ()


class Menu(NamedTuple):
    heading: str
    first: list[MenuItem]
    more: dict[str, list[MenuItem]]  # by what they act on


def menu_for(click: Click, combined: Combined | None = None) -> Menu:
    name = _column_name(click, combined)
    possible = {group: actions for group, actions in _possible(click) if actions}
    allowed = [action for actions in possible.values() for action in actions]
    first = [one for one in dict.fromkeys(_fitting(click)) if one in allowed][:MOST_FIRST]

    def item(action: Decision) -> MenuItem:
        text = {"text": name or "", "value": click.text}.get(action.asks, "")
        choices = TYPE_CHOICES if action.asks == "type" else ()
        return MenuItem(action, action.label, action.asks, text, choices)

    more = {
        group: [item(one) for one in actions if one not in first]
        for group, actions in possible.items()
    }
    items = [*_as_columns(click), *map(item, first), *_matches(click, combined)]
    heading = _heading(click, name)
    if combined and click.row is not None and click.table in combined.tables:
        heading = f"{combined.source_of(click.table)}: {heading}"  # After numbers its rows anew
    return Menu(heading, items, {group: own for group, own in more.items() if own})


def _heading(click: Click, name: str) -> str:
    if click.row is None:
        return quoted(name) if name else f"Column {click.column.key if click.column else ''}"
    in_table = click.is_on_data or click.row in (click.table.result.header_rows or ())
    return f"Row {click.row + 1}" + (f", {quoted(name)}" if name and in_table else "")


def _possible(click: Click) -> Iterator[tuple[str, list[Decision]]]:
    table, row, column = click.table, click.row, click.column
    if row is not None:
        unfit = {Decision.TOTAL_ROW if is_total_row(table.result, row) else Decision.NOT_TOTAL_ROW}
        if not click.is_on_data:
            unfit |= {Decision.JOIN_ABOVE, Decision.TOTAL_ROW}
        yield "Row", [one for one in _ROW_ACTIONS if one not in unfit]
    if column:
        totals = is_total_column(table.result, column)
        unfit = {Decision.TOTAL_COLUMN if totals else Decision.NOT_TOTAL_COLUMN}
        if not column.sources:
            unfit |= {Decision.TOTAL_COLUMN, Decision.SPLIT_COLUMN}
        if not table.settings.unpivot:
            unfit |= {Decision.LABEL_COLUMN, Decision.VALUE_COLUMN}
        yield "Column", [one for one in _COLUMN_ACTIONS if one not in unfit]
    elif click.joint is not None:
        yield "Column", [Decision.RENAME, Decision.LEAVE_OUT_COLUMN]
    if column and column.fate == Fate.DATA and (row is None or click.is_on_data):
        yield "Cell", _CELL_ACTIONS if row is not None or click.cell >= 0 else []


def _fitting(click: Click) -> Iterator[Decision]:
    """The likeliest first."""
    table, row = click.table, click.row
    header = table.result.header_rows or ()
    if row is None:
        if click.cell >= 0:
            yield Decision.SET_VALUE
        yield from (*_FOR_A_COLUMN, Decision.NOT_TOTAL_COLUMN)
    elif row in header:
        yield from _FOR_A_COLUMN
        if row > header[0]:
            yield Decision.HEADER_STARTS
        yield Decision.HEADER_ENDS if row < header[-1] else Decision.NO_HEADER
    elif click.is_on_data:
        yield from _for_data(click, row)
    else:
        fates = set(table.roles(cells_in(table.original, table.result.row_place(row))))
        yield from (Decision.NOT_TOTAL_ROW, Decision.KEEP_ROW)
        if Fate.SECTION in fates:
            yield Decision.LEAVE_OUT_ROW
        elif row < table.result.box.top:
            yield from (Decision.HEADER_STARTS, Decision.SECTION_ROW)
        else:
            yield Decision.SPLIT if Fate.REPEATED_HEADER in fates else Decision.JOIN_BELOW


def _for_data(click: Click, row: int) -> Iterator[Decision]:
    table, body = click.table, click.body
    at = int(np.argmax(body.rows == row))
    own = [n for n, column in enumerate(body.columns) if column.sources]
    cells = len(np.unique(body.ids[at, own][body.filled[at, own]]))
    yield from (Decision.NOT_TOTAL_ROW, Decision.SET_VALUE, Decision.LEAVE_OUT_ROW)
    if cells * 2 <= len(own):  # a heading, a page number, or the end of the line above
        yield from [Decision.SECTION_ROW] * (cells == 1) + [Decision.JOIN_ABOVE] * (at > 0)
        yield Decision.LEAVE_OUT_LIKE
    if at < _NEAR_THE_HEADER:
        yield Decision.HEADER_ENDS if table.header_rows else Decision.HEADER_STARTS
    if row == body.rows[-1]:
        yield Decision.TOTAL_ROW


def _column_name(click: Click, combined: Combined | None) -> str:
    if combined and click.joint is not None:
        return combined.names[click.joint]
    result = click.table.result
    keys = [column.key for column in result.columns]
    own = click.column and click.column.key in keys
    return result.names[keys.index(click.column.key)] if click.column and own else ""


def _as_columns(click: Click) -> Iterator[MenuItem]:
    """A cell can hold several fields, a line each."""
    for one in values_around(click.table.result):
        if click.cell in one.cells and one.name not in click.table.settings.field_columns:
            what = quoted(one.name) if one.fate == Fate.FIELD else "this title"
            yield MenuItem(ADD_COLUMN, f"Add {what} as a column", text=one.name)


def _matches(click: Click, combined: Combined | None) -> Iterator[MenuItem]:
    """Two columns can be one only where no table has both."""
    if combined and click.joint is not None and click.row is None:
        own = combined.positions[click.joint].keys()
        keys = zip(combined.keys, combined.positions, strict=True)
        others = tuple(key for key, tables in keys if own and tables and own.isdisjoint(tables))
        if others:
            yield MenuItem(SAME_COLUMN, "It is the same as", "type", "", others[:_MOST_MATCHES])
