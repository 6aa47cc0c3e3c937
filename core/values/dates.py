"""A column of texts read as dates, or as times of day."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..model.sheet import DAY, Flags, Kind
from .cells import Floats
from .date_forms import BUDDHIST_YEARS, FIELDS, DateForm, form_of
from .shapes import Conversion, Guess, Texts, utf8_bytes

DAY_FIRST, MONTH_FIRST = "day first", "month first"
DATE_ORDERS = (DAY_FIRST, MONTH_FIRST)
FIRST_SHORT_YEAR = 1950  # as on Windows, 49 is 2049 and 50 is 1950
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


def read_dates(texts: Texts, orders: Sequence[str], forced: bool) -> list[Conversion]:
    """The best reading under these orders; two when they give different dates."""
    fits, forms = _forms(texts, forced, with_date=True)
    if not forms:
        return []
    dated = texts.only(fits)
    year, month, day, *clock = _fields(dated, forms)
    month += np.array([form.month for form in forms])[dated.shape_ids]
    year += np.array([form.era for form in forms])[dated.shape_ids]
    short = dated.having([form.short_year for form in forms])
    year[short] = FIRST_SHORT_YEAR + (year[short] - FIRST_SHORT_YEAR) % 100
    guess = A_CENTURY if short.any() else None
    if (buddhist := are_buddhist(year)).any():
        year, guess = year - BUDDHIST_YEARS * buddhist, BUDDHIST
    elif _within(year, _HIJRI_RANGE).all() and not any(form.month for form in forms):
        guess = _WESTERN
    seconds = _seconds(dated, forms, *clock)

    either = dated.having([bool(form.either) for form in forms]) & (day != month)
    readings = []
    for order in orders if either.any() else [""]:
        swap = either & (order == MONTH_FIRST)
        numbers = np.full(len(texts), np.nan)
        days = days_of(year, np.where(swap, day, month), np.where(swap, month, day))
        numbers[texts.having(fits)] = days * DAY + seconds
        readings.append(Conversion(Kind.DATE, numbers, order, guess=guess))
    most = max(reading.fits.sum() for reading in readings)
    best = [reading for reading in readings if reading.fits.sum() == most > 0]
    # Nobody writes the month first with dots between, or in Thailand.
    return best[:1] if {form.either for form in forms} <= {"", "."} or guess is BUDDHIST else best


def are_buddhist(years: Whole) -> Flags:
    """A few such years among others are only a program's way to say "never"."""
    found = _within(years, _BUDDHIST_RANGE)
    return found if 2 * found.sum() > len(years) else np.zeros_like(found)


def _within(years: Whole, limits: tuple[int, int]) -> Flags:
    return (years >= limits[0]) & (years <= limits[1])


def read_times(texts: Texts, forced: bool) -> list[Conversion]:
    fits, forms = _forms(texts, forced, with_date=False)
    if not forms:
        return []
    timed = texts.only(fits)
    numbers = np.full(len(texts), np.nan)
    numbers[texts.having(fits)] = _seconds(timed, forms, *_fields(timed, forms)[3:])
    return [Conversion(Kind.TIME, numbers)]


def _forms(texts: Texts, forced: bool, with_date: bool) -> tuple[list[bool], list[DateForm]]:
    found = [form_of(shape, forced) for shape in texts.shapes]
    fits = [form is not None and bool(form.digits("year")) == with_date for form in found]
    return fits, [form for form, fit in zip(found, fits, strict=True) if form and fit]


def _fields(texts: Texts, forms: list[DateForm]) -> list[Whole]:
    """Each of FIELDS for every text, read straight from its bytes; 0 where it has none."""
    data, starts = utf8_bytes(texts.pool)
    places = np.array([form.places for form in forms])
    origins, fields = starts[texts.ids], []
    for field in range(len(FIELDS)):
        value = np.zeros(len(texts), np.int64)
        if longest := places[:, field, 1].max():
            first, length = places[texts.shape_ids, field].T
            for place in range(longest):
                digit = data.take(origins + first + place, mode="clip") - ord("0")
                value = np.where(place < length, value * 10 + digit, value)
        fields.append(value)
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
