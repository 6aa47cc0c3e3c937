"""The bottom of a table: where the data ends and the notes begin."""

import numpy as np

from ..grid import any_in_rows
from ..settings import Settings
from ..sheet import Flags
from .block import Block, Positions
from .body import Body
from .clues import Clue, share
from .shapes import Shape
from .total_words import name_totals
from .wording import FIELD, NOTE, SENTENCE, starting

_MOST_ROWS = 200
_SHORT = 15  # characters
_SOLID_ROWS = 3  # this many well-filled rows in a run are data, and the search stops there


def foot_start(body: Body, first_data: int) -> int:
    """The position from which rows are weighed as notes."""
    block = body.block
    start = max(first_data + 1, len(block) - _MOST_ROWS)
    solid = (block.count[start:] >= max(0.75 * body.width, 2)) & (block.gaps[start:] == 0)
    solid &= block.figures[start:] >= np.median(block.figures[body.sample]) / 2
    if body.width <= 2 or len(solid) < _SOLID_ROWS:
        return start
    runs = np.flatnonzero(np.convolve(solid, np.ones(_SOLID_ROWS), "valid") == _SOLID_ROWS)
    return start + (int(runs[-1]) if len(runs) else 0)


def note_clues(body: Body, settings: Settings, first_data: int, start: int) -> list[Clue]:
    """For each row from `start` on, what makes it a note and what makes it data."""
    block, cells = body.block, body.block.cells
    at = np.arange(start, len(block))
    ids, first = block.first_ids[at], block.first[at]
    texts, length = cells.texts(ids), cells.length(ids)
    unlike, like = body.contrast(at)
    is_list = bool(block.lone.all())
    lone = block.lone[at] & (not is_list)
    wordy = cells.shape[ids] < Shape.DATE
    rest = block.own[at] & (block.ids[at] != ids[:, None])
    scores = (block.shape[at] == Shape.MIXED) & (body.holds == Shape.MIXED)
    values = ((block.shape[at] >= Shape.DATE) | scores) & rest
    no_values = ~values.any(axis=1) & (like < 1.5) & (wordy | ~lone)
    few = lone | (block.count[at] < np.where(unlike >= 1, 1, 0.6) * body.width)
    longest = cells.length(body.ids).max(axis=0)[first]
    covers = (block.ids[at] == ids[:, None]).sum(axis=1)
    usual_cover = (body.ids == body.ids[:, [body.left]]).sum(axis=1).max()
    gap = _since(block.gaps[at] > 0, ~few)
    far = _since(block.gaps[at] >= settings.blank_rows, ~few)
    gaps_inside = np.count_nonzero(block.gaps[first_data + 1 : start]) / (start - first_data)
    above, _, sides = block.borders(start, len(block))
    ruled = float(body.looks["sides"].mean()) > 0.5
    closed = (above >= 0.7) & (sides < 0.3) & (ruled or body.usual("bottom").mean() < 0.5)
    numeric = bool((body.holds[body.labels :] >= Shape.DATE).any())
    sparse = float((block.count[body.sample] <= body.width / 2).mean())
    carried = (block.ids[at] >= 0) & (cells.sheet.row[block.ids[at]] < block.rows[at, None])
    same_style = np.isin(cells.sheet.style_id[ids], cells.sheet.style_id[body.ids[:, body.left]])
    as_labels = same_style & (first == body.left) & (length <= np.maximum(longest, _SHORT))
    tables = [box.bottom for box in cells.sheet.declared_tables if box.overlaps(block.box)]
    undeclared = (block.rows[at] > max(tables, default=block.rows[-1])) & few & no_values
    marked = starting(NOTE, texts) & (lone | no_values & (few | numeric))
    longer = length > np.minimum(
        np.maximum(1.5 * longest, settings.title_length), longest + SENTENCE
    )
    row_label = share(cells.looks(block.ids[at])["th"], block.own[at]) * ~lone
    weight = settings.border_weight
    return [
        Clue("", -1.0, np.ones(len(at))),
        Clue("starts as notes do", 3.0, marked),
        Clue(
            "reads like “Name: value”",
            1.5,
            starting(FIELD, texts) & few & (lone | ~scores.any(axis=1)),
        ),
        Clue("holds one text alone", 0.5, lone & wordy),
        Clue("has none of the table's numbers", 0.75, no_values & numeric),
        Clue("is merged across the table", 2.0, few & no_values & (covers > usual_cover)),
        Clue("is like the texts under other rows", -7.0, _tells_more(block, first_data, at)),
        Clue("is longer than the texts above", 1.5, few & longer),
        Clue("has words under a column of numbers", 1.0, (unlike >= 1) & (like == 0)),
        Clue("comes after an empty row", 1.5 if gaps_inside < 0.1 else 0.75, gap & few),
        Clue(f"lies under {settings.blank_rows} or more empty rows", 5.0, far),
        Clue("lies under the table's closing line", weight, _since(closed, ~no_values)),
        Clue("lies below one of Excel's tables", 1.5, undeclared),
        Clue("lies inside the table's borders", -2.0 * weight, (sides > 0.7) & (covers == 1)),
        Clue("is like other rows with few values", -1.0, lone * sparse),
        Clue("looks like the labels above", -1.0, lone & as_labels & ~gap),
        Clue("has the same kinds of value as the rows above", -2.0, np.minimum(like, 3)),
        Clue("is as full as the rows above", -1.5, ~few & (not is_list)),
        Clue("shares a merged cell with the row above", -3.0, any_in_rows(carried)),
        Clue("is a total", -3.0, name_totals(texts) & (length < settings.title_length)),
        Clue("is marked as a row label", -2.0, row_label),
    ]


def _tells_more(block: Block, first_data: int, at: Positions) -> Flags:
    """Rows of prose in a table where most records have one under them, as episode lists do."""
    prose = block.lone & (block.cells.length(block.first_ids) > SENTENCE)
    under_a_record = prose & np.append(False, ~block.lone[:-1])
    count = under_a_record[first_data:].sum()
    under_a_record &= count >= 3 and 2 * count > (~block.lone[first_data:]).sum()
    return np.asarray(under_a_record[at])


def _since(starts: Flags, stops: Flags) -> Flags:
    """True from each start up to, and not including, the next stop."""
    at = np.arange(len(starts))
    last_start, last_stop = (
        np.maximum.accumulate(np.where(flags, at, -1)) for flags in (starts, stops)
    )
    return last_start > last_stop
