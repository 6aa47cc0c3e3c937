"""A table whose cells are drawn. Where it leaves rules out, alignment supplies them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..aligned.cells import PrintedCell, PrintedTable, mark_indents
from ..aligned.columns import phrases_to_columns, strip
from ..aligned.lines import Phrase, Rect, TextLine, around, cut_between_words, phrases_to_lines
from ..aligned.rows import lines_to_rows
from .rules import Lattice

Filled = list[tuple[range, range, list[Phrase]]]  # a cell's rows, columns and text


def lattice_to_table(lattice: Lattice, phrases: Sequence[Phrase]) -> PrintedTable:
    phrases = [piece for phrase in phrases for piece in _cut_at_rules(phrase, lattice.down)]
    down = list(_missing_down(lattice, _filled(lattice, phrases)))
    whole = Lattice(lattice.across, lattice.down + down)
    across = list(_missing_across(whole, _filled(whole, phrases)))
    whole = Lattice(whole.across + across, whole.down)
    filled = _filled(whole, phrases)
    # Double rules and padding leave rows and columns in which no text begins.
    rows = sorted({rows.start for rows, _, text in filled if text})
    columns = sorted({columns.start for _, columns, text in filled if text})
    cells = []
    for its_rows, its_columns, text in filled:
        at_rows = [at for at, row in enumerate(rows) if row in its_rows]
        at_columns = [at for at, column in enumerate(columns) if column in its_columns]
        if at_rows and at_columns:
            cells.append(
                PrintedCell(at_rows[0], at_columns[0], text, len(at_rows), len(at_columns))
            )
    mark_indents([cell for cell in cells if cell.row and cell.width == 1])
    edges = [*(whole.xs[column] for column in columns), whole.xs[-1]]
    strips = [strip(left, right) for left, right in pairwise(edges)]
    return PrintedTable(cells, strips, lattice.box, guessed=bool(down or across), ruled=True)


def _cut_at_rules(phrase: Phrase, down: Sequence[Rect]) -> list[Phrase]:
    """Text that is too long for its cell runs on unseen under the next, and is not cut."""
    xs = [
        rule.left
        for rule in down
        if phrase.left < rule.left < phrase.right and rule.top < phrase.bottom - 1 < rule.bottom
    ]
    cuts = [
        at
        for at, (last, word) in enumerate(pairwise(phrase.words if xs else ()), 1)
        if word.left - last.right > 0.4 * word.size
        and any(last.right <= x <= word.left for x in xs)
    ]
    return cut_between_words(phrase, cuts) if cuts else [phrase]


def _filled(lattice: Lattice, phrases: Sequence[Phrase]) -> Filled:
    cells: Filled = [(rows, columns, []) for rows, columns in lattice.cells()]
    texts = {(r, c): text for rows, columns, text in cells for r in rows for c in columns}
    for phrase in phrases:
        texts[lattice.slot(phrase.words[0])].append(phrase)
    return cells


def _missing_down(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """Rules between values that stand side by side in one cell."""
    alike: dict[range, Filled] = {}
    for cell in filled:
        alike.setdefault(cell[1], []).append(cell)
    for columns, cells in alike.items():
        lines = [line for _, _, text in cells for line in phrases_to_lines(text)]
        paired = [line for line in lines if not line.is_lone]
        xs = lattice.xs[columns.start + 1 : columns.stop] if paired else []
        figures = [line for line in paired if any(one.is_figure for one in line.phrases[1:])]
        if len(figures) >= max(2, len(lines) / 2):
            found = phrases_to_columns([phrase for line in paired for phrase in line.phrases])
            gutters = [(a.right, b.left) for a, b in pairwise(found)]
            xs += [(a + b) / 2 for a, b in gutters if not any(a <= x <= b for x in xs)]
        for rows, _, text in cells:
            box = lattice.box_of(rows, columns)
            if len(columns) == 1 or any(not line.is_lone for line in phrases_to_lines(text)):
                clear = (x for x in xs if not any(one.left < x < one.right for one in text))
                yield from (Rect(x, box.top, x, box.bottom) for x in clear)


def _missing_across(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """Rules between rows that share a cell, as where a statement rules only its columns."""
    columns = [strip(left, right) for left, right in pairwise(lattice.xs)]
    bands: dict[int, list[list[Phrase]]] = {}
    for rows, its_columns, text in filled:
        if len(rows) == 1:
            bands.setdefault(rows.start, []).append(text)
        elif text:
            yield from _between_labels(lattice, lattice.box_of(rows, its_columns), text)
    stacked = {row: texts for row, texts in bands.items() if _holds_rows(texts)}
    lines = {
        row: phrases_to_lines(p for text in texts for p in text) for row, texts in bands.items()
    }
    if 2 * sum(len(lines[row]) for row in stacked) < sum(map(len, lines.values())):
        return  # most rows are ruled, so these few are cells of several lines
    for row in stacked:
        for upper, lower in pairwise(lines_to_rows(lines[row], columns)):
            y = (around(upper).bottom + around(lower).top) / 2
            for rows, its_columns, _ in filled:
                if rows == range(row, row + 1):
                    yield lattice.box_of(rows, its_columns)._replace(top=y, bottom=y)


def _holds_rows(texts: list[list[Phrase]]) -> bool:
    """Whether figures stand under each other, each beside text of its own."""
    lines: list[TextLine] = phrases_to_lines(phrase for text in texts for phrase in text)
    rows = sum(not line.is_lone and line.has_figures for line in lines)
    return rows > 1 and any(sum(phrase.is_figure for phrase in text) > 1 for text in texts)


def _between_labels(lattice: Lattice, box: Rect, text: list[Phrase]) -> Iterator[Rect]:
    """A column without rules looks like one merged cell, but has a line beside each row."""
    ys = [y for y in lattice.ys if box.top < y < box.bottom]
    rows = {lattice.slot(phrase)[0] for phrase in text}
    lines = phrases_to_lines(text)
    if len(rows) <= 0.75 * (len(ys) + 1) or any(
        p.top + 1 < y < p.bottom - 1 for p in text for y in ys
    ):
        return
    apart = all(b.top - a.bottom > 0.4 * a.size for a, b in pairwise(lines))
    if apart or len(rows) > 3 or all(line.has_figures for line in lines):
        yield from (box._replace(top=y, bottom=y) for y in ys)
