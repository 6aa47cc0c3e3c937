"""The table that the outline is drawn over: the draft, and the rows that have left it."""

import numpy as np

from ..model.draft import Column, Draft, TakenRows
from ..model.fate import Fate
from ..model.outline import AllRows
from ..model.sheet import Ints


def body_of(draft: Draft) -> tuple[AllRows, Ints]:
    """With the place of each of the draft's rows in it."""
    count = sum(column.fate == Fate.SECTION for column in draft.columns)
    ids, rows = draft.ids, draft.rows
    lines, is_section = np.arange(len(rows), dtype=np.int32), np.zeros(len(rows), bool)
    # Side-by-side lists, once stacked, have no place left for a row that ran across them.
    if draft.taken and (np.diff(rows) > 0).all():
        fates = np.concatenate([[one.fate] * len(one.rows) for one in draft.taken])
        rows = np.concatenate([rows, *(one.rows for one in draft.taken)])
        ids = np.vstack([ids, *(_in_columns(one, draft.columns) for one in draft.taken)])
        is_section = np.append(is_section, fates == Fate.SECTION)
        first = max([draft.box.top - 1, *(draft.header_rows or ())]) + 1
        order = np.argsort(rows, kind="stable")
        order = order[(order < len(lines)) | (rows[order] >= first)]
        ids, rows, is_section = ids[order], rows[order], is_section[order]
        placed = is_section | (order < len(lines))
        lines = np.flatnonzero(order < len(lines)).astype(np.int32)
        above = np.maximum.accumulate(np.where(placed, np.arange(len(rows)), 0))
        ids[:, :count] = ids[above, :count]
    own = draft.columns[count:]
    keys, paths = tuple(one.key for one in own), tuple(one.path for one in own)
    hidden = tuple(
        row for one in draft.taken if one.fate == Fate.HIDDEN for row in one.rows.tolist()
    )
    body = AllRows(
        draft.sheet, ids[:, count:], rows, ids[:, :count], is_section, keys, paths, hidden
    )
    return body, lines


def _in_columns(taken: TakenRows, columns: tuple[Column, ...]) -> Ints:
    """Since these rows left, columns may have gone, come or been folded into one."""
    then = {name: at for at, one in enumerate(taken.columns) for name in one.sources or [one.key]}
    ids = np.full((len(taken.rows), len(columns)), -1, np.int32)
    for at, column in enumerate(columns):
        found = [then[name] for name in column.sources or [column.key] if name in then]
        if found:
            ids[:, at] = taken.ids[:, found[0]]
    return ids
