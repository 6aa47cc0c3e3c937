"""What the start tags of a cell and its row say: how far it spans and how it is drawn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...model.sheet import Style
from ..placement import SINGLE, Span
from . import css
from .font import Font

MAX_COLSPAN = 1_000  # both as browsers have them
MAX_ROWSPAN = 65_534
PIXELS_PER_INDENT = 8  # less than this is ordinary padding
MAX_INDENT = 250  # Excel's own

_TELLING_ATTRIBUTES = ("rowspan", "colspan", "style", "class", "align", "bgcolor")
_LEADING_DIGITS = re.compile(r"[ \t\n\r\f]*\+?0*([0-9]{1,9})")
_COLOUR = re.compile(r"#\w+|rgba?\([^)]*\)|^[a-z0-9]+\b(?!\()")
_NO_FILL = re.compile(
    r"white|transparent|none|inherit|initial|unset|window|auto|#?(fff|ffffff)"
    r"|rgba?\(255,255,255.*|rgba\(.*,0\)"
)
_NO_LINE = re.compile(r"(?<![^ ])(none|hidden|0[a-z]*)(?![^ ])")

GroupName = Literal["", "thead", "tfoot"]


class Surround(NamedTuple):
    """What a row group or row hands down to its cells."""

    font: Font = Font()
    fill: str = ""
    group: GroupName = ""


@dataclass(frozen=True, eq=False)
class Look:
    """Shared by all the cells that have the same start tag and surround."""

    span: Span
    spilled: bool  # Excel's text running over empty neighbours: it takes their slots, unmerged
    hidden: bool
    font: Font
    style: Style


class RowPattern(NamedTuple):
    looks: list[Look]
    spans: list[Span]


class Looks:
    """Reads the start tags of one page, and each distinct one only once."""

    def __init__(self, rules: Mapping[str, css.Declarations]) -> None:
        self._rules = rules
        self._known: dict[object, Look] = {}
        self.rows: dict[object, RowPattern] = {}  # of plain rows, by their tags

    def of_table(self, attributes: css.Attributes) -> Surround:
        """Of a table's own looks only this bears on a value."""
        if not attributes:
            return Surround()
        font = Font().within("table", attributes, self._style(attributes))
        return Surround(Font(keeps_lines=font.keeps_lines))

    def surround(self, outer: Surround, attributes: css.Attributes) -> Surround:
        if not attributes:
            return outer
        style = self._style(attributes)
        font = outer.font.within("tr", attributes, style)._replace(indent=0.0, shift="")
        return Surround(font, _fill(attributes, style, outer.fill), outer.group)

    def of_cell(self, row: Surround, tag: str, attributes: css.Attributes) -> Look:
        key = (row, tag, "hidden" in attributes, *map(attributes.get, _TELLING_ATTRIBUTES))
        look = self._known.get(key)
        if look is None:
            look = self._known[key] = self._read(row, tag, attributes)
        return look

    def _style(self, attributes: css.Attributes) -> css.Declarations:
        style: css.Declarations = {}
        for name in css.classes(attributes):
            style |= self._rules.get(name, {})
        return style | css.declarations(attributes.get("style"))

    def _read(self, row: Surround, tag: str, attributes: css.Attributes) -> Look:
        style = self._style(attributes)
        font = row.font.within(tag, attributes, style)
        frame = Style(
            fill=_fill(attributes, style, row.fill),
            top=_has_border(style, "top"),
            bottom=_has_border(style, "bottom"),
            left=_has_border(style, "left"),
            right=_has_border(style, "right"),
            th=tag == "th",
            row_group=row.group,
        )
        span = Span(
            rows=min(span_of(attributes.get("rowspan")), MAX_ROWSPAN),
            columns=min(span_of(attributes.get("colspan")) or 1, MAX_COLSPAN),
        )
        span = SINGLE if span == SINGLE else span  # the same object is quicker to compare
        spilled = "colspan" in style.get("mso-ignore", "")
        return Look(span, spilled, css.is_hidden(attributes), font, with_font(frame, font))


def with_font(style: Style, font: Font) -> Style:
    indent = int(min(max(font.indent, 0) / PIXELS_PER_INDENT, MAX_INDENT))
    return replace(
        style,
        bold=font.bold,
        italic=font.italic,
        struck=font.struck,
        centred=font.centred,
        indent=indent,
    )


def span_of(span: str | None) -> int:
    """A span is its leading digits: "2px" and "2.9" are 2, while "x" and "-1" are 1."""
    match = _LEADING_DIGITS.match(span or "")
    return int(match[1]) if match else 1


def _fill(attributes: css.Attributes, style: css.Declarations, behind: str) -> str:
    written = style.get("background-color") or style.get("background") or attributes.get("bgcolor")
    match = _COLOUR.search((written or "").strip().lower())
    if not match:
        return behind
    colour = match[0].replace(" ", "")
    return "" if _NO_FILL.fullmatch(colour) else colour.removeprefix("#")


def _has_border(style: css.Declarations, side: str) -> bool:
    line = (
        style.get(f"border-{side}")
        or style.get(f"border-{side}-style")
        or css.sides(style.get("border-style", ""))[side]
        or style.get("border", "")
    )
    width = style.get(f"border-{side}-width") or css.sides(style.get("border-width", ""))[side]
    return bool(line) and not _NO_LINE.search(f"{line.split('rgb')[0]} {width}")
