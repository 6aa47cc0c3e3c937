"""The value of one OpenDocument cell."""

import re
from collections.abc import Iterator, Mapping

from ...model.sheet import DAY, Kind
from ..damage import decimal, whole
from ..dates import kind_shown, stored_date, stored_moment, stored_time
from ..fonts import Run, tagged
from ..safe_xml import Element, attributes, is_true, name
from ..worksheet import stored_number
from .styles import OdsStyles

_LENGTH_OF_TIME = re.compile(
    r"(-?)P(?:(\d{1,6})D)?T?(?:(\d{1,7})H)?(?:(\d{1,9})M)?(?:([\d.]{1,20})S)?"
)
_SECONDS_IN = (DAY, 3600, 60, 1)
_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]?|Err:\d+")  # in any language
_MARKS = {"tab": "\t", "line-break": "\n"}
_INLINE = ("span", "a", "ruby", "ruby-base", "date", "time", "sheet-name", "title", "meta")
_MOST_SPACES = 32_767  # all that a cell of Excel holds


def read_value(
    cell: Element, settings: Mapping[str, str], number_format: str, styles: OdsStyles
) -> tuple[Kind, float, str]:
    """Kind, number and text. `settings` are the cell's attributes."""
    value_type = settings.get("value-type")
    if "formula" in settings and _ERROR.fullmatch(shown := cell.findtext("{*}p", "")):
        return Kind.ERROR, 0.0, shown  # whatever number is saved with it
    if value_type in ("float", "percentage", "currency") and "value" in settings:
        return stored_number(settings["value"])
    if value_type == "boolean":
        return Kind.BOOLEAN, float(is_true(settings.get("boolean-value"))), ""
    if value_type == "date" and "date-value" in settings:
        return _date(settings["date-value"], number_format)
    if value_type == "time" and (time := _LENGTH_OF_TIME.fullmatch(settings.get("time-value", ""))):
        return *_time(time, number_format), ""
    lines = [[Run("\n"), *_runs(line, Run(""), styles)] for line in cell.iterchildren("{*}p")]
    text = tagged([run for line in lines for run in line][1:]) or settings.get("string-value", "")
    return Kind.BLANK if not text else Kind.ERROR if value_type == "error" else Kind.TEXT, 0.0, text


def _date(written: str, number_format: str) -> tuple[Kind, float, str]:
    """Unlike Excel, this format has dates before 1900: only a cell's format makes one a time."""
    shown = kind_shown(number_format)
    is_a_day = shown == Kind.DATE or (shown == Kind.NUMBER and "T" not in written)
    return stored_date(written) if is_a_day else stored_moment(written, number_format)


def _time(match: re.Match[str], number_format: str) -> tuple[Kind, float]:
    sign, *amounts = match.groups("0")
    seconds = sum(decimal(part) * unit for part, unit in zip(amounts, _SECONDS_IN, strict=True))
    return stored_time(-seconds if sign else seconds, number_format)


def _runs(element: Element, font: Run, styles: OdsStyles) -> Iterator[Run]:
    """Comments, drawings and furigana are not inline elements, and so are left out."""
    yield Run(element.text or "", *font[1:])
    for child in element:
        tag, settings = name(child), attributes(child)
        if tag == "s":
            yield Run(" " * min(whole(settings.get("c"), 1), _MOST_SPACES), *font[1:])
        elif tag in _INLINE:
            yield from _runs(child, styles.within(font, settings.get("style-name", "")), styles)
        yield Run(_MARKS.get(tag, "") + (child.tail or ""), *font[1:])
