"""The bottom of a table: where the data ends and the notes begin."""

from typing import NamedTuple

import numpy as np

from ...model.grid import any_in_rows
from ...model.sheet import Flags, Ints
from ...settings import Settings
from ...words.labels import FIELD
from ...words.notes import NOTE, SIGNATURE
from ...words.totals import name_totals
from ..evidence.amounts import total_lines
from ..evidence.block import Block, Positions, Scores
from ..evidence.body import MOST, Body
from ..evidence.clues import Clue
from ..evidence.shapes import Shape
from ..evidence.wording import SENTENCE, starting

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


class _Rows(NamedTuple):
    """The rows that are weighed. Each array has an entry for each."""

    body: Body
    first_data: int
    at: Positions
    ids: Ints  # of the first value
    lone: Flags
    few: Flags  # has clearly fewer values than the data
    no_values: Flags  # has nothing after its label that is like the data
    has_scores: Flags  # has words with digits in a column of such
    unlike: Scores  # cells, as in `Body.contrast`
    like: Scores
    covers: Positions  # columns under the first value
    after_gap: Flags
    totals: Flags  # has a sum or a charge under the table's amounts


def note_clues(body: Body, settings: Settings, first_data: int, start: int) -> list[Clue]:
    """For each row from `start` on, what makes it a note and what makes it data."""
    block, at = body.block, np.arange(start, len(body.block))
    ids, (unlike, like) = block.first_ids[at], body.contrast(at)
    lone = block.lone[at] & (not block.lone.all())
    few = lone | (block.count[at] < np.where(unlike >= 1, 1, 0.6) * body.width)
    is_first = block.ids[at] == ids[:, None]
    scores = (block.shape[at] == Shape.MIXED) & (body.holds == Shape.MIXED)
    values = ((block.shape[at] >= Shape.DATE) | scores) & block.own[at] & ~is_first
    no_values = ~values.any(axis=1) & (like < 1.5) & ((block.cells.shape[ids] < Shape.DATE) | ~lone)
    rows = _Rows(
        *(body, first_data, at, ids, lone, few, no_values, any_in_rows(scores), unlike, like),
        covers=is_first.sum(axis=1),
        after_gap=_since(block.gaps[at] > 0, ~few),
        totals=total_lines(block, at, first_data) if few.any() else np.zeros(len(at), bool),
    )
    needs_a_reason = Clue("", -1.0, np.ones(len(at)))
    kinds = (_by_wording, _by_values, _by_place, _as_on_a_bill)
    return [needs_a_reason, *(clue for kind in kinds for clue in kind(rows, settings))]


def _by_wording(rows: _Rows, settings: Settings) -> list[Clue]:
    body, block, cells = rows.body, rows.body.block, rows.body.block.cells
    texts, length = cells.texts(rows.ids), cells.length(rows.ids)
    marked = starting(NOTE, texts) & (rows.lone | rows.no_values & (rows.few | _is_numeric(body)))
    if marked.any() and starting(NOTE, cells.texts(block.first_ids[body.sample])).mean() > 0.5:
        marked[:] = False  # the data starts that way too
    field = starting(FIELD, texts) & rows.few & (rows.lone | ~rows.has_scores) & ~rows.totals
    longest = cells.length(body.ids).max(axis=0)[block.first[rows.at]]
    long = np.minimum(np.maximum(1.5 * longest, settings.title_length), longest + SENTENCE)
    styles = cells.sheet.style_id
    as_data = np.isin(styles[rows.ids], styles[body.ids[:, body.left]]) & ~rows.after_gap
    as_label = (block.first[rows.at] == body.left) & (length <= np.maximum(longest, _SHORT))
    plain = rows.first_data <= 1 and not block.gaps[: rows.at[0]].any()
    return [
        Clue("starts as notes do", 3.0, marked),
        Clue("reads like “Name: value”", 1.5, field),
        Clue("is longer than the texts above", 1.5, rows.few & (length > long) & (longest > 0)),
        Clue("looks like the labels above", -1.0, rows.lone & as_data & as_label),
        Clue("touches a plain table", -1.25, plain & rows.few & as_data & (rows.covers == 1)),
        Clue("is a total", -3.0, name_totals(texts) & (length < settings.title_length)),
        Clue("is like the texts under other rows", -7.0, _is_second_line(block, rows)),
    ]


def _by_values(rows: _Rows, settings: Settings) -> list[Clue]:
    body, block, cells = rows.body, rows.body.block, rows.body.block.cells
    usual_cover = (body.ids == body.ids[:, [body.left]]).sum(axis=1).max()
    across = rows.few & rows.no_values & (rows.covers > usual_cover)
    sparse = float((block.count[body.sample] <= max(body.width / 2, 1)).mean())
    # Up to the last well-filled row or, in a list that is not yet filled in, the first gap.
    unbroken = int(np.append(block.gaps[rows.first_data + 1 :] > 0, True).argmax()) + 1
    unfilled = unbroken >= 3 and block.lone[rows.first_data :][:unbroken].all()
    last = np.flatnonzero(block.count >= body.width).max()
    data = slice(rows.first_data, max(last, rows.first_data + unbroken * unfilled))
    alike = block.lone[data] & (block.first[data] == body.left)
    among_data = min(2 * alike.sum() / max(len(alike), 1), 1)
    sparse = max(sparse, among_data) * (not block.lone.all())
    styles = cells.sheet.style_id
    like_first = (styles[rows.ids] == styles[block.first_ids[rows.first_data]]) & (
        cells.length(rows.ids) < 2 * _SHORT
    )
    is_sentence = np.array([text.endswith((".", "。", "!")) for text in cells.texts(rows.ids)])
    is_sentence &= cells.length(rows.ids) > 2 * _SHORT
    return [
        Clue("holds one text alone", 0.5, rows.lone & (cells.shape[rows.ids] < Shape.DATE)),
        Clue("has none of the table's numbers", 0.75, rows.no_values & _is_numeric(body)),
        Clue("has words under a column of numbers", 1.0, (rows.unlike >= 1) & (rows.like == 0)),
        Clue("is merged across the table", 2.0, across),
        Clue(
            "is like other rows with few values",
            -1.0,
            (rows.lone & ~is_sentence)
            * sparse
            * np.where(rows.after_gap & ~(unfilled & like_first), 1, 2.5),
        ),
        Clue("has the same kinds of value as the rows above", -2.0, np.minimum(rows.like, 3)),
        Clue("is as full as the rows above", -1.5, ~rows.few & (not block.lone.all())),
    ]


def _by_place(rows: _Rows, settings: Settings) -> list[Clue]:
    body, block, sheet = rows.body, rows.body.block, rows.body.block.cells.sheet
    at, start, weight = rows.at, int(rows.at[0]), settings.border_weight
    gaps = np.count_nonzero(block.gaps[rows.first_data + 1 : start]) / (start - rows.first_data)
    far = _since(block.gaps[at] >= settings.blank_rows, ~rows.few)
    above, _, sides = block.borders(start, len(block))
    line_stands_out = body.looks["sides"].mean() > 0.5 or body.usual("bottom").mean() < 0.5
    closed = _since((above >= MOST) & (sides < 1 - MOST) & line_stands_out, ~rows.no_values)
    ends = [box.bottom for box in sheet.declared_tables if box.overlaps(block.box)]
    undeclared = (block.rows[at] > max(ends, default=block.rows[-1])) & rows.few & rows.no_values
    carried = (block.ids[at] >= 0) & (sheet.row[block.ids[at]] < block.rows[at, None])
    return [
        Clue("comes after an empty row", 1.5 if gaps < 0.1 else 0.75, rows.after_gap & rows.few),
        Clue(f"lies under {settings.blank_rows} or more empty rows", 5.0, far),
        Clue("lies under the table's closing line", weight, closed),
        Clue("lies below one of Excel's tables", 1.5, undeclared),
        Clue("lies inside the table's borders", -2.0 * weight, (sides > MOST) & (rows.covers == 1)),
        Clue("shares a merged cell with the row above", -3.0, any_in_rows(carried)),
    ]


def _as_on_a_bill(rows: _Rows, settings: Settings) -> list[Clue]:
    block, at = rows.body.block, rows.at
    totals = rows.totals
    named = totals | name_totals(block.cells.texts(rows.ids)) & ~rows.lone & ~rows.no_values
    closed = np.maximum.accumulate(named)
    set_off = _since(np.append(False, closed[:-1]) & (block.gaps[at] > 0), totals | ~rows.few)
    wordy = block.numbers[at] == (block.shape[at, 0] == Shape.NUMBER)
    return [
        Clue("is a line to sign on", 9.0, _signatures(rows, closed)),
        Clue("is a total or a charge, under the table's amounts", -8.0, totals),
        Clue("comes after the total and an empty row", 2.5, set_off & (wordy | rows.lone)),
    ]


def _signatures(rows: _Rows, closed: Flags) -> Flags:
    """With no amount, and set off: by their words, or by words where the amounts stand."""
    body, block, at = rows.body, rows.body.block, rows.at
    amounts = (body.holds == Shape.NUMBER) & (np.arange(len(body.holds)) > body.left)
    last_amount = np.flatnonzero(any_in_rows((block.shape[at] >= Shape.YEAR) & amounts)).max(
        initial=-1
    )
    set_off = closed | (block.gaps[at] > 0)
    found = (np.arange(len(at)) > last_amount) & (set_off | amounts.any()) & ~rows.totals
    for n in np.flatnonzero(found).tolist():
        texts = block.cells.texts(block.ids[at[n], block.own[at[n]]])
        found[n] = len(texts) <= 6 and any(map(SIGNATURE.search, texts))
        found[n] |= (
            set_off[n]
            and not rows.like[n]
            and not rows.lone[n]
            and rows.unlike[n] >= 1
            and not name_totals(texts).any()
        )
    return np.asarray(found)


def _is_numeric(body: Body) -> bool:
    return bool((body.holds[body.labels :] >= Shape.DATE).any())


def _is_second_line(block: Block, rows: _Rows) -> Flags:
    """A second line of a record, where others have one too: in an episode list, or a journal."""
    under_a_record = block.lone & np.append(False, ~block.lone[:-1]) & (block.gaps == 0)
    under_a_record[: rows.first_data] = False
    if not under_a_record[rows.at].any():
        return np.zeros(len(rows.at), bool)
    prose = under_a_record & (block.cells.length(block.first_ids) > SENTENCE)
    prose &= prose.sum() >= 3 and 2 * prose.sum() > (~block.lone[rows.first_data :]).sum()
    in_column = np.bincount(block.first[under_a_record], minlength=len(block.columns))
    inner = under_a_record & (block.first > rows.body.left) & (in_column[block.first] > 1)
    inner &= ~block.cells.stressed(block.first_ids) & (rows.body.fullness[block.first] > MOST)
    return np.asarray((prose | inner)[rows.at])


def _since(starts: Flags, stops: Flags) -> Flags:
    """True from each start up to, and not including, the next stop."""
    at = np.arange(len(starts))
    last_start, last_stop = (
        np.maximum.accumulate(np.where(flags, at, -1)) for flags in (starts, stops)
    )
    return last_start > last_stop
