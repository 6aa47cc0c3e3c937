"""How a draft writes its values. An action changes nothing in how the rest of them are read."""

from functools import partial

import numpy as np

from ..model.draft import Draft
from ..settings import Settings
from .choices import CHOICES
from .columns import Candidates, candidates_for
from .conventions import Habits, as_codes, settle
from .number_forms import DECIMAL_MARKS, forms_of

_SWAPPED_MARKS = str.maketrans(".,", ",.")


def habits_of(draft: Draft, settings: Settings, columns: list[Candidates] | None = None) -> Habits:
    before = partial(habits_of, draft.made_out, settings) if draft.made_out else None
    return Habits(draft.sheet, columns or candidates_of(draft, settings), settings, before)


def candidates_of(draft: Draft, settings: Settings) -> list[Candidates]:
    columns = [
        candidates_for(draft.sheet, ids, name, settings, CHOICES.get(column.read_as))
        for column, name, ids in zip(draft.columns, draft.names, draft.ids.T.copy(), strict=True)
    ]
    return [_still_codes(draft, at, one) for at, one in enumerate(columns)]


def _still_codes(draft: Draft, at: int, column: Candidates) -> Candidates:
    """10115 stays a code when the row of 01067 is left out."""
    before, texts = draft.made_out, column.texts
    if not (before and texts and column.readings) or column.choice:
        return column
    width = len(texts.shapes[0])
    if width < 2 or not all(one.isdigit() and len(one) == width for one in texts.shapes):
        return column
    own = [one.identity == draft.columns[at].identity for one in before.columns]
    gone = before.sheet.shown(before.ids[~np.isin(before.rows, draft.rows)][:, own].ravel())
    if any(text.isdigit() and text[0] == "0" and len(text) == width for text in gone):
        return as_codes(column, "a row that was left out has zeros in front")
    return column


def as_in_column(draft: Draft, at: int, texts: list[str]) -> list[str]:
    """Typed among 4,25 and 1.250, 3.75 is 3,75: it would else spoil how they are read."""
    needed = [set(forms_of(text)) if "." in text or "," in text else set() for text in texts]
    if all(len(marks) != 1 for marks in needed):
        return texts
    habits = habits_of(draft, draft.settings)
    column = habits.columns[at]
    reading = settle(column, habits) if column.readings else None
    if not reading or reading.objection or reading.convention not in DECIMAL_MARKS:
        return texts
    return [
        text.translate(_SWAPPED_MARKS) if marks and reading.convention not in marks else text
        for text, marks in zip(texts, needed, strict=True)
    ]
