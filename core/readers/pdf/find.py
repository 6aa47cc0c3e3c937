"""The tables on one page: first the ruled ones, then those that the rest of the text makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..aligned.cells import PrintedTable
from ..aligned.columns import touched
from ..aligned.lines import (
    Phrase,
    Rect,
    TextLine,
    around,
    gap,
    lies_in,
    phrases_to_lines,
    shared_width,
)
from ..aligned.regions import find_regions
from ..aligned.tables import lines_to_table, rows_to_cells
from .pages import PdfPage
from .ruled import lattice_to_table
from .rules import rules_to_lattices

_PARAGRAPH_LINES = 5
_PROSE_WORDS = 5


def tables_on(page: PdfPage) -> list[PrintedTable]:
    """From the top down. Some are too slight to count, unless they go on from another page."""
    tables, phrases = [], page.phrases
    for lattice in rules_to_lattices(page.across, page.down):
        inside = [phrase for phrase in phrases if lies_in(phrase.words[0], lattice.box)]
        if not inside or _is_chart(lattice.box, inside, page):
            continue
        table = lattice_to_table(lattice, inside)
        if table is None or len(table.columns) < 2:
            continue
        under = _rows_under(table, phrases)
        if len(under) <= max(table.height, 4 * (table.height > 1)):
            tables.append(_with_rows(table, under))
            taken = {*inside, *(phrase for line in under for phrase in line.phrases)}
            phrases = [phrase for phrase in phrases if phrase not in taken]
    lines = phrases_to_lines(_without_paragraphs(phrases))
    for region in find_regions(lines):
        own = lines[region.start : region.stop]
        if not _is_chart(around(own), [one for line in own for one in line.phrases], page):
            tables.append(lines_to_table(own, page.across))
    return sorted(tables, key=lambda table: (table.box.top, table.box.left))


def _is_chart(box: Rect, phrases: Sequence[Phrase], page: PdfPage) -> bool:
    """Whether curves or bars of some size lie among the text, and have none of it on them."""
    em = phrases[0].size
    drawn = [
        one
        for one in page.curves
        if lies_in(one, box)
        and min(one.right - one.left, one.bottom - one.top) > 2 * em
        and shared_width(one, box) < 0.98 * (box.right - box.left)
    ]
    return any(
        sum(lies_in(phrase, one) for phrase in phrases) < 0.6 * len(phrases) for one in drawn
    )


def _rows_under(table: PrintedTable, phrases: Sequence[Phrase]) -> list[TextLine]:
    """Lines of figures that go on below the rules, as an invoice's totals do."""
    box = table.box
    below = (one for one in phrases if one.top >= box.bottom - 1 and shared_width(one, box) > 0)
    rows: list[TextLine] = []
    for line in phrases_to_lines(below):
        space = line.top - (rows[-1].bottom if rows else box.bottom)
        last = line.phrases[-1]
        is_row = not line.is_lone and last.is_figure and len(touched(last, table.columns)) == 1
        if space > 2 * line.size or not is_row:
            break
        rows.append(line)
    return rows


def _with_rows(table: PrintedTable, lines: list[TextLine]) -> PrintedTable:
    cells = rows_to_cells([[line] for line in lines], table.columns, table.height)
    return replace(table, cells=table.cells + cells, box=around([table.box, *lines]))


def _without_paragraphs(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Prose beside a table, or in two columns, would pass for a column of cells."""
    flows: list[list[Phrase]] = []
    for phrase in phrases:
        last = flows[-1][-1] if flows else None
        if last and -0.5 < gap(last, phrase) < 1.5 and shared_width(last, phrase) > 0:
            flows[-1].append(phrase)
        else:
            flows.append([phrase])
    for flow in flows:
        long = [at for at, phrase in enumerate(flow) if _is_wordy(phrase)]
        if len(long) >= max(_PARAGRAPH_LINES, 0.6 * len(flow)):
            flow = flow[: long[0]] + flow[long[-1] + 1 :]
        yield from flow


def _is_wordy(phrase: Phrase) -> bool:
    return len(phrase.words) >= _PROSE_WORDS or phrase.right - phrase.left > 12 * phrase.size
