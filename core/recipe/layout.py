"""Fitting the corrections that say where tables lie, before there are tables to pair."""

from collections.abc import Callable, Collection, Sequence
from functools import cache

from ..document import Document
from ..model.corrections import Correction, Scope
from ..model.hidden import as_asked
from ..model.places import Box
from .area import Area
from .format import SavedCorrection, SavedTable
from .ranges import find_range
from .rows import find_heading
from .tables import has_page_title, words_of

Misfit = tuple[int, SavedCorrection]  # after the position of its table in the recipe


def fit_layout(
    saved: Sequence[SavedTable], document: Document, keep_hidden: bool
) -> tuple[list[Correction], list[Misfit]]:
    corrections, misfits, areas = [], [], _areas(document, keep_hidden)
    every = [(at, one) for at, table in enumerate(saved) for one in table.corrections]
    for at, one in sorted(every, key=lambda entry: entry[1].turn):
        if one.action.scope is Scope.TABLES:
            found = [
                correction
                for index in _sheets_for(saved[at], saved, document)
                if (correction := _on_sheet(areas(index), index, saved[at], one))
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
    areas = _areas(document, keep_hidden)
    return {
        correction: rule
        for rule in rules
        for one in rule.corrections
        if one.action.scope is Scope.TABLES
        for index in range(len(document.sheets))
        if (correction := _on_sheet(areas(index), index, rule, one))
    }


def _areas(document: Document, keep_hidden: bool) -> Callable[[int], Area]:
    return cache(lambda at: Area(as_asked(document.sheets[at], keep_hidden), None, keep_hidden))


def _sheets_for(table: SavedTable, saved: Sequence[SavedTable], document: Document) -> list[int]:
    """The sheets of the same name and title or, failing that, those no other table claims."""
    names = [sheet.name or "" for sheet in document.sheets]
    claimed = {other.sheet for other in saved}
    named = [index for index, name in enumerate(names) if name == table.sheet]
    titled = [index for index in named if has_page_title(document.sheets[index], table)]
    return titled or named or [index for index, name in enumerate(names) if name not in claimed]


def _on_sheet(
    whole: Area, index: int, table: SavedTable, one: SavedCorrection
) -> Correction | None:
    assert one.heading
    lines, words = find_heading(whole, one.heading), words_of(table.columns)
    if not lines or (words and not any(whole.slots_with(word).any() for word in words)):
        return None
    if one.edges:
        box = find_range(whole, lines[0], one.offset, one.edges)
        if not box or _cuts_off(whole, lines[0], box, words):
            return None
        return Correction(one.action, index, box.top, box.left, box=box)
    places = (whole.slots_with(label, lines[0]) for label in one.heading.labels)
    column = whole.columns[next(place for place in places if place.any()).argmax()]
    return Correction(one.action, index, int(whole.rows[lines[0]]), int(column))


def _cuts_off(whole: Area, line: int, box: Box, words: Collection[str]) -> bool:
    """Columns that changed places can leave one of the range's own outside its two ends."""
    within = (whole.columns >= box.left) & (whole.columns <= box.right)
    places = (whole.slots_with(word, line) for word in words)
    return any(place.any() and not place[within].any() for place in places)
