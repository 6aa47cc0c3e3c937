"""A document's paragraphs and tables, read once and in their order."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ...model.sheet import Style
from ..safe_xml import Element, attributes
from ..symbols import SYMBOL_FONTS
from .markup import UNSEEN, at, count_at, likeness, local, switch_at, value_at, within
from .numbering import Numbering
from .plain import patterns_of
from .styles import WordStyles, fill_of
from .text import UNKNOWN_FILL, Paragraph, is_prompt, read_paragraph, style_of

_SHORT_TABLE = 100  # rows, after which the quick way pays
_MOST_COLUMNS = 1000  # that one cell can span; Word itself stops at 63


class CellLooks(NamedTuple):
    width: int
    goes_on_down: bool  # it is a part of the cell above
    goes_on_across: bool
    is_deleted: bool
    fill: str
    borders: frozenset[str]  # those that it draws itself; the table's tell no rows apart


@dataclass(slots=True)
class WordCell:
    looks: CellLooks
    paragraphs: Sequence[Paragraph]  # not kept for a cell that took the quick way
    text: str
    style: Style
    row: int
    column: int
    width: int
    height: int = 1
    covered: tuple[Paragraph, ...] = ()  # left in its hidden or merged parts


@dataclass(eq=False)
class WordTable:
    index: int  # among all of the document's
    parent: int | None
    heading: str
    grid: list[int]  # the widths of its columns, in twips; 0 where unknown
    stresses_first_row: bool
    repeated_rows: int = 0  # at the top of each page
    cells_holding_tables: int = 0
    cells: list[WordCell] = field(default_factory=list)
    patterns: dict[str, WordCell] = field(default_factory=dict)  # see plain.py

    @property
    def has_text(self) -> bool:
        return any(c.text or any(one.has_hidden for one in c.paragraphs) for c in self.cells)


Flow = list[Paragraph | WordTable]


class WordBody:
    def __init__(self, styles: WordStyles, numbering: Numbering) -> None:
        self.flows: list[Flow] = []  # of the document and of each cell that has a table in it
        self._styles, self._numbering = styles, numbering
        self.tables: list[WordTable] = []
        self._heading = ""
        self._looks: dict[Hashable, CellLooks] = {}

    def read(self, document: Element, fill: str) -> None:
        self.flows.append(list(self._flow(list(document), None, fill)))

    def _flow(
        self, elements: list[Element], parent: int | None, fill: str
    ) -> Iterator[Paragraph | WordTable]:
        for element in elements:
            tag = local(element.tag)
            if tag == "tbl":
                yield self._table(element, parent, fill)
            elif tag == "p":
                yield (paragraph := self._paragraph(element, fill))
                if paragraph.looks.is_heading and paragraph.text.strip() and parent is None:
                    self._heading = " ".join(paragraph.text.split())
                for box in paragraph.text_boxes:
                    yield from self._flow(list(box), parent, UNKNOWN_FILL)
            elif tag not in UNSEEN and not (tag == "sdt" and is_prompt(element)):
                yield from self._flow(list(element), parent, fill)

    def _paragraph(self, element: Element, fill: str) -> Paragraph:
        paragraph = read_paragraph(element, self._styles, fill)
        if paragraph.looks.numbering[0] and at(element, "pPr/rPr/del") is None:
            paragraph.number = self._numbering.next(*paragraph.looks.numbering)
        return paragraph

    def _table(self, element: Element, parent: int | None, fill: str) -> WordTable:
        widths = (attributes(one).get("w", "") for one in element.iterfind("{*}tblGrid/{*}gridCol"))
        grid = [int(width) if width.isdecimal() else 0 for width in widths]
        stressed = self._styles.stresses_first_row(element)
        table = WordTable(len(self.tables), parent, self._heading, grid, stressed)
        self.tables.append(table)
        is_shaded = any(one.find(".//{*}shd") is not None for one in self._styles.of_table(element))
        fill = fill_of(at(element, "tblPr")) or (UNKNOWN_FILL if is_shaded else fill)
        above: dict[int, WordCell] = {}
        index = 0
        for row in within(element, "tr"):
            own = next((one for one in row[:2] if local(one.tag) == "trPr" and len(one)), None)
            if at(own, "del") is not None:
                continue
            # Word repeats only the rows that a table opens with.
            table.repeated_rows += table.repeated_rows == index and switch_at(own, "tblHeader")
            here = {}
            for cell in self._across(row, own, table, index, fill):
                upper = above.get(cell.column)
                if cell.looks.goes_on_down and upper and upper.width == cell.width:
                    upper.height += 1
                    upper.covered += tuple(cell.paragraphs)
                    here[cell.column] = upper
                else:
                    table.cells.append(here.setdefault(cell.column, cell))
            index, above = index + 1, here
        return table

    def _across(
        self,
        row: Element,
        own: Element | None,
        table: WordTable,
        index: int,
        fill: str,
    ) -> list[WordCell]:
        cells: list[WordCell] = []
        column, is_hidden = (
            min(count_at(own, "gridBefore"), _MOST_COLUMNS),
            switch_at(own, "hidden"),
        )
        patterns = iter(patterns_of(row) if index >= _SHORT_TABLE and not is_hidden else ())
        for element in within(row, "tc"):
            pattern, text = next(patterns, ("", ""))
            if like := table.patterns.get(pattern):
                cell = WordCell(like.looks, (), text, like.style, index, column, like.looks.width)
            else:
                cell = self._cell(element, table, index, column, fill)
                if pattern and _is_plain(cell, text):
                    table.patterns[pattern] = cell
            if cell.looks.is_deleted:
                continue
            if is_hidden or (not like and _lies_in_a_prompt(element, row)):
                cell.text, cell.paragraphs, cell.covered = (
                    "",
                    (),
                    tuple(cell.paragraphs) * is_hidden,
                )
            if cells and cell.looks.goes_on_across and not cell.text:
                cells[-1].width += cell.width
            else:
                cells.append(cell)
            column += cell.looks.width
        return cells

    def _cell(
        self, element: Element, table: WordTable, row: int, column: int, fill: str
    ) -> WordCell:
        children = list(element)
        looks = self._cell_looks(children[0] if children else None)
        content = [] if looks.is_deleted else children[looks is not _PLAIN :]
        flow = list(self._flow(content, table.index, looks.fill or fill))
        paragraphs = [one for one in flow if isinstance(one, Paragraph)]
        if len(paragraphs) < len(flow):
            self.flows.append(flow)
            table.cells_holding_tables += 1
        # An automatic number counts where it is all that a cell shows. Before text it is a bullet.
        text = "\n".join([one.text for one in paragraphs if one.text.strip()])
        text = text or "\n".join([one.number for one in paragraphs if one.number])
        return WordCell(looks, paragraphs, text, style_of(paragraphs), row, column, looks.width)

    def _cell_looks(self, own: Element | None) -> CellLooks:
        if own is None or local(own.tag) != "tcPr":
            return _PLAIN
        key = likeness(own)
        return self._looks.get(key) or self._looks.setdefault(key, _cell_looks(own))


def _is_plain(cell: WordCell, text: str) -> bool:
    """Whether a cell of its pattern shows just its text, whatever that is."""
    if len(cell.paragraphs) != 1 or cell.text != text or cell.looks.goes_on_down:
        return False
    (paragraph,) = cell.paragraphs
    if len(paragraph.runs) != 1 or paragraph.has_blacked_out or paragraph.looks.numbering[0]:
        return False
    looks = paragraph.runs[0][1]
    return not looks.shift and looks.font.lower() not in SYMBOL_FONTS


def _lies_in_a_prompt(cell: Element, row: Element) -> bool:
    return cell.getparent() is not row and any(
        map(is_prompt, islice(cell.iterancestors("{*}sdt"), 1))
    )


def _cell_looks(own: Element | None) -> CellLooks:
    def goes_on(merge: str) -> bool:
        return at(own, merge) is not None and value_at(own, merge) != "restart"

    sides = () if own is None else own.iterfind("{*}tcBorders/*")
    drawn = (local(one.tag) for one in sides if attributes(one).get("val") not in ("nil", "none"))
    return CellLooks(
        min(count_at(own, "gridSpan") or 1, _MOST_COLUMNS),
        goes_on("vMerge"),
        goes_on("hMerge"),
        at(own, "cellDel") is not None,
        fill_of(own),
        frozenset(drawn),
    )


_PLAIN = _cell_looks(None)
