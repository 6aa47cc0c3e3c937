"""What makes a cell the label of the one beside or below it, or a field on its own."""

import numpy as np

from ...model.sheet import Flags
from ..evidence.block import Positions
from ..evidence.clues import Clue
from ..evidence.labels import is_usual_label
from ..evidence.shapes import Shape
from ..evidence.wording import SENTENCE, UNIT, starting
from .margin import Margin

_FAR = 2  # empty columns


def beside_clues(margin: Margin) -> list[Clue]:
    """For each cell and the next one in its row."""
    value, asks = margin.beside, margin.asks
    gap = margin.left[margin.next] - margin.after
    in_turn = margin.may_label & (value >= 0) & (margin.place % 2 == 0)

    def pairs_alike(other: Positions) -> Flags:
        lined_up = margin.left[value[other]] == margin.left[value]
        return np.asarray((other >= 0) & in_turn & in_turn[other] & lined_up)

    listed = pairs_alike(margin.above) | pairs_alike(margin.below)
    on_top = margin.row < margin.table.top
    heads_all = (margin.row == margin.row[0]) & on_top & ~asks & ~listed
    return [
        Clue("", -2.0, np.ones(len(value))),
        *_pair_clues(margin, value),
        Clue("has its value right beside it", 0.5, gap == 0),
        Clue("is one of a list of labels and values", 1.75, listed & on_top),
        Clue("stands far from the value", -1.5, gap >= _FAR),
        Clue("is the first line, as a title is", -0.75, heads_all),
        Clue("is followed by a unit", -2.0, starting(UNIT, margin.texts)[value] & ~asks),
    ]


def below_clues(margin: Margin) -> list[Clue]:
    """For each cell and the one under it."""
    value = margin.below
    heads = (
        margin.may_label & (value >= 0) & (margin.usual | margin.stressed & ~margin.stressed[value])
    )
    rows = margin.row - margin.row[0]
    count = np.bincount(rows)[rows]
    row_of_labels = (count > 1) & (np.bincount(rows, heads)[rows] > count / 2)
    row_of_labels &= np.bincount(rows, margin.shape >= Shape.MIXED)[rows] == 0
    return [
        Clue("", -3.75, np.ones(len(value))),
        *_pair_clues(margin, value),
        Clue("is one of a row of labels", 2.5, row_of_labels),
        Clue("lies among the notes", -1.0, margin.row > margin.table.bottom),
    ]


def _pair_clues(margin: Margin, value: Positions) -> list[Clue]:
    shape, stressed = margin.shape[value], margin.stressed
    long = margin.cells.length(margin.ids) > SENTENCE
    has_own = (margin.beside >= 0) | stressed & (margin.below >= 0)
    # A label with no value beside it is still a label, where it stands under one.
    in_list = (margin.above >= 0) & (margin.below == value) & margin.usual[value]
    return [
        Clue("ends in a colon", 4.0, margin.asks),
        Clue("is a usual label on forms", 2.0, margin.usual),
        Clue("is styled unlike its value", 1.5, stressed & ~stressed[value]),
        Clue("has a number or a date for a value", 1.5, shape >= Shape.DATE),
        Clue("has a code for a value", 0.5, shape == Shape.MIXED),
        Clue("has digits, as values do", -1.5, (margin.shape == Shape.MIXED) & ~margin.asks),
        Clue("is followed by a sentence", -1.5, long[value]),
        Clue("is followed by a label", -5.0, (margin.usual & has_own)[value] | in_list),
        Clue("is followed by another field", -12.0, (margin.asks | margin.whole_field)[value]),
    ]


def own_clues(margin: Margin, at: Positions, firsts: list[tuple[str, str]]) -> list[Clue]:
    """For these cells, and the first label and value that each holds."""
    is_field = np.append(margin.asks | margin.whole_field, False)
    neighbours = (margin.above, margin.below, margin.next)
    labels, values = zip(*firsts, strict=True)
    figure = np.array([2 * sum(map(str.isdigit, value)) >= len(value) for value in values])
    return [
        Clue("reads like “Name: value”", 0.5, np.ones(len(at))),
        Clue("is a usual label on forms", 2.0, np.array([*map(is_usual_label, labels)])),
        Clue("has a number or a date for a value", 1.5, figure),
        Clue("stands among other fields", 1.25, np.any([is_field[n[at]] for n in neighbours], 0)),
        Clue("is the first line, as a title is", -1.0, heads_the_table(margin)[at]),
        Clue("has many words for a label", -1.0, np.array([one.count(" ") > 4 for one in labels])),
        Clue("goes on as a sentence", -2.0, np.array([len(one) > SENTENCE for one in values])),
    ]


def heads_the_table(margin: Margin) -> Flags:
    """The cell that is alone in the first line."""
    first = np.arange(len(margin.ids)) == 0
    return np.asarray(first & (margin.next < 0) & (margin.row < margin.table.top))
