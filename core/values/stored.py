"""What a workbook's numbers and dates mean beyond their values: codes, units, misread dates."""

import functools
import math
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model.sheet import DAY, Kind
from ..words.currencies import CURRENCY
from ..words.periods import BUDDHIST_YEARS
from .cells import ColumnCells, Floats
from .dates import Whole, are_buddhist, days_of
from .formats.codes import DIGITS, Section, sections_of
from .number_forms import MINUS, PERCENT, TRIANGLES
from .units import UNITS

# What may be drawn in a code: letters in front, and signs between its digits.
_CODE = re.compile(r"[^\W\d]*[ (#/.-]*[0#](?:[0# ()/.-]*[0#])?\)?\s*")
_AROUND_A_UNIT = f"{MINUS}{TRIANGLES}▼▽+() \xa0"
_YEARS = (1900, 2100)  # of a date written as 20250131
_SERIALS = (10_000, 80_000)  # Excel's counts of days for 1927 to 2119
_SERIAL_OF_1970 = 25_569


def padded_rows(cells: ColumnCells) -> NDArray[np.intp]:
    """The numbers that are drawn as codes, if any of them shows a zero in front."""
    found, padded = [], False
    for format_id in cells.number_formats:
        if sections := _code_sections(cells.formats[format_id]):
            rows = cells.numbers_in(format_id)
            rows = rows[(cells.number[rows] >= 0) & (cells.number[rows] % 1 == 0)]
            found.append(rows)
            left = cells.number[rows]
            for section in sections:
                own = np.broadcast_to(section.holds(left), left.shape)
                padded |= bool((left[own] < _least_unpadded(section)).any())
                left = left[~own]
    return np.concatenate(found) if padded else np.zeros(0, np.intp)


def _least_unpadded(section: Section) -> float:
    """Numbers below this are drawn with a zero in front."""
    drawn = [token for token in section.tokens if token.code in DIGITS or token.text[0] == "0"]
    if drawn and not drawn[0].code:  # a zero in quotes, for the numbers that meet a condition
        return math.inf
    places = len("".join(token.code for token in drawn).lstrip("#?"))
    return 10.0 ** min(places - 1, 99) if places > 1 else 0


@functools.lru_cache(maxsize=1024)
def _code_sections(number_format: str) -> tuple[Section, ...]:
    """Its sections, if the format draws whole numbers as codes."""
    sections = sections_of(number_format)
    drawn = ["".join(token.text for token in one.tokens) for one in sections]
    is_code = any(
        _CODE.fullmatch(text) and one.codes.count(".") != 1 and not re.search(CURRENCY, text)
        for one, text in zip(sections, drawn, strict=True)
    )
    return sections if is_code else ()


@functools.lru_cache(maxsize=1024)
def unit_shown(number_format: str) -> str:
    """The currency, unit or percent sign that a format draws beside its digits, or ""."""
    section = next(iter(sections_of(number_format)), Section(()))
    if PERCENT in section.codes:
        return PERCENT
    places = [at for at, code in enumerate(section.codes) if code in (*DIGITS, "general")]
    if not places:
        return ""
    before, after = (
        "".join(token.text for token in side if token.code != ",").strip(_AROUND_A_UNIT)
        for side in (section.tokens[: places[0]], section.tokens[places[-1] + 1 :])
    )
    if "," in section.codes[places[-1] :]:  # "k" or "m" only says how the number is scaled
        return "".join(re.findall(CURRENCY, before + after)[:1])
    if before in UNITS or re.fullmatch(rf"{CURRENCY}|[A-Z]{{3}}|[A-Z][a-z]?\.?", before):
        return before
    # One letter that is no unit is a footnote's mark.
    named = after in UNITS or re.fullmatch(rf"{CURRENCY}|[^\W\d]\S.{{0,10}}|[^\x00-\u2fff]", after)
    return after if named else ""


def units_by_row(cells: ColumnCells) -> dict[str, int]:
    """Each currency or unit with its first row, where a column's formats draw more than one."""
    first: dict[str, int] = {}
    for format_id in cells.number_formats if len(cells.number_formats) > 1 else ():
        if (unit := unit_shown(cells.formats[format_id])) not in ("", PERCENT):
            row = int(cells.numbers_in(format_id)[0])
            first[unit] = min(first.get(unit, row), row)
    return dict(sorted(first.items(), key=lambda item: item[1])) if len(first) > 1 else {}


def with_number_dates(cells: ColumnCells, asked: bool) -> ColumnCells | None:
    """20250131 as a date, if all the numbers are such; when `asked`, each that is, and 45688."""
    rows = cells.rows_of(Kind.NUMBER)
    numbers = cells.number[rows]
    if not len(rows) or not (asked or _YEARS[0] <= numbers[0] // 10_000 <= _YEARS[1]):
        return None
    year, rest = np.divmod(numbers.clip(0, 1e9).astype(np.int64), 10_000)
    real = (year >= _YEARS[0]) & (year <= _YEARS[1]) & (numbers % 1 == 0)
    days = np.where(real, days_of(year, *np.divmod(rest, 100)), np.nan)
    if asked:
        serial = (numbers >= _SERIALS[0]) & (numbers <= _SERIALS[1])
        days = np.where(serial, numbers - _SERIAL_OF_1970, days)
    fits = ~np.isnan(days)
    if not (fits.any() if asked else fits.all()):
        return None
    return cells.with_numbers(rows[fits], Kind.DATE, np.round(days[fits] * DAY, 3))


def are_recent(seconds: Floats) -> bool:
    """Whether all could be the dates of records, as eight digits run together must."""
    years = calendar_fields(seconds)[0]
    return bool(years.min() >= _YEARS[0] and years.max() <= _YEARS[1])


def calendar_fields(seconds: Floats) -> tuple[Whole, Whole, Whole]:
    """Year, month and day."""
    days = (seconds // DAY).astype(np.int64).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    years, month = np.divmod(months.astype(np.int64), 12)
    return years + 1970, month + 1, (days - months).astype(np.int64) + 1


def swapped_back(cells: ColumnCells) -> ColumnCells:
    """Each stored date with its day for its month, where that makes a date."""
    rows = cells.rows_of(Kind.DATE)
    year, month, day = calendar_fields(cells.number[rows])
    return _on_days(cells, rows, days_of(year, day, month))


def from_buddhist(cells: ColumnCells) -> ColumnCells:
    rows = cells.rows_of(Kind.DATE)
    year, month, day = calendar_fields(cells.number[rows])
    return _on_days(cells, rows, days_of(year - BUDDHIST_YEARS * are_buddhist(year), month, day))


def _on_days(cells: ColumnCells, rows: NDArray[np.intp], days: Floats) -> ColumnCells:
    number, old = cells.number.copy(), cells.number[rows]
    number[rows] = np.where(np.isnan(days), old, days * DAY + old % DAY)
    return replace(cells, number=number)
