"""Reads e-mails (.eml) and pages saved as a single file (.mhtml, .mht): both are MIME messages."""

import email
import email.errors
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email.header import decode_header, make_header
from email.message import Message
from functools import partial

from ..errors import UnreadableInput
from ..model.doubt import Doubt
from ..model.hidden import changed
from ..model.phrases import quoted
from ..model.sheet import Sheet
from .decode import read_decoded
from .html import read_page
from .room import counted_in

_BEFORE_THE_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?")  # the last from a mailbox
_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)++")
_HAS_A_TYPE = re.compile(rb"(?im)^content-type:\s*(?:multipart/|text/|application/xhtml)")
_LONGEST_HEADER = 200_000  # bytes; every server on an e-mail's way adds to it
_PAGES = ("text/html", "application/xhtml+xml")
_MAY_HOLD_TABLES = re.compile(r"(?i).*\.(?:xls[xmb]?|f?ods|[ct]sv|docx|pdf)")
_NO_TABLE = (
    "This e-mail has no table in its text or its attachments: "
    "if you see one, select it, copy it and paste it here."
)


def is_mime(data: bytes) -> bool:
    start = _start(data)
    header = _HEADER.match(data, start, start + _LONGEST_HEADER)
    return bool(header and _HAS_A_TYPE.search(header[0]))


def _start(data: bytes) -> int:
    before = _BEFORE_THE_HEADER.match(data, 0, _LONGEST_HEADER)
    return before.end() if before else 0


def read_mime(data: bytes, encoding: str, read_file: Callable[[bytes], list[Sheet]]) -> list[Sheet]:
    """The tables of every page in it, and of attached files, which `read_file` reads.

    Frames, and the sheets that Excel saves, are pages of their own.
    """
    message = email.message_from_bytes(data[_start(data) :])
    refusals: dict[str, UnreadableInput] = {}
    sheets = counted_in(_sheets(message, encoding, read_file, refusals))
    if not sheets and (refusals or "To" in message):
        raise next(iter(refusals.values()), UnreadableInput(_NO_TABLE))
    unread = [
        Doubt(f"The attachment {quoted(n)} was left out. {why}") for n, why in refusals.items()
    ]
    return [
        changed(sheet, lambda one: replace(one, doubts=(*one.doubts, *unread))) for sheet in sheets
    ]


def _sheets(
    message: Message,
    encoding: str,
    read_file: Callable[[bytes], list[Sheet]],
    refusals: dict[str, UnreadableInput],
) -> Iterator[Sheet]:
    """An attachment that can't be read must not keep the rest closed: its refusal is noted."""
    earlier = 0
    for part in message.walk():
        body, name, found = part.get_payload(decode=True), _file_name(part), []
        if not isinstance(body, bytes) or not body:
            continue
        if part.get_content_type() in _PAGES:
            found = _read_page(part, body, encoding)
        elif _MAY_HOLD_TABLES.fullmatch(name):
            try:
                found = [changed(one, partial(_named, name)) for one in read_file(body)]
            except UnreadableInput as refusal:
                refusals[name] = refusal
        yield from (changed(sheet, partial(_after, earlier)) for sheet in found)
        earlier += len(found)


def _file_name(part: Message) -> str:
    written = part.get_filename("")
    try:
        return str(make_header(decode_header(written)))
    except (LookupError, ValueError, email.errors.HeaderParseError):
        return written


def _read_page(part: Message, body: bytes, encoding: str) -> list[Sheet]:
    location = str(part.get("Content-Location", ""))
    declared = part.get_content_charset("")
    return read_decoded(body, encoding, lambda text: read_page(text, location), declared)


def _named(file_name: str, sheet: Sheet) -> Sheet:
    return replace(sheet, name=sheet.name or file_name)


def _after(earlier: int, sheet: Sheet) -> Sheet:
    """A nested table names its parent by place, which the earlier parts' tables push along."""
    if sheet.markup is None or sheet.markup.parent is None:
        return sheet
    return replace(sheet, markup=replace(sheet.markup, parent=sheet.markup.parent + earlier))
