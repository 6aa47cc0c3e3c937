"""How text is set, as far as that bears on what it says or on its role in a table."""

from typing import NamedTuple

from . import css

_BOLD = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"})
_ITALIC = frozenset({"i", "em"})
_STRUCK = frozenset({"del", "s", "strike"})
_SHIFTS = {"sup": "super", "sub": "sub"}
_KEEPS_LINES = frozenset({"pre", "textarea"})
_CHANGES_THE_FONT = _BOLD | _ITALIC | _STRUCK | _KEEPS_LINES | {"center", *_SHIFTS}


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
    struck: bool = False
    unseen: bool = False  # it takes its room on the page, but isn't drawn
    tick: bool = False  # stands for a tick box

    def within(self, tag: str, attributes: css.Attributes, style: css.Declarations) -> "Font":
        if not style and tag not in _CHANGES_THE_FONT and "align" not in attributes:
            return self
        align = style.get("text-align") or (attributes.get("align") or "").lower()
        shift = _SHIFTS.get(tag) or css.shift(style)
        decoration = style.get("text-decoration-line") or style.get("text-decoration", "")
        spaces = style.get("white-space-collapse") or style.get("white-space", "inherit")
        visibility = style.get("visibility", "inherit")
        return Font(
            bold=css.is_bold(style, self.bold or tag in _BOLD),
            italic=css.is_italic(style, self.italic or tag in _ITALIC),
            centred=align.endswith("center") if align else self.centred or tag == "center",
            indent=self.indent + css.indent_pixels(style),
            shift=shift if shift and tag not in ("td", "th") else self.shift,
            linked=self.linked,
            cited=self.cited,
            keeps_lines=spaces.startswith(("pre", "break-spaces"))
            or (spaces == "inherit" and (self.keeps_lines or tag in _KEEPS_LINES)),
            unseen=visibility in ("hidden", "collapse")
            or (self.unseen and visibility != "visible"),
            struck=self.struck or tag in _STRUCK or "line-through" in decoration,
        )
