"""From a row to a mark that names it by content, and back. When in doubt, a mark finds nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..model.lineage import RowKey
from .area import Area
from .format import Heading


class Matches(NamedTuple):
    """Lines of an area, or rows of its sheet."""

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
