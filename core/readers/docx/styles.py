"""How Word's text looks, by its own formatting or that of its named styles."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..safe_xml import Element, attributes
from .markup import at, count_at, hexadecimal, likeness, switch_at, value_at, within

_TWIPS_AN_INDENT = 140  # about what one step of Excel's indent takes
_HEADING = re.compile(r"heading \d|title")  # Word keeps these names in English in any language
_LEAST_SHIFT = 4  # half points: a smaller one only evens out two fonts


@dataclass(frozen=True, eq=False)
class ParagraphLooks:
    styles: Sequence[Element]  # the nearest first
    is_heading: bool
    is_caption: bool
    is_contents: bool
    opens_a_page: bool
    numbering: tuple[int, int]  # its list, or 0, and its level
    indent: int
    centred: bool
    fill: str


class RunLooks(NamedTuple):
    bold: bool
    italic: bool
    struck: bool
    size: float
    font: str
    shift: int  # 1 for superscript, -1 for subscript
    position: int  # the same, for "Raised" and "Lowered"
    hidden: bool
    is_prompt: bool  # such as "Click here"
    colour: str  # "" where Word picks black or white to suit the shading
    highlight: str
    fill: str


class WordStyles:
    def __init__(self, part: Element | None) -> None:
        listed = [] if part is None else list(within(part, "style"))
        by_id = {attributes(style).get("styleId", ""): style for style in listed}
        self._lineages = {key: _lineage(style, by_id) for key, style in by_id.items()}
        self._usual = next((key for key, style in by_id.items() if _is_usual(style)), "")
        self._defaults = at(part, "docDefaults/rPrDefault/rPr")
        self._paragraphs: dict[Hashable, ParagraphLooks] = {}
        self._runs: dict[Hashable, RunLooks] = {}

    def of_table(self, table: Element) -> list[Element]:
        return self._lineages.get(value_at(table, "tblPr/tblStyle"), [])

    def stresses_first_row(self, table: Element) -> bool:
        """Whether "Header Row" is ticked, in a table style that makes that row bold."""
        look = attributes(at(table, "tblPr/tblLook"))
        ticked = look.get("firstRow") in ("1", "true") or hexadecimal(look.get("val", "")) & 0x20
        return bool(ticked) and any(
            attributes(part).get("type") == "firstRow" and switch_at(part, "rPr/b")
            for style in self.of_table(table)
            for part in within(style, "tblStylePr")
        )

    def of_paragraph(self, own: Element | None) -> ParagraphLooks:
        """`own` is its pPr."""
        key = likeness(own)
        return self._paragraphs.get(key) or self._paragraphs.setdefault(key, self._paragraph(own))

    def of_run(self, own: Element | None, paragraph: ParagraphLooks) -> RunLooks:
        key = likeness(own), paragraph
        return self._runs.get(key) or self._runs.setdefault(key, self._run(own, paragraph))

    def _paragraph(self, own: Element | None) -> ParagraphLooks:
        styles = self._lineages.get(value_at(own, "pStyle") or self._usual, [])
        names = [value_at(style, "name").lower() for style in styles]
        setters = [own, *(at(style, "pPr") for style in styles)]
        setter = partial(_first_to_set, setters)

        indent = attributes(at(setter("ind"), "ind"))
        twips = indent.get("left", indent.get("start", ""))
        number, level = (count_at(setter(path), path) for path in ("numPr/numId", "numPr/ilvl"))
        return ParagraphLooks(
            styles,
            is_heading=any(map(_HEADING.fullmatch, names)),
            is_caption="caption" in names,
            is_contents=any(name.startswith("toc ") for name in names),
            opens_a_page=switch_at(setter("pageBreakBefore"), "pageBreakBefore"),
            numbering=(number, level),
            indent=int(twips) // _TWIPS_AN_INDENT if twips.isdecimal() else 0,
            centred=value_at(setter("jc"), "jc") == "center",
            fill=fill_of(setter("shd")),
        )

    def _run(self, own: Element | None, paragraph: ParagraphLooks) -> RunLooks:
        styles = [*self._lineages.get(value_at(own, "rStyle"), []), *paragraph.styles]
        setters = [own, *(at(style, "rPr") for style in styles), self._defaults]
        setter = partial(_first_to_set, setters)

        def is_on(path: str) -> bool:
            return switch_at(setter(path), path)

        def value(path: str) -> str:
            return value_at(setter(path), path).lower()

        height = int(value("position")) if value("position").removeprefix("-").isdecimal() else 0
        return RunLooks(
            bold=is_on("b"),
            italic=is_on("i"),
            struck=is_on("strike") or is_on("dstrike"),
            size=count_at(setter("sz"), "sz") / 2,
            font=attributes(at(setter("rFonts"), "rFonts")).get("ascii", ""),
            shift={"superscript": 1, "subscript": -1}.get(value("vertAlign"), 0),
            position=(height >= _LEAST_SHIFT) - (height <= -_LEAST_SHIFT),
            hidden=is_on("vanish"),
            is_prompt=value_at(own, "rStyle") == "PlaceholderText",
            colour=value("color").replace("auto", ""),
            highlight=value("highlight").replace("none", ""),
            fill=fill_of(setter("shd")) or paragraph.fill,
        )


def fill_of(properties: Element | None) -> str:
    """Its shading as six hexadecimal digits, or "" for none or white."""
    shading = attributes(at(properties, "shd"))
    fill = shading.get("fill", "").lower()
    if shading.get("val") == "solid":
        fill = shading.get("color", "auto").lower().replace("auto", "000000")
    return "" if fill in ("auto", "ffffff") else fill


def _first_to_set(setters: Sequence[Element | None], path: str) -> Element | None:
    return next((one for one in setters if at(one, path) is not None), None)


def _is_usual(style: Element) -> bool:
    own = attributes(style)
    return own.get("type") == "paragraph" and own.get("default") in ("1", "true")


def _lineage(style: Element, by_id: dict[str, Element]) -> list[Element]:
    """The style, and those that it is based on."""
    found = [style]
    while (base := by_id.get(value_at(found[-1], "basedOn"))) is not None and base not in found:
        found.append(base)
    return found
