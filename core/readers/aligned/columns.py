"""Columns, found by the white gutters that run down between them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...words.currencies import CURRENCY_SIGN
from . import tolerances as most
from .lines import Phrase, Rect, TextLine, cut_between_words, shared_width
from .wording import is_date, is_figure


def strip(left: float, right: float) -> Rect:
    """A column has no top or bottom of its own."""
    return Rect(left, 0, right, 0)


def phrases_to_columns(phrases: Sequence[Phrase], crossing: float = 0.5) -> list[Rect]:
    """A gutter is a valley in how many phrases cover each place from left to right.

    Headings and long values may cross it: up to the share `crossing` of the lower peak beside it.
    """
    steps = Counter(phrase.left for phrase in phrases)
    steps.subtract(phrase.right for phrase in phrases)
    places = sorted(steps)
    edges, cover, peak = [places[0]], 0, 0
    valley: tuple[int, float, float, float] | None = None  # the deepest, then the widest
    for left, right in pairwise(places):
        cover += steps[left]
        lower_peak = min(peak, cover)
        if valley and cover > valley[0] <= max(0, min(crossing * lower_peak, lower_peak - 2)):
            edges += valley[2:]
            peak, valley = cover, None
        elif cover >= peak:
            peak, valley = cover, None
        else:
            valley = min(filter(None, (valley, (cover, left - right, left, right))))
    edges.append(places[-1])
    return list(map(strip, edges[::2], edges[1::2]))


def touched(phrase: Phrase | Rect, columns: Sequence[Rect]) -> list[int]:
    left, right = phrase.left, phrase.right
    return [at for at, one in enumerate(columns) if one.left < right and left < one.right]


def nearest(phrase: Phrase | Rect, columns: Sequence[Rect]) -> int:
    left, right = phrase.left, phrase.right
    shared = [min(right, one.right) - max(left, one.left) for one in columns]
    return shared.index(max(shared))


def column_of(phrase: Phrase, columns: Sequence[Rect]) -> int:
    """Text that runs on over other columns stays in its first, unless it is set to the right."""
    under = touched(phrase, columns)
    if len(under) == 1:
        return under[0]
    if not under or phrase.is_figure:  # its currency sign may stand far to the left
        return nearest(
            phrase.words[-1] if CURRENCY_SIGN.fullmatch(phrase.words[0].text) else phrase, columns
        )
    before, after = phrase.left - columns[under[0]].left, columns[under[-1]].right - phrase.right
    return under[-1] if before > max(after, phrase.size) else under[0]


def lines_to_columns(head: Sequence[TextLine], body: Sequence[TextLine]) -> list[Rect]:
    several = [line for line in (*head, *body) if not line.is_lone]
    groups = {
        one
        for at, line in enumerate(head[:-1], 1)
        for one in line.phrases
        for lower in (head[at], *body[:1])
        if sum(shared_width(one, other) > 0 for other in lower.phrases) > 1
    }
    groups |= {  # and the labels of totals
        line.phrases[0]
        for line in body
        if head and len(line.phrases) == 2 < len(head[-1].phrases) - 1
        if sum(shared_width(line.phrases[0], one) > 0 for one in head[-1].phrases) > 1
    }
    columns = phrases_to_columns([p for line in several for p in line.phrases if p not in groups])
    columns = [one for at, one in enumerate(columns) if not _is_a_gutter(columns, at, head, body)]
    # From the right, since a heading that stands over nothing is mostly left of its numbers.
    for at in reversed(range(1, len(columns))):
        if _are_one_column(columns, at, head, body) and not _is_headed_from_the_left(
            columns, at, body
        ):
            columns[at - 1 : at + 1] = [strip(columns[at - 1].left, columns[at].right)]
    if not head:
        return columns
    values = [phrase for line in body if not line.is_lone for phrase in line.phrases]
    found: list[Rect] = []
    for column in columns:
        if found and not any(shared_width(one, found[-1]) > 0 for one in values):
            # An empty column's values may stand a space from those of the next.
            parts = _parted_by_a_space(strip(found[-1].left, column.right), head[-1], body)
            if len(parts) > 1:
                found[-1:] = parts
                continue
        found += _parted_by_a_space(column, head[-1], body)
    return found


def _is_headed_from_the_left(columns: Sequence[Rect], at: int, body: Sequence[TextLine]) -> bool:
    """The values before this column stand between two headings that have none."""
    used = {column_of(one, columns) for line in body for one in line.phrases}
    return at > 1 and at - 1 in used and not used & {at - 2, at}


def _is_a_gutter(
    columns: Sequence[Rect], at: int, head: Sequence[TextLine], body: Sequence[TextLine]
) -> bool:
    """Nothing stands in it but a group's heading, higher than those of the columns beside it."""

    def within(lines: Sequence[TextLine], at: int) -> list[Phrase]:
        return [one for line in lines for one in line.phrases if touched(one, columns) == [at]]

    if len(head) < 2 or not 0 < at < len(columns) - 1 or not (own := within(head, at)):
        return False
    beside = within(head, at - 1), within(head, at + 1)
    is_higher = all(side and own[-1].bottom < side[0].top for side in beside)
    return is_higher and not within(body, at)


def _parted_by_a_space(column: Rect, heading: TextLine, body: Sequence[TextLine]) -> list[Rect]:
    """Consoles leave one space between columns: a gutter, if it parts the heading and each row."""

    def words_of(line: TextLine) -> list[Phrase]:
        return [
            word for one in line.phrases for word in one.words if shared_width(word, column) > 0
        ]

    if heading.is_lone or len(words_of(heading)) < 2:
        return [column]
    rows = [words_of(line) for line in (heading, *body) if not line.is_lone]
    for row in (row for row in rows[1:9] if len(row) > 1):
        text = " ".join(word.text for word in row)
        if is_date(text) or (is_figure(text) and not all(word.is_figure for word in row)):
            return [column]  # or an amount with its currency
    parts, *rest = phrases_to_columns([word for row in rows for word in row], crossing=0)
    found = [parts]
    for part in rest:
        both = [row[0].left < found[-1].right and part.left < row[-1].right for row in rows if row]
        headed = all(any(shared_width(w, one) > 0 for w in rows[0]) for one in (found[-1], part))
        is_typed = part.left - found[-1].right > most.TYPED_SPACE * heading.size
        if headed and is_typed and sum(both) > max(3, 0.8 * len(both)):
            found.append(part)
        else:
            found[-1] = strip(found[-1].left, part.right)
    return found if len(found) > 1 else [column]


def _are_one_column(
    columns: Sequence[Rect], at: int, head: Sequence[TextLine], body: Sequence[TextLine]
) -> bool:
    """A heading set left of its numbers, or labels at two indents, never share a line."""
    heads: set[int] = set()
    values: set[int] = set()
    figures: set[int] = set()
    for lines, used in ((head, heads), (body, values)):
        for line in lines:
            near = [one for one in line.phrases if touched(one, columns[at - 1 : at + 1])]
            here = {(column_of if one.is_figure else nearest)(one, columns) for one in near} & {
                at - 1,
                at,
            }
            if len(here) == 2:
                return False
            used |= here
            figures |= {column_of(one, columns) for one in near if one.is_figure}
    if len(heads) == 2:
        return False
    if len(values) < 2:
        return not heads & values
    return len(figures) < 2 and (bool(heads) or (at == 1 and not figures))


def cut_at_gutters(line: TextLine, columns: Sequence[Rect], only_flush: bool) -> TextLine:
    """Part the phrases of neighbouring columns that came within a space of each other.

    With `only_flush`, just where a word lines up with its column's edge: a heading over several
    columns may have a space above the gutter by chance.
    """

    def is_gutter(last: Phrase, word: Phrase) -> bool:
        one, other = nearest(last, columns), nearest(word, columns)
        off = min(abs(last.right - columns[one].right), abs(word.left - columns[other].left))
        clear = last.right <= columns[other].left and word.left >= columns[one].right
        flush = off <= most.FLUSH * word.size
        return one < other and (clear and flush if only_flush else flush or word.is_figure)

    pieces = []
    for phrase in line.phrases:
        is_signed = len(phrase.words) == 2 and CURRENCY_SIGN.fullmatch(phrase.words[0].text)
        crosses = len(phrase.words) > 1 and not is_signed and len(touched(phrase, columns)) > 1
        pairs = pairwise(phrase.words) if crosses else ()
        cuts = [at for at, pair in enumerate(pairs, 1) if is_gutter(*pair)]
        pieces += cut_between_words(phrase, cuts) if cuts else [phrase]
    return line if len(pieces) == len(line.phrases) else TextLine(pieces)


def cut_at_headings(line: TextLine, headings: TextLine) -> TextLine:
    """Part a phrase that stands under two, at a word that begins just where the second does."""
    pieces = []
    for phrase in line.phrases:
        over = (
            [one for one in headings.phrases if shared_width(one, phrase) > 0]
            if phrase.parts
            else []
        )
        cuts = [
            at
            for at, word in enumerate(phrase.words[1:] if len(over) > 1 else (), 1)
            if not word.spaced
            and any(abs(word.left - one.left) < most.FLUSH * word.size for one in over[1:])
        ]
        pieces += cut_between_words(phrase, cuts) if cuts and not line.is_lone else [phrase]
    return line if len(pieces) == len(line.phrases) else TextLine(pieces)
