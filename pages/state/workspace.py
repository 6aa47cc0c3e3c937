"""A job, and which of its tables is on show. Each change makes a new Workspace."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from core.combine import Combined
from core.document import source_bytes
from core.errors import UnreadableInput
from core.job import Job, JobFile
from core.job.job import Report
from core.model.corrections import Correction, Decision
from core.model.doubt import Doubt
from core.model.lazy import lazy
from core.model.ledger import Ledger
from core.model.phrases import quoted
from core.outline.verdict import Balance, SumCheck
from core.recipe.tables import nearest, slot_of
from core.result import Suggestion
from core.settings import DEFAULTS, Settings
from core.table import Table
from core.views.captions import main_table
from core.views.sameness import are_alike, same_values
from core.views.steps import StepList, step_list


class Place(NamedTuple):
    """Names a table by a slot in it, which outlasts a change in how tables are found."""

    file: int = 0
    sheet: int = -1
    row: int = 0
    column: int = 0


@dataclass(frozen=True, eq=False)
class Workspace:
    job: Job
    chosen: Place = Place()  # noqa: RUF009 - it is a tuple
    ticks: tuple[tuple[Place, bool], ...] = ()  # for the download of all tables; the later holds
    opening: object = field(default_factory=object)  # the same until other files are opened

    @classmethod
    def of(cls, files: Sequence[JobFile], report: Report) -> "Workspace":
        first = cls(Job(settings=files[0].settings).adding(*files))
        return first.choosing(main_table(files[0].tables))._as_one_if_alike(report)

    # Looking

    @property
    def file(self) -> JobFile:
        return self.job.files[self.chosen.file]

    @property
    def data(self) -> bytes:
        """The chosen file, as it was given."""
        return source_bytes(self.file.source)

    @property
    def settings(self) -> Settings:
        return self.job.settings

    @property
    def changed_settings(self) -> dict[str, Any]:
        values = {name: getattr(self.settings, name) for name in DEFAULTS}
        return {name: value for name, value in values.items() if value != DEFAULTS[name]}

    @lazy
    def table(self) -> Table:
        """The one under Before, whose steps are listed."""
        return self.table_at(self.chosen)

    @property
    def combined(self) -> Combined | None:
        return self.job.combined if self.job.one_table else None

    @property
    def result(self) -> Table | Combined | None:
        """What is under After, and what the green button gives. None if all is left out."""
        return self.job.combined if self.job.one_table else self.table

    @property
    def doubts(self) -> Sequence[Doubt]:
        return self.result.doubts if self.result else []

    @lazy
    def balance(self) -> SumCheck | None:
        """None where there are no totals, and where a doubt says it already."""
        if not self.result:
            return None
        check, is_combined = self.result.check, len(self.result.untyped.parts) > 1
        said = (Balance.NO_TOTALS, Balance.DISAGREES, *[Balance.TOTALS_INSIDE] * is_combined)
        return None if check.state in said else check

    @lazy
    def suggestions(self) -> list[Suggestion]:
        return self.result.suggestions if self.result else []

    @property
    def ledger(self) -> Ledger:
        """Of the chosen table's cells, as far as the result on show."""
        part = self.combined.part_of(self.table) if self.combined else None
        return (
            self.combined.ledger_of(part)
            if self.combined and part is not None
            else self.table.ledger
        )

    @lazy
    def steps(self) -> StepList:
        return step_list(self.table, self.combined)

    @property
    def ticked(self) -> list[Table]:
        """The tables in the download of all of them."""
        said = {self.table_at(place): tick for place, tick in self.ticks}
        return [table for table in self.job.tables if said.get(table, table.is_data)]

    def place_of(self, table: Table) -> Place:
        return Place(self.job.file_of(table), *slot_of(table))

    def table_at(self, place: Place) -> Table:
        """The table there or, failing that, the nearest on its sheet."""
        return nearest(self.job.files[place.file].tables, place.sheet, place.row, place.column)

    def shows_the_same_as(self, other: "Workspace") -> bool:
        if not (self.result and other.result) or len(self.job.tables) != len(other.job.tables):
            return False
        return are_alike([self.table], [other.table]) and same_values(self.result, other.result)

    def work_out(self, report: Report) -> None:
        """All that the page is about to ask for."""
        if self.job.one_table:
            self.job.work_out(report)
        self.steps, self.doubts, self.balance, self.suggestions  # noqa: B018

    # Deciding

    def choosing(self, table: Table) -> "Workspace":
        return replace(self, chosen=self.place_of(table))

    def with_job(self, job: Job) -> "Workspace":
        return self if job is self.job else replace(self, job=job)

    def adding(self, files: Sequence[JobFile], report: Report) -> "Workspace":
        more = self.with_job(self.job.adding(*files))
        return more._as_one_if_alike(report) if len(self.job.files) == 1 else more

    def as_one_table(self, one_table: bool, report: Report) -> "Workspace":
        changed = self.with_job(replace(self.job, one_table=one_table))
        changed.work_out(report)
        return changed._showing_a_part()

    def including(self, places: Sequence[Place], included: bool) -> "Workspace":
        """In the one table or, with each on its own, in the download of all."""
        if self.job.one_table:
            job = self.job.including(map(self.table_at, places), included)
            return self.with_job(job)._showing_a_part()
        return replace(self, ticks=(*self.ticks, *((place, included) for place in places)))

    def correcting(self, file: int, one: Correction, similar: bool, report: Report) -> "Workspace":
        """A correction that lies outside the chosen table brings its own table into view.

        Raises UnreadableInput where it would do nothing, so that it is not listed as made.
        """
        job = self.job.correcting(file, one, similar=similar, report=report)
        place = Place(file, one.sheet, one.row, one.column)
        in_view = place[:2] == self.chosen[:2] and self.table.found.region.holds(*place[2:])
        stays = in_view and one.decision != Decision.TABLE_RANGE
        after = replace(self, job=job, chosen=self.chosen if stays else place)
        # The clicked table first: it mostly differs, which spares working out the others.
        if not (
            are_alike([self.table_at(place)], [after.table_at(place)])
            and are_alike(self.job.tables, job.tables)
        ):
            return after
        if self.table_at(after.chosen) is not self.table:
            return replace(self, chosen=after.chosen)
        raise UnreadableInput(f"{quoted(one.decision.label)} changes nothing here.")

    def without_results(self) -> "Workspace":
        """The same decisions, holding no worked-out tables: cheap enough to keep for Undo."""
        return replace(self, job=self.job.without_results())

    def _showing_a_part(self) -> "Workspace":
        """Before would mislead with a sheet that is not in the one table."""
        parts = self.job.selection.tables if self.job.one_table else ()
        return self.choosing(parts[0]) if parts and self.table not in parts else self

    def _as_one_if_alike(self, report: Report) -> "Workspace":
        if len(self.job.data_tables) > 1:
            with suppress(UnreadableInput):  # a table too large must not keep the others shut
                self.job.work_out(report)
                if self.job.of_one_kind:
                    return self.as_one_table(True, report)
        return self
