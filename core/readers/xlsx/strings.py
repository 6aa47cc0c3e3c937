"""The text of xlsx cells: shared strings, rich text and Excel's own escapes."""

import re

import pyarrow as pa

from ..progress import Source
from ..safe_xml import Element, attributes, name, stream
from ..worksheet import Shift, joined_runs

_ESCAPE = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}


def read_strings(source: Source) -> pa.Array:
    return pa.array(map(rich_text, stream(source, "si")), pa.large_string())


def rich_text(item: Element) -> str:
    """The text of an <si> or <is>. Its <rPh> children are furigana, and are left out."""
    runs: list[tuple[str, Shift]] = []
    for child in item:
        if (tag := name(child)) == "t":
            runs.append((child.text or "", ""))
        elif tag == "r":
            position = attributes(child.find("{*}rPr/{*}vertAlign")).get("val", "")
            runs.append((child.findtext("{*}t") or "", _SHIFTS.get(position, "")))
    return joined_runs((unescaped(text), shift) for text, shift in runs)


def unescaped(text: str) -> str:
    """Excel writes a character that XML can't hold by its UTF-16 code: _x000D_."""
    return _ESCAPE.sub(_characters, text) if "_x" in text else text


def _characters(escapes: re.Match[str]) -> str:
    codes = bytes.fromhex(escapes[0].replace("_x", "").replace("_", ""))
    return codes.decode("utf-16-be", errors="replace")
