"""What a worksheet lists before and after its cells: columns, merges and links."""

from contextlib import suppress

from ...model.places import Box
from ..damage import whole
from ..safe_xml import Element, attributes, is_true, name
from ..worksheet import WorksheetFacts
from .package import Relation

EXTRAS = ("col", "mergeCell", "hyperlink")
_LAST_ROW, _LAST_COLUMN = "1048576", "XFD"


def note_extra(layout: WorksheetFacts, element: Element, related: dict[str, Relation]) -> None:
    tag = name(element)
    if tag == "mergeCell":
        layout.merges += boxes(element)
    elif tag == "hyperlink":
        settings = attributes(element)
        if link := related.get(settings.get("id", "")):  # without one it leads to another cell
            address = "#".join(filter(None, (link.target, settings.get("location"))))
            layout.links += [(box, address) for box in boxes(element)]
    elif element.get("min") and (is_true(element.get("hidden")) or element.get("width") == "0"):
        first = whole(element.get("min"))
        layout.hidden_columns.append(range(first - 1, whole(element.get("max"), first)))


def boxes(element: Element) -> list[Box]:
    """The element's range, or nothing where that makes no sense. It may be "A:C" or "2:3"."""
    reference = element.get("ref", "")
    first, _, last = reference.partition(":")
    if first.isalpha():
        reference = f"{first}1:{last}{_LAST_ROW}"
    elif first.isdigit():
        reference = f"A{first}:{_LAST_COLUMN}{last}"
    with suppress(ValueError):
        return [Box.parse(reference)]
    return []
