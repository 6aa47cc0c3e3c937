"""How one date or time is written: where each of its fields lies."""

import functools
import re
from typing import NamedTuple

from ..words.periods import ERAS, MONTHS, THAI_MONTHS

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,?\s)?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_NAME = r"(?P<name>[a-zà-ÿа-я]{3,10})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,3})0*)?)?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?"
)
_DATES = (
    r"(?P<year>\d{4})(?P<between>[-/.])(?P<month>\d\d?)(?P=between)(?P<day>\d\d?)",
    # Which of these two is the day is for the whole column to say.
    rf"(?P<day>\d\d?)(?P<either>[-/]|\. ?)(?P<month>\d\d?)(?P=either){_YEAR}",
    rf"{_DAY}(?:\.?\s|[-/]|\sde\s|\sof\s){_NAME}(?:,?\s|[-/]|\sde\s){_YEAR}",
    rf"{_DAY}\s?(?P<name>{'|'.join(map(re.escape, THAI_MONTHS))})\.?\s?(?P<year>\d{{4}})",
    rf"{_NAME}[-\s]{_DAY}(?:,\s?|[-\s])(?P<year>\d{{4}})",
    rf"(?P<era>{'|'.join(ERAS)})?(?P<year>(?(era)\d\d?|\d{{4}}))[年년]\s?"
    r"(?P<month>\d\d?)[月월]\s?(?P<day>\d\d?)[日일]",
)
_PATTERNS = [
    re.compile(pattern.replace(r"\d", "[0-9]"), re.IGNORECASE)
    for pattern in (
        *(rf"\s*{_WEEKDAY}{day}(?:(?:T|,?\s){_CLOCK})?\s*" for day in _DATES),
        rf"\s*{_CLOCK}\s*",
    )
]
_RUN_TOGETHER = re.compile("(?P<year>[0-9]{4})(?P<month>[0-9]{2})(?P<day>[0-9]{2})")
_TWO_NUMBERS = re.compile("[0-9][^0-9]+[0-9]|[0-9]{8}")
_LONGEST = 60  # characters

FIELDS = ("year", "month", "day", "hour", "minute", "second", "fraction")


class DateForm(NamedTuple):
    places: tuple[tuple[int, int], ...]  # the first byte and the length of each of FIELDS
    month: int  # given by name, or 0
    era: int  # to add to the year
    half: str  # "a" or "p" on a twelve-hour clock
    either: str  # what stands between a day and a month that could be the other way round

    def digits(self, field: str) -> int:
        return self.places[FIELDS.index(field)][1]

    @property
    def short_year(self) -> bool:
        return self.digits("year") == 2 and not self.era


def form_of(text: str, forced: bool = False) -> DateForm | None:
    """`forced` also takes what is more often something else: 20240131, 3-1-10, 12:30."""
    return _form(text, forced) if len(text) <= _LONGEST and _TWO_NUMBERS.search(text) else None


@functools.lru_cache(maxsize=4096)  # the same few shapes come in table after table
def _form(text: str, forced: bool) -> DateForm | None:
    patterns = [*_PATTERNS, _RUN_TOGETHER] if forced else _PATTERNS
    found = next(filter(None, (pattern.fullmatch(text) for pattern in patterns)), None)
    if not found:
        return None
    said = {group: value for group, value in found.groupdict().items() if value}
    name = said.get("name", "").lower()
    month = MONTHS.get(name) or THAI_MONTHS.get(name, 0)
    places = tuple(
        (len(text[: found.start(field)].encode()), len(said[field])) if field in said else (0, 0)
        for field in FIELDS
    )
    half, either = said.get("half", "").lower(), said.get("either", "").strip()
    era = ERAS[said["era"]].year - 1 if "era" in said else 0
    form = DateForm(places, month, era, half, either)
    if "name" in said and not month:
        return None
    return form if forced or not _is_something_else(form) else None


def _is_something_else(form: DateForm) -> bool:
    if not form.digits("year"):  # 12:30 may be minutes and seconds, a score or a verse
        return not (form.half or form.digits("second"))
    unpadded = min(form.digits("day"), form.digits("month")) == 1
    return form.short_year and form.either in ("-", ".") and unpadded  # a record, or a version
