"""The little CSS we read: style attributes, and the class rules that spreadsheets export."""

import re
from collections.abc import Iterator, Mapping

Attributes = Mapping[str, str | None]
Declarations = dict[str, str]

HIDDEN_BY_STYLESHEET = "--hidden-by-stylesheet"  # a property of our own

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_ONE_CLASS = re.compile(r"(?:td|th|tr)?\.([\w-]+)")
_BEARS_ON_A_VALUE = re.compile(r"text-decoration[^;]{0,40}line-through|white-space: *pre[\w-]*")
_LENGTH = re.compile(r"(\d+\.?\d*|\.\d+)([a-z]*)")
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "in": 96, "cm": 37.8, "mm": 3.78}
_INDENTING = frozenset({"padding", "padding-left", "margin", "margin-left", "text-indent"})
_BOLD_WEIGHTS = frozenset({"bold", "bolder", "600", "700", "800", "900"})


def declarations(style: str | None) -> Declarations:
    """Turn "Color: Red; top: 0" into {"color": "red", "top": "0"}."""
    if not style:
        return {}
    pairs = (part.partition(":") for part in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


def without_comments(stylesheet: str) -> str:
    return _COMMENT.sub("", stylesheet)


def _rules(stylesheet: str) -> Iterator[tuple[str, str]]:
    for rule in without_comments(stylesheet).split("}"):
        selectors, _, body = rule.partition("{")
        yield selectors, body


def rules_on_values(stylesheet: str) -> Iterator[tuple[str, str]]:
    """Selectors that strike text out or keep its lines, each with that declaration."""
    for selectors, body in _rules(stylesheet):
        if "@" not in selectors and (found := _BEARS_ON_A_VALUE.findall(body)):
            yield selectors.strip(), ";".join(found)


def class_rules(stylesheet: str) -> dict[str, Declarations]:
    """The rules for a single class, which is how Excel says that a cell is bold or bordered."""
    rules: dict[str, Declarations] = {}
    for selectors, body in _rules(stylesheet):
        for selector in selectors.split(","):
            if match := _ONE_CLASS.fullmatch(selector.strip()):
                rules.setdefault(match[1], {}).update(declarations(body))
    for declared in rules.values():
        declared.pop("visibility", None)  # that takes the whole cascade: see stylesheet.py
    return rules


def classes(attributes: Attributes) -> list[str]:
    return (attributes.get("class") or "").split()


def is_hidden(attributes: Attributes) -> bool:
    """Whether the element itself says that it takes no room on the page."""
    if "style" not in attributes:
        return "hidden" in attributes
    style = declarations(attributes["style"])
    display = style.get("display", "none" if "hidden" in attributes else "")
    return display == "none" or HIDDEN_BY_STYLESHEET in style


def is_unseen(attributes: Attributes) -> bool:
    """Hidden, or not drawn though it takes its room."""
    visibility = declarations(attributes.get("style")).get("visibility")
    return visibility in ("hidden", "collapse") or is_hidden(attributes)


def pixels(length: str) -> float:
    """A length in pixels; 0 for a negative one or a unit that depends on the page."""
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0.0


def is_bold(style: Declarations, inherited: bool) -> bool:
    weight = style.get("font-weight")
    if weight is None or weight == "inherit":
        return inherited or "bold" in style.get("font", "")
    return weight in _BOLD_WEIGHTS


def is_italic(style: Declarations, inherited: bool) -> bool:
    slant = style.get("font-style")
    if slant is None or slant == "inherit":
        return inherited or "italic" in style.get("font", "")
    return slant != "normal"


def shift(style: Declarations) -> str:
    """Whether text is raised ("super") or lowered ("sub"); "" if neither."""
    if (align := style.get("vertical-align", "")) in ("super", "sub"):
        return align
    # Company filings raise a footnote's number by moving it up in a smaller size.
    moved_up = style.get("position") == "relative" and style.get("top", "").startswith("-")
    return "super" if moved_up and "font-size" in style else ""


def sides(shorthand: str) -> dict[str, str]:
    """Share out the one to four values of a property such as `padding`."""
    values = shorthand.split()[:4] or [""]
    top, right, bottom, left = (values * 4)[:4] if len(values) != 3 else [*values, values[1]]
    return {"top": top, "right": right, "bottom": bottom, "left": left}


def indent_pixels(style: Declarations) -> float:
    """How far text is pushed in. A hanging indent pulls the first line back out."""
    if _INDENTING.isdisjoint(style):
        return 0.0
    pushed = sum(
        pixels(style.get(f"{name}-left") or sides(style.get(name, ""))["left"])
        for name in ("padding", "margin")
    )
    first_line = style.get("text-indent", "")
    return pushed + pixels(first_line.lstrip("-")) * (-1 if first_line.startswith("-") else 1)
