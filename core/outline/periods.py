"""Labels that name a stretch of time."""

from collections.abc import Sequence

from ..values.date_forms import form_of
from ..values.marks import split_mark
from ..words.periods import TIME_HEADER, period_kind


def names_time(header: str) -> bool:
    return bool(TIME_HEADER.search(header))


def period_named(label: str) -> str:
    """ "Year", "Quarter", "Month", "Date" or ""."""
    return _bare_period(split_mark(label)[0] if label[:4].isdigit() else label)


def are_years(labels: Sequence[str]) -> bool:
    """All of them, some perhaps with a mark, as 2023p."""
    return {period_named(label) for label in labels if label} == {"Year"}


def _bare_period(label: str) -> str:
    return period_kind(label) or ("Date" if form_of(label) else "")


def period_of(labels: Sequence[str]) -> str:
    """The period that most of the labels name, if any."""
    if are_years(labels):
        return "Year"
    found = [_bare_period(label) for label in labels if label]
    return next((name for name in dict.fromkeys(found) if found.count(name) * 2 > len(found)), "")
