"""Which columns name a row and which hold its values; and columns that a step adds."""

import numpy as np

from ...model.corrections import Action, Corrections
from ...model.draft import Draft
from ...model.fate import Fate
from ...model.sheet import Kind, as_text
from ...values.number_forms import is_mark, may_be_number

_LOOKED_AT = 40  # cells of a column; this only tells labels from values, and drops nothing


def holds_numbers(draft: Draft, column: int) -> bool:
    """Whether most of it is numbers, stored or typed."""
    cells = draft.ids[draft.filled[:, column], column]
    cells = cells[:: len(cells) // _LOOKED_AT + 1]
    if not len(cells) or (draft.sheet.kind[cells] == Kind.NUMBER).all():
        return bool(len(cells))
    texts = [text for text in map(as_text, draft.sheet.values(cells)) if not is_mark(text)]
    return sum(map(may_be_number, texts)) * 2 >= len(texts)


def first_own_column(draft: Draft) -> int:
    """The position of the first column that is not made of section labels."""
    return next((at for at, column in enumerate(draft.columns) if column.fate != Fate.SECTION), 0)


def without_left_out(draft: Draft, corrections: Corrections) -> Draft:
    """The Columns step comes too early for the columns that a Reshape step adds."""
    gone = np.array(
        [bool(column.correction(Action.LEAVE_OUT_COLUMN, corrections)) for column in draft.columns]
    )
    return draft if gone.all() else draft.without_columns(gone, Fate.LEFT_OUT)
