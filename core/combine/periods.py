"""The day, month or quarter in a name such as sales_2025_03 or "Sales March 2025 final"."""

import re
from collections.abc import Sequence

from ..words.periods import MONTHS

_YEAR, _GAP = r"(?P<year>(?:19|20)\d\d)", "[-_. ]"
_MONTH, _DAY = r"(?P<month>0[1-9]|1[0-2])", r"(?P<day>0[1-9]|[12]\d|3[01])"
_NAME = rf"(?<![^\W\d_])(?P<name>{'|'.join(MONTHS)})(?![^\W\d_])"
_QUARTER = r"(?<![^\W\d_])(?P<name>Q[1-4])"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}{_GAP}?{_MONTH}{_GAP}?{_DAY}",
        rf"{_DAY}[.]{_MONTH}[.]{_YEAR}",  # with other signs, the month may come first
        rf"{_NAME}{_GAP}?{_YEAR}",
        rf"{_YEAR}{_GAP}?{_NAME}",
        rf"{_YEAR}{_GAP}?{_MONTH}",
        rf"{_YEAR}{_GAP}(?P<month>[1-9]|0[1-9]|1[0-2])",
        rf"(?<!\d{_GAP}){_MONTH}{_GAP}{_YEAR}",
        rf"{_QUARTER}{_GAP}?{_YEAR}",
        rf"{_YEAR}{_GAP}?{_QUARTER}",
    )
] + [re.compile(_NAME, re.IGNORECASE), re.compile(rf"{_QUARTER}(?!\d)", re.IGNORECASE)]


def periods_in(texts: Sequence[str]) -> list[str]:
    """One for each, if each has exactly one of the same form; or else all blank.

    As with any part that tells names apart, a year that they all share is left off a month's name.
    """
    for form in _FORMS:
        found = [list(form.finditer(text)) for text in texts]
        if all(len(own) == 1 for own in found):
            parts = [own[0].groupdict() for own in found]
            one_year = len({own.get("year") for own in parts}) == 1
            return [_written(own, one_year) for own in parts]
    return [""] * len(texts)


def _written(parts: dict[str, str], one_year: bool) -> str:
    if "name" in parts:
        return parts["name"] if one_year else f"{parts['name']} {parts['year']}"
    return "-".join(parts[key].zfill(2) for key in ("year", "month", "day") if key in parts)
