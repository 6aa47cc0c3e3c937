"""Firm rules about a header. They overrule the clues, so that an absurd reading can't win."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...words.headings import PIVOT_CAPTION
from ...words.labels import asks_for_a_value
from ...words.notes import NOTE_LABEL, UNIT, UNIT_LABEL
from ..evidence.forms import field_rows
from ..evidence.shapes import Shape
from ..evidence.wording import starting
from .top_rows import TopRows

_COLUMN_NUMBER = re.compile(r"[(\[（]?-?(\d\d?)[)\]）.]?(\s*[=(].*)?")
_EXPLAINS_A_SIGN = re.compile(r"\S{1,3}(\s*[=:]| [-–] )\s*\w{3}")
_LOOKS = ("bold", "fill", "sides", "th")

RECORD = "has a label and values, and the columns have their names without it"
CAPTION = "is worded as a field, a legend or a pivot table's caption is"
UNLIKE_A_LEVEL = "groups no columns, and the header names them all without it"
NUMBERING = "numbers the columns"


def overruled(rows: TopRows, top: int, data: int) -> tuple[int, int, dict[int, str]]:
    """The header's `top` and `data` as the rules have them, and why for each row that they move."""
    why = {}
    if top < data < rows.size - 1 and _numbers_the_columns(rows, data):
        why[data], data = NUMBERING, data + 1
    if record := next((at for at in range(top + 1, data) if _is_record(rows, top, at)), None):
        why[record], data = RECORD, record
    while top + 1 < data and (reason := _why_no_level(rows, top, data)):
        why[top], top = reason, top + 1
    return top, data, why


def _is_record(rows: TopRows, top: int, at: int) -> bool:
    """It is data, though its values look like years or say the same in each column."""
    block, holds, own = rows.block, rows.body.holds, rows.own[at]
    shape, first = block.shape[at], block.first[at]
    is_label = rows.at_left[at] and (shape[first] >= Shape.DATE or holds[first] < Shape.DATE)
    is_styled = sum(look[at] for look in rows.stress) >= 0.5 and not block.numbers[at]
    is_merged = (rows.ids[at] >= 0).sum() > 1.5 * rows.count[at] and not rows.reached[at]
    if not is_label or is_styled or is_merged or rows.lone[at] or rows.calendar[at]:
        return False
    words = rows.texts[
        at, own & (shape >= Shape.SIGN) & (shape < Shape.DATE) & (holds >= Shape.DATE)
    ]
    gives_units = UNIT_LABEL.match(rows.first_texts[at]) or starting(UNIT, words).any()
    if gives_units or len(set(words)) > max(1, block.numbers[at]) or _numbers_the_columns(rows, at):
        return False
    above = _paths(rows, top, at)
    parted = (above[1:] == above[:-1]) & (rows.texts[at, 1:] != rows.texts[at, :-1])
    names = own & ((above == "") | np.append(parted, False) | np.append(False, parted))
    return bool(names.sum() < max(1, rows.count[at] / 4))


def _paths(rows: TopRows, top: int, data: int) -> NDArray[np.object_]:
    """For each column, all that these rows say over it."""
    return np.asarray(rows.texts[top:data].sum(axis=0))


def _numbers_the_columns(rows: TopRows, at: int) -> bool:
    """As 1 2 3 or (1) (2) (3). A first row of data may count too, but not over words."""
    block, own, holds = rows.block, rows.own[at], rows.body.holds
    if (block.shape[at] >= Shape.MIXED).sum() < max(3, 0.6 * rows.body.width):
        return False
    texts = rows.texts[at, own].tolist()
    numbers = [int(match[1]) for match in map(_COLUMN_NUMBER.fullmatch, texts) if match]
    in_turn = sum(b == a + 1 for a, b in pairwise(numbers))
    if in_turn < max(2, 0.7 * (len(texts) - 1)) or numbers[0] > 2:
        return False
    over_words = (
        own & (block.shape[at] == Shape.NUMBER) & (holds > Shape.SIGN) & (holds < Shape.NUMBER)
    )
    return bool(over_words.any() or not texts[-1][0].isdigit() or rows.unlike[at] > 0.8)


def _why_no_level(rows: TopRows, at: int, data: int) -> str:
    """Of a title, a field or a legend that touches a header; "" for any other row."""
    columns, widest = np.flatnonzero(rows.own[at]), rows.count[at + 1 : data].max()
    is_thin = len(columns) < widest and len(columns) <= max(4, widest / 2)
    if not is_thin or rows.calendar[at] or rows.reached[at + 1]:
        return ""
    if asks_for_a_value(rows.first_texts[at]) and rows.block.figures[at]:
        return CAPTION
    below = _paths(rows, at + 1, data)
    names = below[below != ""]
    needs_groups = len(set(names)) < len(names) - 1
    merged = rows.block.cells.width(rows.ids[at, columns]) > 1
    is_field = len(columns) == 2 and not (merged[0] or needs_groups)  # its value may be merged
    if (below[columns] == "").any() or (merged.any() and not is_field):
        return ""
    if _is_worded_so(rows, at):
        return CAPTION
    if merged.any() or (rows.body.left < columns[0] == rows.block.first[at + 1] and data - at > 2):
        return ""
    # Labels of groups stand apart, or begin over the first values.
    over_values = columns[0] == rows.body.labels < len(below) - 1
    may_group = (np.diff(columns) > 1).any() if len(columns) > 1 else over_values
    differs, matches = _looks_beside_header(rows, at, data)
    if may_group:
        return UNLIKE_A_LEVEL * (differs and not needs_groups)
    return UNLIKE_A_LEVEL * bool(differs or (not matches and 2 * len(columns) <= widest))


def _is_worded_so(rows: TopRows, at: int) -> bool:
    """As a pivot table's caption, a legend, or labels that each have a value right beside them."""
    columns = np.flatnonzero(rows.own[at])
    texts = rows.texts[at, columns].tolist()
    if PIVOT_CAPTION.match(texts[0]) or NOTE_LABEL.fullmatch(texts[0]):
        return True
    is_pairs = len(texts) % 2 == 0 and (np.diff(columns)[::2] == 1).all()
    is_fields = is_pairs and field_rows(rows.block, np.array([at]), likely=np.ones(1, bool))[0]
    return bool(is_fields or starting(_EXPLAINS_A_SIGN, texts).all())


def _looks_beside_header(rows: TopRows, at: int, data: int) -> tuple[bool, bool]:
    """Whether all its cells are plainer or larger than those under them; and styled as they are."""
    own, cells = rows.own[at], rows.block.cells
    under = rows.ids[at + 1 : data, own]
    ours = cells.looks(rows.ids[at, own])
    theirs = cells.looks(under[(under >= 0).argmax(axis=0), range(len(ours))])
    lacks = [(ours[look] == 0) & (theirs[look] > 0) for look in _LOOKS]
    telling = _LOOKS if len(ours) > 1 else _LOOKS[1:]  # a title is bold too
    shares = [(ours[look] == theirs[look]) & (ours[look] > 0) for look in telling]
    differs = np.any(lacks, axis=0) | (ours["size"] > theirs["size"] + 1)
    return bool(differs.all()), bool(np.any(shares, axis=0).all())
