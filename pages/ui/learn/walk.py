"""The walk-through: linked panes with a scrubber, a quiz, and a table that can be edited."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from core.model.phrases import listed, quoted
from core.model.places import Box
from core.teaching.edit import merged, split, values_lost, within
from core.teaching.source import as_html
from core.teaching.walk import html_walk, judge_step, worksheet_walk
from core.teaching.written import Written, from_html

from ..component import Event, mount
from .lessons import MINE

LONGEST_LINK = 8000  # web servers commonly refuse more
UNDO_DEPTH = 50
FILLED_UNLIKE_EXCEL = (
    "Each cell now has the value. Excel's own Unmerge Cells would leave all but the first empty."
)


@dataclass
class LessonTable:
    """One visitor's copy of a lesson's table."""

    original: Written
    worksheet: bool = False  # told, and merged, as a workbook does it
    source_title: str = "The HTML"
    earlier: list[Written] = field(default_factory=list)  # for Undo
    table: Written = field(init=False)  # the last one that could be read
    html: str = field(init=False)  # as typed, readable or not
    problem: str = field(init=False)
    remark: str = field(init=False)  # on the last edit
    verdict: dict[str, Any] | None = field(init=False)  # on the last guess
    _typing: bool = False

    def __post_init__(self) -> None:
        self._show(self.original)

    def handle(self, event: Event) -> None:
        try:
            match event["kind"]:
                case "type":
                    self.html = event["html"]
                    self._change(from_html(self.html), typed=self.html)
                case "merge" | "split":
                    self._edit(event)
                case "undo":
                    # What can't be read has changed no table yet, so only it is taken back.
                    back = self.earlier and not self.problem
                    self._show(self.earlier.pop() if back else self.table)
                case "reset":
                    self._change(self.original)
                case "guess":
                    row, column = event["slot"]
                    verdict = judge_step(self.table, event["step"], event["grid"], (row, column))
                    self.verdict = event | verdict._asdict()
        except ValueError as error:
            self.problem = str(error)

    def _edit(self, event: Event) -> None:
        part, box = list(self.table.with_nested())[event["grid"]], Box(*event["box"])
        merging = event["kind"] == "merge"
        edited = merged(part, box, self.worksheet) if merging else split(part, box)
        self._change(within(self.table, part, edited))
        if self.worksheet and not merging:
            self.remark = FILLED_UNLIKE_EXCEL
        elif self.worksheet and (lost := values_lost(part, edited)):
            gone = f"{listed(list(map(quoted, lost)))} {'are' if len(lost) > 1 else 'is'} gone"
            self.remark = f"Excel keeps only the first value of what it merges: {gone}."

    def _change(self, table: Written, typed: str = "") -> None:
        if table is not self.table and not (typed and self._typing):  # one Undo for all the keys
            self.earlier = [*self.earlier, self.table][-UNDO_DEPTH:]
        self._show(table, typed)

    def _show(self, table: Written, typed: str = "") -> None:
        self.table, self.html, self._typing = table, typed or as_html(table), bool(typed)
        self.problem, self.remark, self.verdict = "", "", None


def _link_to(table: Written) -> str:
    """Empty for a table that is too large for one."""
    html = "".join(map(str.strip, as_html(table).splitlines()))
    link = f"?{urlencode({'lesson': MINE, 'html': html})}"
    return link if len(link) <= LONGEST_LINK else ""


def draw_walk(desk: LessonTable, *, key: str) -> None:
    worksheet = desk.worksheet
    data = {
        "walk": worksheet_walk(desk.table)
        if worksheet
        else html_walk(desk.table, desk.source_title),
        "html": None if worksheet else desk.html,
        "edited": desk.table is not desk.original or bool(desk.problem),
        "canUndo": bool(desk.earlier or desk.problem),
        "remark": desk.remark,
        "link": None if worksheet else _link_to(desk.table),
        "problem": desk.problem,
        "verdict": desk.verdict,
    }
    mount(
        "learn/walk.js", ("learn/walk.css",), key=key, data={"lesson": data}, on_event=desk.handle
    )
