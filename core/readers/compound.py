"""The container of Office's older formats, in which a locked .xlsx is wrapped too."""

import io
import re

from ..errors import UnreadableInput
from .damage import PASSWORD, Damaged

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

# Excel locks a workbook with this when it is only protected against changes, and never asks for it.
_DEFAULT_KEY = "VelvetSweatshop"
_ENDLESS_KEY = re.compile(rb'spinCount="\d{8}')  # rounds of hashing; Excel asks for 100,000
_WORKBOOK_NAMES = ("Workbook", "WORKBOOK", "workbook", "Book", "BOOK")
_DOCUMENT_NAMES = ("WordDocument", "PowerPoint Document")
_ROOT = 0


def has_stream(data: bytes, name: str) -> bool:
    """Whether the file lists this stream anywhere: a name in UTF-16, padded, and its length."""
    written = f"{name}\0".encode("utf-16-le")
    return re.search(written + b".{%d}%b\0" % (64 - len(written), re.escape(bytes([len(written)]))),
                     data, re.DOTALL) is not None  # fmt: skip


def holds_a_workbook(data: bytes) -> bool:
    """A workbook may have a document embedded in it, and a document a workbook."""
    if not data.startswith(SIGNATURE) or not any(has_stream(data, n) for n in _WORKBOOK_NAMES):
        return False
    return not any(has_stream(data, name) for name in _DOCUMENT_NAMES) or bool(workbook_of(data))


def holds_a_locked_file(data: bytes) -> bool:
    return data.startswith(SIGNATURE) and has_stream(data, "EncryptedPackage")


def workbook_of(data: bytes) -> bytes:
    """The records of the file's own workbook; none if it has only embedded ones."""
    from xlrd.compdoc import CompDoc  # slow to import, and needed only here

    try:
        container = CompDoc(data, io.StringIO(), ignore_workbook_corruption=True)
        own = {entry.name.lower(): entry for entry in container.dirlist if entry.parent == _ROOT}
        if (entry := own.get("workbook") or own.get("book")) is None:
            return b""
        if entry.tot_size < container.min_size_std_stream:
            _check_chain(entry.first_SID, container.SSAT)
        memory, start, length = container.locate_named_stream(entry.name)
    except Exception as error:  # xlrd meets a damaged file with errors of every kind
        raise Damaged(repr(error)) from error
    return bytes(memory[start : start + length])


def _check_chain(sector: int, following: list[int]) -> None:
    """Where a small workbook's sectors lead in a circle, xlrd follows them until memory is full."""
    seen = set()
    while sector >= 0:
        if sector in seen:
            raise Damaged("the workbook's sectors lead in a circle")
        seen.add(sector)
        sector = following[sector]


def unlocked(data: bytes) -> bytes:
    """A workbook that Excel opens without asking for a password, as a plain one."""
    import msoffcrypto  # slow to import, and seldom needed

    if _ENDLESS_KEY.search(data):
        raise UnreadableInput(PASSWORD)
    plain = io.BytesIO()
    try:
        locked = msoffcrypto.OfficeFile(io.BytesIO(data))
        locked.load_key(password=_DEFAULT_KEY)
        locked.decrypt(plain)
    except Exception as error:  # a wrong key, or a way of locking that the library doesn't know
        raise UnreadableInput(PASSWORD) from error
    return plain.getvalue()
