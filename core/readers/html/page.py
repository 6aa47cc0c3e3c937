"""Parses a page as a browser does, and finds its tables with what surrounds each."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ...errors import UnreadableInput
from ...limits import MAX_NESTING, MAX_TAGS
from ..room import check_tag_count
from . import css
from .font import Font
from .grids import rewrite_grids
from .links import base_address
from .looks import Looks
from .stylesheet import mark_hidden
from .text import read_content

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TABLE_PART = re.compile(r"<(table|thead|tbody|tfoot|tr|td|th)[\s>]", re.IGNORECASE)
_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_HEADING = re.compile(r"<[hH][1-6]")
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|body)[\s>]", re.IGNORECASE)
_TABLE_OR_ITS_END = re.compile(r"<(/?)table[\s>]", re.IGNORECASE)
_END_OF_PAGE = re.compile(r"</(?:body|html)\b", re.IGNORECASE)
_XML_DECLARATION = re.compile(r"\s*<\?xml\s")
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z0-9]*)(\s[^<>]*)?/>")
_EDGE = 4096  # characters at either end of a page, in which it opens and closes
# As Bootstrap and Tailwind call it, whose stylesheets a saved page may lack.
_STRUCK_BY_NAME = (".line-through, .text-decoration-line-through", "text-decoration:line-through")
_MOST_HEADINGS = 50  # that are looked through for one with words
_MOST_RULES = 40  # each is a search of the whole page
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Setting:
    """Where in the page something stands."""

    parent: int | None = None  # the table around it
    depth: int = 0  # how many tables are around it
    in_navigation: bool = False
    in_comment: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Found:
    table: LexborNode
    heading: str
    setting: Setting


def _parsed(text: str) -> LexborHTMLParser:
    if len(text) > MAX_TAGS:
        check_tag_count(text.count("<") + text.count("="))
    if _XML_DECLARATION.match(text):
        # In XHTML <script/> is complete. Read as HTML, it would swallow the rest of the page.
        text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    first = _TABLE_PART.search(text)
    if first and first[1].lower() != "table" and not _TABLE.search(text):
        # Rows copied without their table: a browser would drop the tags and run the cells together.
        text = f"{text[: first.start()]}<table>{text[first.start() :]}"
    return LexborHTMLParser(text.encode(errors="replace"))


class Page:
    """Every table in the order of the source, nested and commented-out ones among them."""

    def __init__(self, text: str, location: str = "", as_styled: bool = False) -> None:
        """With `as_styled`, what its stylesheets hide is hidden; `hides` says if there is any."""
        self.tree = _parsed(text)
        self.hides = as_styled and mark_hidden(self.tree, text)
        self.address = base_address(self.tree, text, location)
        self.is_cut_off = _is_cut_off(text)
        stylesheet = "".join(style.text() for style in self.tree.tags("style"))
        self.looks = Looks(css.class_rules(stylesheet))
        by_name = [_STRUCK_BY_NAME] if "line-through" in text else []
        _write_into_styles(self.tree, [*by_name, *css.rules_on_values(stylesheet)])
        self.tables: list[Found] = []
        self._headings: list[tuple[LexborNode, Setting]] = []
        self._heading_texts: dict[int, str] = {}  # most never have a table after them
        self._search(self.tree, text, Setting())

    def _search(self, tree: LexborHTMLParser, text: str, outermost: Setting) -> None:
        rewrite_grids(tree, text)
        inside: dict[int, Setting] = {}  # by element: the setting of what it holds
        for node in _landmarks(tree, text):
            if node.tag in _HEADINGS:
                self._headings.append((node, _within(node, _setting_of(node, inside, outermost))))
            elif node.tag == "table":
                self._add(node, _setting_of(node, inside, outermost), inside)
            elif node.is_comment_node and not outermost.in_comment:
                comment = node.comment_content or ""
                if _TABLE.search(comment):
                    outer = _setting_of(node, inside, outermost)
                    self._search(
                        _parsed(comment), comment, replace(outer, in_comment=True, hidden=True)
                    )

    def _add(self, table: LexborNode, outer: Setting, inside: dict[int, Setting]) -> None:
        if outer.depth >= MAX_NESTING:
            raise UnreadableInput(
                f"This page has tables inside tables more than {MAX_NESTING} deep; "
                "copy just the table you need and paste it here."
            )
        setting = _within(table, outer)
        inside[table.mem_id] = replace(setting, parent=len(self.tables), depth=outer.depth + 1)
        self.tables.append(Found(table, self._heading_over(setting), setting))

    def _heading_over(self, table: Setting) -> str:
        """The nearest one with words. A table on show takes none that is hidden."""
        for heading, setting in reversed(self._headings[-_MOST_HEADINGS:]):
            if table.hidden or not setting.hidden:
                if heading.mem_id not in self._heading_texts:
                    self._heading_texts[heading.mem_id] = visible_text(heading)
                if words := self._heading_texts[heading.mem_id]:
                    return words
        return ""


def _write_into_styles(tree: LexborHTMLParser, rules: list[tuple[str, str]]) -> None:
    """So that these rules reach any element, as its own style does."""
    for selectors, declared in reversed(rules[:_MOST_RULES]):
        with suppress(SelectolaxError):  # a browser passes over a selector that it doesn't know
            for element in tree.css(selectors):
                element.attrs["style"] = f"{declared};{element.attributes.get('style') or ''}"


def visible_text(element: LexborNode) -> str:
    """A heading or caption on one line, less its citations."""
    content = read_content(element, Font())
    return " ".join((content.uncited() or content.text()).split())


def _is_cut_off(text: str) -> bool:
    """A fragment may well leave its table open, but a whole page doesn't end in one."""
    if not _WHOLE_PAGE.search(text, 0, _EDGE) or _END_OF_PAGE.search(text[-_EDGE:]):
        return False
    ends = _TABLE_OR_ITS_END.findall(text)
    return ends.count("") > ends.count("/") and not _END_OF_PAGE.search(text)


def _landmarks(tree: LexborHTMLParser, text: str) -> Iterable[LexborNode]:
    """No selector finds comments, so every node is visited, but only if one holds a table."""
    document = tree.root.parent if tree.root else None
    if document and any(_TABLE.search(comment) for comment in _COMMENT.findall(text)):
        return document.traverse()
    if not _HEADING.search(text):
        return tree.tags("table")  # several times quicker than a selector
    return tree.css(", ".join(("table", *_HEADINGS)))


def _setting_of(node: LexborNode, inside: dict[int, Setting], outermost: Setting) -> Setting:
    unknown = []
    ancestor = node.parent
    while ancestor is not None and ancestor.is_element_node and ancestor.mem_id not in inside:
        unknown.append(ancestor)
        ancestor = ancestor.parent
    setting = inside.get(ancestor.mem_id, outermost) if ancestor else outermost
    for element in reversed(unknown):
        setting = inside[element.mem_id] = _within(element, setting)
    return setting


def _within(element: LexborNode, outer: Setting) -> Setting:
    attributes = element.attributes
    if element.tag == "nav" or attributes.get("role") == "navigation":
        outer = replace(outer, in_navigation=True)
    is_closed = element.tag == "dialog" and "open" not in attributes
    # A page that hides all of itself waits for a script to show it.
    is_unseen = css.is_unseen(attributes) and element.tag not in ("html", "body")
    return replace(outer, hidden=True) if is_closed or is_unseen else outer
