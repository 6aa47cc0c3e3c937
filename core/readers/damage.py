"""How a broken file comes to light. Any other error in a reader is ours, and is not caught."""

import logging
import math
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from ..errors import UnreadableInput

DAMAGED = "This file is damaged or was cut off: download it again, or save it again from Excel."
PASSWORD = "This file is protected by a password: open it, remove the password and save it again."
_LARGEST_WHOLE = 10**9  # so that two of them add up within 32 bits

_log = logging.getLogger(__package__)
_log.addHandler(logging.NullHandler())  # the person gets one sentence; a server may keep the rest


class Damaged(Exception):
    """The file says something that can't be so. The message is for the log."""


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Damaged, zipfile.BadZipFile, zlib.error, EOFError, etree.XMLSyntaxError) as error:
        _log.warning("A file was refused as damaged: %s", error, exc_info=True)
        raise UnreadableInput(DAMAGED) from error


def whole(written: str | None, default: int = 0) -> int:
    """A count or a position, as a file writes it."""
    try:
        number = int(written) if written else default
    except ValueError:
        number = int(decimal(written))  # some programs write every number as 3.0
    if abs(number) > _LARGEST_WHOLE:
        raise Damaged(f"{written!r} is too large to count anything")
    return number


def decimal(written: str | None) -> float:
    """A measure, as a file writes it; 0 where it has none."""
    try:
        number = float(written or 0)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Damaged(f"{written!r} is no number")
    return number
