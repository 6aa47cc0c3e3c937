"""Fill down: a blank, or a ditto mark, takes the value above it."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.corrections import Corrections, Decision
from ...model.draft import Draft, Outcome
from ...model.fate import Fate
from ...model.outline import Outline, Role
from ...model.phrases import counted, listed, quoted, rows_named
from ...model.sheet import Flags, Ints, Sheet, per_sheet
from ...outline.paths import with_parents_beside
from ...settings import Settings
from ...words.totals import total_labels

_DITTO = ('"', "''", "”", "„", "〃", "同上", "ditto", "do.", "idem", "same as above")


def fill_down(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.fill_down or not (outline := draft.outline):
        return Outcome(draft, why=("Choose the columns in which a blank means “same as above”.",))
    named = {name: columns_named(draft, name, corrections) for name in settings.fill_down}
    missing = [quoted(name) for name, found in named.items() if not found]
    why = [f"This table has no column {listed(missing)}."] if missing else []

    ids, count = draft.ids.copy(), 0
    spared = np.zeros(len(ids), bool)
    for at in sorted({at for found in named.values() for at in found}):
        whole, passed_over = _filled(draft, outline, at)
        column, in_total = whole[draft.lines], passed_over[draft.lines]
        takes = (column != ids[:, at]) & (draft.sheet.kinds(column) > 0)
        spared |= in_total & ~draft.filled[:, at]
        draft = draft.setting_aside(Fate.CLEANED, ids[takes, at])
        ids[takes, at] = column[takes]
        count += int(takes.sum())
        why.append(
            f"{quoted(draft.names[at])}: {counted(int(takes.sum()), 'cell')} took the value above."
        )
    if spared.any():
        why.append(f"The blanks of a total stay: {rows_named(draft.rows[spared].tolist())}.")
    did = f"filled {counted(count, 'cell')} down" if count else ""
    return Outcome(replace(draft, ids=ids), did, tuple(why))


def columns_named(draft: Draft, name: str, corrections: Corrections) -> list[int]:
    """The column that has this name, or else the one that had it before a person renamed it."""
    renames = [one for one in corrections if one.action == Decision.RENAME]
    wanted = name.casefold()
    at_first = replace(draft, columns=tuple(replace(one, name="") for one in draft.columns)).names
    since = [one for one in renames if one.text.casefold() == wanted]
    for found in (
        [one.casefold() == wanted for one in draft.names],
        [one.casefold() == wanted for one in at_first],
        [bool(one.correction(Decision.RENAME, tuple(since))) for one in draft.columns],
    ):
        if any(found):
            return [found.index(True)]
    return []


def _filled(draft: Draft, outline: Outline, at: int) -> tuple[Ints, Flags]:
    """A column in all the outline's rows, those left out too; and the totals it passes over."""
    body, place = outline.body, outline.places.get(draft.columns[at].key)
    spared = np.zeros(len(body.ids), bool)
    if len(outline.labels.columns) > 1 and place in outline.labels.columns:
        return with_parents_beside(outline)[:, outline.labels.columns.index(place)], spared
    own = np.full(len(body.ids), -1, np.int32) if place is None else body.ids[:, place].copy()
    own[body.is_section] = -1
    own[draft.lines] = draft.ids[:, at]
    ditto = _ditto_marks(draft.sheet)[own]
    has = (draft.sheet.kinds(own) > 0) & ~ditto
    above = np.maximum.accumulate(np.where(has, np.arange(len(own)), -1))
    filled = np.where(above >= 0, own[above], own)

    # "North total" is the total of every product, not of the last one above it.
    says = total_labels(draft.sheet, body.ids[:, : max(place or 0, 7)])
    spared |= says[:, : place or 0].any(axis=1) & (outline.rows.roles > Role.DETAIL)
    for one in outline.rows.equations:
        first, last = one.parts[0], one.parts[-1]
        shared = above[first] == above[last] == above[one.total] and not spared[[first, last]].any()
        spared[one.total] |= not shared or (first == last and not says[one.total].any())
    spared |= (outline.rows.roles == Role.DERIVED) & np.append(False, spared[:-1])
    spared &= ~has & ~ditto
    return np.where(spared, own, filled), spared


@per_sheet
def _ditto_marks(sheet: Sheet) -> Flags:
    """For each cell, and lastly for the id -1."""
    marks = pc.is_in(pc.utf8_lower(sheet.texts), pa.array(_DITTO, sheet.texts.type))
    return np.append(np.asarray(marks)[sheet.text_id], False)
