"""Fitting the corrections that say where tables lie, before there are tables to pair."""

from collections.abc import Sequence

from ..document import Document
from ..model.corrections import Correction, Scope
from ..model.hidden import as_asked
from ..model.places import Box
from ..model.sheet import Sheet
from .area import Area
from .format import SavedCorrection, SavedTable
from .ranges import find_range
from .rows import find_heading
from .tables import LEVELS

Misfit = tuple[int, SavedCorrection]  # after the position of its table in the recipe


def fit_layout(
    saved: Sequence[SavedTable], document: Document, keep_hidden: bool
) -> tuple[list[Correction], list[Misfit]]:
    corrections, misfits = [], []
    for at, table in enumerate(saved):
        for one in table.corrections:
            if one.action.scope is Scope.TABLES:
                found = [
                    correction
                    for index in _sheets_for(table, saved, document)
                    if (
                        correction := _on_sheet(
                            as_asked(document.sheets[index], keep_hidden), index, table, one
                        )
                    )
                ]
                if len(found) == 1:
                    corrections += found
                else:
                    misfits.append((at, one))
    return corrections, misfits


def fit_shared_layout(
    rules: Sequence[SavedTable], document: Document, keep_hidden: bool
) -> dict[Correction, SavedTable]:
    """On every sheet that has the place; each with the entry that made it."""
    return {
        correction: rule
        for rule in rules
        for one in rule.corrections
        if one.action.scope is Scope.TABLES
        for index, sheet in enumerate(document.sheets)
        if (correction := _on_sheet(as_asked(sheet, keep_hidden), index, rule, one))
    }


def _sheets_for(table: SavedTable, saved: Sequence[SavedTable], document: Document) -> list[int]:
    """The sheets of the same name and title or, failing that, those no other table claims."""
    names = [sheet.name or "" for sheet in document.sheets]
    claimed = {other.sheet for other in saved}
    named = [index for index, name in enumerate(names) if name == table.sheet]
    titled = [index for index in named if document.sheets[index].page_title == table.title]
    return titled or named or [index for index, name in enumerate(names) if name not in claimed]


def _on_sheet(
    sheet: Sheet, index: int, table: SavedTable, one: SavedCorrection
) -> Correction | None:
    if not (one.row and sheet.kind.any()):
        return None
    whole = Area(sheet)
    words = [word for header in table.columns for word in header.split(LEVELS) if word]
    lines = find_heading(whole, one.row)
    if not lines or (words and not any(whole.slots_with(word).any() for word in words)):
        return None
    if one.edges:
        box = find_range(sheet, whole, lines[0], one.row.offset, one.edges)
        if not box or _cuts_off(whole, lines[0], box, words):
            return None
        return Correction(one.action, index, box.top, box.left, box=box)
    places = (whole.slots_with(label)[lines[0]] for label in one.row.labels)
    column = whole.columns[next(place for place in places if place.any()).argmax()]
    return Correction(one.action, index, int(whole.rows[lines[0]]), int(column))


def _cuts_off(whole: Area, line: int, box: Box, words: list[str]) -> bool:
    """Columns that changed places can leave one of the range's own outside its two ends."""
    within = (whole.columns >= box.left) & (whole.columns <= box.right)
    places = (whole.slots_with(word)[line] for word in words)
    return any(place.any() and not place[within].any() for place in places)
