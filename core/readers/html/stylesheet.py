"""Which elements a page's own stylesheets hide, on the screen of a desktop computer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from . import css

_SCREEN_WIDTH = 1280  # pixels
_MOST_WORK = 300_000_000  # selectors times characters of the page, as each is a search of it all
_FEWEST_RULES = 20

# On an element with others in it, the last three are mostly undone further in, or by a script.
_HIDING = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "opacity": re.compile(r"0(\.0+)?%?"),
    "font-size": re.compile(r"0(\.0+)?[a-z%]*"),
    "color": re.compile(r"transparent|rgba\(.*, *0\)"),
}
_HIDES = re.compile(
    "|".join(rf"(?<![\w-]){name}\s*:\s*(?:{way.pattern})(?![\w.])" for name, way in _HIDING.items())
    .replace(".*", "[^;]{0,40}")
)  # fmt: skip
_BLACK = r"(?:black|#000(?:000)?|rgb\(0, ?0, ?0\))"
_FAINT = re.compile(
    r"(?:opacity: ?0|font-size: ?0(?:p[xt]|em)?|(?<!-)color: ?transparent)(?![\w.])"
    rf"|background(?:-color)?: ?{_BLACK}"
)
_ON_BLACK = re.compile(rf"bgcolor=.?{_BLACK}")
_INLINE_STYLE = re.compile(r"""style=(?:"[^"]*"|'[^']*'|[^\s>]*)""")
_BEARING = (*_HIDING, "background", "background-color")
_NAMING = re.compile(r"(?:class|id)\s*=([^>]*)", re.IGNORECASE)
_BLOCK_EDGE = re.compile(r"([^{}]*)([{}]|$)")
_SELECTOR = re.compile(r"(?:[^,(\[]|\([^)]*\)|\[[^\]]*\])+")
_BRACKETED = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_NAME = re.compile(r"[.#]([\w-]+)(?![\w\\-])")
_WEIGHTS = tuple(map(re.compile, (r"#", r"[.\[]|:(?!not|is|where)", r"(?:^|[\s>+~(])[a-z]")))
_WIDTH = re.compile(r"(min|max)-(?:device-)?width\s*:\s*([\w.]+)|width\s*([<>])=?\s*([\w.]+)")
_NOT_THIS_SCREEN = re.compile(r"print|speech|handheld|portrait|dark|coarse|: *(none|reduce|active)")


class _Rule(NamedTuple):
    selector: str
    declared: css.Declarations
    important: bool


def mark_hidden(tree: LexborHTMLParser, text: str) -> bool:
    """Marks them for `css.is_hidden`, and says whether there are any."""
    sheets = [one for one in tree.tags("style") if _on_screen(one.attributes.get("media") or "")]
    stylesheet = "".join(one.text() for one in sheets)
    by_colour = _FAINT.search(" ".join([stylesheet, *set(_INLINE_STYLE.findall(text))]))
    by_colour = by_colour or _ON_BLACK.search(text)
    if not by_colour and not _HIDES.search(stylesheet.lower()):
        return False
    styled: dict[int, tuple[LexborNode, css.Declarations, css.Declarations]] = {}
    for element in tree.css("[style], font[color]") if by_colour else ():
        styled[element.mem_id] = element, {}, {}
    for rule in _worth_a_search(list(_rules(stylesheet)), text, bool(by_colour)):
        with suppress(SelectolaxError):  # a browser passes over a selector that it doesn't know
            for element in tree.css(rule.selector):
                _, usual, important = styled.setdefault(element.mem_id, (element, {}, {}))
                (important if rule.important else usual).update(rule.declared)
    marks = [(element, _mark(element, *declared)) for element, *declared in styled.values()]
    for element, mark in marks:
        if mark:
            element.attrs["style"] = f"{element.attributes.get('style') or ''};{mark}"
    return any(mark for _, mark in marks)


def _worth_a_search(rules: list[_Rule], text: str, by_colour: bool) -> list[_Rule]:
    """Those that may hide something or undo that, the weakest first."""
    names = set(re.findall(r"[\w-]+", " ".join(_NAMING.findall(text))))
    rules = [one for one in rules if names >= set(_NAME.findall(_BRACKETED.sub("", one.selector)))]
    hiding = [one for one in rules if any(starmap(_hides, one.declared.items()))]
    ways = {name for one in hiding for name, value in one.declared.items() if _hides(name, value)}
    rules = [one for one in rules if by_colour or not ways.isdisjoint(one.declared)]
    most = max(_MOST_WORK // len(text), _FEWEST_RULES)
    return sorted(rules if len(rules) <= most else hiding[:most], key=_specificity)


def _mark(element: LexborNode, usual: css.Declarations, important: css.Declarations) -> str:
    """What to add to its style. A page that hides all of itself waits for a script to show it."""
    if element.tag in ("html", "body") or css.is_unseen(attributes := element.attributes):
        return ""
    style = usual | css.declarations(attributes.get("style")) | important
    ways = {name for name, value in style.items() if _hides(name, value)}
    if "display" in ways:
        return f"{css.HIDDEN_BY_STYLESHEET}:1"
    if "visibility" in ways:
        return "visibility:hidden"
    is_faint = ways or _is_black_on_black(element, style)
    is_innermost = is_faint and not any(child.is_element_node for child in element.iter())
    return "visibility:hidden" if is_innermost else ""


def _is_black_on_black(element: LexborNode, style: css.Declarations) -> bool:
    ink = style.get("color") or element.attributes.get("color") or ""
    ground = style.get("background-color") or style.get("background")
    for around in (element, element.parent):
        ground = ground or (around.attributes.get("bgcolor") if around else "")
    return all(re.fullmatch(_BLACK, (colour or "").lower()) for colour in (ink, ground))


def _hides(name: str, value: str) -> bool:
    return name in _HIDING and bool(_HIDING[name].fullmatch(value))


def _rules(stylesheet: str) -> Iterator[_Rule]:
    """One for each selector, with only what bears on hiding."""
    around: list[str] = []
    for before, edge in _BLOCK_EDGE.findall(css.without_comments(stylesheet)):
        if edge == "{":
            around.append(before.rpartition(";")[2].strip())
        elif around and (selectors := around.pop()) and all(map(_applies, around)):
            for important in (False, True):
                body = ";".join(part for part in before.split(";") if ("!" in part) == important)
                declared = {k: v for k, v in css.declarations(body).items() if k in _BEARING}
                for selector in _SELECTOR.findall(selectors) if declared else ():
                    yield _Rule(selector.strip(), declared, important)


def _applies(at_rule: str) -> bool:
    if at_rule.lower().startswith("@media"):
        return _on_screen(at_rule[len("@media") :])
    return at_rule.lower().startswith(("@layer", "@supports"))


def _on_screen(media: str) -> bool:
    return any(map(_query_holds, media.lower().split(",")))


def _query_holds(query: str) -> bool:
    holds = not _NOT_THIS_SCREEN.search(query)
    for limit, length, sign, other in _WIDTH.findall(query):
        is_least = limit == "min" or sign == ">"
        holds &= (css.pixels(length or other) <= _SCREEN_WIDTH) == is_least
    return holds != query.strip().startswith("not ")


def _specificity(rule: _Rule) -> list[int]:
    return [len(weight.findall(rule.selector)) for weight in _WEIGHTS]
