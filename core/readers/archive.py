"""The zip file that an xlsx, xlsb or ods workbook is packed in."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ..errors import UnreadableInput
from ..limits import MAX_UNPACKED_BYTES, MEGABYTE
from .damage import Damaged

SIGNATURE = b"PK\x03\x04"
_ENCRYPTED = 0x1  # a bit of a member's flags


class Archive:
    """Members go by their names in lower case, with forward slashes: writers differ in both."""

    def __init__(self, data: bytes) -> None:
        self.main_part: str | None = None  # of an Office file, once it has been looked up
        with _in_zipfile():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.members = {_plain(member.filename): member for member in self._zip.infolist()}
        # zipfile unpacks no more of a member than its declared size, so this sum can be trusted.
        if sum(member.file_size for member in self.members.values()) > MAX_UNPACKED_BYTES:
            raise UnreadableInput(
                f"Unpacked, this file is larger than {MAX_UNPACKED_BYTES // MEGABYTE // 1000} GB: "
                "save the sheets that you need as a file of their own."
            )

    def __contains__(self, path: str) -> bool:
        return _plain(path) in self.members

    @property
    def encrypted(self) -> bool:
        return any(member.flag_bits & _ENCRYPTED for member in self.members.values())

    def size(self, path: str) -> int:
        return self._member(path).file_size

    def open(self, path: str) -> IO[bytes]:
        member = self._member(path)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged("no spreadsheet program packs a file in this way")
        with _in_zipfile():
            return self._zip.open(member)

    def _member(self, path: str) -> zipfile.ZipInfo:
        if (member := self.members.get(_plain(path))) is None:
            raise Damaged(f"{path} is missing")
        return member

    def read(self, path: str) -> bytes:
        with self.open(path) as member:
            return member.read()


@contextmanager
def _in_zipfile() -> Iterator[None]:
    """zipfile meets a nonsensical name, version or position with errors that are not its own."""
    try:
        yield
    except (ValueError, NotImplementedError, OverflowError) as error:
        raise Damaged(repr(error)) from error


def _plain(path: str) -> str:
    return path.replace("\\", "/").lstrip("/").lower()
