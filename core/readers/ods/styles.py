"""The styles of an OpenDocument spreadsheet."""

import re

from ...model.sheet import Style
from ..fonts import Run, Shift, symbol_font
from ..safe_xml import Element, attributes, name
from .number_styles import format_code

_POINTS = {"pt": 1.0, "pc": 12.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_LENGTH = re.compile(rf"(\d*\.?\d+)({'|'.join(_POINTS)})")
_POINTS_PER_INDENT = 10
_WHITE = "#ffffff"
_NO_FILL = ("transparent", _WHITE)


class OdsStyles:
    """Styles by family and name. Each has its own properties on top of its parent's."""

    def __init__(self) -> None:
        self._declared: dict[tuple[str, str], dict[str, str]] = {}
        self._formats: dict[str, str] = {}

    def add(self, group: Element) -> None:
        for entry in group:
            own = attributes(entry)
            if name(entry) in ("style", "default-style"):
                for properties in entry.iterchildren("{*}*"):
                    own |= attributes(properties) if name(properties) != "map" else {}
                self._declared[own.get("family", ""), own.get("name", "")] = own
            elif name(entry).endswith("-style"):
                self._formats[own.get("name", "")] = format_code(entry, self._formats)

    def properties(self, family: str, style_name: str) -> dict[str, str]:
        found: dict[str, str] = {}
        seen = set()
        while style_name not in seen:  # it ends at "", the family's default
            seen.add(style_name)
            own = self._declared.get((family, style_name), {})
            found, style_name = own | found, own.get("parent-style-name", "")
        return found

    def cell(self, style_name: str) -> Style:
        looks = self.properties("table-cell", style_name)
        top, bottom, left, right = (
            "none" not in looks.get(f"border-{side}", looks.get("border", "none"))
            for side in ("top", "bottom", "left", "right")
        )
        fill = looks.get("background-color", "").lower()
        return Style(
            bold=looks.get("font-weight") in ("bold", "600", "700", "800", "900"),
            italic=looks.get("font-style") in ("italic", "oblique"),
            struck=bool(_is_struck(looks)),
            symbol_font=symbol_font(looks.get("font-name") or looks.get("font-family")),
            size=_points(looks.get("font-size", "")),
            fill="" if fill in _NO_FILL else fill,
            inkless=_ink(looks) == (_WHITE if not fill or fill in _NO_FILL else fill),
            top=top,
            bottom=bottom,
            left=left,
            right=right,
            indent=round(_points(looks.get("margin-left", "")) / _POINTS_PER_INDENT),
            centred=looks.get("text-align") == "center",
            number_format=self._formats.get(looks.get("data-style-name", ""), ""),
        )

    def within(self, outer: Run, style_name: str) -> Run:
        """The font of a part of a cell's text."""
        looks = self.properties("text", style_name)
        struck = _is_struck(looks)
        return Run("", _shift(looks) or outer.shift, outer.struck if struck is None else struck)


def _ink(looks: dict[str, str]) -> str:
    """The automatic colour, which is "" here, turns white on a dark fill."""
    return "" if looks.get("use-window-font-color") == "true" else looks.get("color", "").lower()


def _shift(looks: dict[str, str]) -> Shift:
    """The position is "super", "sub" or a percentage of the font's height, and then a size."""
    position = looks.get("text-position", "0").partition(" ")[0]
    if position.startswith(("sub", "-")):
        return "lowered"
    return "raised" if position.strip("0.%") else ""


def _is_struck(looks: dict[str, str]) -> bool | None:
    said = {looks.get(f"text-line-through-{aspect}") for aspect in ("style", "type")} - {None}
    return "none" not in said if said else None


def _points(length: str) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else 0.0
