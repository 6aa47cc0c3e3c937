"""Fill down: a blank, or a ditto mark, takes the value above it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..model.draft import Draft
from ..model.fate import Fate
from ..model.outline import Outline, Role
from ..model.phrases import counted, quoted, rows_named
from ..model.sheet import Flags, Ints
from ..outline.paths import blank_as_above, ditto_marks, with_parents_beside
from ..words.totals import total_labels
from .action import Action, MenuLine, Plan, argument, unchanged
from .finding import columns_at


@dataclass(frozen=True)
class FillDown(Action):
    name, title, about = "fill down", "Fill down", "Gives a blank the value above it."

    columns: tuple[str, ...] = argument("Columns", (), empty="Automatic")

    @property
    def per_table(self) -> bool:
        return not self.columns

    def plan(self, draft: Draft) -> Plan:
        ids, why, spared = draft.ids.copy(), [], np.zeros(len(draft.rows), bool)
        for at in columns_at(draft, self.columns) if self.columns else _typed_once(draft):
            column, in_total = _filled_column(draft, at)
            takes = (column != ids[:, at]) & (draft.sheet.kinds(column) > 0)
            spared |= in_total & ~draft.filled[:, at]
            ids[takes, at] = column[takes]
            why.append(
                f"{quoted(draft.names[at])}: {counted(takes.sum(), 'cell')} took the value above."
            )
        if spared.any():
            why.append(f"The blanks of a total stay: {rows_named(draft.rows[spared].tolist())}.")
        if not (count := np.count_nonzero(ids != draft.ids)):
            return unchanged(draft, "No blank has a value above it to take.")
        did = f"filled {counted(count, 'cell')} down"
        return Plan(ids, draft.columns, did, tuple(why), fate=Fate.CLEANED)

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        if cls().plan(draft).did:
            yield cls()

    @classmethod
    def menu(cls, draft: Draft, row: int | None, column: int | None) -> Iterator[MenuLine]:
        if row is None and column is not None:
            ids = draft.ids[:, column]
            if (~draft.filled[:, column] | ditto_marks(draft.sheet)[ids])[1:].any():
                yield MenuLine(cls.title, cls((draft.names[column],)))


def _typed_once(draft: Draft) -> list[int]:
    """The columns with ditto marks, or in which a blank means “same as above”."""
    outline = draft.outline
    keys = {outline.body.keys[at] for at in blank_as_above(outline)} if outline else set()
    marks = ditto_marks(draft.sheet)
    ditto = marks[draft.ids].any(axis=0) & ~marks[draft.ids[:1]].any(axis=0) if marks.any() else ()
    return sorted(
        {at for at, one in enumerate(draft.columns) if one.key in keys}.union(
            np.flatnonzero(ditto).tolist()
        )
    )


def _filled_column(draft: Draft, at: int) -> tuple[Ints, Flags]:
    """With the rows that are passed over. Nothing is filled from one table into the next."""
    lines = draft.lines
    if lines is not None and (np.diff(lines) > 0).all() and (outline := draft.outline):
        whole, passed_over = _filled(draft, outline, at)
        return whole[lines], passed_over[lines]
    own = draft.ids[:, at]
    has = draft.filled[:, at] & ~ditto_marks(draft.sheet)[own]
    if draft.origins is not None:
        has |= np.diff(draft.origins[:, 0], prepend=-1) != 0
    return own[np.maximum.accumulate(has * np.arange(len(own)))], np.zeros(len(own), bool)


def _filled(draft: Draft, outline: Outline, at: int) -> tuple[Ints, Flags]:
    """A column in all the outline's rows, those left out too; and the totals it passes over."""
    body, place = outline.body, outline.places.get(draft.columns[at].key)
    spared = np.zeros(len(body.ids), bool)
    if len(outline.labels.columns) > 1 and place in outline.labels.columns:
        return with_parents_beside(outline)[:, outline.labels.columns.index(place)], spared
    own = np.full(len(body.ids), -1, np.int32) if place is None else body.ids[:, place].copy()
    own[body.is_section] = -1
    own[draft.lines] = draft.ids[:, at]
    ditto = ditto_marks(draft.sheet)[own]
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
