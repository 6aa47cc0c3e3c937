"""Fields as columns: a labelled value from around the table, or a title, stands in every row."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..model.corrections import Corrections, Decision
from ..model.doubt import Doubt
from ..model.draft import Draft, Outcome, added_column, unique_names
from ..model.fate import Fate
from ..model.phrases import counted, listed, quoted
from ..model.sheet import as_text
from ..settings import Settings
from ..values.likeness import Likeness, header_words, likeness

TITLE = "Title"  # names the first title; "Title 2" is the second


class Around(NamedTuple):
    """A value that can become a column."""

    name: str
    text: str
    cells: tuple[int, ...]  # a click on one of these means it; the last holds the value
    fate: Fate
    label: str = ""  # where the sheet spells it otherwise


def add_field_columns(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.field_columns:
        return Outcome(draft, why=("Click a title, or a value such as an invoice's number.",))
    around = values_around(draft)
    wanted = dict.fromkeys(name.strip().rstrip(":：").strip() for name in settings.field_columns)
    labelled = {name: _labelled(name, around) for name in wanted}
    found = list({one.name.casefold(): one for one in labelled.values() if one}.values())
    doubts = []
    if missing := [quoted(name) for name, one in labelled.items() if not one]:
        doubts.append(Doubt(f"Nothing around this table is labelled {listed(missing)}."))

    # A column of the table's own keeps its name, should the label be the same.
    names = unique_names([*draft.names, *(one.name for one in found)])[len(draft.names) :]
    sheet, columns, cells, why = draft.sheet, [], [], []
    for one, name in zip(found, names, strict=True):
        column = added_column(name, corrections, one.fate)
        if column.correction(Decision.LEAVE_OUT_COLUMN, corrections):
            continue
        cell = np.array(one.cells[-1:] or [0], np.int32)
        if sheet.shown(cell) != [one.text] or not one.cells:  # it shares a cell, or fills several
            sheet, cell = sheet.with_cells(pa.array([one.text], sheet.texts.type), cell)
        columns.append(column)
        cells.append(cell[0])
        there = f", which stands after {quoted(one.label)}," if one.label else ""
        why.append(f"{quoted(name)} is {quoted(one.text)}{there} in every row.")
    if not columns:
        return Outcome(draft, doubts=tuple(doubts))
    ids = np.hstack([np.tile(np.array(cells, np.int32), (len(draft.rows), 1)), draft.ids])
    result = replace(draft, sheet=sheet, ids=ids, columns=(*columns, *draft.columns))
    did = f"added {counted(len(columns), 'column')} from around the table"
    return Outcome(result, did, tuple(why), tuple(doubts))


def values_around(draft: Draft) -> list[Around]:
    """The fields, and then the titles, of a table that has been through Set aside."""
    sheet = draft.sheet
    fields = [
        Around(one.label, as_text(one.value), (one.label_cell, one.value_cell), Fate.FIELD)
        for one in draft.layout.fields
    ]
    aside = [ids for fate, ids in draft.aside if fate == Fate.TITLE]
    cells = np.unique(np.concatenate([np.zeros(0, np.int32), *aside]))
    cells = np.setdiff1d(cells[sheet.kinds(cells) > 0], draft.layout.field_cells).astype(np.int32)
    lines = np.split(cells, np.flatnonzero(np.diff(sheet.row[cells])) + 1)
    titles = [(" ".join(sheet.shown(line)), tuple(line.tolist())) for line in lines if len(line)]
    if sheet.caption:
        titles.insert(0, (sheet.caption, ()))
    return fields + [
        Around(f"{TITLE} {number}" if number > 1 else TITLE, text, own, Fate.TITLE)
        for number, (text, own) in enumerate(titles, 1)
    ]


def _labelled(name: str, around: Sequence[Around]) -> Around | None:
    """ "Invoice no" is also "Invoice #", and the column is then named as it was asked for."""
    if exact := [one for one in around if one.name.casefold() == name.casefold()]:
        return exact[0]
    for alike in (Likeness.SAME, Likeness.VARIANT):
        found = [one for one in around if likeness(*map(header_words, (name, one.name))) is alike]
        if len(found) == 1:
            return found[0]._replace(name=name, label=found[0].name)
    return None
