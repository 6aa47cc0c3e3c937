"""The fields among the cells around a table: the likeliest pairs first, each cell once."""

from dataclasses import replace

import numpy as np

from ...model.draft import unique_names
from ...model.layout import Field
from ...model.places import Box
from ...model.sheet import Ints, Sheet
from ...words.labels import ADDRESS, bare_label, fields_in_text, label_and_value
from ..evidence.cells import CellFacts
from ..evidence.clues import total
from ..evidence.shapes import Shape
from .clues import below_clues, beside_clues, heads_the_table, own_clues
from .margin import COLONS, Margin

_MOST_CELLS = 1000  # at either end


def detect_fields(
    cells: CellFacts, source: Sheet, ids: Ints, table: Box
) -> tuple[tuple[Field, ...], tuple[int, ...]]:
    """The fields among these cells, and the cells that hold nothing but fields.

    `source` is the sheet as it was read, with the line breaks that part the fields of one cell.
    """
    if not len(ids):
        return (), ()
    if len(ids) > 2 * _MOST_CELLS:
        ids = np.append(ids[:_MOST_CELLS], ids[-_MOST_CELLS:])
    # A title that was unmerged and filled stands in each cell, and is not its own value.
    texts, rows = cells.texts(ids), cells.sheet.row[ids]
    ids = ids[np.append(True, (texts[1:] != texts[:-1]) | (rows[1:] != rows[:-1]))]
    margin = Margin(cells, ids, table)
    if len(ids) == 1 and not label_and_value(margin.texts[0]):
        return (), ()
    fields, used = _in_one_cell(margin, source)
    pairs = _pairs(margin)
    taken = {at for pair in pairs for at in pair}
    for label, value in pairs:
        stored = cells.sheet.values(ids[[value]])[0]
        if isinstance(stored, str) and stored.startswith(COLONS):
            stored = stored[1:].strip()
        if more := _further_lines(margin, label, value, taken):
            stored = "\n".join([str(stored), *(margin.texts[at] for at in more)])
            used += more
        name = bare_label(margin.texts[label])
        fields.append(Field(name, stored, int(ids[label]), int(ids[value])))
        used += range(label, value + 1) if margin.beside[label] == value else (label, value)
    fields.sort(key=lambda field: field.label_cell)
    return _told_apart(fields), tuple(ids[sorted(used)].tolist())


def _in_one_cell(margin: Margin, source: Sheet) -> tuple[list[Field], list[int]]:
    at = np.flatnonzero([":" in text or "：" in text for text in margin.texts] | margin.whole_field)
    held = dict(zip(at.tolist(), map(fields_in_text, source.shown(margin.ids[at])), strict=True))
    at = np.array([n for n, (pairs, _) in held.items() if pairs], np.intp)
    if not len(at):
        return [], []
    at = at[total(own_clues(margin, at, [held[n][0][0] for n in at.tolist()])) > 0]
    fields = [
        Field(label, value, cell, cell)
        for n, cell in zip(at.tolist(), margin.ids[at].tolist(), strict=True)
        for label, value in held[n][0]
    ]
    # The first line stays the table's title as well, and so does a cell with more to say.
    return fields, [n for n in at[~heads_the_table(margin)[at]].tolist() if held[n][1]]


def _pairs(margin: Margin) -> list[tuple[int, int]]:
    if len(margin.ids) < 2 or not margin.may_label.any():
        return []
    candidates: list[tuple[float, int, int]] = []
    for clues, values in ((beside_clues, margin.beside), (below_clues, margin.below)):
        possible = margin.may_label & (values >= 0) & (margin.shape[values] > Shape.SIGN)
        if possible.any():
            points = total(clues(margin))
            at = np.flatnonzero(possible & (points > 0))
            candidates += zip((-points[at]).tolist(), at.tolist(), values[at].tolist(), strict=True)
    pairs, taken = [], set[int]()
    for _, label, value in sorted(candidates):
        if taken.isdisjoint((label, value)):
            pairs.append((label, value))
            taken.update((label, value))
    return pairs


def _further_lines(margin: Margin, label: int, value: int, taken: set[int]) -> list[int]:
    """Of an address, or of any text that stands under its label."""
    is_under = margin.below[label] == value
    is_open = is_under or ADDRESS.search(margin.texts[label])
    lines: list[int] = []
    while (
        is_open
        and margin.shape[value] < Shape.DATE
        and (at := int(margin.below[[value, *lines][-1]])) >= 0
    ):
        labelled = margin.place[at] and margin.after[at - 1] >= margin.left[label] + 1
        is_other = margin.asks[at] or margin.whole_field[at] or margin.stressed[at] or labelled
        if at in taken or is_other or margin.row[at] in margin.cells.sheet.hidden_rows:
            break
        lines.append(at)
    return lines


def _told_apart(fields: list[Field]) -> tuple[Field, ...]:
    labels = unique_names([field.label for field in fields])
    return tuple(replace(field, label=label) for field, label in zip(fields, labels, strict=True))
