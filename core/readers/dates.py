"""Excel's dates, times and durations: numbers of days that only their format tells apart."""

import datetime as dt
import functools
import re
from dataclasses import replace

import numpy as np

from ..model.sheet import DAY, EPOCH, Kind, Sheet

_DAY_ZERO = dt.datetime(1899, 12, 30)  # as counted back from any date after February 1900
_DAY_ZERO_1904 = dt.datetime(1904, 1, 1)
_FALSE_LEAP_DAY = 60  # Excel has a 29 February 1900, which never was
_LAST_SECOND = (dt.datetime.max.replace(microsecond=0) - EPOCH).total_seconds()
_LONGEST_CLOCK_DAYS = 366  # a larger number that is shown as a time of day hides a date

_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
_GENERAL = r"general|geral|standa+rd|estándar|allmänt|g/[^\x00-\x7f]+"  # older files translate it
_LITERAL = re.compile(rf'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]|{_GENERAL}|am/pm|a/p')
_DATE_CODES = re.compile(r"[ydg]|e(?![+-])|aaa|bb")  # g, e: Japanese era and year; aaa: weekday
_DIGIT_CODES = re.compile(r"[0#?@]")


@functools.lru_cache
def kind_shown(number_format: str) -> Kind:
    """What a number in this format is: a NUMBER, DATE, TIME or DURATION."""
    codes = _LITERAL.sub("", number_format.lower()).partition(";")[0]
    if _ELAPSED.search(codes):
        return Kind.DURATION
    if _DIGIT_CODES.search(re.sub(r"s[.,]0+", "s", codes)):  # such as 0.0 days, left unquoted
        return Kind.NUMBER
    if _DATE_CODES.search(codes):
        return Kind.DATE
    if "h" in codes or "s" in codes:
        return Kind.TIME
    return Kind.DATE if "m" in codes else Kind.NUMBER


def with_dates(sheet: Sheet, from_1904: bool) -> Sheet:
    """Numbers become what their format shows. One that no calendar has stays a number."""
    formats = np.array([kind_shown(style.number_format) for style in sheet.styles], np.uint8)
    cells = np.flatnonzero((formats != Kind.NUMBER)[sheet.style_id] & (sheet.kind == Kind.NUMBER))
    cells = cells[np.abs(sheet.number[cells]) < _LAST_SECOND]
    shown, days = formats[sheet.style_id[cells]], sheet.number[cells]
    seconds = np.round(days * DAY, 3)

    moment = seconds + ((_DAY_ZERO_1904 if from_1904 else _DAY_ZERO) - EPOCH).total_seconds()
    in_calendar = (days >= 0) & (moment <= _LAST_SECOND)
    if not from_1904:
        in_calendar &= (days >= 1) & (np.floor(days) != _FALSE_LEAP_DAY)
        moment[days < _FALSE_LEAP_DAY] += DAY
    within_a_day = (seconds >= 0) & (seconds < DAY)
    is_clock = shown == Kind.TIME
    readings = (  # the first that holds is taken
        (Kind.DURATION, (shown == Kind.DURATION) & (np.abs(seconds) < _LAST_SECOND)),
        (Kind.TIME, is_clock & within_a_day),
        (Kind.DURATION, is_clock & (np.abs(days) < _LONGEST_CLOCK_DAYS)),
        (Kind.DATE, in_calendar),
        (Kind.TIME, within_a_day & (seconds > 0)),
    )
    kinds = np.select([holds for _, holds in readings], [k for k, _ in readings], Kind.NUMBER)
    kind, number = sheet.kind.copy(), sheet.number.copy()
    kind[cells] = kinds
    number[cells] = np.select([kinds == Kind.NUMBER, kinds == Kind.DATE], [days, moment], seconds)
    return replace(sheet, kind=kind, number=number)


def stored_moment(text: str, number_format: str = "") -> tuple[Kind, float, str]:
    """Kind, number and text of "2024-03-01T09:30:00". A time alone has no date, or 1899's last."""
    written = f"{_DAY_ZERO.date()}T{text}" if text[2:3] == ":" else text
    try:
        moment = dt.datetime.fromisoformat(written).replace(tzinfo=None)
    except ValueError:
        return Kind.TEXT, 0.0, text
    seconds = (moment - _DAY_ZERO).total_seconds()
    if DAY <= seconds <= _FALSE_LEAP_DAY * DAY:
        seconds -= DAY
    if kind_shown(number_format) == Kind.DURATION:
        return Kind.DURATION, seconds, ""
    if 0 <= seconds < DAY:
        return Kind.TIME, seconds, ""
    return Kind.DATE, min((moment - EPOCH).total_seconds(), _LAST_SECOND), ""
