"""What makes the columns after an empty one a thing of their own, or the rest of a table."""

import numpy as np

from ...model.grid import among, slots
from ...model.sheet import Ints
from ...settings import Settings
from ..evidence.block import Block
from ..evidence.clues import Call, Clue
from ..evidence.series import calendar_rows
from ..evidence.shapes import Shape
from ..rows.reading import Reading, best_reading

_SAME_ROWS = 0.8
_SAMPLE_ROWS = 20


def apart_call(left: Block, right: Block, rest: Block, spaced: bool, settings: Settings) -> Call:
    """`rest` is `right` and all beyond it; `spaced`, that `left` has spacer columns itself."""
    theirs = best_reading(right, settings)
    if left.lone.all():
        clues = _beside_one_column(left, rest, theirs)
    else:
        clues = _beside_a_table(best_reading(left, settings), theirs, rest, spaced, settings)
    heads = np.flatnonzero(~right.lone)[:3]
    is_plan = calendar_rows(right, heads[right.first[heads] == 0]).any()
    is_plan &= not (len(right) > 4 and _has_own_labels(theirs))
    return Call([Clue("", -1.0, True), *clues, Clue("is a calendar for those rows", -6.0, is_plan)])


def _beside_one_column(left: Block, rest: Block, theirs: Reading) -> list[Clue]:
    """Labels belong to the values beside them; a remark in the margin, or a list, does not."""
    rows = rest.rows[~rest.lone]
    unlabelled = np.setdiff1d(left.rows, rest.rows[rest.first == 0])
    inside = (unlabelled > rows.min(initial=left.rows[-1])) & (unlabelled < rows.max(initial=0))
    remark = np.isin(rows, left.rows).sum() < 0.3 * len(rows) and not inside.any()
    longer = np.count_nonzero(left.rows > rest.rows[-1]) >= max(2, len(left) / 4)
    own = theirs.is_clear and _has_own_labels(theirs)
    return [
        Clue("has rows that the texts on the left don't label", 2.0, remark),
        Clue("has labels of its own, and ends before the list on the left", 2.0, own and longer),
    ]


def _beside_a_table(
    ours: Reading, theirs: Reading, rest: Block, spaced: bool, settings: Settings
) -> list[Clue]:
    left, right = ours.block, theirs.block
    header, data = left.rows[ours.top : ours.data], left.rows[ours.data : ours.end]
    their_data = right.rows[theirs.data : theirs.end]
    filled = among(data, rest.rows.tolist()).mean()
    unnamed = len(header) > 0 and not among(rest.rows, header.tolist()).any()
    whole = _has_figures(ours) or (ours.is_clear and filled < 0.5)
    words, our_words = _last_header_row(theirs), _last_header_row(ours)
    again = len(words) > 1 and any(words)
    again = again and words * (len(left.columns) // len(words)) == our_words
    # The table goes on beside itself, for the Stack step, unless each part has its own name.
    own_name = again and (
        len(np.intersect1d(left.rows[: ours.top], right.rows[: theirs.top])) > 0
        or (_first_word(ours) != _first_word(theirs) and _labels(ours) == _labels(theirs))
    )
    labelled = _has_own_labels(theirs) and not unnamed
    shared = len(np.intersect1d(data, their_data)) / len(np.union1d(data, their_data))
    twins = labelled and not spaced and _has_figures(ours) and _has_figures(theirs)
    boxed = twins and _are_boxed_apart(left, right, data[:_SAMPLE_ROWS])
    return [
        Clue("has nothing in the header's rows", 2.0, unnamed and whole),
        Clue("repeats the header", -7.0, again),
        Clue("has a title of its own", 9.0, own_name),
        Clue("fills few of the rows", 2.0, not spaced and _has_figures(ours) and filled < 0.4),
        Clue("has labels of its own, in other rows", 2.0, labelled and shared < _SAME_ROWS),
        Clue("has labels and numbers of its own", 0.5, twins),
        Clue("has borders of its own", 1.25 * min(settings.border_weight, 1), boxed),
        Clue("lies several columns away", 1.25, twins and right.columns[0] - left.columns[-1] > 2),
        Clue(
            "begins with the same column",
            1.25,
            twins and our_words[:1] == words[:1] != [""] and bool(words),
        ),
    ]


def _has_own_labels(reading: Reading) -> bool:
    body = reading.body
    labelled = (
        Shape.WORDS <= body.holds[body.left] < Shape.NUMBER and body.fullness[body.left] > 0.6
    )
    return bool(labelled and body.width > 1)


def _has_figures(reading: Reading) -> bool:
    return bool((reading.body.holds[reading.body.left + 1 :] >= Shape.YEAR).any())


def _last_header_row(reading: Reading) -> list[str]:
    ids = reading.block.ids[reading.top : reading.data][-1:].ravel()
    return [text.casefold() for text in reading.block.cells.sheet.shown(ids)]


def _first_word(reading: Reading) -> str:
    return "".join(reading.header_words[:1]).casefold()


def _labels(reading: Reading) -> list[str]:
    return reading.block.cells.sheet.shown(reading.block.ids[reading.data :][:_SAMPLE_ROWS, 0])


def _are_boxed_apart(left: Block, right: Block, rows: Ints) -> bool:
    """Both have borders at their facing edges, and no line runs across the gap."""
    edge = left.columns[-1]
    columns = np.array([edge, edge + 1, right.columns[0]], np.int32)
    looks = left.cells.looks(slots(left.cells.sheet, rows, columns))
    crossed = (looks["top"] | looks["bottom"])[:, 1].any()
    return bool(looks["sides"][:, [0, 2]].mean() > 0.7 and not crossed)
