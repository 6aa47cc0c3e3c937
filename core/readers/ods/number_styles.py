"""Turns OpenDocument's number styles into Excel's format codes, which the steps understand."""

from collections.abc import Mapping

from .. import damage
from ..safe_xml import Element, attributes, name

_SHORT_AND_LONG = {
    "year": ("yy", "yyyy"),
    "month": ("m", "mm"),
    "day": ("d", "dd"),
    "day-of-week": ("ddd", "dddd"),
    "era": ("g", "ggg"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
    "text-content": ("@", "@"),
    "scientific-number": ("0.00E+00", "0.00E+00"),
    "fraction": ("# ?/?", "# ?/?"),
}
_MOST_DIGITS = 30  # as in Excel


def format_code(style: Element, earlier: Mapping[str, str]) -> str:
    """A style with a look of its own for negative numbers points to an earlier one for the rest."""
    if positive := attributes(style.find("{*}map")).get("apply-style-name"):
        return earlier.get(positive, "")
    codes = [_code(part, name(style) == "percentage-style") for part in style]
    if codes and attributes(style).get("truncate-on-overflow") == "false":
        codes[0] = f"[{codes[0]}]"
    code = "".join(codes)
    return "" if code == "General" else code


def _code(part: Element, in_percentage: bool) -> str:
    tag, settings, text = name(part), attributes(part), (part.text or "").replace('"', "")
    if tag == "number":
        return _digits(settings)
    if tag == "currency-symbol":
        return f"[${text}]"
    if tag == "text":
        return text if in_percentage or not text.strip(" -/:.,()") else f'"{text}"'
    code = _SHORT_AND_LONG.get(tag, ("", ""))[settings.get("style") == "long"]
    return f"mm{code}" if settings.get("textual") == "true" else code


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
