"""Which rows of the data are labels for the rows below them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...layout.evidence.block import Positions
from ...layout.evidence.cells import cells_of
from ...layout.evidence.clues import Clue
from ...layout.evidence.shapes import Shape, Shapes
from ...layout.evidence.wording import SENTENCE
from ...model.draft import Draft
from ...model.grid import among, any_in_rows
from ...model.sheet import Flags, Ints
from ...words.headings import PAUSE
from ...words.totals import name_totals
from .nesting import closing_totals, first_cells, stand_deeper
from .numbered import number_order, numbered_labels

_SAMPLE_ROWS = 200
_SEVERAL = 3
_LINE = 20  # characters; a shorter label had no need to wrap


class LabelRows(NamedTuple):
    """The rows that hold only a label, with or without a number, among those of the data."""

    draft: Draft
    first: Ints  # each row's first cell
    bare: Flags  # for each row: it is one of them
    at: Positions  # those that are weighed; the next two have an entry for each
    ids: Ints  # of the label
    numbered: Flags
    data: Positions  # the other rows,
    sample: Positions  # and some of them from all over


def label_rows(draft: Draft, weighed: Flags) -> LabelRows | None:
    """None where there is no such row among those to be weighed, or no other row."""
    first = first_cells(draft)
    others = (draft.ids != first[:, None]) & draft.filled
    used, numbered = any_in_rows(draft.filled), numbered_labels(draft, first, others)
    bare = used & ~any_in_rows(others) | (numbered >= 0)
    at, data = np.flatnonzero(bare & weighed), np.flatnonzero(used & ~bare)
    if not len(at) or not len(data):
        return None
    ids = np.where(numbered >= 0, numbered, first)[at]
    sample = data[:: len(data) // _SAMPLE_ROWS + 1]
    return LabelRows(draft, first, bare, at, ids, numbered[at] >= 0, data, sample)


def section_clues(rows: LabelRows) -> list[Clue]:
    """What makes each a section row, and what makes it plain data."""
    draft, first, bare, at, ids, numbered, data, sample = rows
    cells = cells_of(draft.sheet)
    below = data[np.minimum(np.searchsorted(data, at), len(data) - 1)]
    is_label = draft.ids[at] == ids[:, None]
    column, covers = is_label.argmax(axis=1), is_label.sum(axis=1)
    texts, shape, length = cells.texts(ids), cells.shape[ids], cells.length(ids)
    usual_cover = (draft.ids[below] == first[below, None]).sum(axis=1)
    across = (covers > usual_cover) & (2 * covers > len(draft.columns))

    shapes = cells.shape[draft.ids[sample]]
    numeric = 2 * (shapes >= Shape.DATE).sum(axis=0) > (shapes >= Shape.WORDS).sum(axis=0)
    wordy = shape < Shape.DATE
    like_a_value = numeric[column] & ~wordy & (covers == 1) & (column > 0)
    counts = draft.filled[sample].sum(axis=1)
    sparse = (counts <= max(2, counts.max() / 3)).mean() * (counts.max() > 2)

    stands_out = _stand_out(draft, ids, first[sample])
    deeper = stand_deeper(draft, below, at)
    deeper[deeper] = ~name_totals(cells.texts(first[below[deeper]]))  # a total is often set in
    steps = np.diff(draft.rows, prepend=draft.rows[0])
    after_gap = (steps[at] > 1) & ((steps <= 1).mean() > 0.6)
    in_groups = bare[0] and len(at) > 1 and not np.isin(np.diff(at, append=len(bare)), 2).any()
    after_gap &= len(at) < 4 * len(data)  # in a list that is not filled in, a gap only groups
    ends = closing_totals(draft, at, texts)
    closed, closing = ends >= 0, among(at, ends.tolist())
    plain = ~(stands_out | across | deeper | after_gap | numbered | closed)
    are_items = _are_items(rows, plain) or (stands_out | across)[at < data[-1]].any()
    second_line = _second_lines(rows, column) & (steps[at] == 1) & ~across & ~numeric[column]
    return [
        Clue("", -1.0, np.ones(len(at))),  # taking a row out needs a reason
        Clue("is merged across the table", 3.0, across),
        Clue("is styled unlike the data", 2.0, stands_out),
        Clue("has indented rows under it", 2.0, deeper),
        Clue("ends in a colon", 1.0, np.array([text.endswith((":", "：")) for text in texts])),
        Clue("has an empty row above it", 1.0, after_gap),
        Clue("is one of several that each head some rows", 1.25, in_groups),
        Clue("has none of the table's numbers", 0.75, wordy & numeric[1:].any()),
        Clue("is closed by a total of its name", 3.0, closed),
        *_by_number(rows),
        Clue(
            "is a value like the others in its column", -3.0, like_a_value | (shape <= Shape.SIGN)
        ),
        Clue("tells more about the row above", -5.0, (length > SENTENCE) & (at > 0) & ~bare[0]),
        Clue("is the second line of the row above", -2.5, second_line),
        Clue("is a label that runs on in the next row", -3.0, _run_on(draft, at, texts) & ~across),
        Clue("is like other rows with few values", -1.5, min(sparse * (1 if in_groups else 3), 1)),
        Clue("is one of many items without a value", -2.5, plain & are_items),
        Clue("is a pause in a timetable", -8.0, _are_pauses(rows, texts, shapes)),
        Clue("has no data under it", -9.0, at > data[-1]),
        Clue("is a total", -9.0, closing | name_totals(texts) & ~deeper & ~closed & (covers == 1)),
    ]


def _by_number(rows: LabelRows) -> list[Clue]:
    if not rows.numbered.any():
        return []
    over, level = number_order(rows.draft, rows.first, rows.at)
    return [
        Clue("has a number, as the rows of data do", -1.0, rows.numbered),
        Clue("has rows under it that are numbered as its parts", 2.5, rows.numbered & over),
        Clue("is numbered in turn with the row below", -2.5, rows.numbered & level),
    ]


def _second_lines(rows: LabelRows, column: Positions) -> Flags:
    """Right of the first column and under a value, in a table that doesn't open with its like."""
    draft, at = rows.draft, rows.at
    opens = rows.bare[0] and draft.filled[0].argmax() == column
    bold = cells_of(draft.sheet).stressed(rows.ids)
    under_a_value = (at > 0) & draft.filled[at - 1, column] & (column > 0)
    well_filled = draft.filled[rows.sample].mean(axis=0)[column] > 0.6
    return np.asarray(under_a_value & well_filled & ~(opens | bold | rows.numbered))


def _are_items(rows: LabelRows, plain: Flags) -> bool:
    """Labels that look like the data's would head too little, or begin too late, to be sections."""
    at = rows.at[plain]
    if len(at) < _SEVERAL:
        return bool(len(at) and at[-1] == len(rows.bare) - 1)
    heads_nothing = np.append(rows.bare, True)[at + 1].mean()
    headed = np.count_nonzero(rows.data > at[0]) / len(at)
    return bool(heads_nothing >= 0.4 or headed < 1.5 or (not rows.bare[0] and headed < 4))


def _are_pauses(rows: LabelRows, texts: Iterable[str], shapes: Shapes) -> Flags:
    """Lunch, say, among hours or lessons. A table that opens with a label has sections instead."""
    timed = (shapes[:, 0] >= Shape.MIXED).mean() > 0.7
    # Letters are often spaced out to fill the row.
    closed_up = (text.replace(" ", "") if text[1:2] == " " else text for text in texts)
    named = np.array([bool(PAUSE.fullmatch(text)) for text in closed_up])
    if rows.bare[0]:
        return np.asarray(named & timed & (rows.at > 0))
    of_words = timed and len(rows.at) <= 2 and not (shapes[:, 1:] >= Shape.DATE).any()
    return np.asarray(
        named | of_words & (cells_of(rows.draft.sheet).shape[rows.ids] == Shape.WORDS)
    )


def _run_on(draft: Draft, at: Positions, texts: Iterable[str]) -> Flags:
    """A long text after which just one label starts in lower case."""
    following = first_cells(draft)[np.minimum(at[:, None] + [1, 2], len(draft.rows) - 1)]
    pairs = cells_of(draft.sheet).texts(following)
    return np.array(
        [
            len(text) > _LINE and text[-1] != ":" and one[:1].islower() and not two[:1].islower()
            for text, (one, two) in zip(texts, pairs, strict=True)
        ]
    )


def _stand_out(draft: Draft, labels: Ints, usual_labels: Ints) -> Flags:
    looks, usual = map(cells_of(draft.sheet).looks, (labels, usual_labels))
    found = np.zeros(len(labels), bool)
    # Totals are bold too, and rows are often filled in turns.
    for look, most in {"bold": 0.6, "th": 0.6, "centred": 0.6, "italic": 0.3, "fill": 0.3}.items():
        found |= (looks[look] > 0) & ((looks[look][:, None] == usual[look]).mean(axis=1) < most)
    return found
