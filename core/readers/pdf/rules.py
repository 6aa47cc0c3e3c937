"""From the strokes on a page to rules, and from rules that touch to grids of cells."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..aligned.lines import Boxed, Rect, around, middle
from ..aligned.tolerances import SNAP

_LONG_RULE = 100  # points


def joined_rules(strokes: Iterable[Rect]) -> tuple[list[Rect], list[Rect]]:
    """The rules across and those down, each in one piece however many it was drawn in."""
    across, down = list[Rect](), list[Rect]()
    for stroke in strokes:
        is_across = stroke.right - stroke.left >= stroke.bottom - stroke.top
        (across if is_across else down).append(stroke if is_across else _mirrored(stroke))
    return _joined(across), list(map(_mirrored, _joined(down)))


def seen_on(white: list[Rect], fills: list[Rect]) -> list[Rect]:
    """White strokes show only on shading."""
    if not fills:
        return []
    left, top, right, bottom = np.array(fills).T
    return [
        stroke
        for stroke in white
        if np.any(
            (left - SNAP < stroke.right)
            & (stroke.left < right + SNAP)
            & (top - SNAP < stroke.bottom)
            & (stroke.top < bottom + SNAP)
        )
    ]


def _mirrored(box: Rect) -> Rect:
    return Rect(box.top, box.left, box.bottom, box.right)


def _joined(strokes: list[Rect]) -> list[Rect]:
    levels = snapped(middle(stroke)[1] for stroke in strokes)
    rules: list[Rect] = []
    for y, left, right in sorted((levels[middle(s)[1]], s.left, s.right) for s in strokes):
        if rules and rules[-1].top == y and left <= rules[-1].right + SNAP / 2:
            rules[-1] = rules[-1]._replace(right=max(right, rules[-1].right))
        else:
            rules.append(Rect(left, y, right, y))
    return [rule for rule in rules if rule.right - rule.left > 2 * SNAP]


def snapped(places: Iterable[float]) -> dict[float, float]:
    """For each place, the first of those that lie with it."""
    found: dict[float, float] = {}
    first = -np.inf
    for place in sorted(places):
        first = first if place - first <= SNAP else place
        found[place] = first
    return found


@dataclass
class Lattice:
    """Rules that hang together. Their ends close a table that is open at its sides."""

    across: list[Rect]
    down: list[Rect]

    def __post_init__(self) -> None:
        self.box = box = around(self.across + self.down)
        self.xs = _edges([box.left, box.right, *(rule.left for rule in self.down)])
        self.ys = _edges([box.top, box.bottom, *(rule.top for rule in self.across)])

    def slot(self, one: Boxed) -> tuple[int, int]:
        x, y = middle(one)
        return _band(self.ys, y), _band(self.xs, x)

    def cells(self) -> list[tuple[range, range]]:
        """The rows and columns of each cell: slots that no rule parts are merged."""
        over = _walls(self.across, self.ys, self.xs)
        beside = _walls(list(map(_mirrored, self.down)), self.xs, self.ys).T
        taken = np.zeros_like(over)
        height, width = taken.shape
        found = []
        for top, left in np.ndindex(height, width):
            if taken[top, left]:
                continue
            bottom, right = top + 1, left + 1
            while right < width and not (beside[top, right] or taken[top, right]):
                right += 1
            while bottom < height and not (
                over[bottom, left:right].any() or beside[bottom, left + 1 : right].any()
            ):
                bottom += 1
            taken[top:bottom, left:right] = True
            found.append((range(top, bottom), range(left, right)))
        return found

    def box_of(self, rows: range, columns: range) -> Rect:
        xs, ys = self.xs, self.ys
        return Rect(xs[columns.start], ys[rows.start], xs[columns.stop], ys[rows.stop])


def _edges(places: list[float]) -> list[float]:
    return sorted(set(snapped(places).values()))


def _band(edges: Sequence[float], place: float) -> int:
    return min(max(bisect_right(edges, place) - 1, 0), len(edges) - 2)


def _walls(rules: list[Rect], levels: list[float], edges: list[float]) -> np.ndarray:
    """Whether a rule runs along the top of each slot."""
    middles = np.array([(left + right) / 2 for left, right in pairwise(edges)])
    walls = np.zeros((len(levels), len(middles)), bool)
    for rule in rules:
        walls[bisect_right(levels, rule.top) - 1] |= (rule.left < middles) & (middles < rule.right)
    return walls[:-1]


def _open_ends(down: list[Rect]) -> Iterator[Rect]:
    """In the middle of a long statement, a page may have only the rules between its columns."""
    alike: dict[tuple[int, int], list[float]] = {}
    for rule in down:
        alike.setdefault((round(rule.top), round(rule.bottom)), []).append(rule.left)
    for (top, bottom), xs in alike.items():
        if len(xs) > 3 and bottom - top > _LONG_RULE:
            frame = [
                one.left for one in down if one.top < top - SNAP and bottom < one.bottom + SNAP
            ]
            left = max((x for x in frame if x < min(xs)), default=min(xs))
            right = min((x for x in frame if x > max(xs)), default=max(xs))
            yield from (Rect(left, y, right, y) for y in (top, bottom))


def rules_to_lattices(across: list[Rect], down: list[Rect]) -> list[Lattice]:
    """Those with at least two rows and two columns, the smallest first."""
    across = [*across, *_open_ends(down)]
    if not across or not down:
        return []
    (left, y, right, _), (x, top, _, bottom) = np.array(across).T[..., None], np.array(down).T
    meet = (left - SNAP <= x) & (x <= right + SNAP) & (top - SNAP <= y) & (y <= bottom + SNAP)
    lattices = []
    waiting = meet.any(axis=1)
    while waiting.any():
        rows = np.arange(len(across)) == waiting.argmax()
        while (reached := meet[:, meet[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = reached
        waiting &= ~rows
        columns = np.flatnonzero(meet[rows].any(axis=0))
        lattice = Lattice([across[at] for at in np.flatnonzero(rows)], [down[at] for at in columns])
        if len(lattice.xs) > 2 and len(lattice.ys) > 1:
            lattices.append(lattice)
    return sorted(lattices, key=lambda one: (one.xs[-1] - one.xs[0]) * (one.ys[-1] - one.ys[0]))
