"""Where on a page lines stand in columns: each region grows from its fullest line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...model.lazy import lazy
from ...words.currencies import HAS_DECIMALS
from ...words.notes import LABELLED_NOTE, NOTE, TABLE_CAPTION
from ...words.pages import PAGE_NUMBER
from . import tolerances as most
from .columns import phrases_to_columns, strip, touched
from .lines import (
    Rect,
    TextLine,
    around,
    gap,
    is_ruled_off,
    lines_up,
    middle,
    rules_between,
    shared_width,
)
from .wording import names_a_sum

_TIME = re.compile(r"\d\d?:\d\d")


def find_regions(lines: Sequence[TextLine], rules: Sequence[Rect] = ()) -> list[range]:
    """The positions of each region's lines, from the top of the page down."""
    free, is_outside = [True] * len(lines), list(map(_is_outside, lines))
    regions = []
    for seed in sorted(range(len(lines)), key=lambda at: _promise(lines, at), reverse=True):
        if free[seed] and not (lines[seed].is_lone or is_outside[seed]):
            growth = Growth(
                lines, rules, free, is_outside, seed, phrases_to_columns(lines[seed].phrases)
            )
            last = growth.edge(1)
            first = growth.head(growth.edge(-1), last)
            region = range(first, growth.foot(first, last) + 1)
            free[region.start : region.stop] = [False] * len(region)
            regions.append(region)
    return sorted(regions, key=lambda region: region.start)


def _promise(lines: Sequence[TextLine], at: int) -> tuple[int, bool]:
    """How many of a line's phrases recur in the lines around it. Figures show a row of the body."""
    line = lines[at]
    if line.is_lone:
        return 0, False
    near = [*lines[max(at - 3, 0) : at], *lines[at + 1 : at + 4]]
    alike = max((min(len(other.phrases), len(line.phrases)) for other in near), default=0)
    # Amounts show the table itself, where an address block has as many pieces.
    has_amount = line.phrases[-1].is_figure and HAS_DECIMALS.search(line.phrases[-1].text)
    return alike + line.has_figures * len(line.phrases) + 3 * bool(has_amount), line.has_figures


def _is_outside(line: TextLine) -> bool:
    text = line.text
    return bool(TABLE_CAPTION.match(text) or LABELLED_NOTE.match(text) or PAGE_NUMBER.search(text))


@dataclass
class Growth:
    lines: Sequence[TextLine]
    rules: Sequence[Rect]
    free: list[bool]  # in no other region
    is_outside: list[bool]  # a caption, a note or a page's number
    seed: int
    columns: list[Rect]  # of the rows taken so far

    def edge(self, step: int) -> int:
        """The furthest row from the seed, upwards or downwards."""
        reached = self._run(self.seed, step)
        while not (step < 0 and self._opens(reached)):
            if (beyond := self._row_beyond(reached, step)) is None:
                break
            self._widen(self.lines[beyond])
            reached = self._run(beyond, step)
        return reached

    def _run(self, reached: int, step: int) -> int:
        """Over lines that keep to the columns, and any lone lines between them."""
        at, widest = reached, 0.0  # the widest gap since the last row
        while abs(at - reached) <= most.LONE_LINES:
            if not self._may_take(at + step, at, most.GAP_IN_TABLE):
                break
            if step < 0 and self._opens(at):
                break
            widest = max(
                widest, gap(self.lines[min(at, at + step)], self.lines[max(at, at + step)])
            )
            at += step
            line = self.lines[at]
            if line.is_lone:
                if line.has_figures and self._is_centred_in_a_row(at):
                    reached, widest = at + (step < 0) * step, 0.0
                    at = reached
                elif self._is_prose(line):
                    break
            elif (step > 0 and self._opens(at)) or not self._fits(line, widest):
                break
            else:
                reached, widest = at, 0.0
                self._widen(line)
        return reached

    def _is_centred_in_a_row(self, at: int) -> bool:
        """A value that stands between the two lines of its description."""
        line, upper = self.lines[at], self.lines[at - 1]
        is_between = at > 0 and self.free[at - 1] and gap(upper, line) < most.OVERLAPPING
        return is_between and lines_up(line.phrases[0], self.lines[self.seed].phrases[-1])

    def _row_beyond(self, reached: int, step: int) -> int | None:
        """Past a wide gap or a remark, a line that is plainly another row, or else their header."""
        for at in range(reached + step, reached + step * most.LINES_BETWEEN_ROWS, step):
            if not 0 <= at < len(self.lines):
                break
            line = self.lines[at]
            if not self.free[at] or (self.is_outside[at] and not LABELLED_NOTE.match(line.text)):
                break
            if self._is_like_the_seed(line):
                return at
            if self._heads_the_seed(line):
                return at if step < 0 and abs(at - reached) <= 3 else None
            crosses = any(len(touched(one, self.columns)) > 1 for one in line.phrases)
            if len(line.phrases) > 2 and crosses and not self._fits(line):
                break
        return None

    def _is_like_the_seed(self, line: TextLine) -> bool:
        """Each value stands just where the seed's does, and figures under figures."""
        seed = self.lines[self.seed]
        if len(line.phrases) < max(3, 0.55 * len(seed.phrases)) or not line.has_figures:
            return False
        if any(len(touched(one, self.columns)) > 1 for one in line.phrases):
            return False
        pairs = [(a, b) for a in line.phrases for b in seed.phrases if lines_up(a, b)]
        alike = [a for a, b in pairs if a.is_figure == b.is_figure]
        return len(alike) >= max(3, len(line.phrases) - 1) and any(a.is_figure for a in alike)

    def _heads_the_seed(self, line: TextLine) -> bool:
        """A word over nearly each value, and over the figures among them."""
        seed = self.lines[self.seed]
        if line.has_figures or line.is_lone or not seed.has_figures:
            return False
        headed = [
            one
            for one in seed.phrases
            if any(shared_width(one, word) > 0 or lines_up(one, word) for word in line.phrases)
        ]
        figures = [one for one in seed.phrases if one.is_figure]
        over_figures = sum(one in headed for one in figures)
        return 4 * len(headed) >= 3 * len(seed.phrases) and over_figures >= min(2, len(figures))

    def head(self, first: int, last: int) -> int:
        """Upwards over the headings that span columns, and so don't fit them."""
        table = around(self.lines[first : last + 1])
        top = first
        padding = gap(self.lines[first], self.lines[first + 1]) if first < last else 0
        widest = max(most.GAP_IN_HEAD, min(padding + most.TIGHTER, most.GAP_IN_TABLE))
        while self._may_take(top - 1, top, widest) and first - top < most.LONE_LINES:
            line, below = self.lines[top - 1], self.lines[top]
            in_stub = line.left < self.columns[0].right
            overhang = max(table.left - line.left, line.right - table.right) / line.size
            if line.is_lone:
                is_title = in_stub or self._is_centred(line, table)
                is_title = is_title and not self._begins_a_heading(line, below)
            else:  # over a header, only a further level of it
                has_stub = below.left < self.columns[0].right
                is_apart = in_stub and has_stub and gap(line, below) > most.LEADING
                is_field = any(
                    one.text.endswith(":") or _TIME.match(one.text) for one in line.phrases
                )
                is_title = not below.has_figures and (line.has_figures or is_apart or is_field)
            if is_title or overhang > most.OVERHANG or self._ends_a_block(top - 1):
                break
            top -= 1
        return top

    def _ends_a_block(self, at: int) -> bool:
        """As the last line of an address does, which happens to stand over a column."""
        space, block = gap(self.lines[at], self.lines[at + 1]), self.lines[max(at - 2, 0) : at + 1]
        widest = max((gap(upper, lower) for upper, lower in pairwise(block)), default=space)
        is_ruled = rules_between(self.lines[at], self.lines[at + 1], self.rules)
        return (
            len(block) > 2
            and widest < most.LEADING
            and space > widest + 0.5
            and not (is_ruled and (self.lines[at].bold or len(self.lines[at].phrases) > 2))
        )

    def _begins_a_heading(self, line: TextLine, below: TextLine) -> bool:
        """It is the first line of one that wraps: close over it, in its type and in its column."""
        (phrase,), under = line.phrases, below.phrases[0]
        if gap(line, below) < most.OVERLAPPING:
            return True
        is_alike = line.bold == under.bold and abs(line.size - under.size) < 0.1 * line.size
        fits = lines_up(phrase, under) and len(touched(phrase, self.columns)) == 1
        is_short = phrase.right - phrase.left < 1.5 * (under.right - under.left) + line.size
        is_close = gap(line, under) < most.LEADING and not rules_between(line, under, self.rules)
        return is_alike and fits and is_short and is_close and not below.has_figures

    def foot(self, first: int, last: int) -> int:
        """Downwards over the rest of the last row's cells."""
        table = around(self.lines[first : last + 1])
        while self._may_take(last + 1, last, most.LEADING):
            above, line = self.lines[last], self.lines[last + 1]
            columns = touched(line.phrases[0], self.columns)
            if not line.is_lone or len(columns) != 1:
                break
            drawn_within = line.phrases[0].order < above.phrases[-1].order
            is_note = (NOTE.match(line.text) and not above.is_lone) or is_ruled_off(
                above, line, self.rules, table
            )
            is_heading = line.bold and not above.phrases[0].bold
            is_apart = (is_note or is_heading) and not (drawn_within or line.text[0].islower())
            if columns == [0] and is_apart:
                break
            last += 1
        return last

    def _may_take(self, at: int, beside: int, widest_gap: float) -> bool:
        if not (0 <= at < len(self.lines) and self.free[at]):
            return False
        line, other = self.lines[at], self.lines[beside]
        # A description of several lines may have "Note:" in it.
        is_within = other.is_lone and at > beside and lines_up(line.phrases[0], other.phrases[0])
        if self.is_outside[at] and not (is_within and LABELLED_NOTE.match(line.text)):
            return False
        return gap(self.lines[min(at, beside)], self.lines[max(at, beside)]) <= widest_gap

    def _fits(self, line: TextLine, space: float = 0) -> bool:
        """Whether it keeps to the columns, but for a long label or a total's."""
        counts = [len(touched(phrase, self.columns)) for phrase in line.phrases]
        is_stray = counts[1:] == [0] and line.phrases[1].is_figure  # it stands under none
        if is_stray and (space > most.LOOSE_LEADING or names_a_sum(line.phrases[0].text)):
            return False
        inside = sum(count == 1 for count in counts)
        if max(counts) <= 1:
            return inside >= min(2, len(counts) - 1) or (not line.has_figures and inside > 0)
        spanning = sum(count > 1 for count in counts)
        return inside >= len(counts) / 2 if line.has_figures else inside > 2 * spanning

    def _widen(self, line: TextLine) -> None:
        for phrase in line.phrases:
            match touched(phrase, self.columns):
                case []:
                    self.columns = sorted([*self.columns, strip(phrase.left, phrase.right)])
                case [at] if line.has_figures or not self.lines[self.seed].has_figures:
                    left, _, right, _ = self.columns[at]
                    if phrase.left < left or phrase.right > right:
                        self.columns[at] = strip(min(left, phrase.left), max(right, phrase.right))

    def _opens(self, at: int) -> bool:
        """Whether it looks like a header: words over most columns, and set apart."""
        line, seed = self.lines[at], self.lines[self.seed]
        if line.has_figures or len(line.phrases) < max(2, len(seed.phrases) / 2):
            return False
        if line.bold and not seed.bold:
            return True
        if not 0 < at < len(self.lines) - 1 or not seed.has_figures:
            return False
        above, below = gap(self.lines[at - 1], line), gap(line, self.lines[at + 1])
        if below < most.OVERLAPPING and self.lines[at + 1].has_figures:
            return False  # the first lines of cells that stand centred in their row
        usual, upper = max(below, self._row_gap, 0.2), self.lines[at - 1]
        is_headed = (upper.bold or above < usual + most.TIGHTER) and self._heads_the_seed(upper)
        if is_headed and not line.bold:
            return False  # the first row, with words for its values
        if above > usual + most.SET_APART:
            return True
        if not self._heads_the_seed(line):
            return False
        if at > self.seed:  # the header again, under another title
            is_titled = upper.is_lone and upper.bold
            return is_titled and any(one.text == line.text for one in self.lines[: self.seed])
        if len(seed.phrases) == 2 and not HAS_DECIMALS.search(seed.text):
            return False  # a list of properties has words and figures in turn
        return not any(map(self._is_like_the_seed, self.lines[max(at - 2, 0) : at]))

    @lazy
    def _row_gap(self) -> float:
        """The widest that recurs near the seed."""
        near = self.lines[max(self.seed - 2, 0) : self.seed + 5]
        gaps = sorted(gap(upper, lower) for upper, lower in pairwise(near))
        return max((a for a, b in pairwise(gaps) if b - a < most.TIGHTER), default=0)

    def _is_prose(self, line: TextLine) -> bool:
        spans = len(touched(line.phrases[0], self.columns)) > 1
        return spans and len(line.phrases[0].words) >= most.WORDS_OF_PROSE and not line.bold

    def _is_centred(self, line: TextLine, table: Rect) -> bool:
        """As a title is: over the whole table, and not over its columns of values."""
        values = (self.columns[min(1, len(self.columns) - 1)].left + table.right) / 2
        x = middle(line)[0]
        spans = len(touched(line.phrases[0], self.columns)) != 1
        return spans and abs(x - middle(table)[0]) < abs(x - values)
