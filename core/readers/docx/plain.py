"""The quick way through a long table: most of its cells differ from an earlier one only in text."""

import re

from lxml import etree

from ..safe_xml import Element

_INCIDENTAL = re.compile(r' (?:w:rsid\w+|w14:(?:para|text)Id|xml:space)="\w*"(?=[^<>]*>)')
_END = "</w:t></w:r></w:p>"


def patterns_of(row: Element) -> list[tuple[str, str]]:
    """Each cell's markup before its last text, and that text. [] for a row with more structure."""
    markup = etree.tostring(row, encoding="unicode")
    markup = _INCIDENTAL.sub("", markup[markup.find("<w:tc>") :])
    if "<w:tbl>" in markup or "<w:sdt" in markup or "<w:del" in markup:
        return []
    found = []
    for cell in markup.split("</w:tc>")[:-1]:
        pattern, _, rest = cell.rpartition("<w:t>")
        text = rest.removesuffix(_END)
        is_plain = text.strip() and "<" not in text and "&" not in text
        found.append((pattern, text) if is_plain else ("", ""))
    return found
