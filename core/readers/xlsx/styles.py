"""The styles part of an xlsx file."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...model.sheet import Ints, Style
from ..damage import decimal, whole
from ..fonts import symbol_font
from ..number_formats import format_code
from ..safe_xml import Element, attributes, is_on, name

# White as a colour code, as the theme's background, and in the old palette.
_WHITES = ("rgb FFFFFF", "theme 0", "indexed 1", "indexed 9", "indexed 65")
_SIDES = {"top": "top", "bottom": "bottom", "left": "left start", "right": "right end"}


class XlsxStyles(NamedTuple):
    distinct: tuple[Style, ...] = (Style(),)
    positions: tuple[int, ...] = ()  # in `distinct`, of each style that the file lists

    def ids(self, listed: Ints) -> Ints:
        """A cell that names a style which the file lacks has the plain one."""
        return np.array([*self.positions, 0], np.int32).take(listed, mode="clip")


def read_styles(root: Element) -> XlsxStyles:
    formats = {
        _index(entry, "numFmtId"): entry.get("formatCode", "")
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    # A font that older programs can't show comes wrapped, with a second one for them.
    fonts = dict(enumerate(map(_font, root.iterfind("{*}fonts/*"))))
    fills = dict(enumerate(map(_fill, root.iterfind("{*}fills/*"))))
    borders = dict(enumerate(map(_border, root.iterfind("{*}borders/*"))))
    distinct = {Style(): 0}
    positions = []
    for entry in root.iterfind("{*}cellXfs/*"):
        listed = next(entry.iter("{*}xf"), entry)
        top, bottom, left, right = borders.get(_index(listed, "borderId"), [False] * len(_SIDES))
        alignment = attributes(listed.find("{*}alignment"))
        style = replace(
            fonts.get(_index(listed, "fontId"), Style()),
            fill=fills.get(_index(listed, "fillId"), ""),
            top=top,
            bottom=bottom,
            left=left,
            right=right,
            indent=whole(alignment.get("indent")),
            centred=alignment.get("horizontal") in ("center", "centerContinuous"),
            centred_across=alignment.get("horizontal") == "centerContinuous",
            number_format=format_code(_index(listed, "numFmtId"), formats),
        )
        positions.append(distinct.setdefault(style, len(distinct)))
    return XlsxStyles(tuple(distinct), tuple(positions))


def _index(listed: Element, key: str) -> int:
    return whole(listed.get(key))


def _font(font: Element) -> Style:
    bold, italic, struck, size, face = (
        font.find(f".//{{*}}{tag}") for tag in ("b", "i", "strike", "sz", "name")
    )
    return Style(
        bold=is_on(bold),
        italic=is_on(italic),
        struck=is_on(struck),
        size=decimal(attributes(size).get("val")),
        symbol_font=symbol_font(attributes(face).get("val")),
    )


def _fill(fill: Element) -> str:
    if fill.find("{*}gradientFill") is not None:
        return "gradient"
    pattern = attributes(fill.find("{*}patternFill")).get("patternType", "none")
    if pattern != "solid":
        return "" if pattern == "none" else pattern
    colour = attributes(fill.find("{*}patternFill/{*}fgColor"))
    way = next((way for way in ("theme", "rgb", "indexed") if way in colour), None)
    if way is None:
        return ""
    hue = f"{way} {colour[way][-6:].upper()}"  # less the two digits of opacity, which mean nothing
    tint = round(decimal(colour.get("tint")), 2)
    return "" if hue in _WHITES and tint >= 0 else f"{hue} {tint}"


def _border(border: Element) -> list[bool]:
    drawn = {name(side) for side in border if side.get("style", "none") != "none"}
    return [not drawn.isdisjoint(names.split()) for names in _SIDES.values()]
