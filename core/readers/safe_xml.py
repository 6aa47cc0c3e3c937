"""XML from a stranger's file: no entity is resolved and nothing is fetched."""

import functools
from collections.abc import Callable, Iterator
from typing import TypeVar

from lxml import etree

from ..errors import UnreadableInput
from ..limits import MAX_XML_TAGS
from .progress import Source
from .room import check_tag_count

Element = etree._Element
_Result = TypeVar("_Result")

_REMEMBERED, _SMALL = 8, 50_000  # parts, and bytes


def parse(markup: bytes) -> Element:
    if len(markup) > MAX_XML_TAGS:
        check_tag_count(markup.count(b"<") + markup.count(b"="), MAX_XML_TAGS)
    root = etree.fromstring(markup, etree.XMLParser(resolve_entities=False, remove_comments=True))
    _refuse_entities(root)
    return root


def remembering(read: Callable[[bytes], _Result]) -> Callable[[bytes], _Result]:
    """For a small part, such as the styles, that is the same in a folder of files of one kind."""
    cached = functools.lru_cache(_REMEMBERED)(read)
    return lambda markup: (cached if len(markup) < _SMALL else read)(markup)


def stream(source: Source, *names: str) -> Iterator[Element]:
    """Each element with one of these names as it ends. It is emptied when the next is asked for."""
    tags = [f"{{*}}{name}" for name in names]
    found = etree.iterparse(source, tag=tags, resolve_entities=False, remove_comments=True)
    for count, (_, element) in enumerate(found):
        if count == 0:
            _refuse_entities(element)
        yield element
        element.clear()
        parent, previous = element.getparent(), element.getprevious()
        if parent is not None and previous is not None and previous.tag == element.tag:
            parent.remove(previous)


def name(element: Element) -> str:
    """The tag without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """The attributes without their namespaces; none for a missing element."""
    pairs = () if element is None else element.items()
    return {key.rpartition("}")[2]: value for key, value in pairs}


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def is_zero(size: str | None) -> bool:
    return size is not None and size != "" and not size.strip("0.")


def is_on(switch: Element | None) -> bool:
    """For Office's switches, such as <b/>, which are on unless they say otherwise."""
    return switch is not None and is_true(switch.get("val", "1"))


def _refuse_entities(element: Element) -> None:
    """Left unresolved they would be holes in the text, and no spreadsheet program writes them."""
    document = element.getroottree().docinfo
    declarations = document.internalDTD
    if document.system_url or (declarations is not None and declarations.entities()):
        raise UnreadableInput(
            "This file defines XML entities, which are not safe to read: "
            "open it in a spreadsheet program and save it as .xlsx."
        )
