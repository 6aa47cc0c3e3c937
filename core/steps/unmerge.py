"""Unmerge: a merged cell's value stands in every slot that the cell covers."""

from dataclasses import replace

import numpy as np

from ..model.corrections import Corrections
from ..model.draft import Draft, Outcome
from ..model.fate import Fate
from ..model.grid import merges_within, unmerged
from ..model.phrases import counted, listed
from ..model.places import cell_name
from ..settings import Settings


def unmerge(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    sheet, columns = draft.sheet, draft.source_columns
    if not settings.unmerge:
        return Outcome(replace(draft, merged=False))
    ids = unmerged(sheet, draft.rows, columns, draft.ids)
    result = replace(draft, ids=ids, merged=False)
    starts = merges_within(sheet, draft.rows, columns)[1]
    count = np.count_nonzero(sheet.kinds(starts))
    if not count:
        return Outcome(result, why=("No merged cell here holds a value.",))
    changed = ids != draft.ids
    places = counted(np.count_nonzero(changed & result.filled), "more place")
    why = [
        f"A merged cell holds its value once, in its first place. Those values now fill {places}."
    ]
    covered = draft.ids[changed & draft.filled]
    if len(covered):
        names = [cell_name(int(sheet.row[cell]), int(sheet.column[cell])) for cell in covered]
        why.append(f"What lay unseen under a merged cell is set aside: {listed(names)}.")
    result = result.setting_aside(Fate.COVERED, covered)
    return Outcome(result, f"filled {counted(count, 'merged cell')}", tuple(why))
