"""The top of a table: which rows are titles, which the header, and where the data begins.

Each row gets points as a title and as a header row; as data it gets none. A reading is a run of
titles and then a run of header rows, and the one with the most points wins.
"""

from dataclasses import dataclass, field

import numpy as np

from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.block import Scores
from ..evidence.body import MOST, Body
from ..evidence.clues import Clue, total
from .form import form_of
from .header_clues import header_clues, link_clues
from .title_clues import navigation_rows, title_clues
from .top_rows import TopRows

PREAMBLE_ROWS = 30  # well-filled rows that are searched for the header's start
_MOST_ROWS = 200

# Points for where a header begins and ends.
_CUTS_A_MERGE = -2.0
_OPENS_A_DECLARED_TABLE = 3.0
_ENDS_IN_A_SECTION_ROW = -4.0
_OVER_A_LINE = 0.75


@dataclass(frozen=True, eq=False)
class Head:
    rows: TopRows
    navigation: Flags
    title_clues: list[Clue]
    header_clues: list[Clue]
    link_clues: list[Clue]
    points: Scores  # at [first header row, first data row]; -inf where that is no reading
    ruled: dict[int, str] = field(default_factory=dict)  # why a firm rule moved a row


def head_of(body: Body, settings: Settings, reach: int = 0) -> Head:
    """`reach` is the position of a row that a correction names, which must be among the rows."""
    block = body.block
    full = np.flatnonzero(block.count[:_MOST_ROWS] > 0.6 * body.width)
    latest_start = int(full[:PREAMBLE_ROWS].max(initial=0))
    size = max(min(latest_start + settings.header_search_rows, _MOST_ROWS), reach + 2)
    top = TopRows(body, min(size, len(block)))
    navigation, form = navigation_rows(top, settings), form_of(top)
    clues = (
        title_clues(top, form, settings, navigation),
        header_clues(top, form, settings),
        link_clues(top, form, settings),
    )
    titles, heads, links = (np.append(0, np.cumsum(total(kind))) for kind in clues)
    opens, closes = _edge_points(top, settings.border_weight)
    start, end = np.arange(top.size)[:, None], np.arange(top.size + 1)[None]
    header = heads[end] - heads[start] + links[end] - links[start + 1] + closes[end]
    points = titles[start] + opens[start] + np.where(end > start, header + _expected(body), 0)
    return Head(top, navigation, *clues, np.where(end >= start, points, -np.inf))


def _edge_points(top: TopRows, border_weight: float) -> tuple[Scores, Scores]:
    """For a table that begins at each row, and for a header that ends just above each row."""
    above, below = top.borders[0] >= MOST, top.borders[1] >= MOST
    first_line = above & ~np.append(False, above[:-1] & (top.block.gaps[1 : top.size] == 0))
    last_line = below & ~np.append(below[1:], True)
    cuts = _CUTS_A_MERGE * top.reached
    opens = border_weight * first_line + _OPENS_A_DECLARED_TABLE * top.declared + cuts
    closes = _OVER_A_LINE * border_weight * last_line + _ENDS_IN_A_SECTION_ROW * top.like_sections
    return opens, np.append(0, closes) + np.append(cuts, 0)


def _expected(body: Body) -> float:
    """Most tables have a header. A page can mark one, so less is assumed there."""
    if not body.block.cells.sheet.is_one_table:
        return 1.5
    return -0.25 if body.width == 2 else 1.0
