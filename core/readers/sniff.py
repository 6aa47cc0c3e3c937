"""Tells web pages, XML and JSON from other text."""

import json
import re

_OPENING = 4096  # characters, within which a page has said what it is
_OPENS_AS_JSON = re.compile(r'\s*[\[\s]*(?:\{\s*"[^"\n]*"\s*:|\[\s*\[|\[\s*["\d-])')
_STARTS_WITH_A_TAG = re.compile(r"\s*<[a-z!?]", re.IGNORECASE)
_NO_MORE_OR_ANOTHER = re.compile(r"\s*\Z|\s*\n\{")
_PAGE_TAG = re.compile(r"<(?:!doctype html|html|head|body|table|tr|td|/div|/p)[\s>]", re.IGNORECASE)
_TABLE_ON_A_LINE = re.compile(r"(?:^|[>: ])<table[\s>]", re.IGNORECASE | re.MULTILINE)
_CELL_TAG = re.compile(r"<t[dh][\s>]", re.IGNORECASE)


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


def is_json(text: str) -> bool:
    """One value, or one a line. A CSV file may start with such a value, but goes on beside it."""
    if not _OPENS_AS_JSON.match(text, 0, _OPENING):
        return False
    try:
        _, end = json.JSONDecoder(object_pairs_hook=lambda _: None).raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return False
    return bool(_NO_MORE_OR_ANOTHER.match(text.lstrip(), end))


def is_web_address(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)\s*(?:https?://|www\.)\S+\s*", text))


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<\?xml\s", text))
