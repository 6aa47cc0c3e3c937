"""All that is kept for one visitor, and the things that visitor can do.

Streamlit holds on to the last callbacks of a session. They may name a Visit, which can be emptied,
but never a table.
"""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from core.errors import UnreadableInput
from core.job import Job, following
from core.model.places import Box
from core.readers import Progress
from core.readers.paste import pasted_bytes
from core.recipe import is_recipe, load_recipe
from core.settings import Settings
from core.views.compare import View
from core.views.steps import RESULT
from core.writers import Download

from .looking import Looking
from .opening import Upload, read_files
from .problems import reporting_problems
from .worker import Worker
from .workspace import Place, Workspace

PASTED = "Pasted table"
UNDO_DEPTH = 100
STRAY_PASTE = "What you pasted is one piece of text and no table, so your table stays open."
GONE = (
    "What you had open is gone: the page was away for too long, or Unmerge was started again. "
    "Your own files are as they were, so open them once more."
)


class Visit:
    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe()
        self.worker = Worker()
        self.looking = Looking()
        self.arriving: list[Upload] = []  # files given together, until the last is here
        self.workspace: Workspace | None = None
        self.history: list[Workspace] = []
        self.written: dict[str, Download] = {}  # by a ticket, for the browser to fetch them
        self.all_hidden: list[Upload] = []  # refused just now, since they show no table
        self._were_added = False  # to other files
        self.version = 0  # of the workspace
        self.is_saved = True
        self.is_closed = False

    @property
    def loaded(self) -> Workspace:
        assert self.workspace, "only asked for once a file is open"
        return self.workspace

    @property
    def view(self) -> View:
        return self.looking.view(self.loaded)

    @property
    def put_aside(self) -> Workspace | None:
        """The earlier files, where the next Undo would bring them back."""
        earlier = self.history[-1] if self.history else None
        return earlier if earlier and earlier.opening is not self.loaded.opening else None

    # Coming and going

    def resume(self, earlier: "Visit | None", had_files: bool) -> None:
        """Carry on where this tab's last visit was. A copy, as a tab can be duplicated."""

        def carry_on() -> None:
            if earlier and earlier.worker.is_ready() and earlier.workspace:
                self._adopt(earlier.workspace)
                self.history, self.is_saved = list(earlier.history), earlier.is_saved
                self.looking.go_to(earlier.looking.step)
            elif had_files:
                raise UnreadableInput(GONE)

        if earlier is not self:
            self._submit(carry_on)

    def close(self) -> None:
        """Let go of the files, once any work on them has ended."""

        def let_go() -> None:
            self.looking.follow(self.workspace, None)
            self.workspace, self.history, self.arriving, self.written = None, [], [], {}
            self.all_hidden = []

        self._submit(let_go)
        self.is_closed = True

    # Opening

    def open(self, uploads: Sequence[Upload], add: bool = False) -> None:
        self._submit(lambda: self._open(uploads, add))

    def open_hidden(self) -> None:
        """The files that were just refused, with what they hide."""
        uploads, add = self.all_hidden, self._were_added
        self._submit(lambda: self._open(uploads, add, keep_hidden=True))

    def paste(self, html: str, text: str) -> None:
        def open_it() -> None:
            data = pasted_bytes(html, text)
            if self.workspace and "<t" not in html.lower() and not {"\t", "\n"} & set(text.strip()):
                raise UnreadableInput(STRAY_PASTE)
            self._open([Upload(PASTED, data)], add=False)

        self._submit(open_it)

    def add_to_earlier(self) -> None:
        """The files that were just opened join those which they replaced."""

        def join() -> None:
            if earlier := self.put_aside:
                self._adopt(earlier.adding(self.loaded.job.files, self.report))

        self._submit(join)

    # Deciding

    def decide(self, change: Callable[[Workspace], Workspace]) -> None:
        self._submit(lambda: self._change(change))

    def decide_job(self, change: Callable[[Job], Job]) -> None:
        self.decide(lambda workspace: workspace.with_job(change(workspace.job)))

    def set(self, **values: Any) -> None:
        def change() -> None:
            before = self.loaded
            try:
                settings = replace(before.settings, **values)
            except ValueError as error:
                raise UnreadableInput(str(error)) from None
            self._change(lambda one: one.with_job(one.job.with_settings(settings, self.report)))
            # It stays as it was set, since a slider may be on its way to where it does matter.
            if len(values) == 1 and self.loaded.shows_the_same_as(before):
                (self.looking.idle_setting,) = values

        self._submit(change)

    def set_one(self, name: str, value: object) -> None:
        self.set(**{name: value})

    def reset(self) -> None:
        self.decide_job(lambda job: job.reset(self.report))

    def undo(self) -> None:
        self._submit(lambda: self._adopt(self.history.pop()) if self.history else None)

    def refuse(self, problem: str) -> None:
        self._submit(lambda: self.worker.tell(problem))

    # Looking and taking away

    def choose(self, table: Place, place: Box | None = None) -> None:
        """Bring a table into view, and point at a place on its sheet."""

        def show() -> None:
            self._adopt(replace(self.loaded, chosen=table))
            if place:
                self.looking.go_to(RESULT)
                self.looking.spot = self.view.spot_of(place)

        self._submit(show)

    def write(self, make: Callable[[Workspace, Progress], Download]) -> None:
        """It waits its turn, so the file holds every change that was asked for before it."""

        def write_it() -> None:
            progress = partial(self.worker.report, "Writing your file")
            progress(0)
            self.written[secrets.token_urlsafe()] = make(self.loaded, progress)
            self.is_saved = True

        self._submit(write_it)

    def report(self, name: str, share: float) -> None:
        self.worker.report(f"Cleaning {name}", share)

    def _open(self, uploads: Sequence[Upload], add: bool, keep_hidden: bool = False) -> None:
        """A recipe among the files is applied to the others or, if alone, to what is open."""
        others = [one for one in uploads if not is_recipe(one.data)]
        settings = self.workspace.settings if add and self.workspace else Settings()
        settings = replace(settings, keep_hidden=True) if keep_hidden else settings
        files, self.all_hidden = read_files(
            others, settings, self._report_reading, self.worker.tell
        )
        self._were_added = add or bool(files)
        if files and add and self.workspace:
            self._change(
                lambda one: one.with_job(one.job.with_settings(settings)).adding(files, self.report)
            )
        elif files:
            self._replace(Workspace.of(files, self.report))
        for upload in uploads if files or not others else ():
            if is_recipe(upload.data):
                with reporting_problems(self.worker.tell, upload.name):
                    self._follow(upload.data)

    def _replace(self, workspace: Workspace) -> None:
        """Undo brings back what was open. Two slips must not cost someone their work either."""
        earlier = [*self.history, self.workspace.without_results()] if self.workspace else []
        worked_on = [one.opening for one in earlier if one.job.has_changes][-1:]
        kept = [*worked_on, *(one.opening for one in earlier[-1:])]  # older files are let go
        self._adopt(workspace)
        self.history = [one for one in earlier if one.opening in kept]

    def _follow(self, data: bytes) -> None:
        recipe = load_recipe(data)
        if not self.workspace:
            raise UnreadableInput("This is a recipe: open it together with the file it is for.")
        self._change(lambda one: one.with_job(following(one.job, recipe, self.report)))

    def _change(self, change: Callable[[Workspace], Workspace]) -> None:
        before = self.loaded
        if (after := change(before)) is not before:
            self._adopt(after)
            self.history = [*self.history, before.without_results()][-UNDO_DEPTH:]
            self.is_saved = False

    def _adopt(self, workspace: Workspace) -> None:
        """Run the steps first: should they fail, the earlier workspace stays."""
        workspace.work_out(self.report)
        self.looking.follow(self.workspace, workspace)
        self.workspace = workspace
        self.version += 1

    def _report_reading(self, name: str, share: float) -> None:
        self.worker.report(f"Reading {name}", share)

    def _submit(self, work: Callable[[], None]) -> None:
        if not self.is_closed:
            self.worker.submit(work)
