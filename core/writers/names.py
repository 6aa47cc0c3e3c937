"""Names from a person's file, made fit for files, worksheets and database tables."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from .dataset import Dataset

_UNUSUAL = re.compile(r"[^\w .,&()+-]+")
_FORBIDDEN = set('<>:"/\\|?*')
_JOINERS = "\u200c\u200d"  # unseen, but part of the spelling in Persian and in Indian scripts
_DEVICES = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)  # on Windows
_FILE_STEM_LENGTH = 60  # characters; at up to four bytes each, that fits in 255


def file_stem(text: str) -> str:
    """No folders, no dot or dash in front, and nothing that a system forbids."""
    composed = unicodedata.normalize("NFC", text)  # a Mac stores ä as a and two dots
    stem = _UNUSUAL.sub(_allowed, composed).strip(" .-_")[:_FILE_STEM_LENGTH].rstrip(" .")
    return f"_{stem}" if _DEVICES.match(stem) else stem or "table"


def _allowed(signs: re.Match[str]) -> str:
    return re.sub("_+", "_", "".join(sign if _is_writing(sign) else "_" for sign in signs[0]))


def _is_writing(sign: str) -> bool:
    """Vowel marks and other scripts' punctuation are; what is unseen, or passes for / or :, not."""
    if sign.isascii() or _FORBIDDEN & set(unicodedata.normalize("NFKC", sign)):
        return False
    return sign in _JOINERS or unicodedata.category(sign)[0] not in "CZ"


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
