"""Names from a person's file, made fit for files, worksheets and database tables."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from .dataset import Dataset

_NOT_IN_FILE_NAMES = re.compile(r"[^\w .,&()+-]+")
_DEVICES = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)  # on Windows
_FILE_STEM_LENGTH = 60  # characters; at up to four bytes each, that fits in 255


def file_stem(text: str) -> str:
    """No folders, no dot or dash in front, and nothing that a system forbids."""
    stem = _NOT_IN_FILE_NAMES.sub("_", text).strip(" .-_")[:_FILE_STEM_LENGTH].rstrip(" .")
    return f"_{stem}" if _DEVICES.match(stem) else stem or "table"


def stem_for(datasets: Sequence[Dataset]) -> str:
    first, *others = datasets
    if any(other.source != first.source for other in others):
        return "tables"
    words = [PurePath(first.source).stem] + ([] if others else [first.label])
    return file_stem("-".join(dict.fromkeys(filter(None, words))))


def utf16_length(text: str) -> int:
    """As Excel counts: an emoji is two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut(text: str, length: int | None) -> str:
    """To a length as Excel counts it, and never in the middle of an emoji."""
    units = text.encode("utf-16-le", "ignore")
    return units[: length and 2 * length].decode("utf-16-le", "ignore")


def distinct(names: Iterable[str], length: int | None = None) -> list[str]:
    """Cut to length, and numbered where they would be equal but for letter case."""
    taken: dict[str, str] = {}
    numbers: dict[str, int] = {}
    for wanted in names:
        name = first = cut(wanted, length)
        while name.casefold() in taken:
            numbers[first] = numbers.get(first, 1) + 1
            suffix = f" ({numbers[first]})"
            name = cut(first, length and length - len(suffix)) + suffix
        taken[name.casefold()] = name
    return list(taken.values())
