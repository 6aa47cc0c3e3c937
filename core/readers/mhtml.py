"""Reads a page saved as a single file (.mhtml, .mht): a MIME message with the page inside."""

import email
from dataclasses import replace
from email.message import Message

from ..model.sheet import Sheet
from .decode import Encoding, decode, detect, with_guess_noted
from .html import read_page
from .html.page import Page


def read_mhtml(data: bytes, encoding: str = "") -> list[Sheet]:
    """The tables of every HTML part: frames, and the sheets Excel saves, are parts of their own."""
    sheets: list[Sheet] = []
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html":
            earlier = len(sheets)
            sheets += [_after(earlier, sheet) for sheet in _read_part(part, encoding)]
    return sheets


def _read_part(part: Message, encoding: str) -> list[Sheet]:
    body = part.get_payload(decode=True)
    if not isinstance(body, bytes) or not body:
        return []
    name, sure = Encoding(encoding) if encoding else detect(_with_charset(part, body))
    sheets = read_page(Page(decode(body, name), str(part.get("Content-Location", ""))))
    return sheets if sure else [with_guess_noted(sheet, name) for sheet in sheets]


def _with_charset(part: Message, body: bytes) -> bytes:
    """Say the part's encoding as a page would, unless a byte order mark already does."""
    charset = part.get_content_charset()
    return f'<meta charset="{charset}">'.encode() + body if charset and body[0] < 0x80 else body


def _after(earlier: int, sheet: Sheet) -> Sheet:
    """A nested table names its parent by place, which the earlier parts' tables push along."""
    if sheet.markup is None or sheet.markup.parent is None:
        return sheet
    return replace(sheet, markup=replace(sheet.markup, parent=sheet.markup.parent + earlier))
