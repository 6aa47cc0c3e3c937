"""Styles for cells that were merged: the first cell's look, inside each cell's own borders."""

from copy import deepcopy

from lxml import etree

from ...readers.safe_xml import Element, is_true, name, parse

_SIDES = ("left", "start", "right", "end", "top", "bottom")
_CENTRED = ("center", "centerContinuous")


class BookStyles:
    """Styles go by their numbers as a cell writes them."""

    def __init__(self, markup: bytes) -> None:
        self._root = parse(markup or b"<none/>")
        styles = self._root.iterfind("{*}cellXfs/{*}xf")
        self._styles = {b"%d" % at: style for at, style in enumerate(styles)}
        borders = self._root.iterfind("{*}borders/{*}border")
        self._sides = {str(at): _sides(border) for at, border in enumerate(borders)}
        self._added: dict[tuple[bytes, str, bool], bytes] = {}

    def is_centred(self, style: bytes) -> bool:
        return self._alignment(style).get("horizontal") in _CENTRED

    def overflows(self, style: bytes) -> bool:
        """Whether a text runs on over the empty cells to its right."""
        alignment = self._alignment(style)
        is_confined = is_true(alignment.get("wrapText")) or is_true(alignment.get("shrinkToFit"))
        return alignment.get("horizontal", "general") in ("general", "left") and not is_confined

    def unmerged(self, first: bytes, own: bytes, centred_across: bool) -> bytes:
        """Excel keeps each piece of a frame on the cell beside it; others, all on the first."""
        frame, border = self._border(first), self._border(own)
        if not self._sides.get(border) and self._sides.get(frame, 0) in (0, 4):
            border = frame
        if first not in self._styles or (border == frame and not centred_across):
            return first
        if (key := (first, border, centred_across)) not in self._added:
            self._added[key] = self._add(*key)
        return self._added[key]

    def markup(self) -> bytes | None:
        """None where no style was added."""
        if not self._added:
            return None
        return etree.tostring(self._root, encoding="UTF-8", xml_declaration=True, standalone=True)

    def _add(self, like: bytes, border: str, centred_across: bool) -> bytes:
        style, (styles, *_) = deepcopy(self._styles[like]), self._root.iterfind("{*}cellXfs")
        style.attrib.update({"borderId": border, "applyBorder": "1"})
        for alignment in style.iterfind("{*}alignment") if centred_across else ():
            alignment.set("horizontal", "centerContinuous")
        number = b"%d" % len(self._styles)
        self._styles[number] = style
        styles.append(style)
        styles.set("count", str(len(self._styles)))
        return number

    def _border(self, style: bytes) -> str:
        return self._styles[style].get("borderId", "0") if style in self._styles else "0"

    def _alignment(self, style: bytes) -> dict[str, str]:
        found = self._styles[style].find("{*}alignment") if style in self._styles else None
        return {} if found is None else dict(found.items())


def _sides(border: Element) -> int:
    return sum(name(side) in _SIDES and side.get("style", "none") != "none" for side in border)
