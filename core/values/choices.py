"""What a person can ask a column to be."""

from typing import NamedTuple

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
