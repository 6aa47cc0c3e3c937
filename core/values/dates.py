"""A column of texts read as dates, or as times of day."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..model.arrays import utf8_bytes
from ..model.sheet import DAY, Flags, Kind
from ..words.periods import BIRTH_HEADER, BUDDHIST_YEARS, DATE_HEADER
from .cells import Floats
from .date_forms import FIELDS, DateForm, form_of
from .shapes import Conversion, Guess, Texts

DAY_FIRST, MONTH_FIRST = "day first", "month first"
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST)
FIRST_SHORT_YEAR = 1950  # as on Windows, 49 is 2049 and 50 is 1950
_SURE_YEARS = (1970, 2039)  # 45 or 62 may be of either century
_RECENT = 2015
_EARLIEST_YEAR = 1000
_BUDDHIST_RANGE = (2440, 2620)
_HIJRI_RANGE = (1340, 1460)  # the last hundred years, by the moon or by the sun

A_CENTURY = Guess(
    f"years of two digits lie between {FIRST_SHORT_YEAR} and {FIRST_SHORT_YEAR + 99}",
    "of another century",
)
BUDDHIST = Guess(
    f"the years are Buddhist, and so {BUDDHIST_YEARS} ahead",
    "not of the Buddhist calendar",
    usual_in=r"\p{Thai}",
)
_WESTERN = Guess("the years are of the Western calendar", "of the Islamic or Persian calendar")

Whole = NDArray[np.int64]


def read_dates(texts: Texts, orders: Sequence[str], name: str, forced: bool) -> list[Conversion]:
    """The best reading under these orders; two when they give different dates."""
    fits, forms = _forms(texts, forced, with_date=True)
    if not forms:
        return []
    dated = texts.only(fits)
    year, month, day, *clock = _fields(dated, forms)
    if any(form.month for form in forms):
        month += np.array([form.month for form in forms])[dated.shape_ids]
    year, guess = _western(year, dated, forms)
    short_years: tuple[int, ...] = ()
    if guess is A_CENTURY:
        short = dated.having([form.short_year for form in forms])
        short_years = int(year[short].min()), int(year[short].max())
        named = all(form.month for form in forms)
        guess = None if _are_ordinary(year[short], day[short], name, named) else guess
    seconds = _seconds(dated, forms, *clock) if any(form.digits("hour") for form in forms) else 0

    ways = {"": (month, day)}
    if (either := dated.having([bool(form.either) for form in forms]) & (day != month)).any():
        swapped = np.where(either, day, month), np.where(either, month, day)
        ways = {order: swapped if order == MONTH_FIRST else (month, day) for order in orders}
    readings = []
    for order, way in ways.items():
        numbers = texts.spread(fits, days_of(year, *way) * DAY + seconds)
        readings.append(Conversion(Kind.DATE, numbers, order, guess=guess, short_years=short_years))
    most = max(reading.fitting for reading in readings)
    best = [reading for reading in readings if reading.fitting == most > 0]
    # Nobody writes the month first with dots between, or in Thailand.
    return best[:1] if {form.either for form in forms} <= {"", "."} or guess is BUDDHIST else best


def _western(year: Whole, texts: Texts, forms: list[DateForm]) -> tuple[Whole, Guess | None]:
    """The years in full and by our calendar, and what that assumes."""
    if any(form.era for form in forms):
        year = year + np.array([form.era for form in forms])[texts.shape_ids]
    if any(short := [form.short_year for form in forms]):
        full = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
        return np.where(texts.having(short), full, year), A_CENTURY
    latest = year.max()
    if latest >= _BUDDHIST_RANGE[0] and (buddhist := are_buddhist(year)).any():
        return year - BUDDHIST_YEARS * buddhist, BUDDHIST
    hijri = latest <= _HIJRI_RANGE[1] and year.min() >= _HIJRI_RANGE[0]
    return year, _WESTERN if hijri and not any(form.month for form in forms) else None


def _are_ordinary(years: Whole, first: Whole, name: str, month_named: bool) -> bool:
    """Whether years of two digits leave nothing to ask. `first` is the number they begin with."""
    low, high = years.min(), years.max()
    if BIRTH_HEADER.search(name) or low < _SURE_YEARS[0] or high > _SURE_YEARS[1]:
        return False
    # 24/03/05, 24/03/18 and 24/04/02 have the year first.
    if first.min() > 12 and first.max() < 30 and np.ptp(first) + 1 < high - low:
        return False
    # 01.02.03 may be numbering.
    return bool(month_named or DATE_HEADER.search(name) or low >= _RECENT)


def are_buddhist(years: Whole) -> Flags:
    """A few such years among others are only a program's way to say "never"."""
    found = (years >= _BUDDHIST_RANGE[0]) & (years <= _BUDDHIST_RANGE[1])
    return found if 2 * found.sum() > len(years) else np.zeros_like(found)


def read_times(texts: Texts, forced: bool) -> list[Conversion]:
    fits, forms = _forms(texts, forced, with_date=False)
    if not forms:
        return []
    timed = texts.only(fits)
    seconds = _seconds(timed, forms, *_fields(timed, forms)[3:])
    return [Conversion(Kind.TIME, texts.spread(fits, seconds))]


def _forms(texts: Texts, forced: bool, with_date: bool) -> tuple[list[bool], list[DateForm]]:
    found = [form_of(shape, forced) for shape in texts.shapes]
    fits = [form is not None and bool(form.digits("year")) == with_date for form in found]
    return fits, [form for form, fit in zip(found, fits, strict=True) if form and fit]


def _fields(texts: Texts, forms: list[DateForm]) -> list[Whole]:
    """Each of FIELDS for every text, read straight from its bytes; 0 where it has none."""
    data, starts = utf8_bytes(texts.pool)
    places = np.array([form.places for form in forms])
    origins, fields = starts[texts.ids], list(np.zeros((len(FIELDS), len(texts)), np.int64))
    for field, lengths in enumerate(places[:, :, 1].T.tolist()):
        if longest := max(lengths):
            # A row for each place, from the last digit backwards.
            back = np.arange(longest)[:, None]
            first, length = places[:, field].take(texts.shape_ids, axis=0).T
            digits = data.take(origins + first + length - 1 - back, mode="clip") - ord("0")
            fields[field] = (digits * (back < length) * 10**back).sum(axis=0)
    return fields


def days_of(year: Whole, month: Whole, day: Whole) -> Floats:
    """Days since 1970; NaN where the calendar has no such day."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    first, following = (
        start.astype("datetime64[D]").astype(np.int64) for start in (months, months + 1)
    )
    real: Flags = (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(real & (year >= _EARLIEST_YEAR), first + day - 1, np.nan)


def _seconds(
    texts: Texts, forms: list[DateForm], hour: Whole, minute: Whole, second: Whole, fraction: Whole
) -> Floats:
    """Seconds since midnight; NaN where no clock shows this."""
    halved = texts.having([bool(form.half) for form in forms])
    real = (hour <= np.where(halved, 12, 23)) & (minute < 60) & (second < 60)
    afternoon = texts.having([form.half == "p" for form in forms])
    hour = np.where(halved, hour % 12 + 12 * afternoon, hour)
    scale = np.array([10 ** form.digits("fraction") for form in forms])[texts.shape_ids]
    return np.where(real, hour * 3600 + minute * 60 + second + fraction / scale, np.nan)
