"""What a reader sees inside an element: its text, and the looks that all of that text shares."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ..superscript import lowered, raised
from . import css

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "br", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "ul",
})  # fmt: skip
_NEVER_SHOWN = frozenset({
    "annotation", "audio", "canvas", "datalist", "iframe", "noembed", "noframes", "noscript", "rp",
    "rt", "script", "style", "svg", "template", "title", "video",
})  # fmt: skip
_BOLD = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"})
_ITALIC = frozenset({"i", "em"})
_CONTROLS = frozenset({"button", "input", "select", "textarea"})
_INPUTS_THAT_SHOW_A_VALUE = frozenset({"text", "number", "date", "time", "email", "tel", "url"})
_HELPER_CLASSES = frozenset({"sortkey", "mw-editsection"})  # a wiki's sort keys and edit links
_SHIFTS = {"sup": "super", "sub": "sub"}
_KEEPS_LINES = frozenset({"pre", "textarea"})
_CHANGES_THE_FONT = _BOLD | _ITALIC | _KEEPS_LINES | {"a", "center", *_SHIFTS}

_SPACES = re.compile(r"[ \t\n\r\f]+")
_SPACES_IN_A_LINE = re.compile(r"[ \t\r\f]+")
_GAPS = re.compile(r"[ \n]{2,}")
_CITATION = re.compile(r"\s*(?:\[[^\[\]]*\][\s,]*)+")


class Font(NamedTuple):
    """What an element hands down to the text inside it."""

    bold: bool = False
    italic: bool = False
    centred: bool = False
    indent: float = 0.0  # pixels
    shift: str = ""  # "super" or "sub"
    linked: bool = False
    cited: bool = False
    keeps_lines: bool = False

    def within(self, tag: str, attributes: css.Attributes, style: css.Declarations) -> "Font":
        if not style and tag not in _CHANGES_THE_FONT and "align" not in attributes:
            return self
        align = style.get("text-align") or (attributes.get("align") or "").lower()
        shift = _SHIFTS.get(tag) or style.get("vertical-align", "")
        return Font(
            bold=css.is_bold(style, self.bold or tag in _BOLD),
            italic=css.is_italic(style, self.italic or tag in _ITALIC),
            centred=align.endswith("center") if align else self.centred or tag == "center",
            indent=self.indent + css.indent_pixels(style),
            shift=shift if shift in _SHIFTS.values() and tag not in ("td", "th") else self.shift,
            linked=self.linked or (tag == "a" and "href" in attributes),
            cited=self.cited,
            keeps_lines=self.keeps_lines or tag in _KEEPS_LINES,
        )


@dataclass(slots=True)
class Content:
    runs: list[tuple[str, Font]] = field(default_factory=list)
    link: str = ""
    image_text: str = ""
    controls: int = 0
    tables: tuple[int, ...] = ()  # those nested in it, by the parser's id
    has_navbar: bool = False
    has_citation: bool = False

    def add(self, text: str, font: Font) -> None:
        text = (_SPACES_IN_A_LINE if font.keeps_lines else _SPACES).sub(" ", text)
        if font.shift == "super" and not font.cited:
            text = raised(text)
        elif font.shift == "sub" and self.runs:
            text = lowered(text, before=self.runs[-1][0])
        self.runs.append((text, font))

    def text(self) -> str:
        return _joined([text for text, _ in self.runs])

    def uncited(self) -> str | None:
        """The text less its citations; None if it has none."""
        if not self.has_citation:
            return None
        return _joined([text for text, font in self.runs if not font.cited])

    def linked_length(self) -> int:
        return sum(len(text.strip()) for text, font in self.runs if font.linked)

    def shared_font(self) -> Font | None:
        """Bold, italic or centred if all the words are, and indented as the first; None if none."""
        fonts = [font for text, font in self.runs if not font.shift and text.strip()]
        if len(fonts) < 2:
            return fonts[0] if fonts else None
        return Font(
            bold=all(font.bold for font in fonts),
            italic=all(font.italic for font in fonts),
            centred=all(font.centred for font in fonts),
            indent=fonts[0].indent,
        )


def collapsed(text: str) -> str:
    """A lone run of source text as it is shown; "" if there is nothing to see."""
    return "" if text.isspace() else _SPACES.sub(" ", text).strip(" ")


def _joined(runs: list[str]) -> str:
    text = _GAPS.sub(lambda gap: "\n" if "\n" in gap[0] else " ", "".join(runs))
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
    style = css.declarations(attributes.get("style"))
    names = css.classes(attributes)
    unseen = style.get("visibility") == "hidden" or not _HELPER_CLASSES.isdisjoint(names)
    if unseen or tag in _NEVER_SHOWN or css.is_hidden(attributes):
        return []
    if "navbar" in names:
        content.has_navbar = True
        return []
    if tag == "table":
        content.tables += (node.mem_id,)
        return [(None, outer)]

    font = outer.within(tag, attributes, style)
    if font.shift == "super" and not outer.shift and _CITATION.fullmatch(node.text()):
        font = font._replace(cited=True)
        content.has_citation = True
    if tag == "a" and not (content.link or font.shift):
        content.link = (attributes.get("href") or "").strip()
    elif tag == "img":
        content.image_text = content.image_text or collapsed(attributes.get("alt") or "")
    elif tag in _CONTROLS:
        content.controls += attributes.get("type") != "hidden"
        if tag in ("input", "select"):
            content.add(_value_of(node), font)
            return []

    inside: list[tuple[LexborNode | None, Font]] = []
    if tag in _BLOCKS or style.get("display") == "block":
        content.runs.append(("\n", outer))
        inside.append((None, outer))
    if (child := node.first_child) is not None:
        inside.append((child, font))
    return inside


def _value_of(control: LexborNode) -> str:
    if control.tag == "select":
        option = control.css_first("option[selected]") or control.css_first("option")
        return option.text() if option else ""
    attributes = control.attributes
    shows_value = (attributes.get("type") or "text").lower() in _INPUTS_THAT_SHOW_A_VALUE
    return (attributes.get("value") or "") if shows_value else ""
