"""Words on a page, gathered into phrases and lines.

Places are measured from the top left, and distances in ems: multiples of the text's size.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Protocol

from ...model.lazy import lazy
from ...words.currencies import CURRENCY_SIGN
from . import tolerances as most
from .right_to_left import joined_in_reading_order
from .wording import BULLET, TYPED_RULE, is_figure

_LEADER = re.compile(r"(?:[.·] ?){4,}|…{2,}")
_WHOLE_AMOUNT = re.compile(r"\W*\d[\d.,]*[.,]\d+\W*")
_AMOUNT = re.compile(r"[-−(]?[$€£]?\d[\d.,]*[%)-]?")


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Boxed(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


@dataclass(eq=False)
class Phrase:
    """A word, or several with only a space between them."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    order: int = 0  # in which the page draws its words
    bold: bool = False
    follows: bool = False  # a word's space parts it from the word before, and no more
    spaced: bool = False  # and that space is drawn
    parts: Sequence["Phrase"] = field(default=(), repr=False)

    @property
    def words(self) -> Sequence["Phrase"]:
        return self.parts or (self,)

    @lazy
    def is_figure(self) -> bool:
        return is_figure(self.text)


class TextLine:
    """Phrases at one height, from left to right."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = sorted(phrases, key=lambda phrase: phrase.left)
        self.left, self.top, self.right, self.bottom = around(self.phrases)
        self.size = max(phrase.size for phrase in self.phrases)
        self.bold = all(phrase.bold for phrase in self.phrases)
        self.is_lone = len(self.phrases) == 1
        self.has_figures = any(phrase.is_figure for phrase in self.phrases)

    @lazy
    def text(self) -> str:
        return joined_in_reading_order([phrase.text for phrase in self.phrases])


def around(things: Sequence[Boxed]) -> Rect:
    return Rect(
        min([one.left for one in things]),
        min([one.top for one in things]),
        max([one.right for one in things]),
        max([one.bottom for one in things]),
    )


def middle(one: Boxed) -> tuple[float, float]:
    return (one.left + one.right) / 2, (one.top + one.bottom) / 2


def lies_in(one: Boxed, box: Boxed) -> bool:
    x, y = middle(one)
    return box.left <= x <= box.right and box.top <= y <= box.bottom


def shared_width(one: Boxed, other: Boxed) -> float:
    """Negative for the gap between two that don't overlap."""
    return min(one.right, other.right) - max(one.left, other.left)


def lines_up(one: Phrase, other: Phrase) -> bool:
    """At their left, their right or their middle."""
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < most.NEARLY_FLUSH * one.size


def gap(upper: TextLine | Phrase, lower: TextLine | Phrase) -> float:
    return (lower.top - upper.bottom) / min(upper.size, lower.size)


def rules_between(
    upper: TextLine | Phrase, lower: TextLine | Phrase, rules: Sequence[Rect]
) -> list[Rect]:
    high, low = middle(upper)[1], middle(lower)[1]
    return [rule for rule in rules if high < rule.top < low]


def is_ruled_off(upper: TextLine, lower: TextLine, rules: Sequence[Rect], table: Boxed) -> bool:
    """Whether the rules between them, end to end, cover nearly all of the table's width."""
    length, reached = 0.0, table.left
    for piece in sorted(rules_between(upper, lower, rules)):
        end = min(piece.right, table.right)
        length += max(0.0, end - max(piece.left, reached))
        reached = max(reached, end)
    return length > 0.85 * (table.right - table.left)


def phrase_of(words: Sequence[Phrase]) -> Phrase:
    if len(words) == 1:
        return words[0]
    text = joined_in_reading_order([word.text for word in words])
    size = max(word.size for word in words)
    bold = all(word.bold for word in words)
    return Phrase(text, *around(words), size, words[0].order, bold, parts=words)


def words_to_phrases(words: Iterable[Phrase]) -> list[Phrase]:
    """Leader dots are left out, and part two phrases as a gap does."""
    runs: list[list[Phrase]] = []
    for word in words:
        if runs and _goes_with(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    found: list[Phrase] = []
    for last, run, following in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        is_blank = len(run) == 1 and _stands_for_a_value(run[0], [*last[-1:], *following[:1]])
        found += map(phrase_of, [run] if is_blank else _between_leaders(run))
    return found


def _stands_for_a_value(word: Phrase, beside: Sequence[Phrase]) -> bool:
    """A few dots with room on both sides lead to nothing."""
    if word.text.strip(".…") or word.right - word.left > 8 * word.size:
        return False
    return all(
        shared_width(word, one) < -most.ONE_PHRASE * word.size
        or abs(one.top - word.top) > word.size / 2
        for one in beside
    )


def _goes_with(last: Phrase, word: Phrase) -> bool:
    if word.follows:  # two amounts that fill their columns have only a space between them
        return not (_WHOLE_AMOUNT.fullmatch(last.text) and _AMOUNT.fullmatch(word.text))
    beside = word.left > last.left and abs(word.bottom - last.bottom) < word.size / 2
    if not beside or len(last.text) > 1:
        return False
    if CURRENCY_SIGN.fullmatch(last.text):  # set at the far left of its cell, as accountants do
        return not last.follows and not any(map(str.isalpha, word.text))
    return (
        bool(BULLET.fullmatch(last.text)) and word.left - last.right < most.BULLET_GAP * word.size
    )


def _between_leaders(words: list[Phrase]) -> list[list[Phrase]]:
    if not _LEADER.search(" ".join(word.text for word in words)):
        return [words]
    runs: list[list[Phrase]] = [[]]
    for word, after in zip(words, [*words[1:], None], strict=True):
        leads = after and not after.text.strip(".")  # so a dot at its end is the leader's first
        text = word.text.strip(".·…") and word.text.rstrip("." if leads else "")
        each = (word.right - word.left) / len(word.text)
        ends = [0, *(at for dots in _LEADER.finditer(text) for at in dots.span()), len(text)]
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            if start < end:
                left, right = word.left + start * each, word.left + end * each
                box = left, word.top, right, word.bottom
                runs[-1].append(Phrase(text[start:end], *box, word.size, word.order, word.bold))
            if end < len(word.text):
                runs.append([])
    return list(filter(None, runs))


def phrases_to_lines(phrases: Iterable[Phrase]) -> list[TextLine]:
    rows: list[list[Phrase]] = []
    level = size = 0.0  # of the line's first phrase
    for phrase in sorted(phrases, key=lambda one: one.top + one.bottom):
        y = (phrase.top + phrase.bottom) / 2
        if rows and y - level < most.SAME_LINE * max(size, phrase.size):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
            level, size = y, phrase.size
    return list(map(TextLine, rows))


def typed_rules(lines: Iterable[TextLine]) -> tuple[list[TextLine], list[Rect]]:
    """The lines of text, and the rules that the lines of nothing but dashes stand for."""
    text, rules = [], list[Rect]()
    for line in lines:
        if not TYPED_RULE.fullmatch(line.text):
            text.append(line)
            continue
        y, reach = middle(line)[1], 0.6 * line.size  # over the gutters between its pieces
        dashes = (word for phrase in line.phrases for word in phrase.words)
        rules += (Rect(one.left - reach, y, one.right + reach, y) for one in dashes)
    return text, rules


def cut_between_words(phrase: Phrase, cuts: Iterable[int]) -> list[Phrase]:
    """The pieces of a phrase; a cut is the position of the word that begins one."""
    edges = [0, *cuts, len(phrase.words)]
    return [phrase_of(phrase.words[start:end]) for start, end in pairwise(edges)]
