"""A PDF's tables as Sheets, each with the text around it and between its pages."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...model.doubt import Doubt
from ...model.sheet import Markup, Sheet
from ..aligned.cells import add_cells, with_merges
from ..aligned.choices import PrintChoices
from ..aligned.lines import Phrase, middle
from ..builder import SheetBuilder
from ..surroundings import (
    NEW_PART,
    Surroundings,
    TableBlock,
    TextRow,
    add_rows,
    may_only_place_text,
    text_around,
)
from .doubts import doubts_on
from .edges import edges_of
from .join import PdfTable
from .pages import PdfPage
from .text import text_to_rows

_SMALL_TABLE = 80  # cells


def tables_to_sheets(
    tables: Sequence[PdfTable], pages: Sequence[PdfPage], choices: PrintChoices
) -> list[Sheet]:
    blocks: list[TextRow | TableBlock] = []
    order: list[PdfTable] = []
    between: dict[PdfTable, list[list[TextRow]]] = {one: [] for one in tables}
    ends: dict[PdfTable, int] = {}  # the position in `blocks` after its latest part
    for page in pages:
        for rows, space, found in _on_page(page, tables):
            blocks += rows
            if found in ends:
                since = blocks[ends[found] :]
                between[found].append([one for one in since if isinstance(one, TextRow)])
                blocks[ends[found] :] = [one for one in since if isinstance(one, TableBlock)]
            elif found:
                order.append(found)
                size, first_row = len(found.table.cells), tuple(found.table.row_texts(0))
                blocks.append(TableBlock(size, space, _as_text(found), first_row))
                ends[found] = len(blocks)
    around = dict(zip(order, text_around(blocks), strict=True))
    return [
        _sheet(
            found,
            around[found],
            between[found],
            partial(doubts_on, found, pages, partial(choices.with_edges, number)),
        )
        for number, found in enumerate(tables, 1)
    ]


def _on_page(
    page: PdfPage, tables: Sequence[PdfTable]
) -> Iterator[tuple[list[TextRow], float, PdfTable | None]]:
    """From the top down: rows of text, and the space and the table that follow them."""
    here = sorted(
        ((part, found) for found in tables for part in found.parts if part.page == page.number),
        key=lambda pair: pair[0].top,
    )
    page.loose = page.phrases
    for _, found in here:
        page.loose = found.table.without(page.loose)
    tops = [part.top * page.height for part, _ in here]
    shares: list[list[Phrase]] = [[] for _ in range(len(here) + 1)]
    for phrase in page.loose:
        shares[bisect_right(tops, middle(phrase)[1])].append(phrase)
    end = 0.0
    for at, phrases in enumerate(shares):
        rows = text_to_rows(phrases, end)
        if rows and not at:
            rows[0] = replace(rows[0], space=NEW_PART)
        if at == len(here):
            yield rows, 0, None
            return
        end = max([end, *(one.bottom for one in phrases)])
        space = (tops[at] - end) / phrases[-1].size if phrases else NEW_PART
        yield rows, space, here[at][1]
        end = here[at][0].bottom * page.height


def _as_text(found: PdfTable) -> list[TextRow]:
    table = found.table
    if len(table.cells) > _SMALL_TABLE or len(found.parts) > 1:
        return []
    if not may_only_place_text([*filter(None, map(table.row_texts, range(table.height)))]):
        return []
    return [TextRow(cells) for cells in table.as_text_cells()]


def _sheet(
    found: PdfTable,
    outer: Surroundings,
    between: list[list[TextRow]],
    doubts: Callable[[list[int]], Iterator[Doubt]],
) -> Sheet:
    builder = SheetBuilder()
    around: list[int] = []
    rows: list[int] = []  # in the sheet, for each of the table's
    stops = [*found.starts[1:], found.table.height]
    for text, start, stop in zip([outer.above, *between], found.starts, stops, strict=True):
        around += (over := add_rows(builder, text, len(around) + len(rows)))
        rows += range(over.stop, over.stop + stop - start)
    around += add_rows(builder, outer.below, len(around) + len(rows))
    add_cells(builder, found.table.cells, rows)
    edges = tuple(edges_of(found.table))
    sheet = builder.build(
        markup=Markup(is_also_text=outer.is_also_text),
        around_rows=frozenset(around),
        page_parts=tuple(replace(part, edges=edges) for part in found.parts),
        doubts=tuple(doubts(rows)),
    )
    return with_merges(sheet, found.table.cells, rows)
