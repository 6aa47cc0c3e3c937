"""Labels that name a stretch of time."""

import re
from collections.abc import Sequence

from ..values.date_forms import form_of
from ..values.marks import split_mark
from ..words.periods import MONTHS

_PERIODS = {
    "Year": re.compile(r"(?:FY ?)?(?:1[6-9]|2[01])\d\d(?:[-/–]\d\d(?:\d\d)?)?(?:年度?)?", re.I),
    "Quarter": re.compile(r"(?:Q|Qtr|Quarter) ?[1-4]|[1-4]Q|第[1-4１-４]四半期", re.I),
    "Month": re.compile(rf"(?:{'|'.join(MONTHS)})\.?(?:[- ]\d\d(?:\d\d)?)?|\d\d?月", re.I),
}
_TIME = re.compile(
    r"\b(?:year|yr|fy|quarter|month|week|day|date|period|time|jahr|quartal|monat|datum|ann[ée]e|mois"
    r"|a[ñn]o|mes|fecha|anno|jaar|år|rok|год)s?\b|[年月日期]",
    re.IGNORECASE,
)


def names_time(header: str) -> bool:
    return bool(_TIME.search(header))


def period_named(label: str) -> str:
    """ "Year", "Quarter", "Month", "Date" or ""."""
    return _bare_period(split_mark(label)[0] if label[:4].isdigit() else label)


def are_years(labels: Sequence[str]) -> bool:
    """All of them, some perhaps with a mark, as 2023p."""
    return {period_named(label) for label in labels if label} == {"Year"}


def _bare_period(label: str) -> str:
    named = (name for name, pattern in _PERIODS.items() if pattern.fullmatch(label))
    return next(named, "") or ("Date" if form_of(label) else "")


def period_of(labels: Sequence[str]) -> str:
    """The period that most of the labels name, if any."""
    if are_years(labels):
        return "Year"
    found = [_bare_period(label) for label in labels if label]
    return next((name for name in dict.fromkeys(found) if found.count(name) * 2 > len(found)), "")
