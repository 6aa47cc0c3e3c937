"""Excel's dates, times and durations: numbers of days that only their format tells apart."""

import datetime as dt
import functools
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model.sheet import DAY, EPOCH, Ints, Kind, Sheet
from ..values.formats.codes import Section, written_sections

_DAY_ZERO = dt.datetime(1899, 12, 30)  # as counted back from any date after February 1900
_DAY_ZERO_1904 = dt.datetime(1904, 1, 1)
_FALSE_LEAP_DAY = 60  # Excel has a 29 February 1900, which never was
_LAST_SECOND = (dt.datetime.max.replace(microsecond=0) - EPOCH).total_seconds()
_LONGEST_CLOCK_DAYS = 366  # a larger number that is shown as a time of day hides a date


def kind_shown(number_format: str) -> Kind:
    """What a number in this format is, where it meets no condition of the format."""
    return _kinds(number_format)[-1][1]


@functools.lru_cache
def _kinds(number_format: str) -> list[tuple[Section, Kind]]:
    """Each section with a condition, as in [<1]h:mm;d/m/yy, and last the one for all others."""
    found = []
    for section in written_sections(number_format)[:3]:
        found.append((section, section.kind))
        if not section.condition:
            return found
    # With no section for the others, [>0]d/m/yy is still a format for dates.
    return [*found, (Section(()), found[0][1] if len(found) == 1 else Kind.NUMBER)]


def with_dates(sheet: Sheet, from_1904: bool) -> Sheet:
    """Numbers become what their format shows. One that no calendar has stays a number."""
    codes = [style.number_format for style in sheet.styles]
    may_be = np.array([any(kind != Kind.NUMBER for _, kind in _kinds(code)) for code in codes])
    if not may_be.any():
        return sheet
    cells = np.flatnonzero(may_be.take(sheet.style_id) & (sheet.kind == Kind.NUMBER))
    cells = cells[np.abs(sheet.number[cells]) < _LAST_SECOND]
    shown = _kinds_shown(codes, sheet.style_id[cells], sheet.number[cells])
    cells, shown = cells[shown != Kind.NUMBER], shown[shown != Kind.NUMBER]
    days = sheet.number[cells]
    seconds = np.round(days * DAY, 3)

    moment = seconds + ((_DAY_ZERO_1904 if from_1904 else _DAY_ZERO) - EPOCH).total_seconds()
    in_calendar = (days >= 0) & (moment <= _LAST_SECOND)
    if not from_1904:
        in_calendar &= (days >= 1) & (np.floor(days) != _FALSE_LEAP_DAY)
        moment[days < _FALSE_LEAP_DAY] += DAY
    within_a_day = (seconds >= 0) & (seconds < DAY)
    is_clock = (shown == Kind.TIME) & (np.abs(days) < _LONGEST_CLOCK_DAYS)
    readings = (  # the first that holds is taken
        (Kind.DURATION, (shown == Kind.DURATION) & (np.abs(seconds) < _LAST_SECOND)),
        (Kind.TIME, is_clock & (seconds >= 0)),
        (Kind.DURATION, is_clock),
        (Kind.DATE, in_calendar),
        (Kind.TIME, within_a_day & (seconds > 0)),
    )
    kinds = np.select([holds for _, holds in readings], [k for k, _ in readings], Kind.NUMBER)
    seconds[kinds == Kind.TIME] %= DAY  # filling 9:00 down adds a day that no clock shows
    kind, number = sheet.kind.copy(), sheet.number.copy()
    kind[cells] = kinds
    number[cells] = np.select([kinds == Kind.NUMBER, kinds == Kind.DATE], [days, moment], seconds)
    return replace(sheet, kind=kind, number=number)


def _kinds_shown(
    codes: list[str], style_id: Ints, numbers: NDArray[np.float64]
) -> NDArray[np.uint8]:
    shown = np.array([kind_shown(code) for code in codes], np.uint8).take(style_id)
    for at, code in enumerate(codes):
        for section, kind in reversed(_kinds(code)[:-1]):  # so that the first has the last word
            shown[(style_id == at) & section.holds(numbers)] = kind
    return shown


def stored_date(text: str) -> tuple[Kind, float, str]:
    """Kind, number and text of "2024-03-01", which may have a time of day."""
    try:
        moment = dt.datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return Kind.TEXT, 0.0, text
    return Kind.DATE, min((moment - EPOCH).total_seconds(), _LAST_SECOND), ""


def stored_moment(text: str, number_format: str = "") -> tuple[Kind, float, str]:
    """Kind, number and text of "2024-03-01T09:30:00". A time alone has no date, or 1899's last."""
    kind, moment, _ = stored_date(f"{_DAY_ZERO.date()}T{text}" if text[2:3] == ":" else text)
    if kind == Kind.TEXT:
        return kind, 0.0, text
    seconds = round(moment - (_DAY_ZERO - EPOCH).total_seconds(), 3)
    if DAY <= seconds <= _FALSE_LEAP_DAY * DAY:
        seconds -= DAY
    shown = kind_shown(number_format)
    is_clock = shown == Kind.TIME and 0 <= seconds < _LONGEST_CLOCK_DAYS * DAY
    if is_clock or shown == Kind.DURATION or 0 <= seconds < DAY:
        return *stored_time(seconds, number_format), ""
    return Kind.DATE, moment, ""


def stored_time(seconds: float, number_format: str) -> tuple[Kind, float]:
    """A time of day where the cell shows a clock, and else a duration."""
    shown = kind_shown(number_format)
    if seconds < 0 or shown == Kind.DURATION or (seconds >= DAY and shown != Kind.TIME):
        return Kind.DURATION, seconds
    return Kind.TIME, seconds % DAY
