"""What the grids offer, and what a click there means."""

from core.model.corrections import ACTIONS, Action, Anchor, Correction
from core.model.places import Box
from core.steps.types import TYPE_CHOICES
from core.table import Table
from core.views.compare import Spot

from .ui.component import Event
from .ui.grid import MenuItem, Menus
from .visit import Visit


def _menu(*anchors: Anchor) -> list[MenuItem]:
    return [_item(action) for action in Action if action.anchor in anchors]


def _item(action: Action) -> MenuItem:
    item = MenuItem(action=action, label=action.label)
    if action.asks == "text":
        item["asks"] = True
    elif action.asks == "type":
        item["choices"] = list(TYPE_CHOICES)
    return item


MENUS: Menus = {
    "row": _menu(Anchor.TABLE, Anchor.HEADING, Anchor.ROW),
    "column": _menu(Anchor.COLUMN),
    "range": _menu(Anchor.RANGE),
}


def on_grid_event(visit: Visit, event: Event) -> None:
    if event["kind"] == "page":
        visit.look_at(Spot(event["side"], event["row"], event["column"]))
    elif event["kind"] == "next change":
        visit.look_at(visit.view.next_change(visit.spot))
    else:
        visit.correct(_correction(visit.loaded.table, visit.loaded.file.tables, event))


def on_typed_range(visit: Visit, text: str) -> None:
    try:
        visit.correct(_range(visit.loaded.table, Box.parse(text)))
    except ValueError as error:
        visit.refuse(str(error))


def _range(table: Table, box: Box) -> Correction:
    return Correction(Action.TABLE_RANGE, table.result.sheet_index, box.top, box.left, box=box)


def _correction(table: Table, tables: list[Table], event: Event) -> Correction:
    """It is meant for the table on show, unless the click was on a cell of another."""
    action, row, column = ACTIONS[event["action"]], event["row"], event["column"]
    if action.anchor is Anchor.RANGE:
        return _range(table, Box(*event["box"]))
    if row and column:
        table = _table_at([table, *tables], row["source"], column["source"])
    result = table.result
    if action.anchor is not Anchor.COLUMN:
        return result.correct_row(action, row["source"])
    source, added = column["source"], ""
    if source < 0:
        source, added = result.box.left, column["label"]
    return Correction(
        action, result.sheet_index, result.box.top, source, event["text"], added=added
    )


def _table_at(tables: list[Table], row: int, column: int) -> Table:
    """The first of these that holds the slot or, where none does, the very first."""
    holders = (
        table
        for table in tables
        if table.original is tables[0].original and table.found.region.holds(row, column)
    )
    return next(holders, tables[0])
