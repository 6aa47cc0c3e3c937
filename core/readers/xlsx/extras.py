"""What a worksheet lists before and after its cells: columns, filters, merges and links."""

from contextlib import suppress

from ...model.places import Box
from ..damage import whole
from ..safe_xml import Element, attributes, is_true, is_zero, name
from ..worksheet import WorksheetFacts
from .package import Relation

_BEHIND_THE_LETTERS = ("conditionalFormatting", "picture")
EXTRAS = ("col", "mergeCell", "hyperlink", "autoFilter", "sheetPr", *_BEHIND_THE_LETTERS)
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
    elif tag == "autoFilter":
        note_filter(layout, element)
    elif tag == "sheetPr":
        layout.is_filtered = is_true(element.get("filterMode"))
    elif tag in _BEHIND_THE_LETTERS:
        layout.recoloured = True
    elif element.get("min"):
        first = whole(element.get("min"))
        out_of_view = is_true(element.get("hidden")) or is_zero(element.get("width"))
        columns = range(first - 1, whole(element.get("max"), first))
        layout.note_columns(columns, out_of_view, whole(element.get("outlineLevel")))


def note_filter(layout: WorksheetFacts, element: Element) -> None:
    """A filter with no criteria takes no row out of view, and nor does one of a saved view."""
    in_a_view = next(element.iterancestors("{*}customSheetView"), None) is not None
    if element.find("{*}filterColumn/*") is not None and not in_a_view:
        for box in boxes(element):
            layout.note_filter(box)


def note_named_filter(layout: WorksheetFacts, workbook: Element, place: int) -> None:
    """An advanced filter has its range only among the workbook's names."""
    for named in workbook.iterfind(f"{{*}}definedNames/*[@localSheetId='{place}']"):
        if named.get("name", "").endswith("_FilterDatabase"):
            with suppress(ValueError):
                layout.note_filter(Box.parse((named.text or "").rpartition("!")[2]))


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
