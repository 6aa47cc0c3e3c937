"""Turns OpenDocument's number styles into Excel's format codes, which the steps understand."""

from collections.abc import Mapping

from .. import damage
from ..safe_xml import Element, attributes, name

_SHORT_AND_LONG = {
    "year": ("yy", "yyyy"),
    "month": ("m", "mm"),
    "day": ("d", "dd"),
    "day-of-week": ("ddd", "dddd"),
    "quarter": ("mmm", "mmmm"),  # Excel has no quarters or weeks, so these show more
    "week-of-year": ("d mmm", "d mmm"),
    "era": ("g", "ggg"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
    "text-content": ("@", "@"),
    "scientific-number": ("0.00E+00", "0.00E+00"),
    "fraction": ("# ?/?", "# ?/?"),
}
_INVISIBLE = ";;;"
_MOST_DIGITS = 30  # as in Excel


def format_code(style: Element, earlier: Mapping[str, str]) -> str:
    """A style with a look of its own for negative numbers points to an earlier one for the rest."""
    if positive := attributes(style.find("{*}map")).get("apply-style-name"):
        first = earlier.get(positive, "")
        return ";;" if first == _INVISIBLE and _draws(style) else first
    if not _draws(style):
        return _INVISIBLE
    codes = [_code(part, name(style) == "percentage-style") for part in style]
    clock = [at for at, part in enumerate(style) if name(part) in ("hours", "minutes", "seconds")]
    if clock and attributes(style).get("truncate-on-overflow") == "false":
        codes[clock[0]] = f"[{codes[clock[0]]}]"
    code = "".join(codes)
    return "" if code == "General" else code


def _draws(style: Element) -> bool:
    parts = (part for part in style if name(part) not in ("map", "text-properties"))
    return any(name(part) != "text" or (part.text or "").strip() for part in parts)


def _code(part: Element, in_percentage: bool) -> str:
    tag, settings, text = name(part), attributes(part), (part.text or "").replace('"', "")
    if tag == "number":
        thousands = (len(settings.get("display-factor", "1").partition(".")[0]) - 1) // 3
        digits = _digits(settings)
        return ("0" if thousands and digits == "General" else digits) + "," * thousands
    if tag == "currency-symbol":
        return f"[${text}]"
    if tag == "text":
        return "%".join(map(_literal, text.split("%"))) if in_percentage else _literal(text)
    code = _SHORT_AND_LONG.get(tag, ("", ""))[settings.get("style") == "long"]
    return f"mm{code}" if settings.get("textual") == "true" else code


def _literal(text: str) -> str:
    return f'"{text}"' if text.strip(" -/:.,()") else text


def _digits(settings: Mapping[str, str]) -> str:
    whole, decimals = (
        "0" * min(damage.whole(settings.get(key)), _MOST_DIGITS)
        for key in ("min-integer-digits", "decimal-places")
    )
    if settings.get("grouping") == "true":
        whole = whole.rjust(4, "#")
        whole = f"{whole[:-3]},{whole[-3:]}"
    elif len(whole) <= 1 and "decimal-places" not in settings:
        return "General"
    return f"{whole or '#'}.{decimals}".removesuffix(".")
