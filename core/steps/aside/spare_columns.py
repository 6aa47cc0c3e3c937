"""Columns that add nothing: empty ones, parts of a merged one, and homes of a lone $ or %."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from ...layout.evidence.cells import cells_of
from ...layout.evidence.shapes import Shape
from ...model.draft import Draft, Outcome
from ...model.fate import Fate
from ...model.grid import among, any_in_rows
from ...model.phrases import counted, listed
from ...model.places import column_letter
from ...model.sheet import Flags, Ints


def without_spare_columns(draft: Draft) -> Outcome:
    draft, signs = _with_signs_joined(draft)
    empty = ~any_in_rows(draft.filled.T)
    letters = [column_letter(column) for column in draft.source_columns[empty].tolist()]
    if empty.all():
        return Outcome(draft)
    used = np.flatnonzero(~empty)
    typeset = bool(signs or empty[used[0] : used[-1]].any())
    draft = draft.without_columns(empty)
    width = len(draft.columns)
    draft = _with_narrow_columns_folded(draft, typeset)
    folded = width - len(draft.columns)
    why = []
    if signs:
        why.append(f"{counted(signs, 'lone sign')}, such as $ or %, joined the number beside.")
    if letters:
        why.append(
            f"There is nothing in {'columns' if letters[1:] else 'column'} {listed(letters)}."
        )
    if folded:
        why.append(f"{counted(folded, 'column')} only repeated part of a merged neighbour.")
    count = len(letters) + folded
    return Outcome(draft, counted(count, "empty or doubled column") if count else "", tuple(why))


def _with_signs_joined(draft: Draft) -> tuple[Draft, int]:
    """Financial statements line numbers up by giving "$", ")" and "%" cells of their own."""
    if not draft.sheet.is_one_table or not (cells_of(draft.sheet).shape == Shape.SIGN).any():
        return draft, 0
    sheet, cells = draft.sheet, cells_of(draft.sheet)
    shape = cells.shape[draft.ids]
    is_header = among(draft.rows, draft.layout.header_rows)
    is_sign = (shape == Shape.SIGN) & ~is_header[:, None]
    # A column of units has a header of its own, and stays.
    named = (draft.filled & (cells.width(draft.ids) == 1))[is_header].any(axis=0)
    is_sign &= ~(named & (is_sign | ~draft.filled)[~is_header].all(axis=0))
    texts: dict[int, str] = {}
    ids, joined = draft.ids.copy(), []
    for row, column in np.argwhere(is_sign).tolist():
        sign = int(ids[row, column])
        if sign < 0:
            continue
        text = sheet.shown(np.array([sign]))[0]
        step = -1 if text[0] in ")%" else 1
        beside = [at for at in (column + step, column + 2 * step) if 0 <= at < ids.shape[1]]
        beside = [at for at in beside if shape[row, at] not in (Shape.BLANK, Shape.SIGN)][:1]
        if beside and shape[row, beside[0]] in (Shape.NUMBER, Shape.YEAR, Shape.MARK):
            number = int(ids[row, beside[0]])
            value = texts.get(number) or sheet.shown(np.array([number]))[0]
            texts[number] = text + value if step > 0 else value + text
            ids[row, ids[row] == sign] = -1
            joined.append(sign)
    if not texts:
        return draft, 0
    sheet = sheet.with_texts(np.array(list(texts)), pa.array(texts.values(), pa.large_string()))
    return replace(draft, sheet=sheet, ids=ids).setting_aside(Fate.JOINED, joined), len(joined)


def _with_narrow_columns_folded(draft: Draft, typeset: bool) -> Draft:
    """Neighbours that a merge ties together, and that never differ, are one column.

    `typeset` says that the table uses columns for spacing. Otherwise an empty column that shares
    all of its header with a neighbour is taken to be meant, and stays.
    """
    if not len(draft.sheet.spans) or len(draft.columns) < 2:
        return draft
    same, both = draft.ids[:, 1:] == draft.ids[:, :-1], draft.filled[:, 1:] & draft.filled[:, :-1]
    tied = (same & both).any(axis=0) & ~(both & ~same).any(axis=0)
    if not tied.any():
        return draft
    ids = np.where(draft.filled, draft.ids, np.int32(-1))
    several = ids.max(axis=1) != np.where(ids < 0, ids.max(), ids).min(axis=1)
    is_data = ~among(draft.rows, draft.layout.header_rows)
    columns, keep = list(draft.columns), np.ones(len(draft.columns), bool)
    first, loose = 0, typeset or tied.sum() > 1
    for at in range(1, len(columns)):
        if tied[at - 1] and _are_one(ids[:, first], ids[:, at], several, is_data, loose):
            ids[:, first] = np.maximum(ids[:, first], ids[:, at])
            sources = columns[first].sources + columns[at].sources
            columns[first], keep[at] = replace(columns[first], sources=sources), False
        else:
            first = at
    if keep.all():
        return draft
    return replace(draft, ids=ids, columns=tuple(columns)).without_columns(~keep)


def _are_one(left: Ints, right: Ints, several: Flags, is_data: Flags, loose: bool) -> bool:
    if ((left != right) & (left >= 0) & (right >= 0)).any():
        return False
    only_left, only_right = (left >= 0) & (right < 0) & several, (right >= 0) & (left < 0) & several
    shared = (left == right) & (left >= 0) & several
    apart = only_left | only_right
    if not loose and not apart[~is_data].any():
        return bool(shared[is_data].sum() > apart[is_data].sum())
    # Two columns that take turns, as debit and credit do, stay two.
    take_turns = (
        only_left[is_data].any() and only_right[is_data].any() and not shared[is_data].any()
    )
    return not take_turns and bool(shared.any() or not only_left.any() or not only_right.any())
