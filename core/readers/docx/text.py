"""The text of a paragraph, as its reader sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...model.sheet import Style
from ..fonts import side_by_side
from ..safe_xml import Element, attributes
from ..superscript import lowered, raised
from ..symbols import from_symbol_font
from .equations import equation_text
from .markup import UNSEEN, at, count_at, hexadecimal, local, switch_at, within
from .styles import ParagraphLooks, RunLooks, WordStyles

UNKNOWN_FILL = "?"  # of a table style, a text box or a picture behind the text

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DARK = 0x38  # in each channel


@dataclass(slots=True)
class Paragraph:
    looks: ParagraphLooks
    fill: str  # what lies behind it
    runs: list[tuple[str, RunLooks]] = field(default_factory=list)  # with the hidden ones
    text_boxes: list[Element] = field(default_factory=list)
    has_hidden: bool = False
    has_blacked_out: bool = False
    ends_a_page: bool = False
    text: str = ""
    number: str = ""  # the automatic one

    def with_hidden(self) -> str:
        return _joined(self.runs) if self.has_hidden else self.text

    def unstruck(self) -> str:
        return _joined([run for run in self.runs if not (run[1].struck or run[1].hidden)])


def read_paragraph(element: Element, styles: WordStyles, fill: str) -> Paragraph:
    children = list(element)
    own = children.pop(0) if children and local(children[0].tag) == "pPr" else None
    paragraph = Paragraph(styles.of_paragraph(own), fill)
    _add_runs(children, paragraph, styles)
    runs = paragraph.runs
    paragraph.text = _joined(
        [run for run in runs if not run[1].hidden] if paragraph.has_hidden else runs
    )
    return paragraph


def _add_runs(children: Sequence[Element], paragraph: Paragraph, styles: WordStyles) -> None:
    for child in children:
        tag = local(child.tag)
        if tag == "r":
            _add(*_run(child, paragraph, styles), paragraph)
        elif tag == "oMath":
            _add_equation(child, paragraph, styles)
        elif tag not in UNSEEN and not (tag == "sdt" and is_prompt(child)):
            _add_runs(list(child), paragraph, styles)


def is_prompt(control: Element) -> bool:
    """A content control that only says "Click here", in whatever language."""
    return switch_at(control, "sdtPr/showingPlcHdr")


def _add_equation(equation: Element, paragraph: Paragraph, styles: WordStyles) -> None:
    """It is hidden or blacked out as a whole, if any of it is."""
    looks: list[RunLooks] = []

    def text_of_run(run: Element) -> str:
        text, own = _run(run, paragraph, styles)
        looks.append(own)
        return text

    text = equation_text(equation, text_of_run)
    if looks:
        least_seen = max(looks, key=lambda one: (_is_blacked_out(one, paragraph.fill), one.hidden))
        is_mixed_number = (
            paragraph.runs and paragraph.runs[-1][0][-1].isdigit() and text[:1].isdigit()
        )
        _add(f" {text}" if is_mixed_number else text, least_seen, paragraph)


def _add(text: str, looks: RunLooks, paragraph: Paragraph) -> None:
    if not text:
        return
    if looks.colour or looks.highlight:
        if _is_blacked_out(looks, paragraph.fill):
            paragraph.has_blacked_out |= not text.isspace()
            return
        if not looks.highlight and looks.colour == (looks.fill or paragraph.fill or "ffffff"):
            looks = looks._replace(hidden=not text.isspace())
    paragraph.has_hidden |= looks.hidden
    paragraph.runs.append((text, looks))


def _is_blacked_out(looks: RunLooks, fill: str) -> bool:
    if looks.highlight:
        return looks.highlight == "black" and _is_dark(looks.colour or "000000")
    return _is_dark(looks.colour) and _is_dark(looks.fill or fill)


def _is_dark(colour: str) -> bool:
    return len(colour) == 6 and all(hexadecimal(colour[at : at + 2]) < _DARK for at in (0, 2, 4))


def _run(run: Element, paragraph: Paragraph, styles: WordStyles) -> tuple[str, RunLooks]:
    own, text = None, ""
    for child in run:
        tag = local(child.tag)
        if tag == "t":
            text += child.text or ""
        elif tag == "rPr":
            own = child
        else:
            text += _piece(child, tag, paragraph, styles)
    looks = styles.of_run(own, paragraph.looks)
    return "" if looks.is_prompt else from_symbol_font(text, looks.font), looks


def _piece(element: Element, tag: str, paragraph: Paragraph, styles: WordStyles) -> str:
    match tag:
        case "sym" | "symEx":
            symbol = attributes(element)
            letter = chr(hexadecimal(symbol.get("char", "")) or 0x20)
            return from_symbol_font(letter, symbol.get("font", ""))
        case "ruby":
            return read_paragraph(element, styles, paragraph.fill).text
        case "fldChar":
            return _form_field(at(element, "ffData"))
        case "AlternateContent" if (emoji := at(element, "Choice/symEx")) is not None:
            return _piece(emoji, "symEx", paragraph, styles)
        case "br":
            paragraph.ends_a_page |= attributes(element).get("type") == "page"
    if tag not in UNSEEN:
        paragraph.text_boxes += within(element, "txbxContent")
    return _CHARACTERS.get(tag, "")


def _form_field(field: Element | None) -> str:
    """The older tick boxes and drop-down lists keep their state, and no text."""
    if (box := at(field, "checkBox")) is not None:
        return (
            "☒" if switch_at(box, "default" if at(box, "checked") is None else "checked") else "☐"
        )
    if (menu := at(field, "ddList")) is not None:
        entries = [attributes(entry).get("val", "") for entry in within(menu, "listEntry")]
        chosen = count_at(menu, "default" if at(menu, "result") is None else "result")
        return "".join(entries[chosen : chosen + 1])
    return ""


def _joined(runs: Sequence[tuple[str, RunLooks]]) -> str:
    if len(runs) == 1 and not runs[0][1].shift:
        return runs[0][0]
    # Word's "Raised" and "Lowered" count too, where other text stays on the line.
    has_line = not all(looks.position for _, looks in runs)
    parts, before = [], ""
    for text, looks in runs:
        if shift := looks.shift or looks.position * has_line:
            text = (raised if shift > 0 else lowered)(text, before)
        parts.append((before := text, looks.struck))
    return side_by_side(parts)


def style_of(paragraphs: Sequence[Paragraph]) -> Style:
    """The looks that all the text shares."""
    runs = [
        looks for p in paragraphs for text, looks in p.runs if not looks.hidden and text.strip()
    ]
    if not runs:
        return Style()
    first = next(one.looks for one in paragraphs if one.text.strip())
    return _shared(first.indent, first.centred, *dict.fromkeys(runs))


@lru_cache(maxsize=256)
def _shared(indent: int, centred: bool, *runs: RunLooks) -> Style:
    return Style(
        bold=all(run.bold for run in runs),
        italic=all(run.italic for run in runs),
        struck=all(run.struck for run in runs),
        size=runs[0].size,
        indent=indent,
        centred=centred,
    )
