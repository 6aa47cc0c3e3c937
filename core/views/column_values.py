"""A column's different values with their counts, and the actions that a person's edits come to."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from ..actions.action import Action
from ..actions.cells import distinct_texts
from ..actions.filter_rows import FilterRows
from ..actions.replace import Replace
from ..model.draft import Draft
from ..model.sheet import Kind
from ..values.fixes import Fix, propose_fixes


class ColumnValues(NamedTuple):
    counts: dict[str, int]  # those with a fix first, then the commonest
    fixes: list[Fix]


def values_in(draft: Draft, at: int) -> ColumnValues:
    ids = draft.ids[:, at]
    texts, which = distinct_texts(draft.sheet, ids)
    kinds, counts = draft.sheet.kinds(ids), np.bincount(which, minlength=len(texts))
    typed = np.unique(which[kinds == Kind.TEXT]).tolist()
    fixes = propose_fixes(
        {texts[n]: int(counts[n]) for n in typed}, int((kinds == Kind.NUMBER).sum())
    )
    odd = {fix.text for fix in fixes}
    order = sorted(range(len(texts)), key=lambda n: (texts[n] not in odd, -counts[n]))
    return ColumnValues({texts[n]: int(counts[n]) for n in order}, fixes)


def actions_for(
    column: str, new: Mapping[str, str], ticked: Collection[str], keep: bool
) -> list[Action]:
    """With `keep` only the ticked values stay; otherwise those go."""
    actions: list[Action] = (
        [FilterRows(column, test="is one of", texts=tuple(ticked), keep=keep)] if ticked else []
    )
    return actions + ([Replace(column, tuple(new), tuple(new.values()))] if new else [])
