"""The styles part of an xlsx file."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...model.sheet import Ints, Style
from ..damage import decimal, whole
from ..fonts import symbol_font
from ..number_formats import format_code
from ..safe_xml import Element, attributes, is_on, name, parse, remembering
from ..unseen import BLACK, WHITE

# As the theme's background and text, and in the old palette.
_NAMED = {
    **dict.fromkeys(("theme 0", "indexed 1", "indexed 9", "indexed 65"), WHITE),
    **dict.fromkeys(("theme 1", "indexed 0", "indexed 8"), BLACK),
}
_SIDES = {"top": "top", "bottom": "bottom", "left": "left start", "right": "right end"}


class XlsxStyles(NamedTuple):
    distinct: tuple[Style, ...] = (Style(),)
    positions: tuple[int, ...] = ()  # in `distinct`, of each style that the file lists

    def ids(self, listed: Ints) -> Ints:
        """A cell that names a style which the file lacks has the plain one."""
        return np.array([*self.positions, 0], np.int32).take(listed, mode="clip")


@remembering
def read_styles(markup: bytes) -> XlsxStyles:
    root = parse(markup)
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
        font, ink = fonts.get(_index(listed, "fontId"), (Style(), BLACK))
        fill = fills.get(_index(listed, "fillId"), "")
        style = replace(
            font,
            fill=fill,
            inkless=ink == (fill or WHITE),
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


def _font(font: Element) -> tuple[Style, str]:
    """Its looks, and its colour."""
    said = {name(part): part for part in reversed(list(font.iter("{*}*")))}
    style = Style(
        bold=is_on(said.get("b")),
        italic=is_on(said.get("i")),
        struck=is_on(said.get("strike")),
        size=decimal(attributes(said.get("sz")).get("val")),
        symbol_font=symbol_font(attributes(said.get("name")).get("val")),
    )
    return style, _colour(said.get("color")) or BLACK


def _fill(fill: Element) -> str:
    if fill.find("{*}gradientFill") is not None:
        return "gradient"
    pattern = attributes(fill.find("{*}patternFill")).get("patternType", "none")
    if pattern != "solid":
        return "" if pattern == "none" else pattern
    colour = _colour(fill.find("{*}patternFill/{*}fgColor"))
    return "" if colour == WHITE else colour


def _colour(element: Element | None) -> str:
    """A name that equal colours share; "" for the automatic one."""
    colour = attributes(element)
    way = next((way for way in ("theme", "rgb", "indexed") if way in colour), None)
    if way is None:
        return ""
    # The first two of eight digits are the opacity, which means nothing.
    hue = colour[way][-6:].lower() if way == "rgb" else f"{way} {colour[way]}"
    hue, tint = _NAMED.get(hue, hue), round(decimal(colour.get("tint")), 2)
    return hue if not tint or (hue == WHITE and tint > 0) else f"{hue} {tint}"


def _border(border: Element) -> list[bool]:
    drawn = {name(side) for side in border if side.get("style", "none") != "none"}
    return [not drawn.isdisjoint(names.split()) for names in _SIDES.values()]
