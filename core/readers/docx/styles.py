"""How Word's text and cells look, by their own formatting or that of their named styles."""

import re
from collections.abc import Sequence

from ...model.sheet import Style
from ..safe_xml import Element, attributes, name
from .markup import at, count_at, hexadecimal, switch_at, value_at, within
from .text import is_struck, runs_of

_TWIPS_AN_INDENT = 140  # about what one step of Excel's indent takes
_HEADING = re.compile(r"heading \d|title")  # Word keeps these names in English in any language
_NO_FILL = ("", "auto", "ffffff")


class WordStyles:
    def __init__(self, part: Element | None) -> None:
        listed = () if part is None else within(part, "style")
        by_id = {attributes(style).get("styleId", ""): style for style in listed}
        self._lineages = {key: _lineage(style, by_id) for key, style in by_id.items()}

    def is_heading(self, paragraph: Element) -> bool:
        return any(map(_HEADING.fullmatch, self._names(paragraph)))

    def is_caption(self, paragraph: Element) -> bool:
        return "caption" in self._names(paragraph)

    def is_numbered(self, paragraph: Element) -> bool:
        return count_at(self._setter(paragraph, "pPr/numPr/numId"), "pPr/numPr/numId") > 0

    def stresses_first_row(self, table: Element) -> bool:
        """Whether "Header Row" is ticked, in a table style that makes that row bold."""
        look = attributes(at(table, "tblPr/tblLook"))
        ticked = look.get("firstRow") in ("1", "true") or hexadecimal(look.get("val", "")) & 0x20
        return bool(ticked) and any(
            attributes(part).get("type") == "firstRow" and switch_at(part, "rPr/b")
            for style in self._lineages.get(value_at(table, "tblPr/tblStyle"), ())
            for part in within(style, "tblStylePr")
        )

    def of_text(self, paragraphs: Sequence[Element]) -> Style:
        """The looks that all the text shares."""
        runs = [(p, run) for p in paragraphs for run, text in runs_of(p) if text.strip()]
        if not runs:
            return Style()

        def all_are(path: str) -> bool:
            return all(switch_at(self._setter(p, path, run), path) for p, run in runs)

        first, run = runs[0]
        indent = attributes(at(self._setter(first, "pPr/ind"), "pPr/ind"))
        twips = indent.get("left", indent.get("start", ""))
        return Style(
            bold=all_are("rPr/b"),
            italic=all_are("rPr/i"),
            struck=all(is_struck(run) for _, run in runs),
            size=count_at(self._setter(first, "rPr/sz", run), "rPr/sz") / 2,
            indent=int(twips) // _TWIPS_AN_INDENT if twips.isdecimal() else 0,
            centred=value_at(self._setter(first, "pPr/jc"), "pPr/jc") == "center",
        )

    def _of_paragraph(self, paragraph: Element) -> list[Element]:
        return self._lineages.get(value_at(paragraph, "pPr/pStyle"), [])

    def _names(self, paragraph: Element) -> list[str]:
        return [value_at(style, "name").lower() for style in self._of_paragraph(paragraph)]

    def _setter(self, paragraph: Element, path: str, run: Element | None = None) -> Element | None:
        """The nearest of the run, the paragraph and their styles that sets this property."""
        of_run = self._lineages.get(value_at(run, "rPr/rStyle"), [])
        nearest_first = (run, *of_run, paragraph, *self._of_paragraph(paragraph))
        return next((one for one in nearest_first if at(one, path) is not None), None)


def fill_of(cell: Element) -> str:
    fill = attributes(at(cell, "tcPr/shd")).get("fill", "").lower()
    return "" if fill in _NO_FILL else fill


def borders_of(cell: Element) -> set[str]:
    """The sides that the cell draws itself. Those of the whole table tell no rows apart."""
    borders = at(cell, "tcPr/tcBorders")
    sides = () if borders is None else borders
    return {name(side) for side in sides if attributes(side).get("val") not in ("nil", "none")}


def _lineage(style: Element, by_id: dict[str, Element]) -> list[Element]:
    """The style, and those that it is based on."""
    found = [style]
    while (base := by_id.get(value_at(found[-1], "basedOn"))) is not None and base not in found:
        found.append(base)
    return found
