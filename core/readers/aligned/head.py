"""The header of a table without rules: where it ends, and its headings over their columns."""

from collections.abc import Sequence
from itertools import pairwise

from .cells import PrintedCell
from .columns import nearest, touched
from .lines import (
    Phrase,
    Rect,
    TextLine,
    around,
    gap,
    is_ruled_off,
    rules_between,
    shared_width,
)

_MOST_LINES = 10


def head_length(lines: Sequence[TextLine], rules: Sequence[Rect]) -> int:
    """How many lines the header takes: those above a rule, plainer type or the first figures."""
    table, top = around(lines), lines[: _MOST_LINES + 1]
    first = next(at for at, line in enumerate(lines) if not line.is_lone)
    ruled = [at for at in range(1, len(top)) if is_ruled_off(top[at - 1], top[at], rules, table)]
    plainer = [at for at in range(1, len(top)) if top[at - 1].bold and not top[at].bold]
    figures = next((at for at, line in enumerate(top) if line.has_figures), None)
    if figures is None:
        marked = [at for at in plainer + ruled if at > first]
        rows = [at for at in range(1, len(top)) if _at_left(top[at], table)]
        return next(iter(marked + rows), 0)
    full = [len(line.phrases) >= len(top[figures].phrases) - 1 for line in top[:figures]]
    end = next((at for at in ruled if at > first), 0)
    # Headings can be figures too, such as sizes or ages.
    is_only_rule = figures < end < len(lines) - 2 and end + 1 not in ruled
    if is_only_rule and not any(full):
        return end
    for marks in (plainer, ruled[::-1]):
        end = next((at for at in marks if first < at <= figures), 0)
        # Under headings of groups, a full line of words is a further level of headings.
        if end and (any(full[:end]) or not any(full)):
            break
    else:
        end = figures
    # A label on a line of its own, over the first row, heads a section of the body.
    while end > first + 1 and top[end - 1].is_lone and _at_left(top[end - 1], table):
        end -= 1
    return end if end > first else 0


def _at_left(line: TextLine, table: Rect) -> bool:
    return line.left - table.left < 3 * line.size


def head_to_cells(
    head: Sequence[TextLine], below: TextLine, columns: Sequence[Rect], rules: Sequence[Rect]
) -> list[PrintedCell]:
    """Lines over the same columns are one heading that wraps, unless something parts them."""
    cells: list[PrintedCell] = []
    lowest: dict[int, PrintedCell] = {}
    for line, following in pairwise([*head, below]):
        spans = [_covered(phrase, columns) for phrase in line.phrases]
        if following is not below:
            spans = _underlined(line, spans, columns, rules_between(line, following, rules)) or (
                _shared_out(spans, following, columns)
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
        return spans
    size = max(groups[1].start - groups[0].start, 1)
    texts = [phrase.text for phrase in below.phrases]
    recurring = (nearest(one, columns) for one in below.phrases if texts.count(one.text) > 1)
    first = next(recurring, len(columns) - size * len(groups))
    shares = [range(first + size * at, first + size * (at + 1)) for at in range(len(groups))]
    fit = all({*group} <= {*share} for group, share in zip(groups, shares, strict=True))
    is_inside = first > 0 and shares[-1].stop <= len(columns)
    return spans[: -len(groups)] + shares if fit and is_inside else spans


def _wraps(cell: PrintedCell, phrase: Phrase, span: range, rules: Sequence[Rect]) -> bool:
    last = cell.phrases[-1]
    ruled = any(shared_width(rule, phrase) > 0 for rule in rules_between(last, phrase, rules))
    same = (cell.column, cell.width) == (span.start, len(span))
    return same and not ruled and gap(last, phrase) < 1.5
