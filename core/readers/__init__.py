"""Bytes to Sheets. The format is told by the content, never by the file's name.

A new format is a file with a test and a reader, and a line in one of the three lists here.
"""

import re
from collections.abc import Callable

from ..errors import UnreadableInput
from ..limits import MAX_FILE_BYTES, MEGABYTE
from ..model.sheet import Sheet
from . import archive, compound, refusals
from .aligned import is_lined_up, read_lined_up
from .aligned.choices import UNDECIDED, PrintChoices
from .aligned.copied import is_copied_table, read_copied_table
from .archive import Archive
from .damage import PASSWORD, Damaged, refusing_damage
from .decode import read_decoded
from .docx import is_docx, read_docx
from .framed import is_framed_table, read_framed
from .html import read_html
from .markdown import is_markdown_table, read_markdown
from .mime import is_mime, read_mime
from .ods import is_flat_ods, is_ods, read_flat_ods, read_ods
from .pdf import is_pdf, read_pdf
from .progress import Progress
from .sniff import is_html, is_json, is_xml
from .text import read_text
from .unseen import holding_back_invisible
from .xls import is_xls, read_xls
from .xlsb import is_xlsb, read_xlsb
from .xlsx import is_xlsx, read_xlsx
from .xml2003 import is_xml2003, read_xml2003

__all__ = ["PrintChoices", "Progress", "read"]

_ZIPPED: tuple[
    tuple[Callable[[Archive], bool], Callable[[Archive, Progress], list[Sheet]]], ...
] = (
    (is_xlsx, read_xlsx),
    (is_xlsb, read_xlsb),
    (is_ods, read_ods),
    (is_docx, read_docx),
)
_AS_BYTES: tuple[tuple[Callable[[bytes], bool], Callable[[bytes, Progress], list[Sheet]]], ...] = (
    (is_xml2003, read_xml2003),
    (is_flat_ods, read_flat_ods),
)
_AS_TEXT: tuple[tuple[Callable[[str], bool], Callable[[str, Progress], list[Sheet]]], ...] = (
    (is_markdown_table, lambda text, _: read_markdown(text)),
    (is_html, read_html),
    (is_framed_table, lambda text, _: read_framed(text)),
)


def read(
    data: bytes,
    encoding: str = "",
    separator: str = "",
    progress: Progress | None = None,
    choices: PrintChoices = UNDECIDED,
) -> list[Sheet]:
    """Every worksheet, or every <table> in document order. Raises UnreadableInput.

    `encoding` and `separator` are for text files; each is detected when it is "".
    """
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableInput(
            f"This file is larger than {MAX_FILE_BYTES // MEGABYTE} MB: split it into smaller ones."
        )
    report = progress or (lambda _: None)
    if is_mime(data):
        sheets = read_mime(
            data, encoding, lambda file: _read_file(file, encoding, separator, choices)
        )
    else:
        sheets = _read_file(data, encoding, separator, choices, report)
    if not sheets:
        raise UnreadableInput(refusals.NO_TABLE)
    report(1.0)
    return sheets


def _read_file(
    data: bytes,
    encoding: str,
    separator: str,
    choices: PrintChoices,
    progress: Progress = lambda _: None,
) -> list[Sheet]:
    with refusing_damage():
        if is_xls(data):
            return _with_worksheets(read_xls(data, encoding, progress))
        if compound.holds_a_locked_file(data):
            data = compound.unlocked(data)
        if why := refusals.refusal(data):
            raise UnreadableInput(why)
        if data.startswith(archive.SIGNATURE):
            return _with_worksheets(_read_zipped(Archive(data), progress))
        if is_pdf(data):
            return read_pdf(data, progress, choices)
        for fits, reader in _AS_BYTES:
            if fits(data):
                return _with_worksheets(reader(data, progress))
        if data.startswith(compound.SIGNATURE):
            raise Damaged("a compound file that lists no workbook")
    return read_decoded(data, encoding, lambda text: _read_text(text, separator, choices, progress))


def _with_worksheets(sheets: list[Sheet]) -> list[Sheet]:
    if not sheets:
        raise UnreadableInput(refusals.NO_WORKSHEET)
    on_formulas = [remark for sheet in sheets for remark in sheet.doubts if remark.place]
    if on_formulas and not any(sheet.kind.any() for sheet in sheets):
        raise UnreadableInput(on_formulas[0].message)  # with no table, there would be no doubt
    return [holding_back_invisible(sheet) if sheet.stores_types else sheet for sheet in sheets]


def _read_zipped(zipped: Archive, progress: Progress) -> list[Sheet]:
    if zipped.encrypted:
        raise UnreadableInput(PASSWORD)
    for fits, reader in _ZIPPED:
        if fits(zipped):
            return reader(zipped, progress)
    raise UnreadableInput(refusals.refusal_of_archive(zipped))


def _read_text(text: str, separator: str, choices: PrintChoices, progress: Progress) -> list[Sheet]:
    if not re.search(r"\S", text):
        raise UnreadableInput(refusals.EMPTY)
    if is_json(text):
        raise UnreadableInput(refusals.JSON)
    for fits, reader in _AS_TEXT:
        if fits(text):
            return reader(text, progress)
    if is_xml(text):
        raise UnreadableInput(refusals.OTHER_XML)
    if not separator and is_lined_up(text):
        return read_lined_up(text, choices.wrapped_lines)
    if not separator and is_copied_table(text):
        return read_copied_table(text)
    return read_text(text, separator)
