"""Tells web pages from other text."""

import re

_OPENING = 4096  # bytes, within which a saved page has said what it is
_MIME_HEADER = re.compile(rb"\s*(?:\xef\xbb\xbf)?[\w-]+:")
_HOLDS_A_PAGE = re.compile(rb"(?im)^content-type:\s*(?:multipart/related|text/html)")
_STARTS_WITH_A_TAG = re.compile(r"\s*<[a-z!?]", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(?:!doctype html|html|head|body|table|tr|td|/div|/p)[\s>]", re.IGNORECASE)
_TABLE_ON_A_LINE = re.compile(r"(?:^|[>: ])<table[\s>]", re.IGNORECASE | re.MULTILINE)
_CELL_TAG = re.compile(r"<t[dh][\s>]", re.IGNORECASE)


def is_mhtml(data: bytes) -> bool:
    return bool(_MIME_HEADER.match(data) and _HOLDS_A_PAGE.search(data, 0, _OPENING))


def is_html(text: str) -> bool:
    """Words may come before a table's source, but a table within a CSV value makes no page."""
    if _STARTS_WITH_A_TAG.match(text):
        return bool(_PAGE_TAG.search(text))
    table = _TABLE_ON_A_LINE.search(text, 0, _OPENING)
    if table is None or not _CELL_TAG.search(text, table.end()):
        return False
    before = text[: table.start()]
    in_a_value = before.count('"') % 2 or re.search(r"[,;\t|]\S", before.rpartition("\n")[2])
    return not in_a_value


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<\?xml\s", text))
