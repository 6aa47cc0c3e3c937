"""Bytes to text, for every format that is text."""

from dataclasses import replace
from typing import NamedTuple

import chardet
import numpy as np
import pyarrow.compute as pc
from chardet import EncodingEra

from ..errors import UnreadableInput
from ..model.places import cell_name
from ..model.sheet import Remark, Sheet
from ..model.words import quoted

_LEAST_CONFIDENCE = 0.05  # below it, a few signs such as £ are all that there was to go by
_DEPENDS_ON_ENCODING = r"[^\x00-\x7f\xa0]"


class Encoding(NamedTuple):
    name: str
    sure: bool = True


def detect(data: bytes) -> Encoding:
    # With its first letter in capitals, chardet takes "BMI,Age" for a picture in BMP format.
    found = chardet.detect(
        data[:1].lower() + data[1:],
        max_bytes=len(data),
        prefer_superset=True,
        encoding_era=EncodingEra.MODERN_WEB,
    )
    if found["encoding"] is None:
        raise UnreadableInput(
            "This is not a spreadsheet, a web page or a text file: save it as .xlsx or .csv "
            "from the program that made it."
        )
    return Encoding(found["encoding"], found["confidence"] >= _LEAST_CONFIDENCE)


def decode(data: bytes, encoding: str = "") -> str:
    """Without an `encoding`, it is detected."""
    name = encoding or detect(data).name
    try:
        return data.decode(name).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise UnreadableInput(
            f"The text can't be read as {name}: choose another encoding, or save it as CSV UTF-8."
        ) from None


def with_guess_noted(sheet: Sheet, encoding: str) -> Sheet:
    """Points out the first cell that another encoding would spell differently, if there is one."""
    depends = np.asarray(pc.match_substring_regex(sheet.texts, _DEPENDS_ON_ENCODING))
    first = np.flatnonzero(depends[sheet.text_id])[:1].astype(np.int32)
    if not len(first):
        return sheet
    place = cell_name(int(sheet.row[first[0]]), int(sheet.column[first[0]]))
    message = (
        f"The file's encoding is a guess ({encoding}): if {quoted(sheet.shown(first)[0])} "
        f"in {place} looks wrong, choose another under Encoding."
    )
    return replace(sheet, remarks=(*sheet.remarks, Remark(message)))
