"""Files that hold no table for us, and what to tell the person about each."""

import re

from . import compound
from .archive import Archive
from .damage import DAMAGED
from .damage import PASSWORD as PASSWORD

EMPTY = "This file is empty: check that it was saved or downloaded in full."
NO_TABLE = (
    "This page has no table in it: if you see one in your browser, "
    "select it there, copy it and paste it here."
)
NO_WORKSHEET = "This workbook has no sheet with cells: ask for the one that holds the data."
JSON = (
    "This is a data file in JSON, which has no rows and columns as it stands: "
    "import it into Excel (Data, Get Data, From JSON) and save it as .xlsx."
)
WEB_ADDRESS = (
    "That is a web address, and nothing is fetched from the web: "
    "open the page, select the table itself, copy it and paste it here."
)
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


def refusal(data: bytes) -> str:
    """Why these bytes can't be read, if their start tells; otherwise ""."""
    if not data:
        return EMPTY
    if data.startswith(compound.SIGNATURE):
        return next((why for name, why in _BY_STREAM if compound.has_stream(data, name)), "")
    return next((why for start, why in _BY_START if re.match(start, data, re.DOTALL)), "")


def refusal_of_archive(archive: Archive) -> str:
    """What a zip file that is no workbook is."""
    for pattern, why in _BY_MEMBER:
        if any(re.fullmatch(pattern, member) for member in archive.members):
            return why
    return _PACKED
