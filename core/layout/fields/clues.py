"""What makes a cell the label of the one beside or below it, or a field on its own."""

import numpy as np

from ...model.sheet import Flags
from ...words.labels import is_usual_label
from ...words.notes import UNIT
from ..evidence.block import Positions
from ..evidence.clues import Clue
from ..evidence.shapes import Shape
from ..evidence.wording import SENTENCE, starting
from .margin import Margin

_FAR = 2  # empty columns


def beside_clues(margin: Margin) -> list[Clue]:
    """For each cell and the next one in its row."""
    value, asks = margin.beside, margin.asks
    gap = margin.left[margin.next] - margin.after
    in_turn = margin.may_label & (value >= 0) & ((margin.place % 2 == 0) | margin.opens_a_couple)

    def pairs_alike(other: Positions) -> Flags:
        lined_up = margin.left[value[other]] == margin.left[value]
        return np.asarray((other >= 0) & in_turn & in_turn[other] & lined_up)

    near = gap < _FAR
    listed = (pairs_alike(margin.above) | pairs_alike(margin.below)) & (near | margin.usual)
    on_top = margin.row < margin.table.top
    in_notes = margin.row > margin.table.bottom
    heads_all = (margin.row == margin.row[0]) & on_top & ~asks & ~listed & ~margin.opens_a_couple
    last = margin.beside[value] < 0
    alone = last | margin.opens_a_couple
    return [
        Clue("", -2.0, True),
        *_pair_clues(margin, value),
        Clue("stands above the table, as forms have it", 1.25, on_top & (in_turn | last)),
        Clue("has its value right beside it", 0.5, near),
        Clue("has no other value to go with", 0.5, near & on_top & in_turn & alone),
        Clue("is one of a list of labels and values", 1.25, listed & ~in_notes),
        Clue("stands far from the value", -1.0, ~near),
        Clue(
            "has a value under it instead",
            -2.5,
            ~near & (asks & (margin.below >= 0) | _headings(margin)),
        ),
        Clue("has a code under it instead", -3.0, _over_a_code(margin) & ~asks),
        Clue("is the first line, as a title is", -1.0, heads_all),
        Clue("is one of a row of labels", -3.0, _rows_of_labels(margin) & ~asks),
        Clue("is followed by a unit", -2.0, starting(UNIT, margin.texts)[value] & ~asks),
    ]


def below_clues(margin: Margin) -> list[Clue]:
    """For each cell and the one under it."""
    return [
        Clue("", -3.75, True),
        *_pair_clues(margin, margin.below),
        Clue("is one of a row of labels", 4.0, _rows_of_labels(margin) | _headings(margin)),
        Clue("has a code under it, and only words beside it", 3.0, _over_a_code(margin)),
        Clue("lies among the notes", -1.0, margin.row > margin.table.bottom),
    ]


def _over_a_code(margin: Margin) -> Flags:
    """A usual label whose neighbour heads something too, and is no value."""
    below, beside = margin.below, margin.beside
    code = (
        (below >= 0) & (margin.shape[below] >= Shape.MIXED) & ~(margin.usual | margin.asks)[below]
    )
    heads = (beside >= 0) & (margin.shape[beside] == Shape.WORDS) & (below[beside] >= 0)
    return np.asarray(margin.usual & code & heads & ~margin.opens_a_couple)


def _headings(margin: Margin) -> Flags:
    """Labels that stand out over a value, on a form that has several such side by side."""
    below, stressed = margin.below, margin.stressed
    alone = (margin.next < 0) | (margin.left[margin.next] - margin.after >= _FAR)
    is_value = (below >= 0) & ~(stressed | margin.asks | margin.usual & ~alone)[below]
    heads = margin.may_label & stressed & alone & is_value & (margin.row < margin.table.top)
    return np.asarray(heads & (heads.sum() > 2) & (len({*margin.left[heads].tolist()}) > 1))


def _rows_of_labels(margin: Margin) -> Flags:
    """Cells of a row in which most head a value, as in a small table of one row."""
    value, asks = margin.below, margin.asks
    over_value = margin.may_label & (value >= 0) & ~(margin.usual | asks)[value]
    marked = margin.usual | asks | margin.stressed & ~margin.stressed[value]
    over_value &= ~margin.opens_a_couple
    heads = over_value & (
        marked | (margin.shape[value] >= Shape.MIXED) & (margin.shape == Shape.WORDS)
    )
    rows = margin.row - margin.row[0]
    count, figures = (
        np.bincount(rows, flags)[rows] for flags in (~margin.is_colon, margin.shape >= Shape.DATE)
    )
    return np.asarray((count > 1) & (np.bincount(rows, heads)[rows] > count / 2) & (figures == 0))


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
        Clue("reads like “Name: value”", 0.5, True),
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
