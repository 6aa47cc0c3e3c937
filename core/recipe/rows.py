"""From a row to a mark that names it by content, and back. When in doubt, a mark finds nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..actions.finding import is_label
from ..model.lineage import RowKey
from .area import Area
from .format import Heading, OlderRow


class Matches(NamedTuple):
    """Lines of an area."""

    sure: Sequence[int] = ()
    likely: Sequence[int] = ()  # the change is made, and a doubt names them
    alike: Sequence[int] = ()  # it is not made, and a doubt offers it


def mark_heading(area: Area, row: int, among: Area | None = None) -> Heading:
    """`among` is where it will be looked for, if that is more than the area it is read from."""
    line, among = area.filled_line(row), among or area
    labels = area.labels(line)
    alike = among.rows[_headings_like(among, labels)].tolist()
    return Heading(labels, alike.index(area.rows[line]) + 1, len(alike))


def find_first_heading(area: Area, mark: Heading) -> list[int]:
    """The first of its kind is still the first, however often a longer table repeats it."""
    return _headings_like(area, mark.labels)[:1] if mark.nth == 1 else find_heading(area, mark)


def find_heading(area: Area, mark: Heading) -> list[int]:
    alike = _headings_like(area, mark.labels)
    return [alike[mark.nth - 1]] if len(alike) == mark.of else []


def _headings_like(area: Area, labels: Sequence[str]) -> list[int]:
    """The lines with the most of these labels, if that is over half of them."""
    held = area.count_held(labels)
    lines: list[int] = np.flatnonzero((held == held.max()) & (held * 2 > len(labels))).tolist()
    return lines


def find_row(area: Area, key: RowKey, every: bool) -> Matches:
    if every:
        return Matches(key.alike(area.keys))
    if (line := key.find(area.keys)) is not None:
        return Matches([line])
    line = key.likeliest(area.keys)
    return Matches(alike=[] if line is None else [line])


def find_older_row(area: Area, mark: OlderRow, every: bool) -> Matches:
    """A row whose figures were not saved is never more than likely."""
    if mark.cells:
        equal = [line for line in area.holding(mark.cells) if area.cells(line) == mark.cells]
        if len(equal) == 1:
            return Matches(equal)
    # The labels must come first: "Kim" as someone's manager is not Kim's row.
    holding = area.holding(mark.labels)
    alike = [line for line in holding if area.labels(line)[: len(mark.labels)] == mark.labels]
    if every:
        return Matches(likely=alike)
    if mark.also and mark.of == 1:
        whole = area.holding((*mark.labels, *mark.also))
        if not (whole := [line for line in whole if area.labels(line)[0] == mark.labels[0]]):
            return Matches(alike=alike if len(alike) == 1 else ())
        alike = whole
    if len(alike) != mark.of:
        return Matches()
    line = alike[mark.nth - 1]
    if mark.of > 1 and mark.above != _label_above(area, line):
        return Matches()
    # Of several rows with the same labels, only one with an exact copy had no figures saved.
    copies = sum(area.cells(other) == area.cells(line) for other in alike)
    if mark.cells or (mark.of > 1 and copies == 1):
        return Matches(alike=[line])
    return Matches(likely=[line])


def _label_above(area: Area, line: int) -> str:
    above = area.filled_line(int(area.rows[line]) - 1, upwards=True)
    return area.labels(above)[0] if any(map(is_label, area.texts(above))) else ""
