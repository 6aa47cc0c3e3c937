"""Reads Word documents (.docx): each table becomes a Sheet, in the order of the document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from ...errors import UnreadableInput
from ...model.sheet import Sheet
from ..archive import Archive
from ..progress import Progress
from ..safe_xml import Element, parse
from ..surroundings import (
    NEW_PART,
    Surroundings,
    TableBlock,
    TextCell,
    TextRow,
    may_only_place_text,
    text_around,
)
from ..xlsx.package import main_part, parts, relations
from .body import Flow, WordBody, WordTable
from .grid import rows_of
from .numbering import Numbering
from .styles import WordStyles
from .table import table_to_sheet
from .text import UNKNOWN_FILL, Paragraph, style_of

_NO_TABLE = (
    "This Word document has no table in it: if its columns are lined up with tabs or spaces, "
    "copy them and paste them here."
)
_APART = re.compile(r"\s*\t\s*|\s{3,}")
_BEHIND_THE_TEXT = b'behindDoc="1"', b"z-index:-", b":background "
_SMALL_TABLE = 80  # cells


def is_docx(archive: Archive) -> bool:
    return main_part(archive).lstrip("/").lower().startswith("word/")


def read_docx(archive: Archive, progress: Progress) -> list[Sheet]:
    main = main_part(archive)
    related, markup = relations(archive, main), archive.read(main)

    def part(role: str) -> Element | None:
        return next((parse(archive.read(path)) for path in parts(archive, related, role)), None)

    # White text is hidden only where nothing can lie behind it.
    drawn = [markup, *map(archive.read, parts(archive, related, "header"))]
    has_backdrop = any(sign in one for one in drawn for sign in _BEHIND_THE_TEXT)
    body = WordBody(WordStyles(part("styles")), Numbering(part("numbering")))
    body.read(parse(markup), UNKNOWN_FILL * has_backdrop)
    progress(0.7)
    around: dict[WordTable, Surroundings] = {}
    for flow in body.flows:
        filled = [one for one in flow if not isinstance(one, WordTable) or one.has_text]
        tables = [one for one in filled if isinstance(one, WordTable)]
        around |= zip(tables, text_around(list(_blocks(filled))), strict=True)
    if not around:
        raise UnreadableInput(_NO_TABLE)
    return [table_to_sheet(table, around.get(table, Surroundings())) for table in body.tables]


def _blocks(flow: Flow) -> Iterator[TextRow | TableBlock]:
    space = 0.0
    for one in flow:
        if isinstance(one, WordTable):
            first_row = tuple(cell.text for cell in one.cells if not cell.row and cell.text)
            yield TableBlock(len(one.cells), space, _as_text(one), first_row)
            space = 0
            continue
        looks = one.looks
        space = NEW_PART if looks.is_heading or looks.is_caption or looks.opens_a_page else space
        rows = _lines_of(one)
        for cells in rows:
            yield TextRow(cells, space)
            space = 0
        space = NEW_PART if one.ends_a_page or looks.is_contents else space + (not rows)


def _lines_of(paragraph: Paragraph) -> list[list[TextCell]]:
    """A row for each line, cut at its tabs. A line of the contents has no value beside it."""
    style, looks = style_of([paragraph]), paragraph.looks
    style = replace(style, bold=True) if looks.is_heading or looks.is_caption else style
    if paragraph.has_hidden or looks.is_contents:
        whole = paragraph.with_hidden().strip() * paragraph.has_hidden
        cell = TextCell(0, " ".join(paragraph.text.split()), style, whole)
        return [[cell]] if cell.text or whole else []
    lines = [_APART.split(line.strip()) for line in paragraph.text.splitlines() if line.strip()]
    return [[TextCell(at, text, style) for at, text in enumerate(line)] for line in lines]


def _as_text(table: WordTable) -> list[TextRow]:
    """The first lines of a row's cells side by side, then the second lines, and so on."""
    rows = rows_of(table.cells) if len(table.cells) <= _SMALL_TABLE else []
    if not may_only_place_text([[cell.text for cell in row if cell.text] for row in rows]):
        return []
    found = []
    for row in rows:
        lines = [[line for one in cell.paragraphs for line in _lines_of(one)] for cell in row]
        for beside in zip_longest(*lines):
            cells = [
                line[0]._replace(column=cell.column, text=" ".join(one.text for one in line))
                for cell, line in zip(row, beside, strict=True)
                if line
            ]
            found.append(TextRow(cells))
    return found
