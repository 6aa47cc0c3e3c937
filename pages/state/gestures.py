"""What a click in the grids offers, and what a choice there does."""

from typing import Any

from core.actions.add_fields import AddFields
from core.errors import UnreadableInput
from core.model.corrections import Decision
from core.model.phrases import counted
from core.model.places import Box
from core.result import Result
from core.views.clicks import Click, range_correction, source_range
from core.views.compare import BEFORE, Spot
from core.views.menu import LIST_VALUES, Menu, MenuItem, menu_for

from .visit import Visit
from .workspace import Workspace

Event = dict[str, Any]

CHANGED_MEANWHILE = "The table changed just then, so nothing was done. Please click again."
UNDONE_LATER = "That changes nothing, since a later step of yours changes it again or removes it."
SHOW_TABLE = "Show this table's sheet"


def menu_at(visit: Visit, event: Event) -> dict[str, Any] | None:
    """For menu.js. The event is as `draw_grids` describes it."""
    if not visit.workspace or event["version"] != visit.version:
        return None
    workspace = visit.workspace
    table, ticked, is_own = workspace.table, False, True
    if event["box"]:
        if not (box := _range(visit, event)):
            return None
        menu = Menu(str(box), [MenuItem(Decision.TABLE_RANGE.label)], [])
    else:
        click = _click(visit, event)
        table, menu = click.table, menu_for(click)
        # A row of data is seldom meant in every table; a header or a column mostly is.
        ticked = workspace.job.one_table and not click.is_on_data
        is_own = not click.side.draft.parts
        if table.find is not workspace.table.find:
            menu.more.append(MenuItem(SHOW_TABLE))
    similar = len(workspace.job.similar_tables(workspace.job.current(table))) if is_own else 0
    first, more = ([item._replace(change=None)._asdict() for item in own] for own in menu[1:])
    return {
        "heading": menu.heading,
        "first": first,
        "more": more,
        "similar": similar and f"Also in the {counted(similar, 'similar table')}",
        "ticked": ticked,
    }


def on_grid_event(visit: Visit, event: Event) -> None:
    if not visit.workspace:
        return
    if event["kind"] == "page":
        visit.looking.spot = Spot(event["side"], event["row"], event["column"])
    elif event["kind"] == "search":
        visit.looking.search(visit.view, event["side"], event["text"])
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
    return click.among(visit.loaded.file.tables)


def _range(visit: Visit, event: Event) -> Box | None:
    return source_range(visit.view.sides[BEFORE].draft, Box(*event["box"]))


def _choose_range(visit: Visit, box: Box, similar: bool) -> None:
    def change(workspace: Workspace) -> Workspace:
        one = range_correction(workspace.table, box)
        return workspace.correcting(workspace.chosen.file, one, similar, visit.report)

    visit.decide(change)


def _choose(visit: Visit, event: Event) -> None:
    clicked, click, similar = visit.loaded, _click(visit, event), event["similar"]
    place, menu = clicked.place_of(click.table), menu_for(click)
    if event["label"] == SHOW_TABLE:
        visit.choose(place)
        return
    if event["label"] == LIST_VALUES and (target := click.target) and target.column is not None:
        visit.looking.values_of = target.draft.columns[target.column].identity
        return
    item = next(one for one in (*menu.first, *menu.more) if one.label == event["label"])
    answer = item.answer(click, event["text"])

    def change(workspace: Workspace) -> Workspace:
        job, target = workspace.job, click.target
        if job is not clicked.job:
            raise UnreadableInput(CHANGED_MEANWHILE)
        if answer.corrections:
            return workspace.correcting(place.file, answer.corrections[0], similar, visit.report)
        if not answer.actions:
            return workspace.with_job(job.taking(answer, click.side.owner or click.table))
        owner: Result
        if isinstance(item.change, AddFields):
            owner, at = workspace.combined or click.table, None
        else:
            assert target
            owner, at = target.owner, target.done
        acted = workspace.with_job(job.acting(owner, *answer.actions, at=at, similar=similar))
        is_early = at is not None and at < len(owner.actions)
        is_on_show = not similar and (click.side.owner or click.table is workspace.table)
        if is_early and is_on_show and acted.shows_the_same_as(workspace):
            raise UnreadableInput(UNDONE_LATER)
        # A click on another table of the sheet brings that one into view.
        return acted if click.side.owner else acted.choosing(click.table)

    visit.decide(change)
