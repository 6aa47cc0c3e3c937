"""A cleaned table: the result, and the record of how it came about."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from operator import itemgetter
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from .model.corrections import Corrections
from .model.doubt import Answer, Doubt
from .model.draft import Draft, Typed
from .model.fate import ANOTHER_TABLE, Fate
from .model.frames import as_frame
from .model.lazy import lazy
from .model.ledger import Ledger, ledger_of
from .model.sheet import Ints, Sheet, Value
from .outline.sums import Sum, sums_of
from .pipeline import Stage, run_steps
from .readings import other_answers
from .settings import Settings
from .steps.find import Find, find_tables
from .views.drawing import checks, panes_html, paragraphs
from .views.panes import Side, pane

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    source: str  # the file's name
    find: Find
    settings: Settings
    file_corrections: Corrections = ()
    recipe_doubts: tuple[Doubt, ...] = ()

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
    def _run(self) -> tuple[tuple[Stage, ...], Ledger]:
        stages = run_steps(self.find.outcome, self.settings, self.corrections)
        return stages, ledger_of(self.original, stages[-1].after)

    @property
    def stages(self) -> tuple[Stage, ...]:
        return self._run[0]

    @property
    def ledger(self) -> Ledger:
        return self._run[1]

    @property
    def result(self) -> Draft:
        return self.stages[-1].after

    @property
    def sheet(self) -> str | None:
        """The worksheet's name; None for HTML and text."""
        return self.original.name

    @property
    def range(self) -> str:
        """First header row through last data row, as "A4:F20"."""
        return str(self.result.box)

    @property
    def header_rows(self) -> list[int]:
        """The header's rows in the source, counted from 1."""
        return [row + 1 for row in self.result.header_rows or ()]

    @property
    def header_paths(self) -> list[list[str]]:
        """Each column's header levels, top first."""
        return [list(column.path) for column in self.result.columns]

    @property
    def names(self) -> list[str]:
        """A unique name for each column."""
        return list(self.result.names)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.result.rows), len(self.result.columns)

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
        return sums_of(self.result.outline)

    @property
    def doubts(self) -> list[Doubt]:
        """The close calls; empty when we are sure."""
        raised = (doubt for stage in self.stages for doubt in stage.outcome.doubts)
        return [*self.recipe_doubts, *raised]

    @lazy
    def other_readings(self) -> list["OtherReading"]:
        """Up to three other ways to read it, the likeliest first."""
        answers = other_answers(self.find, self.settings, self.file_corrections)
        return [OtherReading(answer, self) for answer in answers]

    @property
    def summary(self) -> str:
        done = ", ".join(filter(None, (stage.outcome.did for stage in self.stages[1:])))
        return f"{done[0].upper()}{done[1:]}." if done else "Nothing needed changing."

    @property
    def typed(self) -> tuple[Typed, ...]:
        return self.result.typed or ()

    def rows(self) -> list[list[Value]]:
        """Values before the Types step: text from HTML and CSV, stored values from workbooks."""
        height, width = self.shape
        values = self.result.sheet.values(self.result.ids.ravel())
        return [values[row * width : (row + 1) * width] for row in range(height)]

    def to_arrow(self) -> pa.Table:
        return pa.table([column.values for column in self.typed], names=self.names)

    def to_pandas(self, multiindex: bool = False) -> "pd.DataFrame":
        """Typed, with unique column names or, with `multiindex`, a level for each header row."""
        return as_frame(self.to_arrow(), self.result.columns if multiindex else None)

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
        sheet = self.result.sheet
        cells = np.array(sorted({*self.ledger.cells_of(fate).tolist(), *more}), np.int32)
        if not len(cells):
            return []
        texts = zip(sheet.row[cells].tolist(), sheet.shown(cells), strict=True)
        return [" ".join(text for _, text in line) for _, line in groupby(texts, itemgetter(0))]

    def _repr_html_(self) -> str:
        """The result's first rows, under its summary and doubts."""
        result = pane(self.roles, Side(self.title or self.source, self.result))
        return paragraphs([self.summary, *checks(self.doubts)]) + panes_html([result])

    def __getstate__(self) -> dict[str, object]:
        """The steps run again after unpickling, which is cheaper than storing every stage."""
        return {one.name: getattr(self, one.name) for one in fields(self)}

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
        found = self.of.found
        on_sheet = (one for one in self.tables if one.found.sheet_index == found.sheet_index)
        return [one for one in on_sheet if one.found.box.overlaps(found.region)]
