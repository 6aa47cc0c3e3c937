"""What makes the rows after a break a new table, and what ties them to the rows above."""

from dataclasses import replace

import numpy as np

from ...model.grid import any_in_rows, slots
from ...model.phrases import counted
from ...model.sheet import Flags
from ...settings import Settings
from ..evidence.amounts import total_lines
from ..evidence.block import Block, Positions
from ..evidence.clues import Clue, YesOrNo
from ..evidence.series import counting_rows
from ..evidence.shapes import Shape
from ..rows.reading import CLEAR_HEADER, SURE_HEADER, Reading
from .breaks import WIDE_GAP, Break

_LONG_GAP = 10  # empty rows; whoever asks for fewer to end a table means it
_LOOK_BACK, _MOST_FIELD_ROWS = 20, 4  # rows


def new_table_call(
    block: Block, gap: Break, below: Reading, settings: Settings
) -> tuple[YesOrNo, bool]:
    """Whether `below` is a new table, and whether it has a header to show for it."""
    after, first = gap.start, gap.first
    near = np.arange(max(after - _LOOK_BACK, 0), after)
    above = near[~block.lone[near]]
    widest = int(block.gaps[after : first + 1].max())
    named = _names_its_columns(below, int(block.rows[first]))
    clear = named and below.is_clear and not _has_label_of_data(below)
    titled, touches = first > after, first == after and not widest
    if (
        widest
        and not gap.repeats
        and min(widest, _LONG_GAP - 1) < settings.blank_rows
        and _goes_on(block, above[len(above) // 3 :], first, titled)
    ):
        return YesOrNo([Clue("goes on as the rows above do", -6.0, True)]), False
    far = widest >= settings.blank_rows and not _is_ruled_through(block, first, settings)
    moved = widest >= WIDE_GAP and _has_other_columns(block, above, below)
    sure = clear and below.header_points >= SURE_HEADER
    differs = named and not (sure and titled) and _has_other_kinds(block, above[-3:], below)
    words = below.header_words if named else []
    rows = counted(widest, "empty row")
    clues = [
        Clue("", -1.25, True),
        Clue(f"has a header of its own at row {below.box.top + 1}", 1.75, clear),
        Clue("", 0.75, sure),
        Clue("has a title of its own", 0.75, titled and (clear or differs)),
        Clue("repeats the header, under a title of its own", 2.0, titled and gap.repeats),
        Clue("has other kinds of value in its columns", 1.0, differs),
        Clue(
            "has another number of columns", 2.0, differs and _has_other_width(block, above, below)
        ),
        Clue("has a header styled as none of the data is", 0.75, touches and _is_styled(below)),
        Clue(f"lies under {rows}, at least {settings.blank_rows}", 1.75, far),
        Clue(f"lies under {rows}, and in other columns", 1.75, moved),
        Clue(
            "goes on as a list of names and values", -3.0, not widest and _is_in_pairs(block, below)
        ),
        Clue("follows with no gap and no title", -1.5, touches),
        Clue(
            "says the same over each column",
            -3.5,
            len(words) > 4 and len(set(words)) <= 2 and not _is_styled(below),
        ),
    ]
    call = YesOrNo(clues)
    if (sure and titled) or not (call.yes or call.is_close):
        return call, clear
    if (not clear or block.figures[first] == 1) and total_lines(
        block, np.arange(after, first + 1), 0
    ).any():
        clues.append(Clue("begins with a total of the rows above", -6.0, True))
    return YesOrNo(clues), clear or differs


def _goes_on(block: Block, above: Positions, first: int, titled: bool) -> bool:
    """The row at `first` is a record like those above: no gap, however long, ends the table."""
    shape, upper = block.shape[first], block.shape[above]
    if not len(above) or counting_rows(block, np.array([first]))[0]:
        return False
    figures, used = (upper >= Shape.DATE).any(axis=0), upper.any(axis=0)
    words = ((upper == Shape.WORDS) | (upper == Shape.MIXED)).any(axis=0)
    fits = np.where(shape >= Shape.DATE, figures, words | (shape < Shape.WORDS) & used)[shape > 0]
    stressed = block.cells.stressed(block.ids[np.append(above, first)]).sum(axis=1)
    is_plain = not titled and stressed[-1] <= stressed[:-1].max()
    has_proof = block.numbers[first] or (is_plain and bool(block.figures[first]) == figures.any())
    lower, usual = block.shape[first : first + 5].any(axis=0), (upper > 0).mean(axis=0) > 0.5
    in_line = (lower & used).sum() >= max(0.5 * lower.sum(), 0.75 * usual.sum())
    return bool(fits.mean() >= 0.8 and has_proof and in_line)


def _names_its_columns(reading: Reading, row: int) -> bool:
    """It has a header, at or after this row, for at least half of them."""
    block = reading.block
    if not reading.head:
        return True
    if reading.top == reading.data or reading.data == len(block) or block.rows[reading.data] <= row:
        return False
    over_figures = block.ids[reading.data - 1, reading.body.holds >= Shape.DATE]
    words = block.cells.texts(over_figures).tolist()
    is_record = len(words) > 1 and len(set(words)) == 1 and reading.data - reading.top == 1
    if is_record and len(set(over_figures)) > 1 and not _is_styled(reading):
        return False  # "on request" for each price
    if np.count_nonzero(block.numbers[: reading.top] > 1) > _MOST_FIELD_ROWS:
        return False  # records would become titles
    named = any_in_rows(block.ids[reading.top : reading.data].T >= 0)[reading.body.holds > 0]
    return bool(
        named.mean() >= 0.5 if reading.is_clear else named.all() and reading.header_points > 1
    )


def _has_label_of_data(reading: Reading) -> bool:
    if not reading.head:
        return False
    last, first = reading.block.cells.texts(
        reading.block.ids[reading.data - 1 : reading.data + 1, 0]
    )
    return last == first != "" and reading.header_points < 2 * CLEAR_HEADER


def _is_in_pairs(block: Block, below: Reading) -> bool:
    return replace(below.body, block=block).is_pairs and not _is_styled(below) and bool(below.head)


def _is_styled(reading: Reading) -> bool:
    block, header = reading.block, slice(reading.top, reading.data)
    stressed = block.cells.stressed(block.ids[header][block.own[header]])
    return bool(
        len(stressed) and stressed.all() and not block.cells.stressed(reading.body.ids).all()
    )


def _has_other_columns(block: Block, above: Positions, below: Reading) -> bool:
    """Fewer than half of the columns in use on either side of the gap are in use on both."""
    upper = {*block.columns[(block.ids[above] >= 0).any(axis=0)].tolist()}
    several: Flags = ~below.block.lone
    lower = {*below.block.columns[(below.block.ids[several] >= 0).any(axis=0)].tolist()}
    return bool(
        several.sum() > 1 and len(above) > 1 and 2 * len(upper & lower) < len(upper | lower)
    )


def _has_other_width(block: Block, above: Positions, below: Reading) -> bool:
    """The rows above all fill so many columns, and its header and first rows another number."""
    upper, lower = set(block.count[above[-3:]]), set(below.block.count[below.top : below.data + 3])
    return len(upper) == len(lower) == 1 and upper != lower


def _has_other_kinds(block: Block, above: Positions, below: Reading) -> bool:
    """A quarter of the columns change between nothing, words, dates and numbers."""
    kind = np.array([0, 0, 1, 1, 1, 2, 3, 3])  # by `Shape`
    upper, lower = kind[block.shape[above]].max(axis=0), np.zeros(len(block.columns), int)
    rows = below.block.shape[below.data : below.data + 3]
    lower[np.searchsorted(block.columns, below.block.columns)] = kind[rows].max(axis=0)
    return bool(4 * np.count_nonzero(upper != lower) >= np.count_nonzero(upper | lower))


def _is_ruled_through(block: Block, first: int, settings: Settings) -> bool:
    """The empty row above is part of a grid of borders, as on a form not yet filled in."""
    looks = block.cells.looks(slots(block.cells.sheet, block.rows[[first]] - 1, block.columns))
    return bool(looks["sides"].mean() * settings.border_weight > 0.7)
