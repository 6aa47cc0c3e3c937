"""Where on a page lines stand in columns: each region grows from its fullest line."""

from collections.abc import Sequence
from dataclasses import dataclass

from .columns import phrases_to_columns, strip, touched
from .lines import Rect, TextLine, around, gap, middle
from .wording import CAPTION, NOTE, PAGE_HEADING

_WIDEST_GAP = 3.5  # ems of white between two lines of a table
_WIDEST_GAP_IN_HEAD = 1.6
_CLOSE = 0.65  # as the lines of one cell are
_MOST_LONE_LINES = 8  # in a row
_PROSE_WORDS = 9


def find_regions(lines: Sequence[TextLine]) -> list[range]:
    """The positions of each region's lines, from the top of the page down."""
    free = [True] * len(lines)
    regions = []
    for seed in sorted(range(len(lines)), key=lambda at: _promise(lines, at), reverse=True):
        if free[seed] and not lines[seed].is_lone and not _is_outside(lines[seed]):
            growth = Growth(lines, free, seed, phrases_to_columns(lines[seed].phrases))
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


@dataclass
class Growth:
    lines: Sequence[TextLine]
    free: Sequence[bool]
    seed: int
    columns: list[Rect]  # of the rows taken so far

    def edge(self, step: int) -> int:
        """The furthest row from the seed, upwards or downwards, over any lone lines between."""
        reached = at = self.seed
        while abs(at - reached) <= _MOST_LONE_LINES and self._may_take(at + step, at, _WIDEST_GAP):
            if step < 0 and self._opens(at):
                break
            at += step
            line = self.lines[at]
            if line.is_lone:
                if self._is_prose(line):
                    break
            elif (step > 0 and self._opens(at)) or not self._fits(line):
                break
            else:
                reached = at
                self._widen(line)
        return reached

    def head(self, first: int, last: int) -> int:
        """Upwards over the headings that span columns, and so don't fit them."""
        table = around(self.lines[first : last + 1])
        top = first
        while self._may_take(top - 1, top, _WIDEST_GAP_IN_HEAD) and first - top < _MOST_LONE_LINES:
            line, below = self.lines[top - 1], self.lines[top]
            in_stub = line.left < self.columns[0].right
            overhangs = max(table.left - line.left, line.right - table.right) > 4 * line.size
            if line.is_lone:
                is_title = in_stub or self._is_centred(line, table)
            else:  # over a header, only a further level of it
                is_apart = in_stub and gap(line, below) > _CLOSE
                is_title = not below.has_figures and (line.has_figures or is_apart)
            if is_title or overhangs:
                break
            top -= 1
        return top

    def foot(self, last: int) -> int:
        """Downwards over the rest of the last row's cells."""
        while self._may_take(last + 1, last, _CLOSE):
            above, line = self.lines[last], self.lines[last + 1]
            columns = touched(line.phrases[0], self.columns)
            if not line.is_lone or len(columns) != 1:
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

    def _fits(self, line: TextLine) -> bool:
        """Whether it keeps to the columns, but for a long label or a total's."""
        counts = [len(touched(phrase, self.columns)) for phrase in line.phrases]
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
        usual = max(gap(line, self.lines[at + 1]), 0.2)
        return seed.has_figures and gap(self.lines[at - 1], line) > usual + 0.7

    def _is_prose(self, line: TextLine) -> bool:
        spans = len(touched(line.phrases[0], self.columns)) > 1
        return spans and len(line.phrases[0].words) >= _PROSE_WORDS and not line.bold

    def _is_centred(self, line: TextLine, table: Rect) -> bool:
        """As a title is: over the whole table, and not over its columns of values."""
        values = (self.columns[min(1, len(self.columns) - 1)].left + table.right) / 2
        x = middle(line)[0]
        spans = len(touched(line.phrases[0], self.columns)) != 1
        return spans and abs(x - middle(table)[0]) < abs(x - values)
