"""The tables on one page: first the ruled ones, then those that the rest of the text makes."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from ...words.currencies import HAS_DECIMALS
from ..aligned.cells import PrintedTable
from ..aligned.lines import (
    Phrase,
    Rect,
    around,
    gap,
    lies_in,
    middle,
    phrases_to_lines,
    shared_width,
)
from ..aligned.regions import find_regions
from ..aligned.sides import side_cut
from ..aligned.tables import holds_data, lines_to_table
from ..aligned.totals import with_totals
from ..aligned.wording import is_figure
from .frames import parts_of
from .pages import PdfPage
from .ruled import lattice_to_table
from .rules import rules_to_lattices

_PARAGRAPH_LINES = 5
_PROSE_WORDS = 5
_CHART_SHARE = 0.15  # of the area; among amounts, less is an icon or a rounded heading
_DEEPEST = 4  # turns of parting a page into sides


def tables_on(page: PdfPage, body: Sequence[Phrase], wrapped: str) -> list[PrintedTable]:
    """From the top down. Some are too slight to count, unless they go on from another page."""
    found, phrases = [], body
    for whole in rules_to_lattices(page.across, page.down):
        for lattice in parts_of(whole, phrases):
            inside = [phrase for phrase in phrases if lies_in(phrase.words[0], lattice.box)]
            if not inside or _is_chart(lattice.box, inside, page):
                continue
            table = lattice_to_table(lattice, inside, wrapped, page.fills)
            # A ruled header over rows without rules is read by how they line up.
            if (
                table
                and len(table.columns) > 1
                and not (table.height == 1 and _heads_rows(table, phrases))
            ):
                found.append(table)
                phrases = table.without(phrases)
    for band in _between(found, list(_without_paragraphs(phrases))):
        found += _aligned(band, page, wrapped)
    found.sort(key=lambda table: (table.box.top, table.box.left))
    tables: list[PrintedTable] = []
    while found:
        table = found.pop(0)
        if counts(table) or table.ruled:
            table, found = _with_totals(table, found, tables, body)
        tables.append(_with_shading(table, page.fills))
    return tables


def _between(tables: Sequence[PrintedTable], phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """The text over, between and under those tables that have none beside them."""
    boxes = (table.box for table in tables)
    tops = sorted(
        box.top
        for box in boxes
        if not any(box.top < p.bottom and p.top < box.bottom for p in phrases)
    )
    bands: list[list[Phrase]] = [[] for _ in range(len(tops) + 1)]
    for phrase in phrases:
        bands[bisect_right(tops, phrase.top)].append(phrase)
    return bands


def counts(table: PrintedTable) -> bool:
    return table.height > 1 and len(table.columns) > 1 and (table.ruled or holds_data(table))


def _with_totals(
    table: PrintedTable,
    later: list[PrintedTable],
    earlier: list[PrintedTable],
    phrases: Sequence[Phrase],
) -> tuple[PrintedTable, list[PrintedTable]]:
    """A block of labels and amounts further down may be its totals, and is then no table."""
    box = table.box
    under = [one for one in later if one.box.top > box.top and shared_width(one.box, box) > 0]
    end = min((one.box.top for one in under if _stands_alone(one, table)), default=math.inf)
    below = [p for p in phrases if box.bottom - 1 <= p.top < end and shared_width(p, box) > 0]
    for other in (table, *earlier):
        below = other.without(below)
    whole = with_totals(table, phrases_to_lines(below))
    return whole, [one for one in later if whole is table or not whole.shares_words_with(one)]


def _stands_alone(table: PrintedTable, above: PrintedTable) -> bool:
    if table.ruled:
        is_narrow = len(table.columns) == 2 < len(above.columns)
        return not (is_narrow and is_figure(table.row_texts(0)[-1]))
    return table.head_rows > 0 and counts(table)


def _with_shading(table: PrintedTable, fills: Sequence[Rect]) -> PrintedTable:
    cells = [cell for cell in table.cells if cell.phrases]
    if fills:
        x, y = np.array([middle(cell.phrases[0]) for cell in cells]).T[..., None]
        left, top, right, bottom = np.array(fills).T
        depths = ((left < x) & (x < right) & (top < y) & (y < bottom)).sum(axis=1)
        for cell, depth in zip(cells, (depths - depths.min()).tolist(), strict=True):
            cell.is_shaded = depth > 0  # more than by what lies behind them all
    return table


def _heads_rows(header: PrintedTable, phrases: Sequence[Phrase]) -> bool:
    box = header.box
    under = (one for one in phrases if 0 < one.bottom - box.bottom < 5 * one.size)
    lines = phrases_to_lines(one for one in under if shared_width(one, box) > 0)
    return any(2 * len(line.phrases) > len(header.columns) for line in lines)


def _aligned(
    phrases: Sequence[Phrase], page: PdfPage, wrapped: str, depth: int = 0
) -> list[PrintedTable]:
    lines = phrases_to_lines(phrases)
    regions = find_regions(lines, page.across)

    def weight(region: range) -> tuple[bool, int]:
        own = [one for at in region for one in lines[at].phrases]
        return any(one.is_figure and HAS_DECIMALS.search(one.text) for one in own), len(own)

    taken: set[int] = set()  # by weightier regions, which are whole
    for region in sorted(regions, key=weight, reverse=True):
        taken.update(region)
        if depth < _DEEPEST and (cut := side_cut(lines, region, page.across, taken)):
            x, reach = cut
            parts: list[list[Phrase]] = [[], [], [], []]  # above, left, right and below
            for at, line in enumerate(lines):
                for one in line.phrases:
                    parts[1 + (one.left > x) if at in reach else 3 * (at > reach.start)].append(one)
            return [table for part in parts for table in _aligned(part, page, wrapped, depth + 1)]
    found = (lines[region.start : region.stop] for region in regions)
    return [
        lines_to_table(own, page.across, wrapped, page.fills)
        for own in found
        if not _is_chart(around(own), [one for line in own for one in line.phrases], page)
    ]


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
    # A rounded cell or heading has text on it, and is no higher than a row.
    drawn = [
        one
        for one in drawn
        if one.bottom - one.top > 4 * em or not any(lies_in(p, one) for p in phrases)
    ]
    bare = [one for one in drawn if sum(lies_in(p, one) for p in phrases) < 0.6 * len(phrases)]
    has_amounts = sum(bool(HAS_DECIMALS.search(one.text)) for one in phrases) > 1
    return sum(map(_area, bare)) > _CHART_SHARE * _area(box) * has_amounts


def _area(box: Rect) -> float:
    return (box.right - box.left) * (box.bottom - box.top)


def _without_paragraphs(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """Prose beside a table, or in two columns, would pass for a column of cells."""
    flows: list[list[Phrase]] = []
    for phrase in phrases:
        last = flows[-1][-1] if flows else None
        if last and -0.5 < gap(last, phrase) < 1.5 and shared_width(last, phrase) > 0:
            flows[-1].append(phrase)
        else:
            flows.append([phrase])
    for flow, following in zip(flows, [*flows[1:], []], strict=False):
        long = [at for at, phrase in enumerate(flow) if _is_wordy(phrase)]
        # A long description is followed by the figures beside it.
        is_cell = any(one.is_figure and one.top < flow[-1].bottom for one in following[:1])
        if len(long) >= max(_PARAGRAPH_LINES, 0.6 * len(flow)) and not is_cell:
            has_ended = flow[long[-1]].text.endswith((".", ":", "!", "?"))
            ends_short = any(one.text[0].islower() for one in flow[long[-1] + 1 :][:1])
            flow = flow[: long[0]] + flow[long[-1] + 1 + (ends_short and not has_ended) :]
        yield from flow


def _is_wordy(phrase: Phrase) -> bool:
    return len(phrase.words) >= _PROSE_WORDS or phrase.right - phrase.left > 12 * phrase.size
