"""Values that speak against how a setting or a person, perhaps last month, said to read them."""

from dataclasses import replace

from ...model.doubt import Doubt
from ...model.draft import Draft
from ...model.phrases import quoted
from ...model.sheet import Kind
from ...settings import Settings
from ...values.choices import TypeChoice
from ...values.columns import Candidates
from ...values.dates import DAY_FIRST, MONTH_FIRST, read_dates
from ...values.number_forms import COMMA, POINT
from ...values.numbers import read_numbers
from .doubts import answer, meaning, where

_OPPOSITE = {COMMA: POINT, POINT: COMMA, DAY_FIRST: MONTH_FIRST, MONTH_FIRST: DAY_FIRST}
_WAYS = (("decimal_mark", Kind.NUMBER, read_numbers), ("date_order", Kind.DATE, read_dates))


def contradiction(draft: Draft, at: int, column: Candidates, settings: Settings) -> Doubt | None:
    texts, choice = column.texts, column.choice
    if not texts or column.rows is None or (column.readings and column.readings[0].all_fit):
        return None
    for setting, kind, read in _WAYS:
        told = choice.convention if choice and choice.convention in _OPPOSITE else ""
        told = told or getattr(settings, setting)
        if told not in _OPPOSITE or (choice and choice.kind != kind):
            continue
        own, other = (read(texts, [way], "", bool(choice)) for way in (told, _OPPOSITE[told]))
        # A setting is for all columns, also for those of text with a number here and there.
        if not other or not (choice or (other[0].all_fit and not other[0].objection)):
            continue
        against = other[0].fits & ~own[0].fits if own else other[0].fits
        if against.any():
            first = int(against.argmax())
            cell, place = where(draft, at, column.rows[first])
            way = f"with a decimal {told}" if kind == Kind.NUMBER else told
            message = (
                f"{quoted(draft.names[at])} is to be read {way}, but {quoted(texts[first])} "
                f"in {cell} is written the other way."
            )
            label = f"It is {meaning(other[0], first)}: read the column that way"
            turn = answer(label, draft, [at], TypeChoice(kind, _OPPOSITE[told]))
            for_file = {} if choice else {setting: _OPPOSITE[told]}
            return Doubt(message, place, (replace(turn, file_settings=for_file),))
    return None
