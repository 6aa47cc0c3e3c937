"""Proposals that leave the rows as they are: slips to fix, units to take off, colours to name."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...model.draft import Draft
from ...model.phrases import counted, quoted
from ...model.sheet import Ints, Kind, Sheet
from ...steps.types import convert_types
from ...values.fixes import Fix, propose_fixes
from ..add_colour import AddColour
from ..cells import distinct_texts
from ..evidence.profile import profile_of
from ..evidence.within import lists_in_cells
from ..join_columns import JoinColumns
from ..replace import Replace
from ..sample import sample_of
from ..split_values import SplitValues, columns_to_split
from . import tidiness
from .trials import Trial

_MOST_COLUMNS = 60
_MOST_TEXTS = 5000  # different ones in a column


def cell_trials(table: Draft) -> Iterator[Trial]:
    start = Trial(sample := sample_of(table))
    if len(sample.columns) > _MOST_COLUMNS:
        return
    yield from _fixing(table, start)
    if count := len(columns_to_split(convert_types(sample, sample.settings, ()).draft)):
        label = f"Read {counted(count, 'column')} as numbers"
        yield start.then(SplitValues()).gaining(tidiness.UNITS, label)
    for join in JoinColumns.propose(sample):
        yield start.then(join).gaining(tidiness.UNITS)
    for action in AddColour.propose(sample):
        yield start.then(action).gaining(tidiness.COLOUR)


def _fixing(table: Draft, trial: Trial) -> Iterator[Trial]:
    """Those of the whole column, each one by name, so that a recipe changes no other value."""
    sample, every = trial.draft, list[Fix]()
    lists = {cut.column for cut in lists_in_cells(sample)}  # "1, 4" is no slip for 1,4
    for at, name in enumerate(sample.names):
        has_few = profile_of(sample).variety(at) * 4 < len(sample.rows)
        if at in lists or not (has_few or _fixes(sample.sheet, sample.ids[:, at])):
            continue
        if own := _fixes(table.sheet, table.ids[:, at]):
            old, new, _ = zip(*own, strict=True)
            action = Replace(name, old, new)  # the sample may hold none of them
            trial = replace(trial.then(action), actions=(*trial.actions, action))
            every += own
    if every:
        more = f", and {len(every) - 1:,} more" if every[1:] else ""
        label = f"Change {quoted(every[0].text)} to {quoted(every[0].replacement)}{more}"
        yield trial.gaining(tidiness.SLIPS, label)


def _fixes(sheet: Sheet, ids: Ints) -> list[Fix]:
    kinds = sheet.kinds(ids)
    cells = ids[kinds == Kind.TEXT]
    if not 0 < len(np.unique(sheet.text_id[cells])) <= _MOST_TEXTS:
        return []
    texts, which = distinct_texts(sheet, cells)
    counts = dict(zip(texts, np.bincount(which).tolist(), strict=True))
    return propose_fixes(counts, int((kinds == Kind.NUMBER).sum()))
