"""Word's XML as it reads with all tracked changes accepted."""

import re
from collections.abc import Iterator

from ..safe_xml import Element, attributes

# Deleted or moved away, a drawing's second version for old programs, and a reading aid.
UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt"})
_MOST_TAGS = 2000


class _LocalNames(dict[object, str]):
    def __missing__(self, tag: object) -> str:
        name = str(tag).rpartition("}")[2]
        return self.setdefault(tag, name) if len(self) < _MOST_TAGS else name


# A tag without its namespace, for the loops that meet every element.
local = _LocalNames().__getitem__


def within(parent: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through any content controls and insertions."""
    for child in parent:
        tag = local(child.tag)
        if tag in names:
            yield child
        elif tag not in UNSEEN:
            yield from within(child, *names)


def likeness(properties: Element | None) -> tuple[object, ...]:
    """Equal for equal properties. A document has few, so each is worked out once."""
    if properties is None:
        return ()
    return tuple([(one.tag, *one.items()) for one in properties.iterdescendants()])


def at(parent: Element | None, path: str) -> Element | None:
    """The first element along a path such as "tcPr/gridSpan"."""
    return None if parent is None else parent.find("{*}" + path.replace("/", "/{*}"))


def value_at(parent: Element | None, path: str) -> str:
    return attributes(at(parent, path)).get("val", "")


def count_at(parent: Element | None, path: str) -> int:
    value = value_at(parent, path)
    return int(value) if value.isdecimal() else 0


def hexadecimal(written: str) -> int:
    """0 for what is no character's code."""
    code = int(written, 16) if re.fullmatch(r"[0-9a-fA-F]{1,8}", written) else 0
    return 0 if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else code


def switch_at(parent: Element | None, path: str) -> bool:
    """A switch is on by being there, unless its value says otherwise."""
    return at(parent, path) is not None and value_at(parent, path) not in ("0", "false", "off")
