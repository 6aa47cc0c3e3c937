"""Fill down: a blank, or a ditto mark, takes the value above it."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.corrections import Corrections
from ...model.draft import Draft, Outcome
from ...model.fate import Fate
from ...model.sheet import Flags, Sheet, per_sheet
from ...model.words import counted, listed, quoted, rows_named
from ...outline.total_words import total_labels
from ...settings import Settings

_DITTO = ('"', "''", "”", "„", "〃", "同上", "ditto", "do.", "idem", "same as above")


def fill_down(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.fill_down:
        return Outcome(draft, why=("Choose the columns in which a blank means “same as above”.",))
    position = {name.casefold(): at for at, name in enumerate(draft.names)}
    missing = [quoted(name) for name in settings.fill_down if name.casefold() not in position]
    why = [f"This table has no column {listed(missing)}."] if missing else []
    chosen = sorted({position.get(name.casefold(), -1) for name in settings.fill_down} - {-1})

    ids, count = draft.ids.copy(), 0
    spared = np.zeros(len(ids), bool)
    for at in chosen:
        ditto = _ditto_marks(draft.sheet)[ids[:, at]]
        gives = draft.filled[:, at] & ~ditto
        above = np.maximum.accumulate(np.where(gives, np.arange(len(ids)), -1))
        # "North total" is the total of every product, not of the last one above it.
        in_total = total_labels(draft.sheet, draft.ids[:, :at]).any(axis=1) & ~ditto
        takes = ~gives & (above >= 0) & ~in_total
        spared |= ~gives & in_total
        draft = draft.setting_aside(Fate.CLEANED, ids[takes & ditto, at])
        ids[takes, at] = ids[above[takes], at]
        count += int(takes.sum())
        why.append(
            f"{quoted(draft.names[at])}: {counted(int(takes.sum()), 'cell')} took the value above."
        )
    if spared.any():
        why.append(
            f"Blanks after the label of a total stay: {rows_named(draft.rows[spared].tolist())}."
        )
    did = f"filled {counted(count, 'cell')} down" if count else ""
    return Outcome(replace(draft, ids=ids), did, tuple(why))


@per_sheet
def _ditto_marks(sheet: Sheet) -> Flags:
    """For each cell, and lastly for the id -1."""
    marks = pc.is_in(pc.utf8_lower(sheet.texts), pa.array(_DITTO, sheet.texts.type))
    return np.append(np.asarray(marks)[sheet.text_id], False)
