"""Types: text to numbers and dates, a whole column at a time and only where that is safe."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...model.corrections import Corrections
from ...model.doubt import Doubt
from ...model.draft import Column, Draft, Outcome, Typed
from ...settings import Settings
from ...values.conventions import (
    Habits,
    as_codes_if_any,
    settle,
    told_together,
    with_marks_as_blanks,
)
from ...values.decimal_marks import thousands_assumed, thousands_together
from ...values.drafts import candidates_of, habits_of
from ...values.explain import reasons, what_was_done
from ...values.number_forms import PERCENT, names_unit
from ...values.shapes import Conversion
from .contradictions import contradiction
from .doubts import ask, buddhist_years, differing_units, half_swapped
from .near_misses import near_misses


def convert_types(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    return read_together([draft], settings, [])[0]


def read_together(
    drafts: Sequence[Draft],
    settings: Settings,
    groups: Sequence[Sequence[tuple[int, int]]],
) -> list[Outcome]:
    """The Types step for several tables, where each group of (table, column) is read one way.

    A group that stays unsure has its doubt in one table only, and the answer holds for all.
    Tables whose own values prove different conventions keep their own.
    """
    columns = [candidates_of(draft, settings) for draft in drafts]
    told: list[list[set[str]]] = [[set() for _ in own] for own in columns]
    habits = [habits_of(draft, settings, own) for draft, own in zip(drafts, columns, strict=True)]
    asked_elsewhere: list[set[int]] = [set() for _ in drafts]
    for group in groups:
        members = with_marks_as_blanks(as_codes_if_any([columns[table][at] for table, at in group]))
        pairs = [(one, habits[table]) for one, (table, _) in zip(members, group, strict=True)]
        conventions, asked = told_together(pairs) or thousands_together(pairs), False
        for (table, at), one in zip(group, members, strict=True):
            columns[table][at] = one
            told[table][at] |= conventions
            if (
                len(one.readings) == 2
                and one.accepts(one.readings[0])
                and not one.readings[0].guess
            ):
                if asked:
                    asked_elsewhere[table].add(at)
                known = one, habits[table], told[table][at]
                asked = asked or not settle(*known) or thousands_assumed(*known)
    return list(map(_outcome, drafts, habits, told, asked_elsewhere))


def _outcome(
    draft: Draft, habits: Habits, told: Sequence[set[str]], asked_elsewhere: Collection[int]
) -> Outcome:
    candidates, settings = habits.columns, habits.settings
    taken: list[Conversion | None] = [None] * len(candidates)
    unsure, assumed = [], []
    doubts: list[Doubt | None] = []
    for at, one in enumerate(candidates):
        if swapped := half_swapped(draft, at, one):
            doubts.append(swapped)
        elif one.readings and one.accepts(one.readings[0]):
            taken[at] = settle(one, habits, told[at])
            if at in asked_elsewhere:
                continue
            if not taken[at]:
                unsure.append(at)
            elif thousands_assumed(one, habits, told[at]):
                assumed.append(at)
    doubts += ask(draft, candidates, unsure) + ask(draft, candidates, assumed, read=True)
    doubts += [contradiction(draft, at, one, settings) for at, one in enumerate(candidates)]
    if settings.convert_types:
        doubts += [buddhist_years(draft, at, one) for at, one in enumerate(candidates)]
        doubts += near_misses(draft, habits)
        doubts.append(differing_units(draft, candidates))

    typed = tuple(one.typed(reading) for one, reading in zip(candidates, taken, strict=True))
    columns = tuple(map(_with_unit, draft.columns, draft.names, typed))
    return Outcome(
        replace(draft, columns=columns, typed=typed),
        what_was_done(candidates, taken),
        reasons(draft.names, candidates, taken, typed),
        tuple(filter(None, doubts)),
    )


def _with_unit(column: Column, name: str, typed: Typed) -> Column:
    """A currency sign taken off the values goes to the name, as CSV has no other place for it."""
    if typed.unit in ("", PERCENT) or names_unit(name, typed.unit) or column.name:
        return column
    return replace(column, name=f"{name} ({typed.unit})")
