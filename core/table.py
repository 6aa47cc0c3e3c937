"""A cleaned table: the result, and the record of how it came about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import groupby
from operator import itemgetter
from pathlib import PurePath
from typing import Self

import numpy as np

from .actions.action import Action
from .actions.from_settings import with_asked
from .actions.total_doubts import doubts_about_totals
from .model.corrections import Corrections
from .model.doubt import Answer, Doubt
from .model.draft import Draft
from .model.fate import ANOTHER_TABLE, Fate
from .model.lazy import lazy
from .model.ledger import Ledger, ledger_of
from .model.sheet import Ints, Sheet, Value
from .outline.sums import Sum, sums_of
from .pipeline import TYPES, Stage, act, make_out, run_step
from .readings import lies_in, other_answers
from .result import Result
from .settings import Settings
from .steps.find import Find, find_tables


@dataclass
class _Worked:
    """Stages that a table shares with those made from it by other actions."""

    made_out: tuple[Stage, ...] = ()
    acted: tuple[Stage, ...] = ()  # of the last list


@dataclass(frozen=True, eq=False, repr=False)
class Table(Result):
    source: str  # the file's name
    find: Find
    settings: Settings
    file_corrections: Corrections = ()
    recipe_doubts: tuple[Doubt, ...] = ()
    own_actions: tuple[Action, ...] = ()  # without those that only the settings ask for
    _worked: _Worked = field(default_factory=_Worked)

    @property
    def is_data(self) -> bool:
        """False for layout tables, navigation boxes and loose text."""
        return self.find.is_data

    @property
    def found(self) -> Draft:
        """The table where it was found, before any step. Asking for it runs none."""
        return self.find.draft

    @property
    def original(self) -> Sheet:
        return self.found.sheet

    @lazy
    def corrections(self) -> Corrections:
        """Those of the file's corrections that lie in this table."""
        found = self.found
        return tuple(
            one
            for one in self.file_corrections
            if one.sheet == found.sheet_index and found.region.holds(one.row, one.column)
        )

    @lazy
    def _actions(self) -> tuple[Action, ...]:
        return with_asked(self.own_actions, self.settings)

    @property
    def actions(self) -> tuple[Action, ...]:
        return self._actions

    def with_actions(self, actions: Sequence[Action]) -> Self:
        own = tuple(actions)
        return self if own == self.own_actions else replace(self, own_actions=own)

    @property
    def made_out(self) -> tuple[Stage, ...]:
        """The stages ahead of any action."""
        if not self._worked.made_out:
            self._worked.made_out = make_out(self.find, self.settings, self.corrections)
        return self._worked.made_out

    @lazy
    def _run(self) -> tuple[tuple[Stage, ...], Ledger]:
        acted = act(self.made_out[-1].after, self.actions, self.corrections, self._worked.acted)
        self._worked.acted = acted or self._worked.acted
        stages = (*self.made_out, *acted)
        return stages, ledger_of(self.original, stages[-1].after)

    @property
    def untyped_stages(self) -> tuple[Stage, ...]:
        return self._run[0]

    def _read_types(self) -> Stage:
        return run_step(TYPES, self.untyped, self.settings, self.corrections)

    @property
    def ledger(self) -> Ledger:
        return self._run[1]

    @property
    def hidden(self) -> list[str]:
        return list(self.find.hidden)

    @property
    def sheet(self) -> str | None:
        """The worksheet's name; None for HTML and text."""
        return self.original.name

    @property
    def range(self) -> str:
        """First header row through last data row, as "A4:F20"."""
        return str(self.untyped.box)

    @property
    def header_rows(self) -> list[int]:
        """The header's rows in the source, counted from 1."""
        return [row + 1 for row in self.untyped.header_rows or ()]

    @property
    def titles(self) -> list[str]:
        """A caption, and the lines of text above the table, those with fields too."""
        return self._caption() + self._lines(Fate.TITLE, self._field_cells(above=True))

    @property
    def title(self) -> str:
        """The one of them that says what the table is, or else the page's heading over it."""
        return self.find.title

    @property
    def name(self) -> str:
        """Its title, or else its sheet's or its file's name. See `table_names` for several."""
        return self.title or self.sheet or PurePath(self.source).stem or "Table"

    @property
    def notes(self) -> list[str]:
        """The lines of text below and beside the table, those with fields too."""
        return self._lines(Fate.NOTE, self._field_cells(above=False))

    @property
    def plain_titles(self) -> list[str]:
        """Less the fields, for where those are shown by themselves."""
        return self._caption() + self._lines(Fate.TITLE)

    @property
    def plain_notes(self) -> list[str]:
        return self._lines(Fate.NOTE)

    @property
    def fields(self) -> dict[str, Value]:
        """The labelled values around the table, such as an invoice's number and date."""
        return {one.label: one.value for one in self.found.layout.fields}

    @lazy
    def sums(self) -> list[Sum]:
        """The source's totals, each with its cell, its parts and whether they agree."""
        return sums_of(self.untyped.outline)

    @property
    def doubts(self) -> list[Doubt]:
        return [*self.untyped_doubts, *self.stages[-1].outcome.doubts]

    @lazy
    def untyped_doubts(self) -> list[Doubt]:
        body, acted = self.made_out[-1].after, self.untyped_stages[len(self.made_out) :]
        raised = [doubt for stage in self.made_out for doubt in stage.outcome.doubts]
        if (
            raised and acted and self.untyped.lines is not None
        ):  # a row that has gone needs no answer
            gone = set(np.setdiff1d(body.rows, self.untyped.rows).tolist())
            raised = [
                one
                for one in raised
                if not (one.place and gone >= set(range(one.place.top, one.place.bottom + 1)))
            ]
        raised += [doubt for stage in acted for doubt in stage.outcome.doubts]
        return [*self.recipe_doubts, *raised, *doubts_about_totals(self.untyped, self.actions)]

    @lazy
    def other_readings(self) -> list["OtherReading"]:
        """Up to three other ways to read it, the likeliest first."""
        answers = other_answers(self.find, self.settings, self.file_corrections)
        return [OtherReading(answer, self) for answer in answers]

    def roles(self, ids: Ints) -> list[str]:
        """What became of each cell of the table's sheet; "" for a blank."""
        sheet = self.original
        filled = sheet.kinds(np.where(ids < len(sheet.kind), ids, -1)) > 0
        outside = np.isin(ids, self.find.outside)
        return [
            str(fate or (Fate.OUTSIDE if out else ANOTHER_TABLE if full else ""))
            for fate, out, full in zip(self.ledger.fates_of(ids), outside, filled, strict=True)
        ]

    def _caption(self) -> list[str]:
        return [caption] if (caption := self.original.caption) else []

    def _field_cells(self, above: bool) -> list[int]:
        if not self.found.layout.fields:
            return []
        cells = self.ledger.cells_of(Fate.FIELD)
        wanted: list[int] = cells[(self.original.row[cells] < self.found.box.top) == above].tolist()
        return wanted

    def _lines(self, fate: Fate, more: Sequence[int] = ()) -> list[str]:
        sheet = self.untyped.sheet
        cells = np.array(sorted({*self.ledger.cells_of(fate).tolist(), *more}), np.int32)
        if not len(cells):
            return []
        texts = zip(sheet.row[cells].tolist(), sheet.shown(cells), strict=True)
        return [" ".join(text for _, text in line) for _, line in groupby(texts, itemgetter(0))]

    def __getstate__(self) -> dict[str, object]:
        """The steps run again after unpickling, which is cheaper than storing every stage."""
        return {one.name: getattr(self, one.name) for one in fields(self)} | {"_worked": _Worked()}

    def __repr__(self) -> str:
        place = f"{self.sheet}!{self.range}" if self.sheet else self.range
        return f"<Table {place}: {self.shape[0]} rows x {self.shape[1]} columns>"


@dataclass(frozen=True, eq=False)
class OtherReading:
    answer: Answer  # taking the reading adds its corrections
    of: Table  # as it is read now

    @property
    def label(self) -> str:
        return self.answer.label

    @lazy
    def tables(self) -> list[Table]:
        """The file's data tables when read this way."""
        table, every = self.of, self.of.file_corrections + self.answer.corrections
        finds = find_tables(table.find.sheets, table.settings, every)
        return [Table(table.source, one, table.settings, every) for one in finds if one.is_data]

    @property
    def changed(self) -> list[Table]:
        """Those of them that lie where the table did: what a picture of the reading shows."""
        return [one for one in self.tables if lies_in(one.found, self.of.found)]
