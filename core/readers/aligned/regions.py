"""Where on a page lines stand in columns: each region grows from its fullest line."""

from collections.abc import Sequence
from dataclasses import dataclass

from .columns import phrases_to_columns, strip, touched
from .lines import (
    Boxed,
    Rect,
    TextLine,
    around,
    gap,
    is_ruled_off,
    middle,
    runs_along,
    shared_width,
)
from .wording import CAPTION, NOTE, PAGE_HEADING

_WIDEST_GAP = 3.5  # ems of white between two lines of a table
_WIDEST_GAP_IN_HEAD = 1.6
_CLOSE = 0.65  # as the lines of one cell are
_MOST_LONE_LINES = 8  # in a row
_PROSE_WORDS = 9


def find_regions(lines: Sequence[TextLine], rules: Sequence[Rect]) -> list[range]:
    """The positions of each region's lines, from the top of the page down."""
    free = [True] * len(lines)
    regions = []
    for seed in sorted(range(len(lines)), key=lambda at: _promise(lines, at), reverse=True):
        if free[seed] and not lines[seed].is_lone and not _is_outside(lines[seed]):
            growth = Growth(lines, rules, free, seed, phrases_to_columns(lines[seed].phrases))
            last = growth.edge(1)
            region = range(growth.head(growth.edge(-1), last), growth.foot(last) + 1)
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
    return alike + line.has_figures * len(line.phrases), line.has_figures


def _is_outside(line: TextLine) -> bool:
    text = line.text
    return bool(CAPTION.match(text) or NOTE.match(text) or PAGE_HEADING.search(text))


def _looks(line: TextLine) -> tuple[int, int, bool]:
    return round(line.left), round(line.size), line.bold


@dataclass
class Growth:
    lines: Sequence[TextLine]
    rules: Sequence[Rect]
    free: Sequence[bool]
    seed: int
    columns: list[Rect]  # of the rows taken so far

    def edge(self, step: int) -> int:
        """The furthest row from the seed, upwards or downwards, over any lone lines between."""
        reached = at = self.seed
        while abs(at - reached) <= _MOST_LONE_LINES and self._may_take(
            at + step, at, self._reach(at + step)
        ):
            if step < 0 and self._opens(at):
                break
            at += step
            line = self.lines[at]
            if line.is_lone:
                if self._is_prose(line):
                    break
            elif (step > 0 and self._opens(at) and self._has_body(at)) or not self._fits(line):
                break
            else:
                reached = at
                self._widen(line)
        return reached

    def head(self, first: int, last: int) -> int:
        """Upwards over the headings that span columns, and so don't fit them."""
        table = around(self.lines[first : last + 1])
        sections = {_looks(line) for line in self.lines[first:last] if line.is_lone}
        top = at = first
        headed = not self.lines[first].has_figures
        while self._may_take(at - 1, at, _WIDEST_GAP_IN_HEAD) and first - at < _MOST_LONE_LINES:
            at -= 1
            line = self.lines[at]
            if line.is_lone and self._in_stub(line) and not headed and not self._is_prose(line):
                # It may head the first section, as others like it do, and have a header above.
                top = at if at == first - 1 and _looks(line) in sections else top
                continue
            if not self._is_heading(line, self.lines[at + 1], table, headed):
                break
            top, headed = at, not line.has_figures
        return top

    def _is_heading(self, line: TextLine, below: TextLine, table: Rect, headed: bool) -> bool:
        """`headed`: there is a header below it, so it is a further level or else a title."""
        overhang = max(table.left - line.left, line.right - table.right) / line.size
        if (headed and line.has_figures) or line.size > 1.3 * below.size or overhang > 4:
            return False
        if line.is_lone and headed and is_ruled_off(line, below, self.rules, table):
            return False
        framed = not line.is_lone or self._is_under_a_rule(line, table)
        if self._in_stub(line):
            is_close = not headed or gap(line, below) <= _CLOSE
            return framed and is_close and len(touched(line.phrases[0], self.columns)) <= 1
        return framed or not self._is_centred(line, table)

    def _in_stub(self, line: TextLine) -> bool:
        return line.left < self.columns[0].right

    def foot(self, last: int) -> int:
        """Downwards over the rest of the last row's cells."""
        table = strip(self.columns[0].left, self.columns[-1].right)
        while self._may_take(last + 1, last, _CLOSE):
            above, line = self.lines[last], self.lines[last + 1]
            columns = touched(line.phrases[0], self.columns)
            if (
                not line.is_lone
                or len(columns) != 1
                or is_ruled_off(above, line, self.rules, table)
            ):
                break
            drawn_within = line.phrases[0].order < above.phrases[-1].order
            if columns == [0] and not (drawn_within or line.text[0].islower()):
                break
            last += 1
        return last

    def _may_take(self, at: int, beside: int, widest_gap: float) -> bool:
        if not (0 <= at < len(self.lines) and self.free[at]) or _is_outside(self.lines[at]):
            return False
        return gap(self.lines[min(at, beside)], self.lines[max(at, beside)]) <= widest_gap

    def _reach(self, at: int) -> float:
        """Tall rows lie far apart, but then keep to the columns' very edges."""
        if not 0 <= at < len(self.lines) or self.lines[at].is_lone:
            return _WIDEST_GAP
        line, seed = self.lines[at], self.lines[self.seed]
        known: list[Boxed] = [*self.columns, *seed.phrases]
        edges = {round(x) for one in known for x in (one.left, one.right)}
        flush = sum(bool(edges & {round(one.left), round(one.right)}) for one in line.phrases)
        is_row = line.has_figures == seed.has_figures and flush >= max(len(line.phrases) - 1, 1)
        return _WIDEST_GAP * (2 if is_row and not line.bold else 1)

    def _fits(self, line: TextLine) -> bool:
        """Whether it keeps to the columns, but for a long label or a total's."""
        counts = [len(touched(phrase, self.columns)) for phrase in line.phrases]
        inside = sum(count == 1 for count in counts)
        if max(counts) <= 1:
            return inside >= min(2, len(counts) - 1) or (not line.has_figures and inside > 0)
        figures = sum(one.is_figure and n == 1 for one, n in zip(line.phrases, counts, strict=True))
        return inside >= len(counts) / 2 and (figures > 0 or inside > 2 * (len(counts) - inside))

    def _widen(self, line: TextLine) -> None:
        for phrase in line.phrases:
            match touched(phrase, self.columns):
                case []:
                    self.columns = sorted([*self.columns, strip(phrase.left, phrase.right)])
                case [at] if line.has_figures or not self.lines[self.seed].has_figures:
                    left, _, right, _ = self.columns[at]
                    self.columns[at] = strip(min(left, phrase.left), max(right, phrase.right))

    def _opens(self, at: int) -> bool:
        """Whether it looks like a header: words over most columns, bolder or after more space."""
        line, seed = self.lines[at], self.lines[self.seed]
        if line.has_figures or len(line.phrases) < max(2, len(seed.phrases) / 2):
            return False
        if line.bold and not seed.bold:
            return True
        if not 0 < at < len(self.lines) - 1:
            return False
        above = self.lines[at - 1]
        spaced = gap(above, line) > max(gap(line, self.lines[at + 1]), 0.2) + 0.7
        return seed.has_figures and (spaced or len(touched(above.phrases[0], self.columns)) > 1)

    def _has_body(self, at: int) -> bool:
        return any(line.has_figures or not line.bold for line in self.lines[self.seed : at])

    def _is_prose(self, line: TextLine) -> bool:
        if shared_width(line, strip(self.columns[0].left, self.columns[-1].right)) < -line.size * 8:
            return True
        spans = len(touched(line.phrases[0], self.columns)) > 1
        is_long = len(line.phrases[0].words) >= _PROSE_WORDS and not line.bold
        return spans and (is_long or line.size > 1.25 * self.lines[self.seed].size)

    def _is_centred(self, line: TextLine, table: Rect) -> bool:
        """As a title is: over the whole table, and not over its columns of values."""
        values = (self.columns[min(1, len(self.columns) - 1)].left + table.right) / 2
        x = middle(line)[0]
        spans = len(touched(line.phrases[0], self.columns)) != 1
        return spans and abs(x - middle(table)[0]) < abs(x - values)

    def _is_under_a_rule(self, line: TextLine, table: Rect) -> bool:
        near = [rule for rule in self.rules if 0 < middle(line)[1] - rule.top < 2.5 * line.size]
        return runs_along(near, table)
