"""Reads a page saved as a single file (.mhtml, .mht): a MIME message with the page inside."""

import email
from dataclasses import replace

from ..sheet import Sheet
from .decode import decode
from .html import read_html


def read_mhtml(data: bytes) -> list[Sheet]:
    """The tables of every HTML part: frames, and the sheets Excel saves, are parts of their own."""
    sheets: list[Sheet] = []
    for part in email.message_from_bytes(data).walk():
        body = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
        if isinstance(body, bytes):
            earlier = len(sheets)
            sheets += [_after(earlier, sheet) for sheet in read_html(decode(body))]
    return sheets


def _after(earlier: int, sheet: Sheet) -> Sheet:
    """A nested table names its parent by place, which the earlier parts' tables push along."""
    if sheet.markup is None or sheet.markup.parent is None:
        return sheet
    return replace(sheet, markup=replace(sheet.markup, parent=sheet.markup.parent + earlier))
