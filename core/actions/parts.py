"""The ways to cut one text into parts."""

import re
from collections.abc import Sequence

from ..values.marks import RAISED_DIGITS
from ..values.number_forms import forms_of

AT_TEXT, AT_LINES = "at a text", "at line breaks"
AT_NUMBER, AT_LABELS = "between number and word", "at recurring labels"
WAYS = (AT_TEXT, AT_LINES, AT_NUMBER, AT_LABELS)

_NUMBER = r"[-+]?\d+(?:[.,]\d+)*"
_NUMBER_FIRST = re.compile(rf"({_NUMBER})\s*([^\W\d_].*)")
_NUMBER_LAST = re.compile(r"(\D*[^\W\d_]\.?)\s*(\d+(?:[.,]\d+)*)")
_IN_HEADERS = re.compile(r"\s*[,;/|&+]\s*|\s(?:[-–—]|and|und|et|y)\s")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_QUOTED = re.compile(r"""(['"])(.*)\1""")
_SIGN = rf"[*＊†‡§¶]+|\[(?:\d{{1,3}}|[a-z])\]|⁽[^⁾]{{1,3}}⁾|[{RAISED_DIGITS}ᵃᵇᶜᵈᵉᶠᵍ]{{1,2}}[)⁾]?"
_FOOTNOTES = re.compile(rf"\s*(?:{_SIGN})(?:[ ,˒]*(?:{_SIGN})){{0,5}}$")
# Square metres, a grade A* and 10⁶ have no footnote.
_NO_FOOTNOTE = re.compile(r"(?:(?<![^\W\d_])(?:[kcmd]?m|ft|in|yd|mi|[A-Za-z])|\d)$")


def cut_at(text: str, mark: str, most: int) -> list[str]:
    """At an opening bracket, the closing one goes too."""
    parts = [part.strip() for part in text.split(mark, most - 1)]
    if mark.strip() == "(":
        parts[1:] = [part.removesuffix(")") for part in parts[1:]]
    return [" ".join(part.split("\n")) for part in parts]


def number_and_word(text: str) -> list[str]:
    found = _NUMBER_FIRST.fullmatch(text) or _NUMBER_LAST.fullmatch(text)
    return list(found.groups()) if found else [text]


def after_labels(text: str, labels: Sequence[str]) -> list[str]:
    """What stands before any label, and then what follows each. A label's repeat is only text."""
    found: list[tuple[int, int, int]] = []
    for nth, label in enumerate(labels, 1):
        word = rf"(?<!\w){re.escape(label)}"
        match = re.search(rf"{word} ?[:=]", text) or re.search(rf"{word}(?!\w)", text)
        if match and not any(
            start < match.end() and match.start() < end for start, end, _ in found
        ):
            found.append((*match.span(), nth))
    parts, position, nth = [""] * (len(labels) + 1), 0, 0
    for start, end, following in sorted(found):
        parts[nth], position, nth = text[position:start].strip(" ,;|"), end, following
    parts[nth] = text[position:].strip()
    return parts


def items_of(text: str, mark: str) -> list[str]:
    """Of a list. A number such as 1,250.50 is one item, and so is whatever stands in brackets."""
    if len(text) > 2 and text[0] + text[-1] == "[]" and text.count("[") == 1:  # as programs write
        inner = filter(None, (item.strip() for item in text[1:-1].split(mark)))
        return [found[2] if (found := _QUOTED.fullmatch(item)) else item for item in inner] or [
            text
        ]
    if (
        mark not in text
        or (mark == "," and "." in text and forms_of(text))
        or text.upper() == "N/A"
    ):
        return [text]
    masked = _BRACKETED.sub(lambda found: "\0" * len(found[0]), text)
    if mark in (",", "/") and text.strip("0123456789 ,/"):  # Gauge 0,05 mm; $1,200; Pipe 3/4
        masked = re.sub(rf"(?<=\d){mark}(?=\d{{1,3}}(?!\w|[-/:]\d))", "\0", masked)
    items, start = [], 0
    for piece in masked.split(mark):
        items.append(" ".join(text[start : start + len(piece)].split()))
        start += len(piece) + len(mark)
    return list(filter(None, items)) or [text]


def header_parts(header: str, mark: str, count: int) -> list[str]:
    """Names for so many parts, from a header such as "Store - Bike"; none if it has too few."""
    own = cut_at(header, mark, count) if mark.strip() else []
    if len(own) < count:
        own = _IN_HEADERS.split(header, count - 1)
    return (
        own
        if len(own) == count and all(part and part.count("(") == part.count(")") for part in own)
        else []
    )


def without_footnote(label: str) -> tuple[str, str]:
    """ "Brent¹" is ("Brent", "¹")."""
    found = _FOOTNOTES.search(label, max(0, len(label) - 30))
    bare = label[: found.start()] if found else ""
    if (
        not found
        or not any(map(str.isalpha, bare))
        or (_NO_FOOTNOTE.search(label[: found.start()]) and found[0][0] not in " [")
    ):
        return label, ""
    return bare, found[0].strip()
