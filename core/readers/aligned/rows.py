"""Which lines of a table's body make one row, because a cell wraps."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from .columns import nearest
from .lines import Phrase, Rect, TextLine, around, gap, is_ruled_off

Slots = dict[int, Phrase]  # a line's phrases by their column

_LEADING = 0.65  # ems of white, at most, between the lines of one cell
_OVERLAPPING = -0.2  # as a line is that stands centred beside two
_MOST_LINES = 12  # of one cell


def lines_to_rows(
    lines: Sequence[TextLine], columns: Sequence[Rect], rules: Sequence[Rect] = ()
) -> list[list[TextLine]]:
    slots = [{nearest(one, columns): one for one in reversed(line.phrases)} for line in lines]
    table = around(lines)
    ruled = [False, *(is_ruled_off(a, b, rules, table) for a, b in pairwise(lines))]
    gaps = [0.0, *(gap(a, b) for a, b in pairwise(lines))]
    bonded, banded = _drawn_as_one_cell(slots), _rules_part_every_row(slots, ruled)

    def is_bound(row: Slots, line: Slots, at: int) -> bool:
        return banded or at in bonded or gaps[at] < _OVERLAPPING

    def goes_on(row: Slots, line: Slots, at: int) -> bool:
        if gaps[at] > _LEADING or (_has_amounts(row) and _has_amounts(line)):
            return False
        if amounts_last and 0 not in line:
            return not _has_amounts(row)
        if 0 in line:
            is_label = set(row) == {0} or set(line) == {0}
            return is_label and 0 in slots[at - 1] and _reads_on(slots[at - 1][0], line[0])
        if _has_amounts(line):
            return set(row) != {0}
        return len(line) <= len(columns) / 2 or _has_amounts(row)

    def joined(
        rows: dict[int, Slots], joins: Callable[[Slots, Slots, int], bool]
    ) -> dict[int, Slots]:
        """Rows go by their first line."""
        found, last = {0: rows[0]}, 0
        for at, row in list(rows.items())[1:]:
            if not ruled[at] and not _clash(found[last], row) and joins(found[last], row, at):
                found[last] = row | found[last]
            else:
                found[last := at] = row
        return found

    # What is certain comes first, so that no part of a row is taken for the end of the one above.
    rows = joined(dict(enumerate(slots)), is_bound)
    amounts_last = _amounts_close_the_rows(list(rows.values()))
    starts = [*joined(rows, goes_on), len(lines)]
    return [list(lines[start:end]) for start, end in pairwise(starts)]


def _amounts(slots: Slots) -> set[int]:
    return {column for column, phrase in slots.items() if column and phrase.is_figure}


def _has_amounts(slots: Slots) -> bool:
    return bool(_amounts(slots))


def _clash(row: Slots, line: Slots) -> bool:
    """Figures under figures are another row, but for one such as a time under its date."""
    both = _amounts(row) & _amounts(line)
    keys = [len(one[0].text) for one in (row, line) if 0 in one and one[0].is_figure]
    if len(keys) == 2 and keys[0] == keys[1]:
        return True
    return len(both) > 1 or (max(row) in both and len(line) > 1)


def _rules_part_every_row(slots: Sequence[Slots], ruled: Sequence[bool]) -> bool:
    """Then the lines between two rules are one row. Elsewhere rules part only groups of rows."""
    starts = [at for at, is_ruled in enumerate(ruled) if is_ruled or not at]
    bands = [slots[start:end] for start, end in pairwise([*starts, len(slots)])]
    full = max(map(len, slots))
    crowded = [
        max(sum(map(_has_amounts, band)), sum(len(line) == full for line in band)) > 1
        for band in bands
    ]
    return len(bands) >= 3 and sum(crowded) <= len(bands) / 4


def _amounts_close_the_rows(slots: Sequence[Slots]) -> bool:
    """Some banks print the amount beside the last line of a description."""
    openers = [at for at, line in enumerate(slots[:-1]) if 0 in line and len(line) > 1]
    late = sum(not _has_amounts(slots[at]) and 0 not in slots[at + 1] for at in openers)
    # Then no row ends in a line without one.
    early = sum(0 not in slots[at - 1] and not _has_amounts(slots[at - 1]) for at in openers if at)
    return late > max(4 * early, len(openers) / 3) and any(map(_has_amounts, slots))


def _drawn_as_one_cell(slots: Sequence[Slots]) -> set[int]:
    """The lines that belong to the one above, by the order in which the page is drawn.

    Most programs finish a cell before they begin the next. So phrases that are drawn one under
    another, ahead of something that stands higher, are one cell.
    """
    drawn = sorted(
        (phrase.order, at, column)
        for at, line in enumerate(slots)
        for column, phrase in line.items()
    )
    stacks: list[list[tuple[int, Phrase]]] = []
    for (_, above, left), (_, at, column) in pairwise([(0, 0, -1), *drawn]):
        phrase = slots[at][column]
        upper = slots[above][column] if column == left and at > above else None
        if upper and upper.bold == phrase.bold and gap(upper, phrase) <= _LEADING:
            stacks[-1].append((at, phrase))
        else:
            stacks.append([(at, phrase)])
    bonded: set[int] = set()
    lowest_before = accumulate((stack[-1][0] for stack in stacks), max, initial=0)
    highest_after = [*accumulate((stack[0][0] for stack in stacks[::-1]), min, initial=len(slots))]
    for stack, before, after in zip(stacks, lowest_before, highest_after[-2::-1], strict=False):
        first, last = stack[0][0], stack[-1][0]
        if len(stack) > _MOST_LINES or sum(one.is_figure for _, one in stack) > 2:
            return set()  # this page is drawn column by column
        if after < last or before > first:
            bonded.update(range(first + 1, last + 1))
    return set() if len(bonded) == len(slots) - 1 > 3 else bonded


def _reads_on(upper: Phrase, lower: Phrase) -> bool:
    """Whether a label goes on in the next line, and is no heading over it."""
    begins_small = lower.text.lstrip("(")[:1].islower() and not upper.text[0].islower()
    return begins_small and upper.bold == lower.bold and not upper.text.endswith(":")
