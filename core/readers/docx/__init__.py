"""Reads Word documents (.docx): each table becomes a Sheet, in the order of the document."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...errors import UnreadableInput
from ...model.sheet import Markup, Sheet
from ..aligned.wording import CAPTION, LONGEST_TITLE
from ..archive import Archive
from ..progress import Progress
from ..safe_xml import Element, name, parse
from ..xlsx.package import main_part, parts, relations
from .fields import fields_by_table
from .markup import within
from .styles import WordStyles
from .table import table_to_sheet
from .text import text_of

_NO_TABLE = (
    "This Word document has no table in it: if its columns are lined up with tabs or spaces, "
    "copy them and paste them here."
)


@dataclass
class WordTable:
    element: Element
    parent: int | None
    heading: str
    above: Element | None  # the paragraphs of text next to it
    below: Element | None = None


def is_docx(archive: Archive) -> bool:
    return main_part(archive).lstrip("/").lower().startswith("word/")


def read_docx(archive: Archive, progress: Progress) -> list[Sheet]:
    main = main_part(archive)
    listed = parts(archive, relations(archive, main), "styles")
    styles = WordStyles(parse(archive.read(listed[0])) if listed else None)
    tables: list[WordTable] = []
    document = parse(archive.read(main))
    _collect(document, styles, tables)
    fields = fields_by_table(document)
    sheets = []
    for table, title in zip(tables, _titles(tables, styles), strict=True):
        markup = Markup(caption=title, heading=table.heading, parent=table.parent)
        sheets.append(table_to_sheet(table.element, styles, markup, fields.get(table.element, {})))
        progress(len(sheets) / len(tables))
    if not any(sheet.kind.any() for sheet in sheets):
        raise UnreadableInput(_NO_TABLE)
    return sheets


def _collect(
    container: Element,
    styles: WordStyles,
    tables: list[WordTable],
    parent: int | None = None,
    heading: str = "",
) -> None:
    """Add the tables of the body, a cell or a text box, and of all such within it."""
    above: Element | None = None
    last: WordTable | None = None
    for block in within(container, "p", "tbl"):
        if name(block) == "tbl":
            last, index = WordTable(block, parent, heading, above), len(tables)
            tables.append(last)
            above = None
            for cell in within(block, "tc"):
                _collect(cell, styles, tables, index, heading)
            continue
        if text := _one_line(block):
            if last:
                last.below = block
            above, last = block, None
            heading = text if styles.is_heading(block) else heading
        for text_box in within(block, "txbxContent"):
            _collect(text_box, styles, tables, parent, heading)


def _titles(tables: list[WordTable], styles: WordStyles) -> Iterator[str]:
    """A table's caption, or else the bold line or the heading above it."""

    def caption(paragraph: Element | None) -> str:
        if paragraph is None:
            return ""
        text = _one_line(paragraph)
        return text if styles.is_caption(paragraph) or CAPTION.match(text) else ""

    above, below = [caption(one.above) for one in tables], [caption(one.below) for one in tables]
    # A caption between two tables goes by the document's habit.
    usual, other = (below, above) if below.count("") < above.count("") else (above, below)
    for table, first, second in zip(tables, usual, other, strict=True):
        line = "" if table.above is None else _one_line(table.above)
        is_bold = table.above is not None and styles.of_text([table.above]).bold
        yield (
            first
            or (second if second not in usual and CAPTION.match(second) else "")
            or (line if is_bold and len(line) <= LONGEST_TITLE and line not in usual else "")
            or table.heading
        )


def _one_line(paragraph: Element) -> str:
    return " ".join(text_of(paragraph).split())
