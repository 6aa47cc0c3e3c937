"""What the words alone say about a piece of a printed page."""

import re
from functools import lru_cache

from ...words.currencies import DEBIT_OR_CREDIT, LIKELY_CURRENCY
from ...words.periods import MONTHS
from ...words.totals import CHARGE, name_totals

BULLET = re.compile(r"[•·▪■●○◦‣►➢\ue000-\uf8ff]")
LIST_MARK = re.compile(r"\(?(?:\d{1,2}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]?|\[\d+\]|[^\w\s]{1,3}")
TYPED_RULE = re.compile(r"(?=.*[-=_─━═]{3})[-=_─━═+ ]+")

_UNIT = rf"(?:{LIKELY_CURRENCY}|{DEBIT_OR_CREDIT})"
_FIGURE = re.compile(rf"(?:[-−(]?{_UNIT} ?)?[\W_]*\d[\d\W⁰-⁹¹²³]*(?: ?{_UNIT})?")
_AMOUNT = rf"(?:{_UNIT} ?)?\W?\d[\d.,\s]*[.,]\d\d(?: ?(?:{_UNIT}))?"
_PRICE = re.compile(
    rf"[a-z]{{2,5}} {_AMOUNT}|{_AMOUNT}[ /][^\W\d]{{1,6}}"
)  # "from 9.50", "4.00/kg"
_AS_OFTEN_A_LABEL = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\W?[⁰-⁹¹²³]?|\(\d\)|[A-Z]{3}.*%\W*")
_DATE = re.compile(
    r"\d{1,4}[-/.]\d\d?(?:[-/.]\d{0,4})?"
    r"|(?:\d\d?\.?[- /]?([^\W\d]{3,})\.?|([^\W\d]{3,})\.? ?\d\d?)(?:,?[- /]?\d\d(?:\d\d)?|,|-)?"
)
_REST_OF_A_DATE = re.compile(r"(?:19|20)\d\d|\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")


def is_figure(text: str) -> bool:
    """A number, an amount or a date in digits. Not a year, "(1)" or "VAT 20%"."""
    is_number = _FIGURE.fullmatch(text) or _PRICE.fullmatch(text)
    return bool(is_number) and not _AS_OFTEN_A_LABEL.fullmatch(text)


def digits_of(text: str) -> int:
    """An amount in its smallest unit and without its sign, however it is written."""
    return int("".join(filter(str.isdecimal, text))[:18] or 0)


def is_date(text: str) -> bool:
    """With a day and a month."""
    found = _DATE.fullmatch(text)
    return bool(found and (found[1] or found[2] or "may").lower() in MONTHS)


def ends_a_date(upper: str, lower: str) -> bool:
    """Whether a year or a time stands under its day."""
    return bool(_REST_OF_A_DATE.fullmatch(lower)) and is_date(upper)


@lru_cache(maxsize=1024)
def names_a_sum(text: str) -> bool:
    """As the lines under a bill's items do."""
    return bool(CHARGE.search(text) or name_totals([text])[0])
