"""The job. It is never changed in place: each decision makes a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..actions.action import Action
from ..actions.finding import key_to_leave_out
from ..actions.from_settings import asked_by, with_asked
from ..actions.leave_out import LeaveOutRows
from ..combine import Combined, CombinedAnswer, Combining, combine
from ..combine.combined import work_out
from ..errors import UnreadableInput
from ..model.corrections import Correction
from ..model.doubt import Answer
from ..model.lazy import lazy
from ..model.sheet import Sheet
from ..readers import Progress
from ..recipe import Recipe
from ..recipe.format import SavedTable
from ..recipe.save import saved_tables
from ..recipe.tables import Slot, slot_of, tables_like
from ..result import Result
from ..settings import DEFAULTS, Settings
from ..table import Table
from .file import JobFile
from .selection import Selection, select

# Hears which file is being worked on, and what share of all the work is done.
Report = Callable[[str, float], None]


def _unheard(name: str, share: float) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Job:
    files: tuple[JobFile, ...] = ()
    settings: Settings = Settings()  # noqa: RUF009 - it is frozen
    shared: tuple[SavedTable, ...] = ()  # changes for all similar tables, in later files too
    one_table: bool = False
    combining: Combining = Combining()  # noqa: RUF009 - it is frozen
    every_kind: bool = False  # tables with other columns are combined too
    actions: tuple[Action, ...] = ()  # of the combined table
    _last: list[Combined] = field(default_factory=list)  # spares the next state stacking anew

    # Looking

    @lazy
    def tables(self) -> list[Table]:
        return [table for file in self.files for table in file.tables]

    @property
    def data_tables(self) -> list[Table]:
        return [table for table in self.tables if table.is_data]

    def file_of(self, table: Table) -> int:
        """The table may be from an earlier state of the job."""
        return self._file_of_sheet[table.find.source]

    @lazy
    def _file_of_sheet(self) -> dict[Sheet, int]:
        numbered = reversed(list(enumerate(self.files)))
        return {sheet: at for at, file in numbered for sheet in file.document.sheets}

    @lazy
    def selection(self) -> Selection:
        said = {table: file.includes(table) for file in self.files for table in file.tables}
        return select(said, self.every_kind, self.actions)

    @property
    def of_one_kind(self) -> bool:
        """Whether most files, or most of one file's sheets, hold tables of one kind."""
        tables = self.selection.tables if len(self.data_tables) > 1 else []
        if len(self.files) > 1:
            files = {self.file_of(table) for table in tables}
            return len(files) > 1 and len(files) * 2 > len(self.files)
        sheets = {table.original for table in tables}
        return len(sheets) > 1 and len(tables) * 2 > len(self.data_tables)

    @lazy
    def combined(self) -> Combined | None:
        """None when every table is left out."""
        if not (tables := tuple(self.selection.tables)):
            return None
        if self._last and (self._last[0].stack.given, self._last[0].combining) == (
            tables,
            self.combining,
        ):
            combined = self._last[0].with_actions(self.actions)
        else:
            combined = combine(tables, self.combining, self.actions)
        self._last[:] = [combined]
        return combined

    def current(self, table: Table) -> Table:
        """The table as it is in this state of the job."""
        return self.files[self.file_of(table)].table_at(slot_of(table))

    def work_out(self, report: Report = _unheard) -> None:
        """Run every data table's steps now, where a person can be shown the progress."""
        for at, file in enumerate(self.files):
            tables = [table for table in file.tables if table.is_data]
            work_out(tables, progress_of(report, file.name, at, len(self.files)))

    @property
    def has_changes(self) -> bool:
        decided = any(
            file.corrections or file.actions or file.included or file.fit for file in self.files
        )
        return (
            decided
            or bool(self.actions)
            or (self.settings, self.combining) != (Settings(), Combining())
        )

    # Deciding

    def adding(self, *files: JobFile) -> "Job":
        """They take the job's settings and shared changes."""
        added = [file.with_settings(self.settings) for file in files]
        if self.shared:
            added = [file.fitting(Recipe(self.settings, shared=self.shared)) for file in added]
        return replace(self, files=(*self.files, *added))

    def with_file(self, at: int, file: JobFile) -> "Job":
        return replace(self, files=(*self.files[:at], file, *self.files[at + 1 :]))

    def with_settings(self, settings: Settings, report: Report = _unheard) -> "Job":
        """The files are read again only when the way to read them has changed."""
        if settings == self.settings:
            return self
        files = tuple(
            file.with_settings(settings, progress_of(report, file.name, at, len(self.files)))
            for at, file in enumerate(self.files)
        )
        return replace(self, files=files, settings=settings)

    def correcting(
        self, at: int, *added: Correction, similar: bool = False, report: Report = _unheard
    ) -> "Job":
        """In the file at this position and, with `similar`, in every table like theirs."""
        job = self
        for one in added if similar else ():
            job = job._sharing(at, one, report)
        return job if similar else self.with_file(at, self.files[at].correcting(*added))

    def with_actions(self, table: Result, actions: Sequence[Action]) -> "Job":
        """With this list for one of its tables, or for the combined one."""
        if not isinstance(table, Table):
            return replace(self, actions=tuple(actions))
        return self.with_lists({table: actions})

    def with_lists(self, lists: Mapping[Table, Sequence[Action]]) -> "Job":
        """With a list of actions for each of these tables."""
        asked = {
            one for own in lists.values() for one in with_asked(own, self.settings)[len(own) :]
        }
        # A setting would only bring back what was just taken off a list. Other tables keep it.
        off = {
            name: DEFAULTS[name] for name, one in asked_by(self.settings).items() if one in asked
        }
        by_file = {
            at: {one: one.actions for one in file.tables if one.is_data}
            for at, file in enumerate(self.files if off else ())
        }
        for table, own in lists.items():
            by_file.setdefault(self.file_of(table), {})[self.current(table)] = tuple(own)
        files = (
            file.with_actions(by_file[at]) if at in by_file else file
            for at, file in enumerate(self.files)
        )
        job = replace(self, files=tuple(files))
        job = replace(job, shared=tuple(filter(job._is_in_use, job.shared)))
        return job.with_settings(replace(self.settings, **off))

    def acting(
        self, table: Result, *actions: Action, at: int | None = None, similar: bool = False
    ) -> "Job":
        """At the end of the table's list, or at a place in it.

        Raises UnreadableInput where that would do nothing, so that it is not listed as done.
        """
        at = len(table.actions) if at is None else at
        acted = table.apply(*actions, at=at)
        if why := acted.why_idle(at, len(actions)):
            raise UnreadableInput(why)
        job = self.with_actions(table, acted.actions)
        return (
            job.sharing(table, *acted.actions[at : at + len(actions)])
            if similar and isinstance(table, Table)
            else job
        )

    def sharing(self, table: Table, *actions: Action) -> "Job":
        """Do a table's actions in every table like it too, also in files that are added later."""
        table = self.current(table)
        by_words: dict[Action, Action] = {
            stage.action: stage.action.with_rows(
                partial(key_to_leave_out, stage.before, shared=True)
            )
            for stage in table.untyped_stages
            if isinstance(stage.action, LeaveOutRows) and stage.action in actions
        }
        self = self.with_actions(table, [by_words.get(one, one) for one in table.actions])
        actions = tuple(by_words.get(one, one) for one in actions)
        file = self.files[self.file_of(table)]
        saved = saved_tables(file.document, [table], (), also=[table]).get(table)
        if saved is None:  # a hidden table
            return self
        rule = replace(saved, sheet="", title="", actions=actions)
        files = (one.fitting(Recipe(self.settings, shared=(rule,))) for one in self.files)
        return replace(self, files=tuple(files), shared=(*self.shared, rule))

    def similar_tables(self, table: Table) -> list[Table]:
        """The others that a correction of this one can be made in too."""
        file = self.files[self.file_of(table)]
        saved = saved_tables(file.document, [table], ()).get(table)
        return [one for one in tables_like(saved, self.tables) if one is not table] if saved else []

    def including(self, tables: Iterable[Table], included: bool) -> "Job":
        """Put tables into the combined one, or leave them out of it."""
        said: dict[int, list[tuple[Slot, bool]]] = {}
        for table in tables:
            said.setdefault(self.file_of(table), []).append((slot_of(table), included))
        files = (
            replace(file, included=(*file.included, *said[at])) if at in said else file
            for at, file in enumerate(self.files)
        )
        return replace(self, files=tuple(files)) if said else self

    def taking(self, answer: Answer, table: Result, report: Report = _unheard) -> "Job":
        """Take an answer about one of its tables, or about the combined one."""
        job = self
        if answer.actions or answer.instead_of is not None:
            job = job.with_actions(table, table.taking(answer).actions)
        if isinstance(answer, CombinedAnswer):
            job = replace(job, combining=answer.combining or job.combining)
            job = job.including(answer.leave_out, included=False)
            job = job.taking_each(answer.of_parts)
        if answer.corrections and isinstance(table, Table):
            job = job.correcting(job.file_of(table), *answer.corrections)
        return job.with_settings(replace(job.settings, **answer.settings), report)

    def taking_each(self, answers: Sequence[tuple[Table, Answer]]) -> "Job":
        """Their actions and corrections. One by one, the tables would be found anew each time."""
        acted: dict[Table, Table] = {}
        corrections: dict[int, list[Correction]] = {}
        for table, answer in answers:
            if answer.actions or answer.instead_of is not None:
                acted[table] = acted.get(table, self.current(table)).taking(answer)
            if answer.corrections:
                corrections.setdefault(self.file_of(table), []).extend(answer.corrections)
        job = (
            self.with_lists({table: one.actions for table, one in acted.items()}) if acted else self
        )
        for at, own in corrections.items():
            job = job.correcting(at, *dict.fromkeys(own))
        return job

    def reset(self, report: Report = _unheard) -> "Job":
        files = tuple(file.afresh() for file in self.files)
        return Job(files, self.settings, one_table=self.one_table).with_settings(Settings(), report)

    def without_results(self) -> "Job":
        """The same decisions, holding no worked-out tables: cheap enough to keep for Undo."""
        return replace(self, files=tuple(replace(file) for file in self.files), _last=[])

    def _is_in_use(self, rule: SavedTable) -> bool:
        """Tables may spell its columns otherwise, and older recipes hold no keys of rows."""
        done = [one for file in self.files for own in file.actions.values() for one in own]
        nameless = {one.with_columns(lambda _: "") for one in done}
        return all(one.with_columns(lambda _: "") in nameless for one in rule.actions) and all(
            any(one.name == older.action.name for one in done) for older in rule.older_actions
        )

    def _sharing(self, at: int, one: Correction, report: Report) -> "Job":
        """The correction is saved as a recipe would be, and fitted to the other tables."""
        home = self.files[at].correcting(one)
        saved = saved_tables(home.document, home.tables, [one], shared=True).values()
        rule = next((table for table in saved if table.corrections), None)
        if rule is None:  # there is nothing to know its place by
            return self.with_file(at, home)
        rule = replace(rule, sheet="", title="", corrections=rule.corrections[:1], actions=())
        files = []
        for position, file in enumerate(self.files):
            report(file.name, position / len(self.files))
            files.append(file.fitting(Recipe(self.settings, shared=(rule,))))
        if one not in files[at].corrections:  # a mark may be too wary to find its own place
            files[at] = replace(files[at].correcting(one), copies={**files[at].copies, one: rule})
        others = tuple(other for other in self.shared if other != rule)
        return replace(self, files=tuple(files), shared=(*others, rule))


def progress_of(report: Report, name: str, at: int, files: int) -> Progress:
    return lambda share: report(name, (at + share) / files)
