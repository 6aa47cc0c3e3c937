"""Which lines of a table's body make one row, because a cell wraps."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...words.currencies import HAS_DECIMALS
from . import tolerances as most
from .columns import column_of
from .lines import Phrase, Rect, TextLine, around, gap, is_ruled_off, lines_up
from .wording import ends_a_date, is_date

Slots = dict[int, Phrase]  # a line's phrases by their column


class RowBreak(NamedTuple):
    """A close call: a line that may be a row, or the end of the one above."""

    phrase: Phrase
    is_joined: bool


def lines_to_rows(
    lines: Sequence[TextLine], columns: Sequence[Rect], rules: Sequence[Rect], wrapped: str
) -> tuple[list[list[TextLine]], list[RowBreak]]:
    """`wrapped` is the setting `wrapped_lines`, which settles the close calls."""
    body = BodyLines(lines, columns, rules, wrapped)
    # What is certain comes first, so that no part of a row is taken for the end of the one above.
    rows = body.joined(dict(enumerate(body.slots)), body.is_bound)
    body.take_stock(rows)
    starts = [*body.joined(rows, body.goes_on), len(lines)]
    return [list(lines[start:end]) for start, end in pairwise(starts)], body.close_calls


class BodyLines:
    """Each list has an entry for each line, about it and the one above."""

    def __init__(
        self,
        lines: Sequence[TextLine],
        columns: Sequence[Rect],
        rules: Sequence[Rect],
        wrapped: str,
    ) -> None:
        self.slots = [{column_of(p, columns): p for p in reversed(line.phrases)} for line in lines]
        self.close_calls: list[RowBreak] = []
        table = around(lines)
        self._lines, self._columns, self._wrapped = lines, columns, wrapped
        self._ruled = [False, *(is_ruled_off(a, b, rules, table) for a, b in pairwise(lines))]
        self._gaps = [0.0, *(gap(a, b) for a, b in pairwise(lines))]
        self._valued = _columns_of_values(self.slots)
        self._bonded = _drawn_as_one_cell(self.slots)
        self._banded = self._rules_part_every_row()
        self._rows: dict[int, Slots] = {}
        self._row_gap = self._least_row_gap = 0.0
        self._amounts_last = self._has_two_line_records = False

    def joined(
        self, rows: dict[int, Slots], joins: Callable[[Slots, Slots, int], bool]
    ) -> dict[int, Slots]:
        """Rows go by their first line."""
        found, last = {0: rows[0]}, 0
        for at, row in list(rows.items())[1:]:
            if not (self._ruled[at] or self._clash(found[last], row)) and joins(
                found[last], row, at
            ):
                found[last] = row | found[last]
            else:
                found[last := at] = row
        return found

    def is_bound(self, row: Slots, line: Slots, at: int) -> bool:
        return self._banded or at in self._bonded or self._gaps[at] < most.OVERLAPPING

    def take_stock(self, rows: dict[int, Slots]) -> None:
        self._rows, self._amounts_last = rows, self._amounts_close_the_rows(list(rows.values()))
        starts = [at for at, row in rows.items() if at and self._amounts(row)]
        seconds = sum(map(self._is_a_second_line, rows.values()))
        self._has_two_line_records = seconds > max(2, 0.75 * len(starts))
        # The widest white space between two lines of amounts is the one between their rows.
        ends = [at for at, line in enumerate(self.slots) if self._amounts(line)]
        gaps = sorted(max(self._gaps[upper + 1 : lower + 1]) for upper, lower in pairwise(ends))
        if gaps:
            self._row_gap, self._least_row_gap = gaps[(len(gaps) - 1) // 2], gaps[len(gaps) // 5]
        elif ends:  # in a bill of one item
            self._row_gap = self._gaps[ends[0]]

    def goes_on(self, row: Slots, line: Slots, at: int) -> bool:
        space, has_amounts = self._gaps[at], bool(self._amounts(line))
        is_tighter = space < self._row_gap - most.TIGHTER
        is_remark = 0 not in line and len(line) == 1 and not has_amounts
        is_remark = is_remark and not self._lines[at].bold and space < self._row_gap + most.TIGHTER
        if space > (most.LOOSE_LEADING if is_tighter or is_remark else most.LEADING):
            return False
        if has_amounts and self._amounts(row):
            return False
        if 0 in line and 0 in row and ends_a_date(row[0].text, line[0].text):
            return True
        is_close = space < self._least_row_gap - most.TIGHTER
        if is_close and not (self._amounts(row) or (0 in row and 0 in line and len(row) > 1)):
            return True  # the first lines of a cell that stands centred, or at its row's foot
        if 0 in line and is_date(line[0].text):
            return False
        if self._amounts_last and 0 not in line:
            return not self._amounts(row)
        if self._is_a_second_line(line) and (
            self._has_two_line_records or not any(self._had_to_wrap(line, n, at) for n in line)
        ):
            return False
        if 0 not in line:
            if has_amounts:
                return set(row) != {0}
            return len(line) <= len(self._columns) / 2 or bool(self._amounts(row))
        is_label = set(row) == {0} or set(line) == {0}
        if is_label and 0 in self.slots[at - 1] and _reads_on(self.slots[at - 1][0], line[0]):
            return True
        if has_amounts or 0 not in row or (line[0].is_figure and row[0].is_figure):
            return False
        return self._ends_the_first_cell(row, line, at, is_tighter)

    def _is_a_second_line(self, line: Slots) -> bool:
        """Of a record that takes two. It fills too many columns to be the end of wrapped cells."""
        return 0 in line and len(line) > max(2, len(self._columns) / 2) and not self._amounts(line)

    def _had_to_wrap(self, line: Slots, column: int, at: int) -> bool:
        """Whether the first word of a line had no room at the end of the line above."""
        upper, word = self.slots[at - 1].get(column), line[column].words[0]
        own = self._columns[column]
        return bool(
            upper and upper.right - upper.left + word.right - word.left > own.right - own.left
        )

    def _ends_the_first_cell(self, row: Slots, line: Slots, at: int, is_tighter: bool) -> bool:
        """Or else it heads the rows below, or is a row with no amounts."""
        first, own = row[0], line[0]
        stands_out = (own.bold and not first.bold) or own.size * most.SMALLER_TYPE > first.size
        if stands_out or not self._amounts(row) or own.text.endswith(":") or first.is_figure:
            return False
        if is_tighter or own.size < most.SMALLER_TYPE * first.size:
            return True
        following = next(
            (one for start, one in self._rows.items() if start > at and 0 in one), None
        )
        step = (own.left - first.left) / own.size
        heads_an_indent = following and (following[0].left - own.left) / own.size > most.INDENT
        if len(line) > 1 or step < -most.INDENT or heads_an_indent or self._has_headings():
            return False
        if self._gaps[at] > self._row_gap + most.TIGHTER and self._row_gap:
            return False
        if (first.bold and not own.bold) or (step > most.INDENT and not lines_up(first, own)):
            return True
        is_last = at == max(self._rows)
        is_joined = (
            self._had_to_wrap(line, 0, at)
            or is_last
            or not self._amounts(self._rows[max(self._rows)])
        )
        if self._wrapped != "auto":
            return self._wrapped == "join"
        if not (is_joined and (is_last or self._had_to_wrap(line, 0, at))):
            self.close_calls.append(RowBreak(own, is_joined))
        return is_joined

    def _has_headings(self) -> bool:
        """A body that opens with a label alone, in plain type, has more such headings."""
        first = self._rows[0]
        return set(first) == {0} and not first[0].bold

    def _amounts(self, slots: Slots) -> set[int]:
        return {at for at, phrase in slots.items() if phrase.is_figure and at in self._valued}

    def _clash(self, row: Slots, line: Slots) -> bool:
        """Figures under figures are another row, but for one such as a time under its date."""
        both = self._amounts(row) & self._amounts(line)
        keys = [one[0].text for one in (row, line) if 0 in one and one[0].is_figure]
        if len(keys) == 2 and len(keys[0]) == len(keys[1]) and not ends_a_date(*keys):
            return True
        if (
            0 in row
            and 0 in line
            and any(
                HAS_DECIMALS.search(line[at].text) and HAS_DECIMALS.search(row[at].text)
                for at in both
            )
        ):
            return True
        return len(both) > 1 or (max(row) in both and len(line) > 1)

    def _rules_part_every_row(self) -> bool:
        """Then the lines between two rules are one row. Elsewhere rules part groups of rows."""
        starts = [at for at, is_ruled in enumerate(self._ruled) if is_ruled or not at]
        bands = [self.slots[start:end] for start, end in pairwise([*starts, len(self.slots)])]
        full = max(map(len, self.slots))
        crowded = [
            sum(bool(self._amounts(line)) for line in band) > 1
            or sum(len(line) == full for line in band) > 1
            for band in bands
        ]
        return len(bands) >= 3 and sum(crowded) <= len(bands) / 4

    def _amounts_close_the_rows(self, slots: Sequence[Slots]) -> bool:
        """Some banks print the amount beside the last line of a description."""
        openers = [at for at, line in enumerate(slots[:-1]) if 0 in line and len(line) > 1]
        late = sum(not self._amounts(slots[at]) and 0 not in slots[at + 1] for at in openers)
        # Then no row ends in a line without one.
        early = sum(
            0 not in slots[at - 1] and not self._amounts(slots[at - 1]) for at in openers if at
        )
        return late > max(4 * early, len(openers) / 8) and any(map(self._amounts, slots))


def _columns_of_values(slots: Sequence[Slots]) -> set[int]:
    """Not those of descriptions, in which a reference number may stand alone on a line."""
    counts = Counter((at, one.is_figure) for line in slots for at, one in line.items())
    priced = {
        at for line in slots for at, one in line.items() if one.is_figure and len(line) > 1
        if HAS_DECIMALS.search(one.text)
    }  # fmt: skip
    return {
        at for at, _ in counts if at and (counts[at, True] >= counts[at, False] or at in priced)
    }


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
        # A name in bold may have plain lines under it, but a bold line alone heads the rows.
        is_name = (
            upper
            and upper.bold
            and (
                column
                or len(slots[above]) > 1
                or any(gap(upper, one) < 0 for one in slots[above + 1].values())
            )
        )
        if upper and (upper.bold == phrase.bold or is_name) and gap(upper, phrase) <= most.LEADING:
            stacks[-1].append((at, phrase))
        else:
            stacks.append([(at, phrase)])
    bonded: set[int] = set()
    lowest_before = accumulate((stack[-1][0] for stack in stacks), max, initial=0)
    highest_after = [*accumulate((stack[0][0] for stack in stacks[::-1]), min, initial=len(slots))]
    for stack, before, after in zip(stacks, lowest_before, highest_after[-2::-1], strict=False):
        first, last = stack[0][0], stack[-1][0]
        if len(stack) > most.LINES_OF_A_CELL or sum(one.is_figure for _, one in stack) > 2:
            return set()  # this page is drawn column by column
        # Links and other late additions are drawn out of turn.
        if first - most.LINES_OF_A_CELL < after < last or first < before <= last + 1:
            bonded.update(range(first + 1, last + 1))
    is_all_one = len(bonded) == len(slots) - 1 > 3
    return set() if is_all_one and sum(len(line) > 1 for line in slots) > 2 else bonded


def _reads_on(upper: Phrase, lower: Phrase) -> bool:
    """Whether a label goes on in the next line, and is no heading over it."""
    begins_small = lower.text.lstrip("(")[:1].islower() and not upper.text[0].islower()
    return begins_small and upper.bold == lower.bold and not upper.text.endswith(":")
