"""Word's XML as it reads with all tracked changes accepted."""

import re
from collections.abc import Iterator

from ..safe_xml import Element, attributes, name

# Deleted or moved away, a drawing's second version for old programs, and a reading aid.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt"})


def within(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through any content controls and insertions."""
    for child in parent:
        tag = name(child)
        if tag in names:
            yield child
        elif tag not in _UNSEEN:
            yield from within(child, *names)


def at(parent: Element | None, path: str) -> Element | None:
    """The first element along a path such as "tcPr/gridSpan"."""
    return None if parent is None else parent.find("{*}" + path.replace("/", "/{*}"))


def value_at(parent: Element | None, path: str) -> str:
    return attributes(at(parent, path)).get("val", "")


def count_at(parent: Element | None, path: str) -> int:
    value = value_at(parent, path)
    return int(value) if value.isdecimal() else 0


def hexadecimal(written: str) -> int:
    return int(written, 16) if re.fullmatch(r"(?![dD][89a-fA-F]..)[0-9a-fA-F]{1,4}", written) else 0


def switch_at(parent: Element | None, path: str) -> bool | None:
    """A switch is on by being there, unless its value says otherwise. None: it isn't there."""
    if at(parent, path) is None:
        return None
    return value_at(parent, path) not in ("0", "false", "off")
