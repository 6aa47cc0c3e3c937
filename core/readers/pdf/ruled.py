"""A table whose cells are drawn. Where it leaves rules out, alignment supplies them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import median

from ..aligned import tolerances as most
from ..aligned.cells import PrintedCell, PrintedTable, mark_indents
from ..aligned.columns import phrases_to_columns, strip
from ..aligned.lines import (
    Phrase,
    Rect,
    TextLine,
    around,
    cut_between_words,
    gap,
    lies_in,
    middle,
    phrases_to_lines,
)
from ..aligned.rows import RowBreak, lines_to_rows
from .rules import Lattice

Filled = list[tuple[range, range, list[Phrase]]]  # a cell's rows, columns and text


def lattice_to_table(
    lattice: Lattice, phrases: Sequence[Phrase], wrapped: str, fills: Sequence[Rect]
) -> PrintedTable | None:
    """None for a chart's grid or a frame, few of whose cells hold text."""
    phrases = [piece for phrase in phrases for piece in _cut_at_rules(phrase, lattice.down)]
    whole, filled = lattice, _filled(lattice, phrases)
    if not _is_written_in(lattice, filled):
        return None
    close_calls: list[RowBreak] = []
    between_rows = partial(_between_rows, wrapped=wrapped, close_calls=close_calls)
    for find_missing in (
        _between_levels,
        _in_the_open,
        _between_columns,
        between_rows,
        _between_labels,
    ):
        if missing := list(find_missing(whole, filled)):
            across = [rule for rule in missing if rule.top == rule.bottom]
            down = [rule for rule in missing if rule.top != rule.bottom]
            whole = Lattice(whole.across + across, whole.down + down)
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
    if len(rows) > 2 and _is_set_apart(lattice, whole.ys[rows[1]], whole.ys[rows[2]], cells, fills):
        for cell in cells:
            cell.is_heading = not cell.row
    mark_indents([cell for cell in cells if cell.row and cell.width == 1])
    edges = [*(whole.xs[column] for column in columns), whole.xs[-1]]
    strips = [strip(left, right) for left, right in pairwise(edges)]
    return PrintedTable(cells, strips, lattice.box, ruled=True, close_calls=close_calls)


def _is_set_apart(
    drawn: Lattice, second: float, third: float, cells: Sequence[PrintedCell], fills: Sequence[Rect]
) -> bool:
    """Whether the first row is bold, shaded or ruled off, and the next isn't. Takes their tops."""
    first, below = ([c for c in cells if c.row == row and c.phrases] for row in range(2))

    def is_stressed(cell: PrintedCell) -> bool:
        return cell.is_bold or any(lies_in(cell.phrases[0], fill) for fill in fills)

    is_ruled = second in drawn.ys and third not in drawn.ys
    is_plain_below = not all(map(is_stressed, below))
    return len(first) > 1 and (is_ruled or (all(map(is_stressed, first)) and is_plain_below))


def _is_written_in(lattice: Lattice, filled: Filled) -> bool:
    """Many of its cells have text or, as in a form to fill in, all of its headings."""
    boxes = [(lattice.box_of(rows, columns), text) for rows, columns, text in filled]
    roomy = [
        text
        for box, text in boxes
        if min(box.right - box.left, box.bottom - box.top) > most.CELL_ROOM
    ]
    headings = [text for rows, _, text in filled if rows.start == 0]
    is_headed = sum(map(bool, headings)) >= max(3, len(lattice.xs) - 2)
    return is_headed or sum(map(bool, roomy)) >= max(2, 0.35 * len(roomy))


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
        if (last.is_figure or not word.spaced or word.left - last.right > 0.4 * word.size)
        and any(last.right <= x <= word.left for x in xs)
    ]
    return cut_between_words(phrase, cuts) if cuts else [phrase]


def _filled(lattice: Lattice, phrases: Sequence[Phrase]) -> Filled:
    cells: Filled = [(rows, columns, []) for rows, columns in lattice.cells()]
    texts = {(r, c): text for rows, columns, text in cells for r in rows for c in columns}
    for phrase in phrases:
        texts[lattice.slot(_anchor(phrase, lattice.xs))].append(phrase)
    return cells


def _anchor(phrase: Phrase, xs: Sequence[float]) -> Phrase:
    """Text that runs on over other cells belongs where it starts, or ends if it is set right."""
    if len(phrase.words) == 1:
        return phrase
    left, right = (min(abs(x - edge) for x in xs) for edge in (phrase.left, phrase.right))
    return phrase.words[-1 if right < phrase.size < left else 0]


def _between_levels(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """The rule that is left out under a group's heading, where the rules of its columns begin."""
    for rule in lattice.down:
        if min(abs(rule.top - y) for y in lattice.ys) > most.SNAP:
            xs = [one.left for one in lattice.down if one.top < rule.top - most.SNAP < one.bottom]
            left = max((x for x in xs if x < rule.left), default=lattice.xs[0])
            right = min((x for x in xs if x > rule.left), default=lattice.xs[-1])
            yield Rect(left, rule.top, right, rule.top)


def _in_the_open(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """Beside the boxes of a bill's totals the labels stand free, each in a cell of its own."""
    for rows, columns, text in filled:
        if len(columns) < 2 or columns.start or not rows.start or not text:
            continue
        box = lattice.box_of(rows, columns)
        sides = [one for one in lattice.down if abs(one.left - box.left) < most.SNAP]
        if sides and not any(one.top < middle(box)[1] < one.bottom for one in sides):
            yield from (
                box._replace(top=y, bottom=y) for y in lattice.ys[rows.start + 1 : rows.stop]
            )
            yield from (box._replace(left=x, right=x) for x in lattice.xs[1 : columns.stop])


def _between_columns(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """The rules that are left out between values side by side in one cell."""
    alike: dict[range, list[tuple[Rect, list[TextLine]]]] = {}
    for rows, columns, text in filled:
        alike.setdefault(columns, []).append(
            (lattice.box_of(rows, columns), phrases_to_lines(text))
        )
    for columns, cells in alike.items():
        lines = [line for _, its_lines in cells for line in its_lines]
        paired = [line for line in lines if any(one.is_figure for one in line.phrases[1:])]
        xs = lattice.xs[columns.start + 1 : columns.stop]
        if len(paired) >= max(2, len(lines) / 2):
            found = phrases_to_columns([phrase for line in paired for phrase in line.phrases])
            gutters = [(a.right, b.left) for a, b in pairwise(found)]
            xs += [(a + b) / 2 for a, b in gutters if not any(a <= x <= b for x in xs)]
        for box, its_lines in cells if xs else ():
            if not all(line.is_lone for line in its_lines):
                text = [phrase for line in its_lines for phrase in line.phrases]
                clear = (x for x in xs if not any(one.left < x < one.right for one in text))
                yield from (box._replace(left=x, right=x) for x in clear)


def _between_rows(
    lattice: Lattice, filled: Filled, wrapped: str, close_calls: list[RowBreak]
) -> Iterator[Rect]:
    """Those between rows that share a cell, as where a statement rules only its columns."""
    columns = [strip(left, right) for left, right in pairwise(lattice.xs)]
    bands = {rows for rows, its_columns, text in filled if _is_stacked(lattice, its_columns, text)}
    within = {
        band: [cell for cell in filled if cell[0].start >= band.start and cell[0].stop <= band.stop]
        for band in bands
        if not any(band != other and set(band) <= set(other) for other in bands)
    }
    texts = {band: [p for _, _, text in cells for p in text] for band, cells in within.items()}
    if 2 * sum(map(len, texts.values())) < sum(len(text) for _, _, text in filled):
        return  # most rows are ruled, so these few are cells of several lines
    for band, cells in within.items():
        boxes = [lattice.box_of(rows, its_columns) for rows, its_columns, _ in cells]
        rows, close = lines_to_rows(phrases_to_lines(texts[band]), columns, (), wrapped)
        close_calls += close
        for upper, lower in pairwise(rows):
            y = (around(upper).bottom + around(lower).top) / 2
            yield from (box._replace(top=y, bottom=y) for box in boxes if box.top < y < box.bottom)


def _is_stacked(lattice: Lattice, columns: range, text: list[Phrase]) -> bool:
    """Figures under each other, or a first column of many short labels in a table of few rules."""
    if len(lattice.ys) <= 4 and columns.start == 0 and len(text) > 3:
        return median(len(phrase.words) for phrase in text) <= 4
    figures = [phrase for phrase in text if phrase.is_figure]
    return len(figures) > 1 and len(phrases_to_lines(figures)) > 1


def _between_labels(lattice: Lattice, filled: Filled) -> Iterator[Rect]:
    """A column without rules looks like one merged cell, but has a line beside each row."""
    for rows, columns, text in filled:
        used = {lattice.slot(phrase)[0] for phrase in text} if len(rows) > 1 else set()
        lines = phrases_to_lines(text) if len(used) > 0.75 * len(rows) else []
        apart = all(gap(upper, lower) > 0.4 for upper, lower in pairwise(lines))
        if lines and (apart or len(used) > 3):
            ys = lattice.ys[rows.start + 1 : rows.stop]
            yield from (lattice.box_of(rows, columns)._replace(top=y, bottom=y) for y in ys)
