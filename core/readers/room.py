"""Keeps a file within the limits, and refuses it before the memory is spent."""

from collections.abc import Iterable

from ..errors import UnreadableInput
from ..limits import MAX_SLOTS, MAX_TAGS, MAX_XLSX_TEXT_BYTES, MEGABYTE
from ..model.sheet import Sheet
from .progress import Source

_BLOCK = 1 << 18


def check_cell_count(count: int, most: int | None = None) -> None:
    """`most` is a format's own limit, if it has a lower one."""
    if count > (most := most or MAX_SLOTS):
        raise UnreadableInput(
            f"This file has more than {most:,} cells: split it into smaller files."
        )


def check_tag_count(count: int, most: int | None = None) -> None:
    """For markup that is held in memory whole."""
    if count > (most := most or MAX_TAGS):
        raise UnreadableInput(
            f"This file is too large for its kind, with more than {most:,} tags and attributes: "
            "copy just the table into Excel and save it there."
        )


def check_text_size(size: int) -> None:
    if size > MAX_XLSX_TEXT_BYTES:
        raise UnreadableInput(
            f"This workbook holds more than {MAX_XLSX_TEXT_BYTES // MEGABYTE} MB of text: "
            "split it into smaller files."
        )


def count_ahead(sources: Iterable[Source], opening: bytes, most: int | None = None) -> None:
    """Counts cells by how their tags open, many times quicker than they can be read."""
    count = 0
    for source in sources:
        while block := source.read(_BLOCK):
            count += block.count(opening)  # one cut in two is missed, and counted when it is read
            check_cell_count(count, most)


def counted_in(sheets: Iterable[Sheet]) -> list[Sheet]:
    """The limit is on a whole file, so reading stops with the sheet that passes it."""
    found, count = [], 0
    for sheet in sheets:
        count += len(sheet.row)
        check_cell_count(count)
        found.append(sheet)
    return found
