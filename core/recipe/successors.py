"""Where a column that a Reshape step added in version 1 stands today, under another name."""

import re

from ..model.corrections import Decision
from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..table import Table
from .format import SavedCorrection, SavedTable

_OF_LABELS = re.compile(r"(?:Level|.* level) (\d+)", re.DOTALL)
_OF_HEADER = re.compile(r"(Category|Group|Year|Quarter|Month|Date)(?: \((\d+)\))?")


def successors(table: Table, saved: SavedTable, one: SavedCorrection) -> list[Column]:
    """The column that took its place, if one did and the recipe doesn't mean that by another."""
    after = {stage.step.key: stage.after for stage in table.stages}
    found: list[Column] = []
    if (level := _OF_LABELS.fullmatch(one.added)) and table.settings.indent_levels:
        found = _label_columns(after["levels"])
        # Where there are fewer levels now, the last has the deeper labels, but others too.
        if one.action != Decision.LEAVE_OUT_COLUMN:
            found += found[-1:] * int(level[1])
        found = found[int(level[1]) - 1 :]
    elif named := _OF_HEADER.fullmatch(one.added):
        levels = [column for column in after["unpivot"].columns if column.fate == Fate.HEADER]
        if named[1] == "Group":
            found = levels[int(named[2] or 1) - 1 : -1]
        elif named[1] == "Category" or len(levels) == 1:
            found = levels[-1:]
    meant = {other.added for other in saved.corrections if other.action == one.action}
    return [column for column in found[:1] if column.key not in meant]


def _label_columns(draft: Draft) -> list[Column]:
    """The levels that were added or, where none were needed, the labels' own columns."""
    added = [one for one in draft.columns if not one.sources and _OF_LABELS.fullmatch(one.key)]
    if added or not (outline := draft.outline):
        return added
    return [one for one in draft.columns if outline.places.get(one.key) in outline.labels.columns]
