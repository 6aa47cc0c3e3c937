"""Whether a piece of a sheet is a table, or a form, a legend or loose text."""

import numpy as np

from ...model.corrections import Correction, Decision
from ...model.grid import any_in_rows
from ...words.labels import FIELD
from ...words.notes import NOTE
from ..evidence.clues import Clue, YesOrNo
from ..evidence.forms import field_rows, is_in_layers, is_in_turns
from ..evidence.shapes import Shape
from ..evidence.wording import starting
from ..rows.reading import Reading, best_reading

TOO_FEW = "It has too few rows with more than one value."
_MOST_ROWS = 60
_SMALL = 8  # rows of data
_LONGEST_ITEM = 40  # characters


def why_no_table(reading: Reading) -> str:
    """Why a block of a worksheet is loose text and not a table; "" when it is one."""
    if not reading.head or reading.is_declared:
        return ""
    block = reading.block
    rows = np.arange(reading.data, reading.end)
    if block.lone.all():
        is_column = reading.is_clear and len(rows) >= 3 and block.figures[rows].mean() > 0.8
        return "" if is_column else "It is lines of text, one to a row."
    several = rows[~block.lone[rows]]
    is_list = reading.is_clear and len(rows) >= 3 and block.count[reading.data - 1] >= 3
    if len(several) < (1 if reading.is_clear else 3) and not is_list:
        return TOO_FEW
    if not reading.is_clear:
        first = block.cells.texts(block.first_ids[several[:_MOST_ROWS]])
        if (starting(FIELD, first) | starting(NOTE, first)).mean() >= 0.5:
            return "It is a list of names and values, or of notes."
    return ""


def table_beside(reading: Reading, table: Reading) -> Reading | None:
    """What has its header in line with a table's, and is too much to be remarks on it."""
    block = reading.block
    if len(block.columns) > 1:
        in_line = reading.box.top == table.box.top and reading.end - reading.data > 1
        return reading if in_line and reading.is_clear and not reading.body.is_pairs else None
    if table.top == table.data or block.rows[-1] <= table.box.bottom:
        return None
    at = np.flatnonzero(block.rows == table.block.rows[table.data - 1])
    short = np.median(block.cells.length(block.first_ids)) <= _LONGEST_ITEM
    if not len(at) or not short or NOTE.match(block.cells.texts(block.first_ids[at])[0]):
        return None
    edges = (Decision.HEADER_STARTS, Decision.HEADER_ENDS)
    header = tuple(Correction(edge, 0, int(block.rows[at[0]]), block.box.left) for edge in edges)
    return best_reading(block, reading.settings, header)


def solid_call(reading: Reading) -> YesOrNo:
    """Whether it is a table beside any other. If not, it is one only for want of a better."""
    if reading.is_declared or (not reading.head and len(reading.block.columns) > 2):
        return YesOrNo([Clue("is a plain table, or one of Excel's", 1.0, True)])
    block, body, clear = reading.block, reading.body, reading.is_clear
    rows = slice(reading.data, reading.end)
    count = reading.end - reading.data
    small = count <= _SMALL and block.count[rows].sum() <= 5 * _SMALL
    unlabelled = body.width <= 2 and body.holds[body.left] == Shape.NUMBER
    grid = not clear and count >= 3 and np.median(block.figures[rows]) >= 2
    amounts = (
        (body.holds[body.left + 1 :] == Shape.NUMBER) & (body.fullness[body.left + 1 :] > 0.7)
    ).any()
    may_be_form = count <= (_SMALL * 2 if clear else _MOST_ROWS) and not (
        clear and amounts and count > 1
    )
    at = np.arange(reading.top, reading.end)
    likely = np.full(len(at), not clear or block.figures[reading.top] > 0) & (not amounts)
    form = field_rows(block, at, likely).mean() if may_be_form else 0
    cells, width = block.cells, len(block.columns)
    is_dense = count > 1 and len(reading.header_words) == width <= block.count[rows].min() / 0.75
    full = (is_dense or count > _SMALL / 2) and _names_every_column(reading)
    vague, patchy = not clear and not full, clear and small and not full and not _is_whole(reading)
    spread = width == 2 and block.box.right - block.box.left > cells.width(body.ids[:, 0]).max()
    spread |= width == 2 and count <= 2 and not cells.stressed(block.ids[reading.top]).all()
    terms = body.width <= 2 and len(reading.header_words) < 2 and not amounts
    terms = terms and np.median(block.cells.length(body.ids), axis=0).max() > _LONGEST_ITEM
    in_turns = count <= _SMALL and (is_in_turns(reading.table) or is_in_layers(reading.table))
    return YesOrNo(
        [
            Clue("", 1.0, True),
            Clue("is numbers with no labels", -2.0, vague and unlabelled),
            Clue("is small, and has no clear header", -2.0, vague and small and not grid),
            Clue("is small, and its header is patchy", -1.5, patchy),
            Clue("is made of labels with a value each", -3.0, form >= 0.4),
            Clue("has labels and values in turn", -2.0, in_turns),
            Clue("is a list of names and values", -2.0, body.is_pairs and vague),
            Clue("is a few pairs of texts, as a form has", -2.0, small and spread and not amounts),
            Clue("is a list of sentences", -2.0, terms),
        ]
    )


def _names_every_column(reading: Reading) -> bool:
    """A word over each of several columns, or of two where it stands out from a longer list."""
    block, body, header = reading.block, reading.body, slice(reading.top, reading.data)
    named = any_in_rows(block.ids[header].T >= 0)[1:].all() and not block.figures[header].any()
    stressed = block.cells.stressed(block.ids[header]).all() and body.usual("bold").max() < 0.7
    is_list = stressed and reading.end - reading.data > _SMALL / 2
    return bool(named and len(reading.header_words) > 1 and (body.width >= 3 or is_list))


def _is_whole(reading: Reading) -> bool:
    """Its header names most columns, and numbers or styles leave no doubt that it is one."""
    block, body = reading.block, reading.body
    header, rows = slice(reading.top, reading.data), slice(reading.data, reading.end)
    used = any_in_rows(block.own[rows].T)[body.labels :]
    named = any_in_rows(block.ids[header].T >= 0)[body.labels :]
    if len(body.calendar):
        return True
    complete = named[used].sum() > 0.6 * used.sum() and block.count[header].sum() > used.sum() / 2
    stressed = block.cells.stressed(block.ids[header][block.own[header]]).mean() > 0.7
    full = block.count[header].max() >= 0.75 * body.width
    several = reading.end - reading.data > 1
    figures = block.numbers[rows].sum() >= 2 or (several and block.figures[rows].all())
    return bool(complete and (figures or (stressed and full and several)))
