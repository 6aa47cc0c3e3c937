"""What the grids offer, and what a click there means."""

from core.corrections import Action, Correction
from core.places import Box
from core.steps.types import TYPE_CHOICES
from core.table import Table
from core.views.compare import Spot

from .ui.component import Event
from .ui.grid import MenuItem, Menus
from .visit import Visit

MENUS: Menus = {
    "row": [
        MenuItem(action=Action.HEADER_STARTS, label="Header starts here"),
        MenuItem(action=Action.HEADER_ENDS, label="Header ends here"),
        MenuItem(action=Action.NO_HEADER, label="The table has no header"),
        MenuItem(action=Action.KEEP_ROW, label="Keep as data"),
        MenuItem(action=Action.SECTION_ROW, label="Make it a section"),
        MenuItem(action=Action.LEAVE_OUT_ROW, label="Leave out this row"),
        MenuItem(action=Action.SPLIT, label="Split: a new table starts here"),
        MenuItem(action=Action.JOIN_BELOW, label="Join with the table below"),
    ],
    "column": [
        MenuItem(action=Action.LEAVE_OUT_COLUMN, label="Leave out this column"),
        MenuItem(action=Action.RENAME, label="Rename", asks=True),
        MenuItem(action=Action.SET_TYPE, label="Read as", choices=list(TYPE_CHOICES)),
    ],
    "range": [MenuItem(action=Action.TABLE_RANGE, label="This is the table")],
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
    action, row, column = Action(event["action"]), event["row"], event["column"]
    if action == Action.TABLE_RANGE:
        return _range(table, Box(*event["box"]))
    if row and column:
        table = _table_at([table, *tables], row["source"], column["source"])
    result = table.result
    if any(item["action"] == action for item in MENUS["row"]):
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
        if table.original is tables[0].original
        and table.find.outcome.draft.region.holds(row, column)
    )
    return next(holders, tables[0])
