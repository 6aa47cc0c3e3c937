"""What a click offers: the actions that can apply there, and ways to correct the layout."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..actions import EVERY_ACTION
from ..actions.action import MenuLine
from ..actions.add_fields import AddFields, values_around
from ..actions.evidence.profile import Sort, sort_of
from ..combine import Combined, CombinedAnswer
from ..model.corrections import Anchor, Decision
from ..model.doubt import Answer
from ..model.draft import Draft
from ..model.fate import Fate
from ..model.grid import cells_in
from ..model.phrases import quoted
from ..model.sheet import Ints
from ..outline.pointing import is_total_column, is_total_row
from .clicks import Click, Target

MOST_LINES = 8
LIST_VALUES = "Filter or edit its values"
SAME_COLUMN = "It is the same as"
_NEAR_THE_HEADER = 2  # rows of data; a header that was cut short ends among these
_ROWS_LOOKED_AT = 200
_OF_A_ROW = [one for one in Decision if one.anchor in (Anchor.TABLE, Anchor.HEADING, Anchor.ROW)]
_ASKS = {"to": "text", "at": "separator"}  # any other answer is a value, which may be empty


class MenuItem(NamedTuple):
    label: str
    asks: str = ""  # for a "text", a "value", a "separator" or one of the choices
    text: str = ""  # to start from
    choices: tuple[str, ...] = ()
    change: MenuLine | Decision | AddFields | None = None

    def answer(self, click: Click, text: str) -> Answer:
        """With what the person gave, where something is asked."""
        change = self.change
        if isinstance(change, Decision):
            return Answer(self.label, (click.correction(change),))
        if isinstance(change, MenuLine):
            given: dict[str, Any] = {change.asks: text} if change.asks else {}
            return Answer(self.label, actions=(replace(change.action, **given),))
        if change:
            return Answer(self.label, actions=(change,))
        owner = click.side.owner
        assert isinstance(owner, Combined) and click.column is not None
        own = click.side.draft.columns[click.column].identity
        return CombinedAnswer(self.label, combining=owner.combining.matching(text, own, same=True))


class Menu(NamedTuple):
    heading: str
    first: list[MenuItem]
    more: list[MenuItem]  # the less likely corrections of the layout


def menu_for(click: Click) -> Menu:
    target, possible = click.target, list(_possible(click))
    lines = [line for kind in EVERY_ACTION if target for line in kind.menu(*target[2:])]
    first = [*_as_columns(click), *(_item(one) for one in lines if one.is_likely)]
    first += [*_values(click), *_matches(click)]
    likely = [one for one in dict.fromkeys(_likely(click)) if one in possible]
    likely = likely[: max(MOST_LINES - 1 - len(first), 0)]
    first += [MenuItem(one.label, change=one) for one in likely]
    more = [_item(one) for one in lines if not one.is_likely]
    more += [MenuItem(one.label, change=one) for one in possible if one not in likely]
    return Menu(_heading(click, target), first, more)


def _item(line: MenuLine) -> MenuItem:
    if not line.asks:
        return MenuItem(line.label, change=line)
    start = getattr(line.action, line.asks)
    text = "".join(start[:1]) if isinstance(start, tuple) else str(start)
    return MenuItem(line.label, _ASKS.get(line.asks, "value"), text, line.choices, line)


def _heading(click: Click, target: Target | None) -> str:
    name = quoted(target.draft.names[target.column]) if target and target.column is not None else ""
    if click.row is None:
        return name or f"Column {click.source_column.key if click.source_column else ''}"
    draft = click.side.draft
    row = click.row if draft.parts or click.source_row is None else click.source_row
    return ", ".join(filter(None, [f"Row {row + 1}", name]))


def _possible(click: Click) -> Iterator[Decision]:
    """A row that an action made is no row of the source, so nothing can be said of that."""
    body, row, column, draft = click.body, click.source_row, click.source_column, click.side.draft
    is_reshaped = draft.lines is not None and not draft.parts and not np.diff(draft.lines).all()
    if row is not None and not is_reshaped:
        unfit = {Decision.TOTAL_ROW if is_total_row(body, row) else Decision.NOT_TOTAL_ROW}
        if click.is_on_data:
            unfit |= {Decision.KEEP_ROW, Decision.LEAVE_OUT_ROW}
        else:
            unfit |= {Decision.TOTAL_ROW}
        if click.side.owner:  # where the tables lie is seen on the sheet
            unfit |= {Decision.SPLIT, Decision.JOIN_BELOW, Decision.NO_HEADER}
        unfit.update(_pointless(click, row))
        yield from (one for one in _OF_A_ROW if one not in unfit)
    if column and (row is None or row in (body.header_rows or ())):
        if is_total_column(body, column):
            yield Decision.NOT_TOTAL_COLUMN
        elif _has_figures(draft, draft.ids[-_ROWS_LOOKED_AT:, click.column]):
            yield Decision.TOTAL_COLUMN


def _pointless(click: Click, row: int) -> Iterator[Decision]:
    """What is so already, or can't be said of this row."""
    body, sheet = click.body, click.table.original
    header = body.header_rows or ()
    if header and row == header[0]:
        yield Decision.HEADER_STARTS
    if header and row == header[-1]:
        yield Decision.HEADER_ENDS
    if row not in header:
        yield Decision.NO_HEADER
    if row <= body.box.top:
        yield Decision.SPLIT
    if not sheet.kind[sheet.row > body.box.bottom].any():
        yield Decision.JOIN_BELOW
    if not _has_figures(body, body.ids[body.rows == row]):
        yield Decision.TOTAL_ROW


def _has_figures(draft: Draft, ids: Ints) -> bool:
    return any(sort_of(text) == Sort.NUMBER for text in draft.sheet.shown(ids.ravel()))


def _likely(click: Click) -> Iterator[Decision]:
    """The likeliest first."""
    body, row = click.body, click.source_row
    header = body.header_rows or ()
    if row is None:
        yield Decision.NOT_TOTAL_COLUMN
    elif row in header:
        if row > header[0]:
            yield Decision.HEADER_STARTS
        yield Decision.HEADER_ENDS if row < header[-1] else Decision.NO_HEADER
    elif click.is_on_data:
        yield from _for_data(click, row)
    else:
        fates = set(click.table.roles(cells_in(click.table.original, body.row_place(row))))
        yield from (Decision.NOT_TOTAL_ROW, Decision.KEEP_ROW)
        if Fate.SECTION in fates:
            yield Decision.LEAVE_OUT_ROW
        elif row < body.box.top:
            yield from (Decision.HEADER_STARTS, Decision.SECTION_ROW)
        else:
            yield Decision.SPLIT if Fate.REPEATED_HEADER in fates else Decision.JOIN_BELOW


def _for_data(click: Click, row: int) -> Iterator[Decision]:
    body = click.body
    at = int(np.argmax(body.rows == row))
    own = [n for n, column in enumerate(body.columns) if column.sources]
    yield Decision.NOT_TOTAL_ROW
    if len(np.unique(body.ids[at, own][body.filled[at, own]])) == 1 < len(own):
        yield Decision.SECTION_ROW
    if at < _NEAR_THE_HEADER and not _has_figures(body, body.ids[at]):
        yield Decision.HEADER_ENDS if body.header_rows else Decision.HEADER_STARTS
    if row == body.rows[-1]:
        yield Decision.TOTAL_ROW


def _as_columns(click: Click) -> Iterator[MenuItem]:
    """A cell can hold several fields, a line each."""
    for one in values_around(click.body) if not click.side.owner else ():
        if click.cell in one.cells and one.name not in click.table.untyped.names:
            what = quoted(one.name) if one.fate == Fate.FIELD else "this title"
            yield MenuItem(f"Add {what} as a column", change=AddFields((one.name,)))


def _values(click: Click) -> Iterator[MenuItem]:
    """They are listed as they are in the result, so this is not for a step on the way there."""
    target = click.target
    if target and click.side.draft.typed and target.row is None and target.column is not None:
        yield MenuItem(LIST_VALUES)


def _matches(click: Click) -> Iterator[MenuItem]:
    """Two columns can be one only where no table has both."""
    owner = click.side.owner
    if isinstance(owner, Combined) and click.column is not None and click.row is None:
        names = (column.identity for column in owner.stack.draft.columns)
        holders = dict(zip(names, owner.positions, strict=True))
        own = holders.get(click.side.draft.columns[click.column].identity, {}).keys()
        others = tuple(
            name for name, tables in holders.items() if own and tables and own.isdisjoint(tables)
        )
        if others:
            yield MenuItem(SAME_COLUMN, "value", choices=others[:MOST_LINES])
