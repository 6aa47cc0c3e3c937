"""All that the Convert page keeps for one visitor, and the things that visitor can do.

Changes run one after another on a thread of the visit's own. Streamlit abandons a running page
at any click, and this way the work carries on and the next run of the page picks it up.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from core.errors import UnreadableInput
from core.limits import MAX_PASTE_BYTES, MEGABYTE
from core.model.corrections import Correction
from core.model.doubt import Doubt
from core.model.places import Box
from core.pipeline import Stage
from core.readers.paste import pasted_bytes
from core.recipe import load_recipe
from core.views.compare import Spot, View, result_view, stage_view

from .problems import reporting_problems
from .workspace import READ_STEP, Place, Upload, Workspace, open_files

RESULT = "result"
PASTED = "Pasted table"
UNDO_DEPTH = 100
PASTE_TOO_LARGE = (
    f"A paste can hold {MAX_PASTE_BYTES // MEGABYTE} MB: save the table as a file and open that."
)


class Visit:
    def __init__(self) -> None:
        self.workspace: Workspace | None = None
        self.history: list[Workspace] = []
        self.problems: list[str] = []  # with the last thing that was tried
        self.progress = ("", 0.0)  # the file being read, and the share that is done
        self.openings = 0
        self.step = RESULT
        self.spot: Spot | None = None
        self.left_out: dict[str, list[Place]] = {}  # by the download that they are left out of
        self._view: tuple[str, View] | None = None
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._last_job: Future[None] | None = None

    def is_ready(self, seconds: float | None = None) -> bool:
        """Wait this long, at most, for the changes that were asked for."""
        return not (self._last_job and wait([self._last_job], seconds).not_done)

    def close(self) -> None:
        """Let go of the files, once any work on them has ended."""

        def let_go() -> None:
            self.workspace, self.history, self._view = None, [], None

        self._submit(let_go)

    # Opening

    def open(self, uploads: Sequence[Upload]) -> None:
        self._submit(lambda: self._open(uploads))

    def paste(self, html: str, text: str) -> None:
        self._submit(lambda: self._open([Upload(PASTED, pasted_bytes(html, text))]))

    def refuse(self, problem: str) -> None:
        self._submit(lambda: self.problems.append(problem))

    # Deciding

    def set(self, **values: Any) -> None:
        def changed(workspace: Workspace) -> Workspace:
            try:
                settings = replace(workspace.settings, **values)
            except ValueError as error:
                raise UnreadableInput(str(error)) from None
            return workspace.with_settings(settings, self._report)

        self._decide(changed)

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
    def stage(self) -> Stage | None:
        """None while the result, or the reading of the file, is on show."""
        return next((one for one in self.loaded.table.stages if one.step.key == self.step), None)

    @property
    def view(self) -> View:
        table = self.loaded.table
        if not self._view or self._view[0] != self.step or self._view[1].table is not table:
            stage = table.stages[0] if self.step == READ_STEP else self.stage
            self._view = (self.step, stage_view(table, stage) if stage else result_view(table))
        return self._view[1]

    def _open(self, uploads: Sequence[Upload]) -> None:
        """A recipe among the files is applied to the others or, if alone, to what is open."""
        recipes = [one for one in uploads if one.name.lower().endswith(".json")]
        others = [one for one in uploads if one not in recipes]
        changed = self.workspace and self.workspace.has_changes
        worked_on = self.workspace if changed else self.put_aside
        if workspace := open_files(others, self._report, self.problems.append):
            self._adopt(workspace)
            # A stray Ctrl+V must not cost someone their work; older files are let go.
            self.history = [worked_on.without_results()] if worked_on else []
        for upload in recipes if workspace or not others else ():
            with reporting_problems(self.problems.append, upload.name):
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
        self.progress = (name, share)

    def _submit(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            self.problems, self.progress = [], ("", 0.0)
            with reporting_problems(self.problems.append):
                work()

        self._last_job = self._worker.submit(guarded)
