"""Empty columns that part two things, as against spacers inside one table.

However wide the gap, two sides are one table as long as their rows belong together.
"""

from itertools import pairwise

import numpy as np

from ...model.grid import among, slots
from ...settings import Settings
from ...words.totals import CHARGE, name_totals
from ..evidence.block import Block
from ..evidence.clues import Clue, YesOrNo
from ..evidence.series import calendar_rows
from ..evidence.shapes import Shape
from ..rows.reading import Reading, best_reading

_SAMPLE_ROWS = 20


def side_cuts(block: Block, settings: Settings) -> tuple[dict[int, YesOrNo], list[int]]:
    """By position, the columns at which something else begins; and the source columns at which
    that was nearly so.
    """
    if block.columns[-1] - block.columns[0] < len(block.columns):
        return {}, []
    used = np.flatnonzero(block.own[~block.lone].any(axis=0)).tolist()
    starts = [
        right
        for left, right in pairwise(used)
        if block.columns[right] - block.columns[left] > 1 and _is_open(block, left, right)
    ]
    cuts: dict[int, YesOrNo] = {}
    nearly = []
    for at, stop in pairwise([*starts, len(block.columns)]):
        start = max(cuts, default=0)
        left, right, rest = (
            block.part(columns=slice(*ends)) for ends in ((start, at), (at, stop), (at, None))
        )
        spaced = any(start < other < at for other in starts)
        call = _apart_call(left, best_reading(right, settings), rest, spaced)
        if call.yes:
            cuts[at] = call
        elif call.is_close:
            nearly.append(int(block.columns[at]))
    return cuts, nearly


def _is_open(block: Block, left: int, right: int) -> bool:
    """No merged cell, but for a title, reaches over the empty columns between these two."""
    ids = block.ids[~block.lone | (block.first > 1), left]
    ids = ids[ids >= 0]
    ends = block.cells.sheet.column[ids] + block.cells.width(ids)
    return bool((ends < block.columns[right]).all())


def _apart_call(left: Block, theirs: Reading, rest: Block, spaced: bool) -> YesOrNo:
    """`rest` is the right side and all beyond it; `spaced`, that `left` has spacers itself."""
    right = theirs.block
    if left.lone.all():
        clues = _beside_one_column(left, rest, theirs)
    else:
        clues = _beside_a_table(best_reading(left, theirs.settings), theirs, rest, spaced)
    heads = np.flatnonzero(~right.lone)[:3]
    is_plan = calendar_rows(right, heads[right.first[heads] == 0]).any()
    is_plan &= not (len(right) > 4 and _has_own_labels(theirs))
    return YesOrNo(
        [Clue("", -1.0, True), *clues, Clue("is a calendar for those rows", -6.0, is_plan)]
    )


def _beside_one_column(left: Block, rest: Block, theirs: Reading) -> list[Clue]:
    """Labels belong to the values beside them; a remark in the margin, or a list, does not."""
    rows = rest.rows[~rest.lone]
    unlabelled = np.setdiff1d(left.rows, rest.rows[rest.first == 0])
    inside = (unlabelled > rows.min(initial=left.rows[-1])) & (unlabelled < rows.max(initial=0))
    remark = np.isin(rows, left.rows).sum() < 0.3 * len(rows) and not inside.any()
    longer = np.count_nonzero(left.rows > rest.rows[-1]) >= max(2, len(left) / 4)
    own = theirs.is_clear and _has_own_labels(theirs)
    return [Clue("has rows of its own", 2.0, remark or (own and longer))]


def _beside_a_table(ours: Reading, theirs: Reading, rest: Block, spaced: bool) -> list[Clue]:
    left, right = ours.block, theirs.block
    header, data = left.rows[ours.top : ours.data], left.rows[ours.data : ours.end]
    filled = among(data, rest.rows.tolist()).mean() if len(data) else 1
    labelled, words, our_words = _has_own_labels(theirs), *map(_last_header_row, (theirs, ours))
    twins = labelled and not spaced and _has_figures(ours) and _has_figures(theirs)

    unnamed = len(header) > 0 and not among(rest.rows, header.tolist()).any()
    unnamed &= _has_figures(ours) or (ours.is_clear and filled < 0.5)
    again = len(words) > 1 and any(words) and words * (len(left.columns) // len(words)) == our_words
    titled = labelled and _has_title(ours) and _has_title(theirs)
    titled |= (
        again
        and ours.header_words[:1] != theirs.header_words[:1]
        and _labels(ours) == _labels(theirs)
    )
    totalled = labelled and _has_total(ours) and _has_total(theirs)
    longer, shorter = _runs_on(theirs, left), _runs_on(ours, rest)
    other_rows = longer + shorter * (labelled or (theirs.is_clear and not spaced)) + twins > 1
    other_rows |= labelled and (_heads_data(ours, theirs) or _heads_data(theirs, ours))
    # Columns that are seldom filled in still have their names.
    is_named = len(words) > 1 and all(words) and not labelled and not right.figures[theirs.data - 1]
    other_rows |= filled < 0.4 and not spaced and _has_figures(ours) and not is_named
    # A list that is printed in halves goes on beside itself, for the Stack step.
    goes_on = again and not (titled or totalled or longer > 1)
    same_key = twins and any(words[:1]) and our_words[:1] == words[:1]
    boxed = twins and _are_boxed_apart(ours, right)
    return [
        Clue("is one of Excel's tables", 9.0, theirs.is_declared),
        Clue("repeats the header", -7.0, goes_on),
        Clue("has nothing in the header's rows", 2.0, unnamed),
        Clue("has a title or a total of its own", 2.0, titled or totalled),
        Clue("has rows of its own", 2.0, other_rows),
        Clue("has labels and numbers of its own", 0.5, twins),
        Clue("begins with the same column", 1.25, same_key),
        Clue("has borders of its own", 1.25 * min(ours.settings.border_weight, 1), boxed),
    ]


def _runs_on(reading: Reading, other: Block) -> int:
    """For how many records it goes on where the other side has come to its end."""
    block, last = reading.block, other.rows[~other.lone].max(initial=other.rows[0])
    start = int(np.searchsorted(block.rows, last, "right"))
    shared = reading.data + np.flatnonzero(~block.lone[reading.data : start])
    shared = block.rows[shared][block.rows[shared] >= other.rows[0]]
    if not len(shared) or among(shared, other.rows.tolist()).mean() < 0.5:
        return 0  # the other side is only filled here and there
    at = np.arange(start, min(reading.end, start + _SAMPLE_ROWS))
    new_table = (block.gaps[at] > 0) & (block.figures[at] == 0)
    at = at[(np.cumsum(new_table) == 0) & ~among(block.rows[at], other.rows.tolist())]
    labels = block.cells.texts(
        block.first_ids[at[block.count[at] >= max(2, 0.6 * reading.body.width)]]
    )
    return sum(not CHARGE.search(text) for text in labels[~name_totals(labels)])


def _heads_data(reading: Reading, other: Reading) -> bool:
    """A row of its header is a row of numbers on the other side."""
    rows = slice(other.data, other.data + 3)
    records = other.block.rows[rows][other.block.numbers[rows] > 0].tolist()
    header = reading.block.rows[reading.top : reading.data]
    return bool(reading.is_clear and other.is_clear and among(header, records).any())


def _has_own_labels(reading: Reading) -> bool:
    """In its first column, or in the second where the first numbers the rows."""
    body, first = reading.body, reading.body.left
    first += len(body.holds) > first + 1 and _labels(reading)[:3] == ["1", "2", "3"]
    is_labels = Shape.WORDS <= body.holds[first] < Shape.NUMBER and body.fullness[first] > 0.6
    return bool(is_labels and body.width > 1)


def _has_figures(reading: Reading) -> bool:
    return bool((reading.body.holds[reading.body.left + 1 :] >= Shape.YEAR).any())


def _has_title(reading: Reading) -> bool:
    block, top = reading.block, reading.top
    return bool(0 < top < reading.data and block.first[top - 1] == 0 and block.gaps[top] < 2)


def _has_total(reading: Reading) -> bool:
    last = reading.block.first_ids[reading.end - 1 : reading.end]
    return bool(name_totals(reading.block.cells.texts(last)).any())


def _last_header_row(reading: Reading) -> list[str]:
    ids = reading.block.ids[reading.top : reading.data][-1:].ravel()
    return [text.casefold() for text in reading.block.cells.texts(ids)]


def _labels(reading: Reading) -> list[str]:
    return list(reading.block.cells.texts(reading.block.ids[reading.data :][:_SAMPLE_ROWS, 0]))


def _are_boxed_apart(ours: Reading, right: Block) -> bool:
    """Both have borders at their facing edges, and no line runs across the gap."""
    left, edge = ours.block, ours.block.columns[-1]
    columns = np.array([edge, edge + 1, right.columns[0]], np.int32)
    rows = left.rows[ours.data : ours.end][:_SAMPLE_ROWS]
    looks = left.cells.looks(slots(left.cells.sheet, rows, columns))
    crossed = (looks["top"] | looks["bottom"])[:, 1].any()
    return bool(len(rows) and looks["sides"][:, [0, 2]].mean() > 0.7 and not crossed)
