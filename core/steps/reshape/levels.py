"""Levels: a column of indented labels becomes one column for each depth."""

from dataclasses import replace

import numpy as np

from ...model.corrections import Corrections
from ...model.draft import Draft, Outcome, added_column
from ...model.fate import Fate
from ...model.sheet import Ints
from ...model.words import counted, quoted
from ...outline.total_words import total_labels
from ...settings import Settings
from .labels import holds_numbers, without_left_out

_LABEL_COLUMNS = 4  # indented labels stand in one of the first few


def indents_to_levels(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    found = _indented_column(draft)
    if not found:
        return Outcome(draft, why=("No column has labels that are indented under others.",))
    at, indents = found
    name = draft.names[at]
    if not settings.indent_levels:
        seen = f"The labels in {quoted(name)} are indented in levels."
        return Outcome(draft, why=(seen,), offer="found indented labels")

    levels, depths = _levels(draft, at, indents)
    old = draft.columns[at]
    stem = f"{name} level" if old.path or old.name else "Level"
    added = [
        replace(added_column(f"{stem} {depth + 1}", corrections), header=old.header)
        for depth in range(levels.shape[1])
    ]
    # A label with nothing beside it lives on in the rows under it, and needs no row of its own.
    beside = draft.filled[:, [one is not old and one.fate == Fate.DATA for one in draft.columns]]
    headings = ~beside.any(axis=1) & (depths >= 0) & (np.diff(depths, append=-1) > 0)
    result = replace(
        draft,
        ids=np.hstack([draft.ids[:, :at], levels, draft.ids[:, at + 1 :]]),
        columns=(*draft.columns[:at], *added, *draft.columns[at + 1 :]),
    ).without_rows(headings)
    why = [f"Each label in {quoted(name)} now has the less indented labels above it on its left."]
    if headings.any():
        why.append(f"That replaces {counted(int(headings.sum()), 'row')} with only a label.")
    did = f"made {counted(len(added), 'level column')}"
    return Outcome(without_left_out(result, corrections), did, tuple(why))


def _indented_column(draft: Draft) -> tuple[int, Ints] | None:
    """The first column in which a label stands deeper than the one before, and its indents."""
    of_style = np.array([style.indent for style in draft.sheet.styles], np.int32)
    if not of_style.any():
        return None
    for at in range(min(_LABEL_COLUMNS, len(draft.columns))):
        indents = of_style[draft.sheet.style_id[draft.ids[:, at]]]
        deeper = (np.diff(indents[draft.sheet.kinds(draft.ids[:, at]) > 0]) > 0).any()
        if deeper and not holds_numbers(draft, at):  # numbers are indented to line them up
            return at, indents
    return None


def _levels(draft: Draft, at: int, indents: Ints) -> tuple[Ints, Ints]:
    """For each row its ancestors' cells and its own, and its depth; -1 where it has no label."""
    cells = draft.ids[:, at]
    is_total = total_labels(draft.sheet, cells)
    open_labels: list[tuple[int, int]] = []  # indent and cell, outermost first
    paths = {}
    for line in np.flatnonzero(draft.filled[:, at]).tolist():
        indent = int(indents[line])
        if is_total[line] and len(open_labels) > 1:  # accountants indent a total past its items
            indent = min(indent, open_labels[-1][0])
        while open_labels and open_labels[-1][0] >= indent:
            open_labels.pop()
        open_labels.append((indent, int(cells[line])))
        paths[line] = [cell for _, cell in open_labels]
    levels = np.full((len(cells), max(map(len, paths.values()))), -1, np.int32)
    for line, path in paths.items():
        levels[line, : len(path)] = path
    return levels, ((levels >= 0).sum(axis=1) - 1).astype(np.int32)
