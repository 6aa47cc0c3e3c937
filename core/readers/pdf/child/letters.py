"""A page's letters, gathered into runs of those that touch."""

import ctypes
import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from . import calls
from .boxes import Corners, flipped, turned

SEEN, HIDDEN, BLACKED_OUT = range(3)

_TOUCHING = 0.12  # of the font's size: letters further apart are two runs
_HAIR = 0.03  # and so are those with a rule between them, at this
_SPACE = 0.24  # the least gap between two words of a right-to-left line
_SMALLEST = 1.01  # points: smaller text can't be read
_HYPHENS = {0x2: "-", 0xFFFE: "-", 0xAD: "-"}  # as PDFium reports one at the end of a line
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class LetterRun(NamedTuple):
    text: str  # from left to right in any script; "" where it is blacked out
    box: Corners  # set upright
    turn: int | None
    size: float
    font: str
    spaces: int  # drawn before it
    sight: int
    after_rule: bool = False  # one runs down between it and the letter before


class Typeface(NamedTuple):
    turn: int | None  # the quarter turns that set it upright; None for slanted text
    size: float
    name: str


# The text, left, right, baseline, size, font and sight of a letter, or of a space that is drawn.
Letter = tuple[str, float, float, float, float, Typeface, int]


def usual_turn(text: Any) -> int:
    count = text.count_chars()
    sample = range(0, count, max(7, count // 60))
    turns = Counter(
        _font(text.raw, at).turn or 0 for at in sample if not raw.FPDFText_IsGenerated(text, at)
    )
    return max(turns, key=turns.__getitem__, default=0)


_MATRIX, _FONT_NAME = raw.FS_MATRIX(), ctypes.create_string_buffer(256)


def _font(text: Any, index: int) -> Typeface:
    raw.FPDFText_GetMatrix(text, index, _MATRIX)
    raw.FPDFText_GetFontInfo(text, index, _FONT_NAME, len(_FONT_NAME), None)
    quarters = math.atan2(_MATRIX.b, _MATRIX.a) / (math.pi / 2)
    return Typeface(
        round(quarters) % 4 if abs(quarters - round(quarters)) < 0.05 else None,
        abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(_MATRIX.c, _MATRIX.d),
        _FONT_NAME.value.decode("latin-1"),
    )


def letters_to_runs(text: Any, unseen: dict[int, int], rules: list[Corners]) -> list[LetterRun]:
    """In the order in which they are drawn."""
    letters = list(_letters(text, unseen))
    slanted = list(_slanted_runs([one for one in letters if one[5].turn is None]))
    letters = [one for one in letters if one[5].turn is not None]
    rules = [box for box in rules if box[3] - box[1] > box[2] - box[0]]
    if _RIGHT_TO_LEFT.search("".join([one[0] for one in letters])):
        letters = list(_from_left_to_right(letters))
    runs, redrawn = _runs(letters, rules)
    ordered = sorted(
        (round(run.box[3] - 0.2 * run.size), run.box[0], run.box[2], run.size) for run in runs
    )
    redrawn |= {
        a[0] for a, b in pairwise(ordered) if a[0] == b[0] and b[1] < a[2] - _TOUCHING * a[3]
    }
    return slanted + (_runs(list(_drawn_once(letters, redrawn)), rules)[0] if redrawn else runs)


def _slanted_runs(letters: list[Letter]) -> Iterator[LetterRun]:
    """Each with a small box near its lower end, where a slanted heading meets its column."""
    starts = [
        at
        for at, (last, one) in enumerate(pairwise(letters), 1)
        if math.hypot(one[1] - last[1], one[3] - last[3]) > 2 * one[4]
    ]
    for start, stop in pairwise([0, *starts, len(letters)] if letters else []):
        own = letters[start:stop]
        foot = sorted(own, key=lambda one: -one[3])[:5]
        _, left, right, _, em, font, _ = foot[len(foot) // 2]
        sight, base = max(one[6] for one in own), foot[0][3]
        spelt = "".join(one[0] for one in own).strip() * (sight != BLACKED_OUT)
        if spelt:
            yield LetterRun(spelt, (left, base - em, right, base), None, em, font.name, 0, sight)


def _drawn_once(letters: list[Letter], levels: set[int]) -> Iterator[Letter]:
    """Printer drivers draw a page in strips, and a line again in each that its letters reach."""
    lines: dict[int, list[Letter]] = {level: [] for level in levels}
    for one in letters:
        lines.get(round(one[3]), []).append(one)
    mended = {level: own for level, line in lines.items() if (own := _in_one_row(line))}
    for one in letters:
        if (level := round(one[3])) not in mended:
            yield one
        else:
            yield from mended[level]
            mended[level] = []


def _in_one_row(line: list[Letter]) -> list[Letter]:
    """From left to right, each once. [] if different letters overlap, as two texts do."""
    row: list[Letter] = []
    for one in sorted(line, key=lambda one: one[1] + one[2]):
        last = row[-1] if row else None
        if not last or last[2] - one[1] < min(last[2] - last[1], one[2] - one[1]) / 2:
            row.append(one)
        elif one[0] == last[0] or last[0] == " ":
            row[-1] = min(one, last, key=lambda each: (each[0] == " ", each[6]))
        elif one[0] != " ":
            return []
    return row


def _runs(letters: list[Letter], rules: list[Corners]) -> tuple[list[LetterRun], set[int]]:
    """Also the baselines on which a letter was drawn back within its run."""
    runs: list[LetterRun] = []
    backwards: set[int] = set()
    spelt, spaces, before, first = "", 0, 0, None
    start = end = 0.0
    after_rule = False

    def is_ruled(left: float, base: float) -> bool:
        return any(end < box[2] and box[0] < left and box[1] < base < box[3] for box in rules)

    def close() -> None:
        if first:
            *_, base, em, font, sight = first
            box = start, base - 0.8 * em, end, base + 0.2 * em
            shown = "" if sight == BLACKED_OUT else spelt
            looks = font.turn or 0, round(em, 2), font.name
            runs.append(LetterRun(shown, box, *looks, before, sight, after_rule))

    for one in letters:
        letter, left, right, base, em, font, sight = one
        if letter == " ":
            spaces += 1
        elif (
            first
            and not spaces
            and -em < max(left - end, start - right) < _TOUCHING * em
            and abs(first[3] - base) < 0.1 * em
            and first[5].turn == font.turn
            and first[6] == sight
            and not (left - end > _HAIR * em and is_ruled(left, base))
        ):
            spelt += letter
            if right < end - _TOUCHING * em:
                backwards.add(round(base))
            start, end = min(start, left), max(end, right)
        else:
            close()
            after_rule = not spaces and 0 < left - end < 2 * _TOUCHING * em and is_ruled(left, base)
            first, spelt, start, end, before, spaces = one, letter, left, right, spaces, 0
    close()
    return runs, backwards


def _letters(page_text: Any, unseen: dict[int, int]) -> Iterator[Letter]:
    text, count = page_text.raw, page_text.count_chars()
    address, indices = calls.address_of(text), range(count)
    codes = map(calls.letter_code, repeat(address), indices)
    boxes = calls.fours(
        calls.letter_box, ctypes.c_float, count, repeat(address), indices, outputs=1
    )
    x, y = ctypes.c_double(), ctypes.c_double()
    owner, font, base, em, usual = None, Typeface(None, 0, ""), 0.0, 0.0, SEEN
    level = height = end = math.inf
    for index, code, (left, top, right, bottom) in zip(indices, codes, boxes, strict=True):
        letter = _HYPHENS.get(code) or chr(code if 0 < code <= sys.maxunicode else 0xFFFD)
        if letter.isspace():
            if not raw.FPDFText_IsGenerated(text, index):
                yield " ", left, right, base, em, font, SEEN
            continue
        # Within a word, a letter as high as the last one is taken to be in its font.
        if bottom != level or top != height or abs(left - end) > _TOUCHING * em:
            if owner != (owner := calls.letter_object(address, index)):
                font = _font(text, index)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            base = turned((x.value, -y.value, x.value, -y.value), font.turn or 0)[1]
            tall = right - left if (font.turn or 0) % 2 else top - bottom
            # A font's own height is often far off, and so is the size of a bitmap font.
            em = max(font.size if font.size > tall / 4 else tall, 0.1)
            level, height, usual = bottom, top, HIDDEN if em < _SMALLEST else SEEN
        end = right
        if font.turn:
            left, _, right, _ = turned(flipped(left, bottom, right, top), font.turn)
        yield letter, left, right, base, em, font, unseen.get(index, usual)


def _from_left_to_right(letters: list[Letter]) -> Iterator[Letter]:
    """PDFium turns parts of a right-to-left line round and moves its spaces: go by the places."""
    for _, level in groupby(letters, lambda one: round(one[3])):
        line = list(level)
        if not any(_RIGHT_TO_LEFT.match(one[0]) for one in line):
            yield from line
            continue
        line = sorted((one for one in line if one[0] != " " or one[2] > one[1]), key=_place)
        for one, following in pairwise(line):
            gap = (following[1] - one[2]) / one[4] if one[4] else 0
            yield (one[0], one[1], following[1], *one[3:]) if 0 < gap < _SPACE else one
            if _SPACE <= gap < 3 * _SPACE:
                yield " ", *one[1:]
        yield line[-1]


def _place(letter: Letter) -> tuple[float, bool]:
    """Lam and alef can be one shape, in which lam comes first and so stands right."""
    is_mark = unicodedata.combining(letter[0])
    return round(letter[1] if is_mark else (letter[1] + letter[2]) / 2, 1), letter[0] == "\u0644"
