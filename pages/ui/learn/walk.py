"""The walk-through: linked panes with a scrubber, a quiz, and a table that can be edited."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from core.model.places import Box
from core.teaching.edit import merged, split
from core.teaching.source import as_html
from core.teaching.walk import html_walk, judge_step, worksheet_walk
from core.teaching.written import Written, from_html

from ..component import Event, mount
from .lessons import MINE

LONGEST_LINK = 8000  # web servers commonly refuse more


@dataclass
class Desk:
    """One visitor's copy of a lesson's table."""

    original: Written
    table: Written = field(init=False)  # the last one that could be read
    html: str = field(init=False)  # as typed, readable or not
    problem: str = field(init=False)
    verdict: dict[str, Any] | None = field(init=False)  # on the last guess

    def __post_init__(self) -> None:
        self._show(self.original)

    def handle(self, event: Event) -> None:
        try:
            match event["kind"]:
                case "type":
                    self.html = event["html"]
                    self._show(from_html(self.html), self.html)
                case "merge":
                    self._show(merged(self.table, Box(*event["box"])))
                case "split":
                    self._show(split(self.table, Box(*event["box"])))
                case "reset":
                    self._show(self.original)
                case "guess":
                    row, column = event["slot"]
                    verdict = judge_step(self.table, event["step"], event["grid"], (row, column))
                    self.verdict = event | verdict._asdict()
        except ValueError as error:
            self.problem = str(error)

    def _show(self, table: Written, html: str = "") -> None:
        self.table, self.html = table, html or as_html(table)
        self.problem, self.verdict = "", None


def _link_to(table: Written) -> str:
    html = "".join(map(str.strip, as_html(table).splitlines()))
    link = f"?{urlencode({'lesson': MINE, 'html': html})}"
    return link if len(link) <= LONGEST_LINK else ""


def draw_walk(desk: Desk, *, key: str, worksheet: bool) -> None:
    data = {
        "walk": (worksheet_walk if worksheet else html_walk)(desk.table),
        "html": None if worksheet else desk.html,
        "edited": desk.table is not desk.original or bool(desk.problem),
        "link": "" if worksheet else _link_to(desk.table),
        "problem": desk.problem,
        "verdict": desk.verdict,
    }
    mount(
        "learn/walk.js", ("learn/walk.css",), key=key, data={"lesson": data}, on_event=desk.handle
    )
