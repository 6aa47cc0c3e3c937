"""Where a visitor is looking: at which step, and at which part of its tables."""

from core.views.compare import Spot, View, result_view, stage_view
from core.views.steps import RESULT

from .workspace import Workspace


class Looking:
    def __init__(self, step: str = RESULT) -> None:
        self.step = step
        self.spot: Spot | None = None
        self.found: dict[str, object] = {}  # the last search in a grid: side, text and outcome
        self.values_of = ""  # the column whose values are listed, by its identity
        self.is_adding = False  # the steps to add are listed
        self.idle_setting = ""  # the one that was just changed, if the result stayed the same
        self._last: tuple[str, Workspace, View] | None = None

    def go_to(self, step: str) -> None:
        self.step, self.spot, self.found = step, None, {}
        self.idle_setting = ""

    def search(self, view: View, side: int, text: str) -> None:
        """The same text again finds the next."""
        goes_on = (self.found.get("side"), self.found.get("text")) == (side, text)
        spot, outcome = view.search(side, text, self.spot if goes_on else None)
        self.spot, self.found = spot or self.spot, {"side": side, "text": text, "outcome": outcome}

    def view(self, workspace: Workspace) -> View:
        if not self._last or self._last[:2] != (self.step, workspace):
            self._last = self.step, workspace, self._view(workspace)
        return self._last[2]

    def follow(self, before: Workspace | None, after: Workspace | None) -> None:
        """Stay at the same place, as far as it is still there."""
        self._last, self.found, self.idle_setting = None, {}, ""
        if not (before and after) or before.opening is not after.opening:
            self.go_to(RESULT)
            self.is_adding, self.values_of = False, ""
        elif (before.chosen, before.job.one_table) != (after.chosen, after.job.one_table):
            self.spot = None
        elif self.spot:
            self.spot = self.spot._replace(pointed=None)

    def _view(self, workspace: Workspace) -> View:
        if entry := workspace.steps.entry(self.step):
            return stage_view(workspace.table, entry.stage, workspace.combined)
        return result_view(workspace.table, workspace.combined)
