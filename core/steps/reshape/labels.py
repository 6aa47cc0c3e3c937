"""The columns that earlier steps added, and those that a Reshape step adds."""

import numpy as np

from ...model.corrections import Corrections, Decision
from ...model.draft import Draft
from ...model.fate import Fate


def first_own_column(draft: Draft) -> int:
    """The position of the first column that is not made of section labels."""
    return next((at for at, column in enumerate(draft.columns) if column.fate != Fate.SECTION), 0)


def without_left_out(draft: Draft, corrections: Corrections) -> Draft:
    """The Columns step comes too early for the columns that a Reshape step adds."""
    gone = np.array(
        [
            bool(column.correction(Decision.LEAVE_OUT_COLUMN, corrections))
            for column in draft.columns
        ]
    )
    return draft if gone.all() else draft.without_columns(gone, Fate.LEFT_OUT)
