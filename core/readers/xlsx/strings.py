"""The text of xlsx cells: shared strings, rich text and Excel's own escapes."""

import re

import pyarrow as pa

from ..fonts import Run, Shift, tagged
from ..progress import Source
from ..safe_xml import Element, attributes, is_on, name, stream

_ESCAPE = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}


def read_strings(source: Source) -> pa.Array:
    return pa.array(map(rich_text, stream(source, "si")), pa.large_string())


def rich_text(item: Element) -> str:
    """The text of an <si> or <is>. Its <rPh> children are furigana, and are left out."""
    runs = []
    for child in item:
        if (tag := name(child)) == "t":
            runs.append(Run(unescaped(child.text or "")))
        elif tag == "r":
            runs.append(_run(unescaped(child.findtext("{*}t") or ""), child.find("{*}rPr")))
    return tagged(runs)


def _run(text: str, font: Element | None) -> Run:
    if font is None:
        return Run(text)
    position = attributes(font.find("{*}vertAlign")).get("val", "")
    return Run(text, _SHIFTS.get(position, ""), is_on(font.find("{*}strike")))


def unescaped(text: str) -> str:
    """Excel writes a character that XML can't hold by its UTF-16 code: _x000D_."""
    return _ESCAPE.sub(_characters, text) if "_x" in text else text


def _characters(escapes: re.Match[str]) -> str:
    codes = bytes.fromhex(escapes[0].replace("_x", "").replace("_", ""))
    return codes.decode("utf-16-be", errors="replace")
