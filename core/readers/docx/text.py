"""The text of a paragraph, as its reader sees it."""

from collections.abc import Iterator

from ..fonts import side_by_side
from ..safe_xml import Element, attributes, name
from ..superscript import lowered, raised
from ..symbols import from_symbol_font
from .markup import at, count_at, hexadecimal, switch_at, value_at, within

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def runs_of(paragraph: Element) -> Iterator[tuple[Element, str]]:
    """Each visible stretch of text in one font."""
    before = ""
    for run in within(paragraph, "r"):
        if switch_at(run, "rPr/vanish") or value_at(run, "rPr/rStyle") == "PlaceholderText":
            continue
        text = "".join(_piece(child, run) for child in run)
        shift = _shift(run, paragraph)
        if shift == "superscript":
            text = raised(text, before)
        elif shift == "subscript":
            text = lowered(text, before)
        if text:
            yield run, text
            before = text


def _shift(run: Element, paragraph: Element) -> str:
    """Word's "Raised" and "Lowered" count too, where other text stays on the line."""
    if value_at(run, "rPr/vertAlign") in ("superscript", "subscript"):
        return value_at(run, "rPr/vertAlign")
    height = _height(run)
    if not height or all(
        _height(one) for one in within(paragraph, "r") if at(one, "t") is not None
    ):
        return ""
    return "superscript" if height > 0 else "subscript"


def _height(run: Element) -> int:
    """In half points. A smaller shift only evens out two fonts."""
    written = value_at(run, "rPr/position")
    height = int(written) if written.removeprefix("-").isdecimal() else 0
    return height if abs(height) >= 4 else 0


def text_of(paragraph: Element) -> str:
    return side_by_side((text, is_struck(run)) for run, text in runs_of(paragraph))


def unstruck_text_of(paragraph: Element) -> str:
    return "".join(text for run, text in runs_of(paragraph) if not is_struck(run))


def is_struck(run: Element) -> bool:
    return bool(switch_at(run, "rPr/strike") or switch_at(run, "rPr/dstrike"))


def _piece(element: Element, run: Element) -> str:
    match name(element):
        case "t":
            font = attributes(at(run, "rPr/rFonts")).get("ascii", "")
            return from_symbol_font(element.text or "", font)
        case "sym":
            symbol = attributes(element)
            return from_symbol_font(
                chr(hexadecimal(symbol.get("char", "")) or 0x20), symbol.get("font", "")
            )
        case "ruby":
            return text_of(element)
        case "fldChar":
            return _form_field(at(element, "ffData"))
        case other:
            return _CHARACTERS.get(other, "")


def _form_field(field: Element | None) -> str:
    """The older tick boxes and drop-down lists keep their state, and no text."""
    if (box := at(field, "checkBox")) is not None:
        ticked = switch_at(box, "checked")
        return "☒" if (switch_at(box, "default") if ticked is None else ticked) else "☐"
    if (menu := at(field, "ddList")) is not None:
        entries = [attributes(entry).get("val", "") for entry in within(menu, "listEntry")]
        chosen = count_at(menu, "default" if at(menu, "result") is None else "result")
        return "".join(entries[chosen : chosen + 1])
    return ""
