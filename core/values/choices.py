"""What a person can ask a column to be, and which of their answers holds for a column."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model.corrections import Corrections, Decision
from ..model.draft import Draft
from ..model.fate import Fate
from ..model.sheet import Kind
from .dates import DAY_FIRST, MONTH_FIRST
from .number_forms import COMMA, POINT
from .sides import CREDIT_NEGATIVE, DEBIT_NEGATIVE

SWAPPED, BUDDHIST_YEAR = "swapped back", "Buddhist year"


class TypeChoice(NamedTuple):
    kind: Kind
    convention: str = ""


# Recipes store these words: never change one.
MENU = {
    "text": TypeChoice(Kind.TEXT),
    "number": TypeChoice(Kind.NUMBER),
    "number with decimal point": TypeChoice(Kind.NUMBER, POINT),
    "number with decimal comma": TypeChoice(Kind.NUMBER, COMMA),
    "date": TypeChoice(Kind.DATE),
    "date, day first": TypeChoice(Kind.DATE, DAY_FIRST),
    "date, month first": TypeChoice(Kind.DATE, MONTH_FIRST),
    "time": TypeChoice(Kind.TIME),
}
# With those that only the answer to a doubt asks for.
CHOICES = MENU | {
    "number, debits negative": TypeChoice(Kind.NUMBER, DEBIT_NEGATIVE),
    "number, credits negative": TypeChoice(Kind.NUMBER, CREDIT_NEGATIVE),
    "date, day and month swapped back": TypeChoice(Kind.DATE, SWAPPED),
    "date with a Buddhist year": TypeChoice(Kind.DATE, BUDDHIST_YEAR),
}


def choice_for(
    draft: Draft, at: int, corrections: Corrections, rows: NDArray[np.intp] | None = None
) -> tuple[TypeChoice | None, set[str]]:
    """A person's choice for a column, and the conventions that they gave for parts of it.

    A column that a step made from others, as Unpivot does, takes over what was said of those;
    with `rows`, of those that these rows come from.
    """
    column = draft.columns[at]
    if asked := column.correction(Decision.SET_TYPE, corrections):
        return CHOICES.get(asked.text), set()
    by_source = {
        one.column: CHOICES.get(one.text)
        for one in corrections
        if one.action == Decision.SET_TYPE and not one.added
    }
    if not by_source or column.sources or column.fate != Fate.DATA:
        return None, set()
    sources = np.unique(
        draft.sheet.column[draft.ids[draft.filled[:, at] if rows is None else rows, at]]
    )
    choices = {by_source.get(source) for source in sources.tolist()}
    if len(choices) == 1:
        return choices.pop(), set()
    return None, {choice.convention for choice in choices if choice} - {""}
