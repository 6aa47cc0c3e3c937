"""The header of a table without rules: where it ends, and its headings over their columns."""

from collections.abc import Sequence
from itertools import pairwise

from . import tolerances as most
from .cells import PrintedCell
from .columns import nearest, touched
from .lines import (
    Phrase,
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


def head_length(lines: Sequence[TextLine], rules: Sequence[Rect], shading: Sequence[Rect]) -> int:
    """How many lines the header takes: those above a rule, plainer type or the first figures."""
    table, top = around(lines), lines[: most.LINES_OF_A_HEADER + 1]
    first = next(at for at, line in enumerate(lines) if not line.is_lone)
    ruled = [at for at in range(1, len(top)) if is_ruled_off(top[at - 1], top[at], rules, table)]
    plainer = [at for at in range(1, len(top)) if top[at - 1].bold and not top[at].bold]
    figures = next((at for at, line in enumerate(top) if line.has_figures), None)
    shaded = [
        at
        for at in range(1, (figures or 0) + 1)
        if is_ruled_off(top[at - 1], top[at], shading, table)
    ]
    ruled = ruled or shaded[:1]
    if figures is None:
        marked = [at for at in plainer + ruled if at > first]
        rows = [at for at in range(1, len(top)) if _at_left(top[at], table)]
        return next(iter(marked + rows), 0)
    # The second line of a header may be shorter than the table, and so is the rule under it.
    if figures > 1 and figures - 1 in ruled and len((last := top[figures - 1]).phrases) > 2:
        ruled += [figures] * is_ruled_off(last, top[figures], rules, last)
    full = [len(line.phrases) >= len(top[figures].phrases) - 1 for line in top[:figures]]
    is_marked = (top[figures].bold and top[figures - 1].bold) or ruled[:1] == [figures + 1]
    if 0 < figures < len(top) - 1 and is_marked:
        above, below = gap(top[figures - 1], top[figures]), gap(top[figures], top[figures + 1])
        if above < min(below - most.TIGHTER, most.LEADING) and figures not in ruled:
            return figures + 1  # headings such as "Week 2" that wrap
    end = next((at for at in ruled if at > first), 0)
    # Headings can be figures too, such as sizes or ages.
    is_only_rule = figures < end < len(lines) - 2 and end + 1 not in ruled
    if is_only_rule and not any(full):
        return end
    sections = top[figures + 1 : plainer[0]] if plainer and plainer[0] > figures else [top[figures]]
    if all(line.is_lone for line in sections) and len(top[figures].phrases) > 2 and not any(full):
        return figures + 1
    for marks in (plainer, ruled[::-1]):
        end = next((at for at in marks if first < at <= figures), 0)
        # Under headings of groups, a full line of words is a further level of headings.
        if end and (any(full[:end]) or not any(full)):
            break
    else:
        # With nothing to mark it, several full lines of words are rows that have no figures.
        rows = [at for at, line in enumerate(top[:figures]) if full[at] and _at_left(line, table)]
        end = rows[0] + 1 if len(rows) > 2 else figures
    labelled = [at for at in range(first, end) if full[at] and _at_left(top[at], table)]
    if sum(at + 1 in ruled for at in labelled) > 2:  # rows of words, each with its rule
        end = next(at for at in ruled if at > first)
    while end > first + 1 and _opens_the_body(top, end - 1, ruled, table):
        end -= 1
    return end if end > first else 0


def _opens_the_body(top: Sequence[TextLine], at: int, ruled: Sequence[int], table: Rect) -> bool:
    """A line alone over the first figures: a section's label, or the top of a centred cell."""
    upper, line, lower = top[at - 1 : at + 2]
    space = gap(upper, line)
    is_drawn_within = line.phrases[0].order < upper.phrases[-1].order
    is_over_the_rule = at + 1 in ruled and at not in ruled
    if not line.is_lone or ((is_drawn_within or is_over_the_rule) and space < most.LEADING):
        return False
    is_nearer_below = at + 1 not in ruled and space > gap(line, lower) + most.LEADING
    return _at_left(line, table) or is_nearer_below or (at in ruled and at + 1 not in ruled)


def _at_left(line: TextLine, table: Rect) -> bool:
    return line.left - table.left < most.AT_THE_LEFT * line.size


def head_to_cells(
    head: Sequence[TextLine],
    below: TextLine,
    columns: Sequence[Rect],
    rules: Sequence[Rect],
    fills: Sequence[Rect],
) -> list[PrintedCell]:
    """Lines over the same columns are one heading that wraps, unless something parts them."""
    cells: list[PrintedCell] = []
    lowest: dict[int, PrintedCell] = {}
    for line, following in pairwise([*head, below]):
        spans = [_covered(phrase, columns) for phrase in line.phrases]
        if following is not below and not _is_staggered(line, head):
            lower = head[head.index(line) + 1 :]
            behind = [
                one
                for one in fills
                if one.top < line.top + 1 and line.bottom - 1 < one.bottom < following.bottom
            ]
            spans = (
                _underlined(line, spans, columns, rules_between(line, following, rules))
                or _underlined(line, spans, columns, behind)
                or ([] if _only_wraps(line, following) else _shared_out(spans, following, columns))
                or _centred_over(line, spans, lower, columns, rules)
            )
        for phrase, span in zip(line.phrases, _apart(spans), strict=True):
            over = [lowest[column] for column in span if column in lowest]
            beside = [cell for cell in over if cell.phrases[-1] in line.phrases]
            wraps = over and _wraps(over[0], phrase, span, rules)
            if beside or wraps:
                (beside or over)[0].phrases.append(phrase)
                continue
            row = max((cell.row + 1 for cell in over), default=0)
            cells.append(PrintedCell(row, span.start, [phrase], width=len(span)))
            lowest |= dict.fromkeys(span, cells[-1])
    depth = max((cell.row + 1 for cell in cells), default=0)
    for cell in cells:
        if all(lowest[column] is cell for column in range(cell.column, cell.column + cell.width)):
            cell.height = depth - cell.row
    return cells


def _covered(phrase: Phrase, columns: Sequence[Rect]) -> range:
    found = touched(phrase, columns) or [nearest(phrase, columns)]
    return range(found[0], found[-1] + 1)


def _apart(spans: list[range]) -> list[range]:
    """A heading that reaches into its neighbour's column gives that column up."""
    for at, (left, right) in enumerate(pairwise(spans)):
        if left.stop > right.start:
            if len(spans[at]) > 1:
                spans[at] = range(spans[at].start, spans[at].stop - 1)
            elif len(right) > 1:
                spans[at + 1] = right[1:]
    return spans


def _underlined(
    line: TextLine, spans: list[range], columns: Sequence[Rect], rules: Sequence[Rect]
) -> list[range]:
    """A group's heading covers the columns of the rule under it. [] if none has one."""
    underlined = []
    for phrase, span in zip(line.phrases, spans, strict=True):
        for rule in rules:
            if [one for one in line.phrases if shared_width(one, rule) > 0] == [phrase]:
                under = [at for at, one in enumerate(columns) if _mostly_over(rule, one)]
                span = range(under[0], under[-1] + 1) if 1 < len(under) < len(columns) else span
        underlined.append(span)
    return underlined if underlined != spans else []


def _mostly_over(rule: Rect, column: Rect) -> bool:
    return shared_width(rule, column) > (column.right - column.left) / 2


def _shared_out(spans: list[range], below: TextLine, columns: Sequence[Rect]) -> list[range]:
    """Equal groups with a heading within each: from where those below recur, or up to the end."""
    groups = [span for span in spans if span.start]
    if len(groups) < 2:
        return []
    size = max(groups[1].start - groups[0].start, 1)
    texts = [phrase.text for phrase in below.phrases]
    recurring = (nearest(one, columns) for one in below.phrases if texts.count(one.text) > 1)
    first = next(recurring, len(columns) - size * len(groups))
    shares = [range(first + size * at, first + size * (at + 1)) for at in range(len(groups))]
    fit = all({*group} <= {*share} for group, share in zip(groups, shares, strict=True))
    is_inside = first > 0 and shares[-1].stop <= len(columns)
    return spans[: -len(groups)] + shares if fit and is_inside and size > 1 else []


def _only_wraps(line: TextLine, below: TextLine) -> bool:
    """Each heading stands right over another, and none of those recurs as in groups."""
    is_over = all(any(lines_up(one, other) for other in below.phrases) for one in line.phrases)
    is_varied = len({one.text for one in below.phrases}) == len(below.phrases)
    return is_over and is_varied and gap(line, below) < most.LEADING


def _is_staggered(line: TextLine, head: Sequence[TextLine]) -> bool:
    """As headings of one and of two lines are, that stand centred beside each other."""
    return any(one is not line and max(gap(one, line), gap(line, one)) < 0 for one in head)


def _centred_over(
    line: TextLine,
    spans: list[range],
    lower: Sequence[TextLine],
    columns: Sequence[Rect],
    rules: Sequence[Rect],
) -> list[range]:
    """Headings of groups share out the columns, each with as much to its left as to its right."""
    under = [one for each in lower for one in each.phrases]
    headed = {nearest(one, columns) for one in under}

    def is_group(phrase: Phrase, span: range) -> bool:
        below = next((one for one in under if shared_width(one, phrase) > 0), None)
        if below is None:
            return not touched(phrase, columns) or nearest(phrase, columns) in headed
        ruled = any(shared_width(rule, phrase) > 0 for rule in rules_between(phrase, below, rules))
        is_apart = ruled or gap(phrase, below) > most.LEADING
        return (
            len(span) > 1
            or not lines_up(phrase, below)
            or (is_apart and len(headed) >= 2 * len(spans))
        )

    groups = [
        at for at, pair in enumerate(zip(line.phrases, spans, strict=True)) if is_group(*pair)
    ]
    spans = list(spans)
    for at in reversed(groups):
        start = spans[at - 1].stop if at else 0
        stop = spans[at + 1].start if at + 1 < len(spans) else len(columns)
        own = range(max(start, spans[at].start), min(stop, spans[at].stop))
        choices = [
            range(first, end)
            for first in range(start, own.start + 1)
            for end in range(max(own.stop, first + 2), stop + 1)
            if headed.issuperset(range(first, end))
        ]

        def misfit(span: range, at: int = at, stop: int = stop) -> float:
            # Groups follow each other with no column left over, and seldom take in the labels.
            return (
                _off_centre(line.phrases[at], span, columns)
                + 1.5 * (span.stop < stop)
                + 3 * (not span.start)
            )

        spans[at] = min(choices, key=misfit, default=spans[at])
    return spans


def _off_centre(phrase: Phrase, span: range, columns: Sequence[Rect]) -> float:
    """In ems. Where a cell begins is only known to lie in the gutter before its text."""
    first, last = columns[span.start], columns[span.stop - 1]
    if abs(phrase.left - first.left) < most.FLUSH * phrase.size:
        return 0
    before = columns[span.start - 1].right if span.start else first.left
    after = columns[span.stop].left if span.stop < len(columns) else last.right
    x = middle(phrase)[0]
    low, high = (before + last.right) / 2, (first.left + after) / 2
    return (max(low - x, x - high, 0) + 0.2 * abs(x - (first.left + last.right) / 2)) / phrase.size


def _wraps(cell: PrintedCell, phrase: Phrase, span: range, rules: Sequence[Rect]) -> bool:
    last = cell.phrases[-1]
    ruled = any(shared_width(rule, phrase) > 0 for rule in rules_between(last, phrase, rules))
    same = (cell.column, cell.width) == (span.start, len(span))
    return same and not ruled and gap(last, phrase) < 1.5
