"""The best reading of a block as one table, within what a person has decided."""

from dataclasses import dataclass

import numpy as np

from ...model.corrections import Action, Corrections, row_decisions
from ...model.lazy import lazy
from ...model.places import Box
from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.block import Block, Scores
from ..evidence.body import Body
from ..evidence.clues import Clue, total
from ..evidence.sampling import body_of
from .foot import foot_start, note_clues
from .head import Head, head_of

CLEAR_HEADER = 2.5  # points


@dataclass(frozen=True, eq=False)
class Reading:
    """Positions are among the block's rows: titles, header from `top`, data from `data`, notes."""

    head: Head
    settings: Settings
    points: Scores  # of the readings that are allowed, as in `Head.points`
    top: int
    data: int
    kept: Flags  # rows that stay in the table on a person's word
    whole: bool  # a person said that all of the block is table

    @property
    def body(self) -> Body:
        return self.head.rows.body

    @property
    def block(self) -> Block:
        return self.head.rows.block

    @lazy
    def foot(self) -> int:
        """Where the rows begin that `note_clues` is about."""
        return min(foot_start(self.body, self.data), len(self.block))

    @lazy
    def note_clues(self) -> list[Clue]:
        return note_clues(self.body, self.settings, self.data, self.foot)

    @lazy
    def end_points(self) -> Scores:
        """The points for notes that begin at each row from `foot` on, and for none."""
        if self.foot == len(self.block):
            return np.zeros(1)
        points = np.append(np.cumsum(total(self.note_clues)[::-1])[::-1], 0)
        kept = np.flatnonzero(self.kept[self.foot :] | self.whole)
        points[: kept.max(initial=-1) + 1] = -np.inf
        return points

    @lazy
    def end(self) -> int:
        """The position after the last data row. In a tie, rows stay data."""
        return len(self.block) - int(self.end_points[::-1].argmax())

    @lazy
    def inside(self) -> Flags:
        at = np.arange(len(self.block))
        return (at >= self.top) & (at < self.end) | self.kept

    @lazy
    def table(self) -> Block:
        """The header and the data."""
        return self.block.part(slice(self.top, self.end))

    @lazy
    def box(self) -> Box:
        """Around the header and the data, and around what their merges cover."""
        table, cells = self.table, self.block.cells
        box = table.box
        ends = table.ids[-1, table.own[-1]]
        bottom = box.bottom + int(cells.height(ends).max()) - 1
        # A label merged across the table often overshoots it.
        edge = table.ids[~table.lone, -1]
        edge = edge[edge >= 0]
        right = int((cells.sheet.column[edge] + cells.width(edge) - 1).max(initial=box.right))
        box = box._replace(bottom=bottom, right=right)
        if self.kept.any():
            kept = self.block.part(self.kept).box
            box = box.union(kept._replace(top=box.top, bottom=box.top))
        return box

    @property
    def first_data_row(self) -> int:
        rows = self.block.rows
        return int(rows[self.data] if self.data < len(rows) else rows[-1] + 1)

    @property
    def header_words(self) -> list[str]:
        block, rows = self.block, slice(self.top, self.data)
        return block.cells.sheet.shown(block.ids[rows][block.own[rows]])

    @property
    def is_clear(self) -> bool:
        """It has a header that is plain to see, and not only assumed."""
        return self.header_points >= CLEAR_HEADER

    @property
    def header_points(self) -> float:
        """By how much the header beats the best reading that has none."""
        return float(self.head.points[self.top, self.data] - self.head.points.diagonal().max())


def best_reading(
    block: Block, settings: Settings, corrections: Corrections = (), whole: bool = False
) -> Reading:
    decided = row_decisions(corrections)
    left_out = np.isin(block.rows, [r for r in decided if decided[r] == Action.LEAVE_OUT_ROW])
    if left_out.any() and not left_out.all():
        block = block.part(~left_out)
    kept = np.isin(block.rows, [row for row in decided if decided[row] != Action.LEAVE_OUT_ROW])
    edges = (Action.HEADER_STARTS, Action.HEADER_ENDS)
    reach = max((one.row for one in corrections if one.action in edges), default=0)
    head = head_of(body_of(block), settings, int(np.searchsorted(block.rows, reach)))
    points = _allowed(head, settings, corrections, kept, whole)
    top, data = _best(points)
    if settings.keep_banner_rows:
        kept[:top] |= head.rows.lone[:top] & (block.ids[:top] >= 0).all(axis=1)
    return Reading(head, settings, points, top, data, kept, whole)


def _best(points: Scores) -> tuple[int, int]:
    top, data = np.unravel_index(points.argmax(), points.shape)
    return int(top), int(data)


def _allowed(
    head: Head, settings: Settings, corrections: Corrections, kept: Flags, whole: bool
) -> Scores:
    """The points of the readings that meet each demand in turn, as far as any still does."""
    rows, size = head.rows.block.rows, head.rows.size
    top, data = np.ogrid[:size, : size + 1]
    demands = []
    for one in reversed(corrections):
        if one.action == Action.HEADER_STARTS:
            demands.append((top == np.searchsorted(rows, one.row)) & (data > top))
        elif one.action == Action.HEADER_ENDS:
            demands.append((data == np.searchsorted(rows, one.row, "right")) & (data > top))
        elif one.action == Action.NO_HEADER:
            demands.append((data == top) & (top <= _best(head.points)[0]))
        elif one.row in rows[kept]:
            at = np.searchsorted(rows, one.row)
            was_title = at < _best(head.points)[0]
            demands.append((data <= at) | (was_title & (top > at)))
    demands += [top == 0] if whole else []
    demands += [data < len(rows), data - top <= settings.header_search_rows]
    points = head.points
    for demand in demands:
        narrowed = np.where(demand, points, -np.inf)
        points = narrowed if np.isfinite(narrowed).any() else points
    return points
