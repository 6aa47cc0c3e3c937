"""The combined table, with the way back from each row and column to its own table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Self

import numpy as np

from ..actions.action import Action
from ..actions.suggest import MOST_SUGGESTIONS
from ..model.doubt import Answer, Doubt
from ..model.draft import Draft, Outcome
from ..model.lazy import lazy
from ..model.ledger import Ledger, ledger_after
from ..model.phrases import counted, listed, quoted
from ..model.sheet import as_text
from ..pipeline import TYPES, Stage, act
from ..readers import Progress
from ..result import Result
from ..table import Table
from .choices import Combining
from .columns import Stretches, TypesRead, read_one_way, stretches_of
from .doubts import (
    CombinedAnswer,
    about_kinds,
    about_labels,
    about_matches,
    about_totals,
    about_twins,
    about_unrelated,
    of_tables,
)
from .labels import (
    TableLabels,
    in_calendar_order,
    label_offers,
    labels_from,
    sources_of,
)
from .matching import ColumnMatch, Joint, match_columns
from .stacking import stacked
from .suggest import about_fields, before_combining

ONE_TABLE = "combine"  # the key of its stage
_ROWS_SHOWN = 10  # of each table, in a preview


@dataclass(eq=False)
class Stack:
    """The tables one under another. Combined tables that differ in later actions share it."""

    given: tuple[Table, ...]
    combining: Combining
    in_each: tuple[Action, ...]
    tables: tuple[Table, ...]  # after those actions, in the order of their rows
    sources: tuple[str, ...]
    joints: Sequence[Joint]
    matches: tuple[ColumnMatch, ...]  # between different names, made or only offered
    draft: Draft
    acted: tuple[Stage, ...] = ()  # of the last list


@dataclass(frozen=True, eq=False, repr=False)
class Combined(Result):
    stack: Stack
    later_actions: tuple[Action, ...] = ()
    left_out: tuple[str, ...] = ()  # a sentence for each table given and not here

    @property
    def tables(self) -> tuple[Table, ...]:
        return self.stack.tables

    @property
    def sources(self) -> tuple[str, ...]:
        """What each table is called."""
        return self.stack.sources

    @property
    def combining(self) -> Combining:
        return self.stack.combining

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.stack.in_each, *self.later_actions)

    def with_actions(self, actions: Sequence[Action]) -> Self:
        first, stack = in_each(actions), self.stack
        if first != stack.in_each:
            stack = _stack(stack.given, stack.combining, first)
        return replace(self, stack=stack, later_actions=tuple(actions[len(first) :]))

    def taking(self, answer: Answer) -> Self:
        if isinstance(answer, CombinedAnswer) and answer.combining:
            self = replace(
                self, stack=_stack(self.stack.given, answer.combining, self.stack.in_each)
            )
        return Result.taking(self, answer)

    def preview_of(self, answer: Answer) -> Draft | None:
        if isinstance(answer, CombinedAnswer) and answer.combining and not self.later_actions:
            return _stack(self.stack.given, answer.combining, self.actions, _ROWS_SHOWN).draft
        return super().preview_of(answer)

    @lazy
    def _stages(self) -> tuple[Stage, ...]:
        draft, noun = self.stack.draft, _noun(self.tables)
        why = [f"{quoted(draft.names[0])} says which {noun} each row is from."]
        lacked = (
            j[0].name for j in self.stack.joints if sum(len(n.at) for n in j) < len(self.tables)
        )
        if name := next(lacked, ""):
            why.append(f"Where one lacks a column, such as {quoted(name)}, it is blank.")
        outcome = Outcome(draft, f"combined {counted(len(self.tables), noun)}", tuple(why))
        about = "Puts the tables one under another."
        acted = act(draft, self.later_actions, (), self.stack.acted)
        self.stack.acted = acted or self.stack.acted
        if acted:
            ledger_after(draft, acted[-1].after)  # raises if a cell is lost
        return (Stage(ONE_TABLE, "One table", about, draft, outcome), *acted)

    @property
    def untyped_stages(self) -> tuple[Stage, ...]:
        return self._stages

    def _stages_of(self, action: int) -> Sequence[Stage]:
        if (from_end := action - len(self.stack.in_each)) < 0:
            return [table.untyped_stages[from_end] for table in self.tables]
        return super()._stages_of(action)

    @lazy
    def _types(self) -> TypesRead:
        draft = self.untyped
        if not draft.is_as_combined:
            return read_one_way(draft, stretches_of(draft))
        place = {table: at for at, table in enumerate(self.tables)}
        groups = [[(place[table], at) for table, at in own.items()] for own in self.positions]
        return read_one_way(draft, Stretches(range(len(place)), [t.untyped for t in place], groups))

    def _read_types(self) -> Stage:
        read = self._types
        fullest = max((outcome for _, outcome in read.outcomes), key=lambda one: len(one.why))
        outcome = Outcome(read.draft, fullest.did, fullest.why)
        on = self.untyped.settings.convert_types
        return Stage(TYPES.key, TYPES.title, TYPES.about, self.untyped, outcome, TYPES.switch, on)

    @lazy
    def positions(self) -> list[Mapping[Table, int]]:
        """Of each column as it was combined, in the tables that have it."""
        own = [
            {t: at for named in joint for t, at in named.at.items()} for joint in self.stack.joints
        ]
        return [*[{}] * (len(self.stack.draft.columns) - len(own)), *own]

    @property
    def doubts(self) -> list[Doubt]:
        return self._doubts

    @lazy
    def _doubts(self) -> list[Doubt]:
        sources, noun = dict(zip(self.tables, self.sources, strict=True)), _noun(self.tables)
        raised = {table: list(table.untyped_doubts) for table in self.tables}
        for part, outcome in self._types.outcomes:
            raised[self.tables[part]] += outcome.doubts
        return [
            *map(Doubt, self.left_out),
            *about_matches(self.stack.matches, self.combining, noun),
            *about_twins(sources),
            *about_labels(self.combining, sources),
            *about_unrelated(self.positions, sources),
            *about_totals(self.untyped, noun),
            *about_kinds(self._types, self.sources),
            *of_tables(raised, sources, self.stack.in_each),
            *(doubt for stage in self.untyped_stages for doubt in stage.outcome.doubts),
        ]

    @property
    def hidden(self) -> list[str]:
        return list(dict.fromkeys(one for table in self.tables for one in table.hidden))

    @property
    def notes(self) -> list[str]:
        """The titles, fields and notes of every table."""
        named = zip(self.sources, self.tables, strict=True)
        return [f"{name}: {text}" for name, table in named for text in _said(table)]

    def origin(self, row: int) -> tuple[Table, int]:
        """The table that a row comes from, and its position in that table's result."""
        assert self.untyped.origins is not None
        part, position = self.untyped.origins[row].tolist()
        if part < 0:
            raise ValueError("This row was a column, so it comes from every table.")
        return self.tables[part], position

    def part_of(self, table: Table) -> int | None:
        """The position of the table, with whatever actions, among those that were combined."""
        return next((at for at, one in enumerate(self.tables) if one.find is table.find), None)

    def ledger_of(self, part: int) -> Ledger:
        """Of one of the tables, with what became of its cells in the combined one."""
        own, source = self.tables[part].ledger, self.stack.draft.parts[part]
        if self.untyped.is_as_combined:
            return own
        later = ledger_after(self.stack.draft, self.untyped)
        return own.followed_by(
            source.cells, later.codes[source.first + np.arange(len(source.cells))]
        )

    @lazy
    def offers(self) -> list[TableLabels]:
        """Columns that could be added, the best first."""
        taken = {one.origin for one in self.combining.labels}
        return [one for one in label_offers(self.tables) if one.origin not in taken]

    def _suggested(self) -> list[Answer]:
        first = [] if self.later_actions else list(before_combining(self.tables))
        found = [one for one in super()._suggested() if all(one.label != f.label for f in first)]
        apart = list(about_fields(self.tables, self.untyped, self.actions))
        for offer in [one for one in self.offers if one.telling and not self.combining.labels][:1]:
            labelled = self.combining.labelling(offer.origin, offer.name)
            apart.append(CombinedAnswer(f"Add {offer.name} as a column", combining=labelled))
        return [*first, *found[:1], *apart, *found[1:]][:MOST_SUGGESTIONS]

    @property
    def summary(self) -> str:
        first, *later = self.untyped_stages
        titles = [action.title.lower() for action in self.stack.in_each]
        done = [first.outcome.did, *filter(None, (stage.outcome.did for stage in later))]
        said = ", ".join(done)
        each = [f"In each: {listed(titles)}."] if titles else []
        return " ".join([f"{said[0].upper()}{said[1:]}.", *each, *first.outcome.why[1:]])

    def __reduce__(self) -> tuple[Any, ...]:
        """As a Table, it is worked out again after unpickling."""
        return (
            combine,
            (self.stack.given, self.combining, self.actions),
            {"left_out": self.left_out},
        )

    def __repr__(self) -> str:
        size = f"{self.shape[0]} rows x {self.shape[1]} columns"
        return f"<Combined from {counted(len(self.tables), 'table')}: {size}>"


def combine(
    tables: Sequence[Table],
    combining: Combining | None = None,
    actions: Sequence[Action] = (),
    progress: Progress | None = None,
) -> Combined:
    """Every row and every column of every table is kept, and then the actions are done."""
    if progress:
        work_out(tables, progress)
    first = in_each(actions)
    return Combined(
        _stack(tuple(tables), combining or Combining(), first), tuple(actions[len(first) :])
    )


def in_each(actions: Sequence[Action]) -> tuple[Action, ...]:
    """Those at the head of a combined table's list that are done in each table by itself."""
    return tuple(takewhile(lambda action: action.per_table, actions))


def _stack(
    given: tuple[Table, ...],
    combining: Combining,
    first: tuple[Action, ...],
    most_rows: int | None = None,
) -> Stack:
    tables = [table.with_actions((*table.actions, *first)) if first else table for table in given]
    for label in combining.labels:
        order = in_calendar_order(labels_from(label.origin, tables, label.name))
        tables = [tables[at] for at in order]
    sources = tuple(sources_of(tables))
    joints, matches = match_columns(tables, combining)
    draft = stacked(tables, sources, joints, combining, most_rows)
    return Stack(given, combining, first, tuple(tables), sources, joints, tuple(matches), draft)


def work_out(tables: Sequence[Table], progress: Progress) -> None:
    """Run each table's steps and checks now, which is most of the wait."""
    for done, table in enumerate(tables, 1):
        table.untyped_doubts  # noqa: B018
        progress(done / len(tables))


def _said(table: Table) -> list[str]:
    fields = (f"{label}: {as_text(value)}" for label, value in table.fields.items())
    return [*table.plain_titles, *fields, *table.plain_notes]


def _noun(tables: Sequence[Table]) -> str:
    if len({table.source for table in tables}) == len(tables):
        return "file"
    sheets = {(table.source, table.sheet) for table in tables if table.sheet}
    return "sheet" if len(sheets) == len(tables) else "table"
