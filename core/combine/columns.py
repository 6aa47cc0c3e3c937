"""Numbers and dates in a combined table: each column one way, unless its tables prove otherwise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ..model.draft import Draft, Outcome, Typed
from ..steps.types import read_together
from ..values.cells import ColumnCells
from ..values.choices import CHOICES
from ..values.columns import candidates_for
from ..values.drafts import habits_of
from .joining import has_values, joined, signs_clash
from .stacking import piece_of

_PAIRS = (
    ("number with decimal point", "number with decimal comma"),
    ("date, day first", "date, month first"),
)
_OTHER_WAY = dict(_PAIRS) | {second: first for first, second in _PAIRS}


class Stretches(NamedTuple):
    """A combined draft's stretches of rows from one table each."""

    parts: Sequence[int]  # the table of each
    drafts: Sequence[Draft]
    groups: Sequence[Sequence[tuple[int, int]]]  # for each column: piece, and position there


class TypesRead(NamedTuple):
    draft: Draft
    outcomes: Sequence[tuple[int, Outcome]]  # of each piece, after the position of its table
    columns: Sequence[Mapping[int, Typed]]  # as read in each piece where it has values


def stretches_of(draft: Draft) -> Stretches:
    assert draft.origins is not None
    of_row = draft.origins[:, 0].clip(0)
    edges = [0, *(np.flatnonzero(np.diff(of_row)) + 1).tolist(), len(of_row)]
    runs = [slice(*ends) for ends in pairwise(edges)]
    drafts = _keeping_own_ways([piece_of(draft, rows) for rows in runs])
    groups = [[(piece, at) for piece in range(len(runs))] for at in range(len(draft.columns))]
    return Stretches([int(of_row[rows].max(initial=0)) for rows in runs], drafts, groups)


def _keeping_own_ways(pieces: list[Draft]) -> list[Draft]:
    """Where files show both ways, a person's word is for those that show neither."""
    columns = pieces[0].columns
    said = [at for at, one in enumerate(columns) if one.read_as in _OTHER_WAY]
    if not said or len(pieces) < 2:
        return pieces
    proved = [habits_of(one.made_out or one, one.settings).proved for one in pieces]
    for at in said:
        other = replace(columns[at], read_as=_OTHER_WAY[columns[at].read_as])
        own, opposite = (CHOICES[one.read_as].convention for one in (columns[at], other))
        ways = [one & {own, opposite} for one in proved]
        if {own} in ways:
            pieces = [
                replace(one, columns=(*one.columns[:at], other, *one.columns[at + 1 :]))
                if way == {opposite}
                else one
                for one, way in zip(pieces, ways, strict=True)
            ]
    return pieces


def read_one_way(draft: Draft, pieces: Stretches) -> TypesRead:
    """The Types step, with all that the other tables show of how values are written."""
    outcomes: dict[int, Outcome] = {}
    for settings in {one.settings for one in pieces.drafts}:
        alike = [at for at, one in enumerate(pieces.drafts) if one.settings == settings]
        place = {piece: at for at, piece in enumerate(alike)}
        groups = [[(place[p], at) for p, at in group if p in place] for group in pieces.groups]
        read = read_together(
            [pieces.drafts[at] for at in alike], settings, list(filter(None, groups))
        )
        outcomes.update(zip(alike, read, strict=True))

    typed, columns, as_read = [], [], []
    starts = [0, *accumulate(len(one.rows) for one in pieces.drafts)]
    for at, (column, group) in enumerate(zip(draft.columns, pieces.groups, strict=True)):
        own = {piece: (outcomes[piece].draft.typed or ())[n] for piece, n in group}
        filled = {piece: one for piece, one in own.items() if has_values(one)} or own
        as_read.append(filled)
        if not group:
            typed.append(_added_by_us(draft, at))
        elif signs_clash(filled.values()):
            # One name can't carry two currencies, so each value keeps its own sign.
            typed.append(ColumnCells.of(draft.sheet, draft.ids[:, at]).typed())
        else:
            typed.append(joined({starts[piece]: own[piece] for piece in sorted(own)}, starts[-1]))
            piece = next(iter(filled))
            n = dict(group)[piece]
            unit = outcomes[piece].draft.names[n].removeprefix(pieces.drafts[piece].names[n])
            column = replace(column, name=draft.names[at] + unit) if unit else column
        columns.append(column)
    result = replace(draft, columns=tuple(columns), typed=tuple(typed))
    return TypesRead(
        result, [(part, outcomes[at]) for at, part in enumerate(pieces.parts)], as_read
    )


def _added_by_us(draft: Draft, at: int) -> Typed:
    choice = CHOICES.get(draft.columns[at].read_as)
    column = candidates_for(draft.sheet, draft.ids[:, at], "", draft.settings, choice)
    return column.typed(column.readings[0] if column.readings else None)
