"""All that the Convert page keeps for one visitor, and the things that visitor can do."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from core.errors import UnreadableInput
from core.model.corrections import Correction
from core.model.doubt import Doubt
from core.model.places import Box
from core.readers import Progress
from core.readers.paste import pasted_bytes
from core.recipe import load_recipe
from core.views.compare import Spot, View, result_view, stage_view
from core.views.steps import READ, RESULT, stage_of
from core.writers import Download

from .problems import reporting_problems
from .worker import Worker
from .workspace import Place, Upload, Workspace, open_files

PASTED = "Pasted table"
UNDO_DEPTH = 100
READING_SHARE = 0.8  # of the bar; the rest is for the steps
STRAY_PASTE = "What you pasted is one piece of text and no table, so your table stays open."
GONE = (
    "What you had open is gone: the page was away for too long, or Unmerge was started again. "
    "Your own files are as they were, so open them once more."
)


class WrittenFile(NamedTuple):
    ticket: str  # for the browser to fetch it by
    data: bytes
    file_name: str
    mime: str


class Visit:
    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe()
        self.is_closed = False
        self.worker = Worker()
        self.arriving: list[Upload] = []  # files given together, until the last is here
        self.workspace: Workspace | None = None
        self.history: list[Workspace] = []
        self.written: WrittenFile | None = None
        self.openings = 0
        self.step = RESULT
        self.spot: Spot | None = None
        self.left_out: dict[str, list[Place]] = {}  # by the download that they are left out of
        self._view: tuple[str, View] | None = None
        self._is_saved = True

    def resume(self, earlier: "Visit | None") -> None:
        """Carry on where this tab's last visit was. A copy, as a tab can be duplicated."""

        def carry_on() -> None:
            if not (earlier and earlier.worker.is_ready() and earlier.workspace):
                raise UnreadableInput(GONE)
            self._adopt(earlier.workspace)
            self.history, self.step = list(earlier.history), earlier.step
            self._is_saved = earlier._is_saved

        if earlier is not self:
            self._submit(carry_on)

    def close(self) -> None:
        """Let go of the files, once any work on them has ended."""

        def let_go() -> None:
            self.workspace, self.history, self.arriving, self._view = None, [], [], None

        self._submit(let_go)
        self.is_closed = True

    # Opening

    def open(self, uploads: Sequence[Upload]) -> None:
        self._submit(lambda: self._open(uploads))

    def add(self, uploads: Sequence[Upload]) -> None:
        self.open(uploads)

    def paste(self, html: str, text: str) -> None:
        def open_it() -> None:
            data = pasted_bytes(html, text)
            if self.workspace and "<t" not in html.lower() and not {"\t", "\n"} & set(text.strip()):
                raise UnreadableInput(STRAY_PASTE)
            self._open([Upload(PASTED, data)])

        self._submit(open_it)

    def refuse(self, problem: str) -> None:
        self._submit(lambda: self.worker.tell(problem))

    # Taking away

    def write(self, make: Callable[[Workspace, Progress], Download]) -> None:
        """It waits its turn, so the file holds every change that was asked for before it."""

        def write_it() -> None:
            progress = partial(self.worker.report, "Writing your file")
            progress(0)
            made = make(self.loaded, progress)
            self.written = WrittenFile(
                secrets.token_urlsafe(), made.data, made.file_name, made.mime
            )
            self._is_saved = True

        self._submit(write_it)

    @property
    def has_unsaved_changes(self) -> bool:
        return bool(self.workspace and self.workspace.has_changes and not self._is_saved)

    # Deciding

    def set(self, **values: Any) -> None:
        def changed(workspace: Workspace) -> Workspace:
            try:
                settings = replace(workspace.settings, **values)
            except ValueError as error:
                raise UnreadableInput(str(error)) from None
            return workspace.with_settings(settings, self._report)

        self._decide(changed)

    def set_one(self, name: str, value: object) -> None:
        self.set(**{name: value})

    def correct(self, correction: Correction) -> None:
        self._decide(lambda workspace: workspace.correcting(correction))

    def take_back(self, correction: Correction) -> None:
        self._decide(lambda workspace: workspace.without_correction(correction))

    def take(self, doubt: Doubt) -> None:
        self._decide(lambda workspace: workspace.taking(doubt, self._report))

    def follow(self, recipe: bytes) -> None:
        self._submit(lambda: self._follow(recipe))

    def reset(self) -> None:
        self._decide(lambda workspace: workspace.reset(self._report))

    def undo(self) -> None:
        self._submit(lambda: self._adopt(self.history.pop()) if self.history else None)

    # Looking

    def choose(self, position: int) -> None:
        self._submit(lambda: self._adopt(self.loaded.choosing(position)))

    def go_to(self, step: str) -> None:
        self.step, self.spot = step, None

    def look_at(self, spot: Spot | None) -> None:
        self.spot = spot

    def show(self, place: Box) -> None:
        self.step = RESULT
        self.spot = self.view.spot_of(place)

    @property
    def loaded(self) -> Workspace:
        assert self.workspace, "only asked for once a file is open"
        return self.workspace

    @property
    def put_aside(self) -> Workspace | None:
        """The earlier files, where the next Undo would bring them back."""
        if self.history and not self.history[-1].has_files_of(self.loaded):
            return self.history[-1]
        return None

    @property
    def view(self) -> View:
        table = self.loaded.table
        if not self._view or self._view[0] != self.step or self._view[1].table is not table:
            stage = table.stages[0] if self.step == READ else stage_of(table, self.step)
            self._view = (self.step, stage_view(table, stage) if stage else result_view(table))
        return self._view[1]

    def _open(self, uploads: Sequence[Upload]) -> None:
        """A recipe among the files is applied to the others or, if alone, to what is open."""
        recipes = [one for one in uploads if one.name.lower().endswith(".json")]
        others = [one for one in uploads if one not in recipes]
        earlier = self.workspace
        if self.put_aside and self.put_aside.has_changes and not self.loaded.has_changes:
            earlier = self.put_aside
        if workspace := open_files(others, self._report, self.worker.tell):
            self._adopt(workspace)
            # A slip must not cost someone their work; older files are let go.
            self.history = [earlier.without_results()] if earlier else []
        for upload in recipes if workspace or not others else ():
            with reporting_problems(self.worker.tell, upload.name):
                self._follow(upload.data)

    def _follow(self, data: bytes) -> None:
        recipe = load_recipe(data)
        if not self.workspace:
            raise UnreadableInput("This is a recipe: open it together with the file it is for.")
        self._change(lambda workspace: workspace.following(recipe, self._report))

    def _decide(self, change: Callable[[Workspace], Workspace]) -> None:
        self._submit(lambda: self._change(change))

    def _change(self, change: Callable[[Workspace], Workspace]) -> None:
        before = self.loaded
        self._adopt(change(before))
        if self.workspace is not before:
            self.history = [*self.history, before.without_results()][-UNDO_DEPTH:]
            self._is_saved = False

    def _adopt(self, workspace: Workspace) -> None:
        """Run the steps first: should they fail, the earlier workspace stays."""
        workspace.tables, workspace.table.stages  # noqa: B018
        if not self.workspace or not workspace.has_files_of(self.workspace):
            self.openings += 1
            self.left_out = {}
            self.go_to(RESULT)
        elif workspace.chosen != self.workspace.chosen:
            self.spot = None
        elif self.spot:
            self.spot = self.spot._replace(pointed=None)
        self.workspace = workspace

    def _report(self, name: str, share: float) -> None:
        self.worker.report(f"Reading {name}" if share < 1 else "", share * READING_SHARE)

    def _submit(self, work: Callable[[], None]) -> None:
        def instead_of_the_last_file() -> None:
            self.written = None
            work()

        if not self.is_closed:
            self.worker.submit(instead_of_the_last_file)
