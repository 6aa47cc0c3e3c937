"""What a reader sees inside an element: its text, and the looks that all of that text shares."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from selectolax.lexbor import LexborNode

from ..fonts import side_by_side
from ..superscript import CITATION, lowered, raised
from . import css
from .font import Font

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "br", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "ul",
})  # fmt: skip
_NEVER_SHOWN = frozenset({
    "annotation", "audio", "canvas", "datalist", "iframe", "noembed", "noframes", "noscript", "rp",
    "rt", "script", "style", "svg", "template", "title", "video",
})  # fmt: skip
_AS_BLOCKS = frozenset({"block", "flex", "grid", "list-item", "table-cell", "table-row"})
_CONTROLS = frozenset({"button", "input", "select", "textarea"})
_INPUTS_THAT_SHOW_A_VALUE = frozenset({"text", "number", "date", "time", "email", "tel", "url"})
_HELPER_CLASSES = frozenset({"sortkey", "mw-editsection"})  # a wiki's sort keys and edit links
_FORMULA_PARTS = frozenset({"msup", "msub", "mfrac"})
_RELEVANT_ATTRIBUTES = frozenset({"style", "class", "align", "hidden"})

_SPACES = re.compile(r"[ \t\n\r\f]+")
_SPACES_IN_A_LINE = re.compile(r"[ \t\r\f]+")
_GAPS = re.compile(r"[ \n]{2,}")
_TICK_BOXES = frozenset({"checkbox", "radio", "switch"})  # as types of <input>, and as roles

TICKED, UNTICKED = "☑", "☐"


@dataclass(slots=True)
class Content:
    runs: list[tuple[str, Font]] = field(default_factory=list)
    link: str = ""
    image_text: str = ""
    controls: int = 0
    tables: tuple[int, ...] = ()  # those nested in it, by the parser's id
    has_navbar: bool = False
    has_citation: bool = False
    has_struck: bool = False
    ticks: int = 0

    def add(self, text: str, font: Font) -> None:
        if font.unseen:
            return
        if not _is_tidy(text):
            text = (_SPACES_IN_A_LINE if font.keeps_lines else _SPACES).sub(" ", text)
        if font.shift == "super" and not font.cited:
            text = raised(text, before=self.runs[-1][0] if self.runs else "")
        elif font.shift == "sub" and self.runs:
            text = lowered(text, before=self.runs[-1][0])
        self.has_struck |= font.struck
        self.runs.append((text, font))

    def drop_ticks(self) -> None:
        self.runs = [run for run in self.runs if not run[1].tick]

    def text(self) -> str:
        return self._spelled(self.runs)

    def uncited(self) -> str | None:
        """The text less its citations; None if it has none."""
        if not self.has_citation:
            return None
        return self._spelled([run for run in self.runs if not run[1].cited])

    def unstruck(self) -> str | None:
        """The text less citations and struck-out parts; None unless just some of it is struck."""
        if not self.has_struck or not any(font.struck and text.strip() for text, font in self.runs):
            return None
        standing = (text for text, font in self.runs if not (font.struck or font.cited))
        return _tidied("".join(standing)) or None

    def _spelled(self, runs: list[tuple[str, Font]]) -> str:
        if self.has_struck:
            return _tidied(side_by_side((text, font.struck) for text, font in runs))
        return _tidied("".join([text for text, _ in runs]))

    def linked_length(self) -> int:
        return sum(len(text.strip()) for text, font in self.runs if font.linked)

    def shared_font(self) -> Font | None:
        """Bold, struck and so on if all the words are, and indented as the first; None if none."""
        fonts = [font for text, font in self.runs if not font.shift and text.strip()]
        if len(fonts) < 2:
            return fonts[0] if fonts else None
        return Font(
            bold=all(font.bold for font in fonts),
            italic=all(font.italic for font in fonts),
            struck=all(font.struck for font in fonts),
            centred=all(font.centred for font in fonts),
            indent=fonts[0].indent,
        )


def collapsed(text: str) -> str:
    """A lone run of source text as it is shown; "" if there is nothing to see."""
    if text.isspace():
        return ""
    return (text if _is_tidy(text) else _SPACES.sub(" ", text)).strip(" ")


def _is_tidy(text: str) -> bool:
    """Most text has no white space to collapse, and this is quicker than searching for some."""
    return text.isprintable() and "  " not in text


def _tidied(text: str) -> str:
    if not _is_tidy(text):
        text = _GAPS.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
    return "" if text.isspace() else text.strip(" \n")


def read_content(element: LexborNode, font: Font) -> Content:
    """Walks with a list, not by recursion: unclosed tags can nest thousands deep."""
    content = Content()
    waiting: list[tuple[LexborNode | None, Font]] = [(element.first_child, font)]
    while waiting:
        node, font = waiting.pop()
        if node is None:  # the end of a block
            content.runs.append(("\n", font))
            continue
        if (following := node.next) is not None:
            waiting.append((following, font))
        if node.is_text_node:
            content.add(node.text_content or "", font)
        elif node.is_element_node:
            waiting += _enter(node, font, content)
    return content


def _enter(node: LexborNode, outer: Font, content: Content) -> list[tuple[LexborNode | None, Font]]:
    """Note what the element adds to `content`, and return what to visit for it, last first."""
    tag, attributes = node.tag or "", node.attributes
    relevant = tuple([pair for pair in attributes.items() if pair[0] in _RELEVANT_ATTRIBUTES])
    display, font = _start_tag(outer, tag, relevant, "href" in attributes)
    if display in ("none", "navbar"):
        content.has_navbar |= display == "navbar"
        return []
    if tag == "table":
        content.tables += (node.mem_id,)
        return [(None, outer)]

    if font.shift == "super" and not outer.shift and CITATION.fullmatch(node.text()):
        font = font._replace(cited=True)
        content.has_citation = True
    if (ticked := _is_ticked(tag, attributes)) is not None:
        content.controls += tag == "input" and "disabled" not in attributes
        content.ticks += 1
        content.add(f" {TICKED if ticked else UNTICKED} ", font._replace(tick=True))
    elif tag == "a" and not (content.link or font.shift):
        content.link = (attributes.get("href") or "").strip()
    elif tag == "img":
        content.image_text = content.image_text or collapsed(attributes.get("alt") or "")
    elif tag in _FORMULA_PARTS and len(parts := list(node.iter())) == 2:
        content.add(_formula(tag, *(part.text(strip=True) for part in parts)), font)
        return []
    elif tag in _CONTROLS:
        content.controls += attributes.get("type") != "hidden"
        if tag in ("input", "select"):
            content.add(_value_of(node), font)
            return []

    inside: list[tuple[LexborNode | None, Font]] = []
    if display == "block":
        content.runs.append(("\n", outer))
        inside.append((None, outer))
    if (child := node.first_child) is not None:
        inside.append((child, font))
    return inside


@lru_cache(maxsize=1024)
def _start_tag(
    outer: Font, tag: str, relevant: tuple[tuple[str, str | None], ...], has_address: bool
) -> tuple[Literal["none", "navbar", "block", "inline"], Font]:
    """How an element is shown, and the font inside it. A page repeats a few tags many times."""
    attributes = dict(relevant)
    style, names = css.declarations(attributes.get("style")), css.classes(attributes)
    if not _HELPER_CLASSES.isdisjoint(names) or tag in _NEVER_SHOWN or css.is_hidden(attributes):
        return "none", outer
    if "navbar" in names:
        return "navbar", outer
    font = outer.within(tag, attributes, style)
    if tag == "a" and has_address:
        font = font._replace(linked=True)
    return "block" if tag in _BLOCKS or style.get("display") in _AS_BLOCKS else "inline", font


def _formula(tag: str, first: str, second: str) -> str:
    """MathML's power, index or fraction, whose two numbers must not run together."""
    if tag == "mfrac":
        return "⁄".join(part if part.isalnum() else f"({part})" for part in (first, second))
    return first + (raised(second) if tag == "msup" else lowered(second, first))


def _is_ticked(tag: str, attributes: css.Attributes) -> bool | None:
    """None for anything but a tick box."""
    if tag == "input":
        is_a_box = (attributes.get("type") or "").lower() in _TICK_BOXES
        return "checked" in attributes if is_a_box else None
    is_a_box = attributes.get("role") in _TICK_BOXES
    return attributes.get("aria-checked") == "true" if is_a_box else None


def _value_of(control: LexborNode) -> str:
    if control.tag == "select":
        option = control.css_first("option[selected]") or control.css_first("option")
        return option.text() if option else ""
    attributes = control.attributes
    shows_value = (attributes.get("type") or "text").lower() in _INPUTS_THAT_SHOW_A_VALUE
    return (attributes.get("value") or "") if shows_value else ""
