"""Reads the .xls workbooks of Excel 2003 and earlier, with xlrd."""

import io
from typing import Any

from ...errors import UnreadableInput
from ...limits import MAX_XLS_BYTES, MEGABYTE
from ...model.sheet import Sheet
from .. import compound
from ..damage import Damaged
from ..decode import guessed, with_guess_noted
from ..progress import Progress
from ..room import counted_in
from .cells import sheets_of
from .facts import worksheet_facts
from .records import is_locked, mended
from .values_only import read_values_only

# Excel 2 to 5 could write the workbook bare, starting with the record that opens it.
_BARE_STARTS = (b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00", b"\x09\x08")
_FIRST_IN_UNICODE = 80  # Excel 97, as xlrd numbers the versions
_BYTE_FOR_BYTE = "iso-8859-1"
_CODE_PAGE_OF_FONT = {
    128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
    177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
}  # fmt: skip


def is_xls(data: bytes) -> bool:
    return data.startswith(_BARE_STARTS) or compound.holds_a_workbook(data)


def read_xls(data: bytes, encoding: str, progress: Progress) -> list[Sheet]:
    """`encoding` is the person's, and matters only in files from before Excel 97."""
    if len(data) > MAX_XLS_BYTES:
        raise UnreadableInput(
            f"This .xls file is larger than {MAX_XLS_BYTES // MEGABYTE} MB: save it as .xlsx."
        )
    records = compound.workbook_of(data) if data.startswith(compound.SIGNATURE) else data
    if is_locked(records):
        data = compound.unlocked(data)
        records = compound.workbook_of(data)
    facts = worksheet_facts(records)
    try:
        book = _opened(records, encoding)
    except Damaged:
        records = mended(records)
        try:
            book = _opened(records, encoding)
        except Damaged as damage:
            try:
                return read_values_only(data, facts, progress)
            except UnreadableInput:
                raise damage from damage.__cause__
    if encoding or book.biff_version >= _FIRST_IN_UNICODE or book.codepage not in (None, 1252):
        return counted_in(sheets_of(book, facts, progress))
    named, guess = _of_the_fonts(book), ""
    if not named and not book.codepage:
        values = (value for sheet in book.sheets() for row in sheet.get_rows() for value in row)
        texts = "\n".join(cell.value for cell in values if isinstance(cell.value, str))
        guess = "" if texts.isascii() else guessed(texts.encode(_BYTE_FOR_BYTE, "replace"))
    book = _opened(records, named or guess) if named or guess else book
    return [
        with_guess_noted(sheet, guess) for sheet in counted_in(sheets_of(book, facts, progress))
    ]


def _opened(records: bytes, encoding: str) -> Any:
    from xlrd.book import open_workbook_xls  # slow to import, and only for this format

    try:
        return open_workbook_xls(
            file_contents=records,
            formatting_info=True,
            ragged_rows=True,
            encoding_override=encoding or None,
            logfile=io.StringIO(),
        )
    except Exception as error:  # xlrd meets a damaged file with errors of every kind
        if encoding and isinstance(error, UnicodeError):
            raise UnreadableInput(
                f"The text can't be read as {encoding}: choose another encoding."
            ) from error
        raise Damaged(repr(error)) from error


def _of_the_fonts(book: Any) -> str:
    """The encoding of an old file which names no code page, or leaves it at the Western one."""
    named = [_CODE_PAGE_OF_FONT.get(font.character_set) for font in book.font_list]
    pages = list(filter(None, named))
    return f"cp{max(pages, key=pages.count)}" if 2 * len(pages) >= max(len(named), 1) else ""
