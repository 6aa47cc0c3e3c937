"""What a click in the grids offers, and what a choice there does."""

from dataclasses import replace
from typing import Any

from core.job import Job
from core.model.corrections import ACTIONS, Anchor, Decision
from core.model.phrases import counted
from core.model.places import Box
from core.views.clicks import Click, range_correction, source_range
from core.views.compare import AFTER, BEFORE, Spot
from core.views.menu import ADD_COLUMN, SAME_COLUMN, SHOW_TABLE, Menu, MenuItem, menu_for

from .ui.component import Event
from .visit import Visit
from .workspace import Workspace

CHANGED_MEANWHILE = "The table changed just then, so nothing was done. Please click again."


def menu_at(visit: Visit, event: Event) -> dict[str, Any] | None:
    """For menu.js. The event is as `draw_grids` describes it."""
    if not visit.workspace or event["version"] != visit.version:
        return None
    workspace = visit.workspace
    if event["box"]:
        if not (box := _range(visit, event)):
            return None
        table, ticked, for_all = workspace.table, False, False
        menu = Menu(str(box), [MenuItem(Decision.TABLE_RANGE, Decision.TABLE_RANGE.label)], {})
    else:
        click = _click(visit, event)
        table, menu = click.table, menu_for(click, workspace.combined)
        # A row of data is seldom meant in every table; a header or a column mostly is.
        ticked = workspace.job.one_table and not click.is_on_data
        for_all = click.joint is not None and event["row"] < 0  # a tick would change nothing
        if table is not workspace.table and not for_all:
            menu.first.append(MenuItem(SHOW_TABLE, "Show this table's sheet"))
    similar = 0 if for_all else len(workspace.job.similar_tables(table))
    return {
        "heading": menu.heading,
        "first": [item._asdict() for item in menu.first],
        "more": {group: [one._asdict() for one in items] for group, items in menu.more.items()},
        "similar": similar and f"Also in the {counted(similar, 'similar table')}",
        "ticked": ticked,
    }


def on_grid_event(visit: Visit, event: Event) -> None:
    if not visit.workspace:
        return
    if event["kind"] == "page":
        visit.looking.spot = Spot(event["side"], event["row"], event["column"])
    elif event["kind"] == "next change":
        visit.looking.spot = visit.view.next_change(visit.looking.spot)
    elif event["version"] != visit.version:
        visit.refuse(CHANGED_MEANWHILE)
    elif event["box"]:
        if box := _range(visit, event):
            _choose_range(visit, box, event["similar"])
    else:
        _choose(visit, event)


def on_typed_range(visit: Visit, text: str) -> None:
    try:
        _choose_range(visit, Box.parse(text), similar=False)
    except ValueError as error:
        visit.refuse(str(error))


def _click(visit: Visit, event: Event) -> Click:
    click = visit.view.click(event["side"], event["row"], event["column"])
    meant = click.among(visit.loaded.file.tables) if event["side"] == BEFORE else click
    return click if meant.table is click.table else replace(meant, joint=None)


def _range(visit: Visit, event: Event) -> Box | None:
    return source_range(visit.view.sides[BEFORE].draft, Box(*event["box"]))


def _choose_range(visit: Visit, box: Box, similar: bool) -> None:
    def change(workspace: Workspace) -> Workspace:
        one = range_correction(workspace.table, box)
        return workspace.correcting(workspace.chosen.file, one, similar, visit.report)

    visit.decide(change)


def _choose(visit: Visit, event: Event) -> None:
    workspace, click = visit.loaded, _click(visit, event)
    side, action, text, similar = event["side"], event["action"], event["text"], event["similar"]
    place, combined = workspace.place_of(click.table), workspace.combined
    key = combined.keys[click.joint] if combined and click.joint is not None else ""
    if action == SHOW_TABLE:
        visit.choose(place)
    elif action == ADD_COLUMN:
        visit.set(field_columns=(*workspace.settings.field_columns, text))
    elif key and action in (SAME_COLUMN, Decision.RENAME, Decision.LEAVE_OUT_COLUMN):
        visit.decide_job(lambda job: _in_the_one_table(job, action, key, text))
    else:
        # One table has one column, so it can't be read or split in two ways. And "throughout"
        # means the column that was clicked, which under After runs through every part.
        anchor = ACTIONS[action].anchor
        whole_column = anchor is Anchor.COLUMN or (anchor is Anchor.VALUE and side == AFTER)
        similar = similar or bool(key and whole_column)
        visit.decide(
            lambda one: one.correcting(
                place.file, click.correction(ACTIONS[action], text), similar, visit.report
            )
        )


def _in_the_one_table(job: Job, action: str, key: str, text: str) -> Job:
    """A column of the combined table is decided once, whatever it is called in each part."""
    if action == SAME_COLUMN:
        return replace(job, combining=job.combining.matching(text, key, same=True))
    if action == Decision.RENAME:
        return replace(job, combining=job.combining.renaming(key, text))
    return replace(job, combining=job.combining.leaving_out(key))
