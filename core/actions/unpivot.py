"""Unpivot: one value a row, beside its row's labels and one column for each header level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import Self

import numpy as np

from ..model.draft import Column, Draft
from ..model.fate import Fate
from ..model.lineage import hashes_of
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Flags, Ints, Kind, Sheet
from ..outline.amounts import amounts_in
from ..outline.periods import are_years, period_named
from ..settings import Settings
from ..values.columns import candidates_for
from ..values.marks import split_marks
from ..words.totals import name_totals
from .action import Action, Plan, argument, check_size, unchanged
from .cells import spare_name
from .evidence.headers import value_runs
from .evidence.profile import LIKELY
from .evidence.sets import measure_grids
from .finding import columns_at, first_own_column
from .header_cells import CATEGORY, HEADING, header_cells, level_columns
from .read_as import common_type

_SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Unpivot(Action):
    """
    Shop  Jan  Feb   Unpivot()   Shop  Month  Value
    Quay  12   15                Quay  Jan    12
                                 Quay  Feb    15
    """

    name, title, about = "unpivot", "Unpivot", "Makes a long table, with one value in each row."

    columns: tuple[str, ...] = argument("Columns to unpivot", (), empty="Automatic")
    except_columns: tuple[str, ...] = argument("Or all columns but these", ())
    skip_blanks: bool = argument("Leave out blank values", False)
    # These three correct what is detected, for `unpivot_keep` and older recipes.
    value_columns: tuple[str, ...] = ()
    label_columns: tuple[str, ...] = ()
    keep: int = 0

    @property
    def per_table(self) -> bool:
        return not (self._is_picked or self.value_columns or self.label_columns)

    @property
    def _is_picked(self) -> bool:
        return bool(self.columns or self.except_columns)

    def plan(self, draft: Draft) -> Plan:
        if not (moved := self._moved(draft)):
            return unchanged(draft, "No columns are left beside the labels to unpivot.")
        (height, width), settings = draft.ids.shape, draft.settings
        kept = sorted(set(range(width)) - set(moved))
        sheet, cells = header_cells(draft, moved)
        check_size(height * len(moved), len(kept) + cells.shape[1] + 1)

        columns = [draft.columns[at] for at in kept]
        levels = level_columns(sheet, cells, draft if self._is_picked else None)
        ids = [np.repeat(draft.ids[:, kept], len(moved), axis=0)]
        for column, level in zip(levels, cells.T, strict=True):
            if are_years(sheet.shown(level)):
                sheet, level = _with_marks_apart(sheet, level, settings)
            ids.append(np.tile(level.reshape(len(moved), -1), (height, 1)))
            columns += [column, *_mark_column(f"{column.key} mark", ids[-1])]
        values = draft.ids[:, moved].ravel()
        amounts = amounts_in(sheet, values[:, None], settings.decimal_mark)
        if amounts.columns_of_numbers()[0] and not amounts.words.any():
            sheet, values = _with_marks_apart(sheet, values, settings)
        ids.append(values.reshape(height * len(moved), -1) if height else values[:, None])
        value_at, read_as = len(columns), common_type([draft.columns[at] for at in moved])
        value = spare_name(draft, "Value", "Figure") if self._is_picked else "Value"
        columns += [Column(path=(value,), read_as=read_as), *_mark_column("Mark", ids[-1])]

        names = [quoted(name) for name in replace(draft, columns=tuple(columns)).names]
        why = [
            f"Kept as labels: {listed(names[: len(kept)])}.",
            f"From {counted(len(moved), 'other column')}, the header went to "
            f"{listed(names[len(kept) : value_at])} and the values to {names[value_at]}.",
        ]
        if names[value_at + 1 :]:
            why.append(
                f"Marks such as * or [c] went to {names[-1]}, so that the values are numbers."
            )
        plan = Plan(
            np.hstack(ids),
            tuple(columns),
            f"unpivoted {counted(len(moved), 'column')}",
            tuple(why),
            sheet,
            parents=np.repeat(np.arange(height, dtype=np.int32), len(moved)),
            tags=np.tile(hashes_of(draft.columns[at].identity for at in moved), height),
            fate=Fate.DATA,  # a value and its mark succeed the cell that held both
        )
        return without_blanks(plan, draft, draft.filled[:, moved]) if self.skip_blanks else plan

    def _moved(self, draft: Draft) -> list[int]:
        if self._is_picked:
            own = range(first_own_column(draft), len(draft.columns))
            picked = columns_at(draft, self.columns) or own
            return sorted({*picked} - {*columns_at(draft, self.except_columns)})
        moved = (
            range(self.keep, len(draft.columns)) if self.keep else _values(draft, draft.settings)
        )
        more, fewer = (columns_at(draft, own) for own in (self.value_columns, self.label_columns))
        return sorted({*moved, *more} - {*fewer})

    @classmethod
    def propose(cls, draft: Draft) -> Iterator[Self]:
        """It names the columns that stay, so that a recipe takes in next month's column too."""
        own = range(first_own_column(draft), len(draft.columns))
        sets = [{*grid.columns} for grid in measure_grids(draft) if grid.strength >= LIKELY]
        # One measure of a set, unpivoted alone, would part it from the others.
        runs = [run for run in value_runs(draft) if not any({*run.columns} < own for own in sets)]
        for run in runs[:2]:
            if run.strength >= LIKELY:
                stay = tuple(draft.names[at] for at in own if at not in run.columns)
                moved = () if stay else tuple(draft.names[at] for at in run.columns)
                yield cls(moved, stay, skip_blanks=True)

    def offer(self, draft: Draft) -> str:
        moved = self._moved(draft)
        level = level_columns(*header_cells(draft, moved), draft)[-1].key
        each = level.lower()
        if level.startswith((CATEGORY, HEADING)):
            each = f"of {listed([draft.names[at] for at in moved], most=2)}"
        totals = compress(self.except_columns, name_totals(self.except_columns))
        return f"One row for each {each}" + "".join(
            f", with {one} in each" for one in islice(totals, 1)
        )


def without_blanks(plan: Plan, draft: Draft, filled: Flags) -> Plan:
    """`filled` has a row for each old row, with a flag for each row that it became."""
    if (kept := filled.ravel()).all():
        return plan
    assert plan.parents is not None and plan.tags is not None
    bare = ~filled.any(axis=1)
    did = f"{plan.did}, less {counted((~kept).sum(), 'blank value')}"
    if bare.any():
        did += f" and {counted(bare.sum(), 'row')} with no other"
    return plan._replace(
        ids=plan.ids[kept],
        did=did,
        parents=plan.parents[kept],
        tags=plan.tags[kept],
        other_fate=(Fate.LEFT_OUT, draft.ids[bare]),
    )


def _with_marks_apart(sheet: Sheet, ids: Ints, settings: Settings) -> tuple[Sheet, Ints]:
    """The cells as they are or, where only marks keep them from being numbers, in two columns."""
    parted, values, marks = split_marks(sheet, ids)
    if (marks < 0).all() or _are_numbers(sheet, ids, settings):
        return sheet, ids
    helps = _are_numbers(parted, values, settings)
    return (parted, np.column_stack([values, marks])) if helps else (sheet, ids)


def _are_numbers(sheet: Sheet, ids: Ints, settings: Settings) -> bool:
    """As the Types step will have it, which reads a dash or N/A as a blank."""
    column = candidates_for(sheet, ids, "", settings, None)
    if not column.readings:
        return column.cells.kinds - ({Kind.TEXT} if column.only_marks else set()) == {Kind.NUMBER}
    return column.readings[0].kind == Kind.NUMBER and column.accepts(column.readings[0])


def _mark_column(name: str, ids: Ints) -> list[Column]:
    return [Column(path=(name,))] if ids.shape[1] > 1 else []


def _apart(
    draft: Draft, places: list[int | None], periods: list[int], settings: Settings
) -> set[int]:
    """Columns of another kind than the periods: Hours beside shifts, or Last year past a total."""
    if not draft.outline or draft.lines is None:
        return set()
    sample = draft.ids[:_SAMPLE_ROWS, periods]
    others = set(range(len(places))) - set(periods)
    cells = amounts_in(draft.sheet, sample, settings.decimal_mark)
    is_timed = draft.outline.timed.any()
    if (cells.words | cells.withheld).any() and np.isnan(cells.numbers).all() and not is_timed:
        return others
    tree, last = draft.outline.columns, places[periods[-1]]
    summed = {line for one in tree.equations for line in (one.total, *one.parts)}
    ends = [one.total for one in tree.equations if last in one.plus and one.total > one.parts[-1]]
    return {
        at
        for at in others
        if ends and (place := places[at]) is not None
        if place > ends[0] and place not in summed and not tree.roles[place]
    }


def _values(draft: Draft, settings: Settings) -> list[int]:
    """The columns to unpivot, where a person has not said."""
    columns, outline = draft.columns, draft.outline
    places = [outline.places.get(one.key) if outline else None for one in columns]
    if outline and draft.lines is not None:
        holds = [place is not None and outline.holds_values[place] for place in places]
        # Where the first column was left out, the next doesn't become a label in its place.
        first = first_own_column(draft)
        candidates = [at for at in range(first, len(columns)) if at > first or holds[at]]
    else:  # swapped or combined
        holds = list(amounts_in(draft.sheet, draft.ids, settings.decimal_mark).columns_of_numbers())
        candidates = list(range(first_own_column(draft) + 1, len(columns)))
    numeric = [at for at in candidates if holds[at]]
    # Periods across the top, or groups over sub-headers, show where the values begin.
    periods = [at for at in candidates if any(map(period_named, columns[at].path))]
    if len(periods) > 1:
        after = [at for at in numeric if at > periods[0]]
        return sorted({*periods, *after} - _apart(draft, places, periods, settings))
    grouped = [at for at in candidates if len(columns[at].path) > 1]
    if not numeric:
        return grouped or candidates
    groups = {columns[at].path[:1] for at in grouped}
    summed = (
        {line for one in outline.columns.equations for line in (one.total, *one.parts)}
        if outline
        else set()
    )
    starts = (at for at in numeric if columns[at].path[:1] in groups or places[at] in summed)
    first = next(starts, numeric[0]) if groups else numeric[0]
    empty = np.flatnonzero(~draft.filled.any(axis=0)).tolist()
    return [at for at in candidates if at >= first and (at in numeric or at in empty)]
