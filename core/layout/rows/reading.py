"""The best reading of a block as one table, within what a person has decided."""

from dataclasses import dataclass, replace

import numpy as np

from ...model.corrections import Corrections, Decision, row_decisions
from ...model.grid import among
from ...model.lazy import lazy
from ...model.places import Box
from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.block import Block, Scores
from ..evidence.body import Body
from ..evidence.clues import Clue, total
from ..evidence.sampling import SAMPLE_ROWS, body_of
from .foot import foot_start, note_clues
from .head import Head, head_of
from .plain import plain_header
from .rules import overruled

CLEAR_HEADER, SURE_HEADER = 2.5, 4.0  # points


@dataclass(frozen=True, eq=False)
class Reading:
    """Positions are among the block's rows: titles, header from `top`, data from `data`, notes."""

    body: Body
    settings: Settings
    top: int
    data: int
    kept: Flags  # rows that stay in the table on a person's word
    whole: bool  # a person said that all of the block is table
    head: Head | None = None  # with the points of the readings allowed; None for a plain table
    header_points: float = SURE_HEADER  # by how much the header beats the best reading with none

    @property
    def block(self) -> Block:
        return self.body.block

    @lazy
    def foot(self) -> int:
        """Where the rows begin that `note_clues` is about."""
        rows = len(self.block)
        return min(foot_start(self.body, self.data), rows) if self.head else rows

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
        return len(self.block) - (int(self.end_points[::-1].argmax()) if self.head else 0)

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
        if not self.head:
            return self.block.box._replace(top=int(self.block.rows[self.top]))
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

    @lazy
    def header_words(self) -> list[str]:
        block, rows = self.block, slice(self.top, self.data)
        return list(block.cells.texts(block.ids[rows][block.own[rows]]))

    @property
    def is_declared(self) -> bool:
        """Excel has one of its table objects just here, with or without a total under it."""
        tables = self.block.cells.sheet.declared_tables
        return any(one[:2] == self.box[:2] and one.bottom <= self.box.bottom for one in tables)

    @property
    def is_clear(self) -> bool:
        """It has a header that is plain to see, and not only assumed."""
        return self.header_points >= CLEAR_HEADER


def best_reading(
    block: Block, settings: Settings, corrections: Corrections = (), whole: bool = False
) -> Reading:
    plain = None if corrections or whole else plain_reading(block, settings)
    return plain or weighed_reading(block, settings, corrections, whole)


def plain_reading(block: Block, settings: Settings) -> Reading | None:
    if (top := plain_header(block, settings)) is None:
        return None
    body = Body(block, np.arange(top + 1, min(len(block), top + SAMPLE_ROWS)), np.arange(0))
    sure = block.figures[top + 1] >= 3 or block.cells.stressed(block.ids[top]).all()
    points = SURE_HEADER if sure else CLEAR_HEADER
    return Reading(body, settings, top, top + 1, np.zeros(len(block), bool), False, None, points)


def weighed_reading(
    block: Block, settings: Settings, corrections: Corrections = (), whole: bool = False
) -> Reading:
    decided = row_decisions(corrections)
    left_out = among(block.rows, [r for r in decided if decided[r] == Decision.LEAVE_OUT_ROW])
    if left_out.any() and not left_out.all():
        block = block.part(~left_out)
    kept = among(block.rows, [row for row in decided if decided[row] != Decision.LEAVE_OUT_ROW])
    edges = (Decision.HEADER_STARTS, Decision.HEADER_ENDS)
    reach = max((one.row for one in corrections if one.decision in edges), default=0)
    head = head_of(body_of(block), settings, int(np.searchsorted(block.rows, reach)))
    points = _allowed(head, settings, corrections, kept, whole)
    top, data = _best(points)
    margin = float(head.points[top, data] - head.points.diagonal().max())
    *ruled, why = overruled(head.rows, top, data)
    if why and np.isfinite(points[*ruled]):
        top, data = ruled
    else:
        why = {}
    if settings.keep_banner_rows:
        kept[:top] |= head.rows.lone[:top] & (block.ids[:top] >= 0).all(axis=1)
    head = replace(head, points=points, ruled=why)
    return Reading(head.rows.body, settings, top, data, kept, whole, head, margin)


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
        if one.decision == Decision.HEADER_STARTS:
            demands.append((top == np.searchsorted(rows, one.row)) & (data > top))
        elif one.decision == Decision.HEADER_ENDS:
            demands.append((data == np.searchsorted(rows, one.row, "right")) & (data > top))
        elif one.decision == Decision.NO_HEADER:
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
