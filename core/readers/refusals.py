"""Files that hold no table for us, and what to tell the person about each."""

import re

from .archive import Archive
from .damage import DAMAGED

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # the container of Office's older formats

EMPTY = "This file is empty: check that it was saved or downloaded in full."
PASSWORD = "This file is protected by a password: open it, remove the password and save it again."
NO_TABLE = (
    "This page has no table in it: if you see one in your browser, "
    "select it there, copy it and paste it here."
)
NO_WORKSHEET = "This workbook has no sheet with cells: ask for the one that holds the data."
OTHER_XML = "This XML file is not a spreadsheet: import it into Excel and save it as .xlsx."
_PICTURE = "This is a picture, which keeps no cells: ask for the table as an Excel or CSV file."
_DOCUMENT = "This is a {}, not a spreadsheet: open it, copy the table and paste it here."
_WORD = "This is a Word document of an older kind: open it in Word and save it as .docx."
_SLIDES = _DOCUMENT.format("presentation")
_NUMBERS = "This is a file of Apple Numbers or Pages: open it and export it to Excel."
_PACKED = "This is a compressed folder, not a spreadsheet: unpack it and choose a file from inside."

_BY_START = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|BM....\x00{4}", _PICTURE),
    (rb"....ftyp(?:hei|mif1|avif)|(?:<\?xml[^>]*>\s*)?<svg\b", _PICTURE),
    (rb"\{\\rtf", _WORD),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|PK\x05\x06", _PACKED),
)
_BY_STREAM = (
    ("EncryptedPackage", PASSWORD),
    ("WordDocument", _WORD),
    ("PowerPoint Document", _SLIDES),
)
_BY_MEMBER = (
    (r"word/.*", DAMAGED),
    (r"ppt/.*", _SLIDES),
    (r".*\.iwa|index\.zip", _NUMBERS),
    (r"content\.xml", _DOCUMENT.format("text document or presentation")),
    (r"xl/.*", DAMAGED),
)


def has_stream(data: bytes, name: str) -> bool:
    """Whether a compound file lists this stream: a name in UTF-16, padded, and then its length."""
    written = f"{name}\0".encode("utf-16-le")
    return re.search(written + b".{%d}%b\0" % (64 - len(written), re.escape(bytes([len(written)]))),
                     data, re.DOTALL) is not None  # fmt: skip


def refusal(data: bytes) -> str:
    """Why these bytes can't be read, if their start tells; otherwise ""."""
    if not data:
        return EMPTY
    if data.startswith(COMPOUND_FILE):  # first: a document may have a workbook embedded in it
        return next((why for name, why in _BY_STREAM if has_stream(data, name)), "")
    return next((why for start, why in _BY_START if re.match(start, data, re.DOTALL)), "")


def refusal_of_archive(archive: Archive) -> str:
    """What a zip file that is no workbook is."""
    for pattern, why in _BY_MEMBER:
        if any(re.fullmatch(pattern, member) for member in archive.members):
            return why
    return _PACKED
