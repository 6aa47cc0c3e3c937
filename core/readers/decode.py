"""Bytes to text, for every format that is text."""

import chardet
from chardet import EncodingEra

from ..errors import UnreadableInput


def decode(data: bytes, encoding: str = "") -> str:
    """`encoding` is the person's choice; without one it is detected."""
    name = encoding or chardet.detect(
        data, max_bytes=len(data), prefer_superset=True, encoding_era=EncodingEra.MODERN_WEB
    ).get("encoding")
    if name is None:
        raise UnreadableInput(
            "This is not a spreadsheet, a web page or a text file: save it as .xlsx or .csv "
            "from the program that made it."
        )
    try:
        return data.decode(name).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise UnreadableInput(
            f"The text can't be read as {name}: choose another encoding, or save it as CSV UTF-8."
        ) from None
