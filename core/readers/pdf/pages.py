"""A PDF's page as phrases and rules."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from ..aligned import tolerances as most
from ..aligned.lines import (
    Phrase,
    Rect,
    TextLine,
    around,
    phrases_to_lines,
    typed_rules,
    words_to_phrases,
)
from ..aligned.right_to_left import in_reading_order
from ..aligned.wording import is_figure
from ..superscript import raised
from ..symbols import from_symbol_font
from .rules import joined_rules, seen_on

_SEEN, _HIDDEN, _BLACKED_OUT = range(3)  # as the child has them
_SLANTED = -1  # for a run's turn
_MOST_SLANTED = 100
_BOLD = re.compile(r"bold|black|heavy|demi|cmbx", re.IGNORECASE)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PRIVATE_USE = re.compile("[\uf020-\uf0ff]")


class PlacedRun(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    turn: int
    size: float
    font: str
    spaces: int  # drawn before it
    sight: int
    after_rule: bool  # one runs down between it and the letter before


@dataclass
class PdfPage:
    number: int  # from 1
    width: float = 1
    height: float = 1
    phrases: list[Phrase] = field(default_factory=list)
    lines: list[TextLine] = field(default_factory=list)
    across: list[Rect] = field(default_factory=list)  # rules, drawn or typed
    down: list[Rect] = field(default_factory=list)
    fills: list[Rect] = field(default_factory=list)  # shaded rectangles
    curves: list[Rect] = field(default_factory=list)  # the boxes around other drawings
    images: list[Rect] = field(default_factory=list)
    blacked_out: list[Rect] = field(default_factory=list)
    hides_text: bool = False
    is_damaged: bool = False
    loose: Sequence[Phrase] = ()  # in no table, once those are found


def page_of(number: int, drawn: dict[str, Any], with_hidden: bool = False) -> PdfPage:
    """`drawn` is from the child. Blacked-out text is not in it."""
    if "runs" not in drawn:
        return PdfPage(number, is_damaged=True)
    width, height = drawn["width"], drawn["height"]
    lines, white, fills, curves, images = (
        list(map(Rect._make, drawn[kind])) for kind in ("line", "white", "fill", "curve", "image")
    )
    runs = [
        run
        for run in map(PlacedRun._make, drawn["runs"])
        if run.right > 0 and run.left < width and run.bottom > 0 and run.top < height
    ]
    blacked_out = [Rect(*run[1:5]) for run in runs if run.sight == _BLACKED_OUT]
    runs = _drawn_once([run for run in _less_watermarks(runs) if run.sight != _BLACKED_OUT])
    words = _runs_to_words([run for run in runs if with_hidden or run.sight == _SEEN])
    text, typed = typed_rules(phrases_to_lines(words_to_phrases(words)))
    phrases = sorted((one for line in text for one in line.phrases), key=lambda one: one.order)
    across, down = joined_rules(lines + seen_on(white, fills))
    shapes = across + typed, down, fills, curves, images, blacked_out
    hides_text = any(run.sight == _HIDDEN for run in runs)
    return PdfPage(number, width, height, phrases, text, *shapes, hides_text, drawn["damaged"])


def _less_watermarks(runs: list[PlacedRun]) -> list[PlacedRun]:
    """Slanted text is one, but for headings: different words of a usual size, side by side."""
    slanted = [run for run in runs if run.turn == _SLANTED]
    largest = 1.5 * median(run.size for run in runs) if slanted else 0

    def is_heading(run: PlacedRun) -> bool:
        level = {one.text for one in slanted if abs(one.bottom - run.bottom) < 2 * run.size}
        return run.size < largest and len(level) > 1 and len(slanted) < _MOST_SLANTED

    return [run for run in runs if run.turn != _SLANTED or is_heading(run)]


def _drawn_once(runs: list[PlacedRun]) -> list[PlacedRun]:
    """Text is drawn again to make it bold, to give it a shadow, or after its shading."""
    kept: list[PlacedRun] = []
    places: dict[tuple[str, int], list[int]] = {}
    for run in runs:
        near, strip = most.OVERPRINTED * run.size, round(run.bottom / 4)
        alike = places.setdefault((run.text, strip), [])
        for at in (
            *alike,
            *places.get((run.text, strip - 1), ()),
            *places.get((run.text, strip + 1), ()),
        ):
            if abs(kept[at].left - run.left) < near and abs(kept[at].bottom - run.bottom) < near:
                kept[at] = kept[at]._replace(sight=min(kept[at].sight, run.sight))
                break
        else:
            alike.append(len(kept))
            kept.append(run)
    return kept


def _runs_to_words(runs: list[PlacedRun]) -> list[Phrase]:
    """A run that touches the one before, such as a raised figure, is part of its word."""
    steps = list(map(_step, [None, *runs], runs))
    edges, bold = _cell_edges(runs, steps), {run.font for run in runs}
    spread = _letter_spaced(runs, steps)
    edges -= spread
    bold = set(filter(_BOLD.search, bold))
    words: list[Phrase] = []
    for at, (run, (gap, rise)) in enumerate(zip(runs, steps, strict=True)):
        text, size, follows = _spelt(run.text, run.font), run.size, False
        if words and at not in edges and not run.after_rule:
            last = words[-1]
            em = max(size, last.size)
            is_level = abs(rise) < 0.6 * em and gap > -0.5 * em and em < 3 * min(size, last.size)
            if is_level and not run.spaces and (gap < most.ONE_WORD * em or at in spread):
                is_raised = rise > most.RAISED * em and size < 0.9 * em
                last.text += raised(text, last.text) if is_raised else text
                last.left, top, last.right, bottom = around([last, run])
                if size > last.size or run.turn:
                    last.top, last.bottom, last.size = top, bottom, em
                continue
            follows = is_level and gap < (most.ONE_PHRASE + 0.2 * (run.spaces == 1)) * em
        words.append(
            Phrase(text, *run[1:5], size, len(words), run.font in bold, follows, run.spaces > 0)
        )
    for word in words:
        if not word.text.isascii():
            word.text = in_reading_order(word.text)
    return words


def _step(last: PlacedRun | None, run: PlacedRun) -> tuple[float, float]:
    """The gap after the last run, and how far above it this one stands, as the text is turned."""
    if last is None or last.turn != run.turn or run.turn == _SLANTED:
        return 1e6, 0
    if run.turn % 2:
        return max(run.top - last.bottom, last.top - run.bottom), last.left - run.left
    base, last_base = run.bottom - 0.2 * run.size, last.bottom - 0.2 * last.size
    return max(run.left - last.right, last.left - run.right), last_base - base


def _letter_spaced(runs: list[PlacedRun], steps: list[tuple[float, float]]) -> set[int]:
    """The runs that go on a word of L E T T E R S, which stand equally far apart."""
    gaps = {
        at: steps[at][0] / run.size
        for at, (last, run) in enumerate(pairwise(runs), 1)
        if len(last.text) == len(run.text) == 1 and not run.spaces
        if most.CELL_EDGE <= steps[at][0] / run.size < most.LETTER_SPACING
    }
    usual = {
        round(gap, 1)
        for at, gap in gaps.items()
        if abs(gaps.get(at + 1, 1) - gap) < most.WIDER and runs[at].text.isalpha()
    }
    return {at for at, gap in gaps.items() if any(abs(gap - one) < most.WIDER for one in usual)}


def _cell_edges(runs: list[PlacedRun], steps: list[tuple[float, float]]) -> set[int]:
    """The runs that open a cell, though they stand as near as a word would.

    Excel sets a number at the right of its cell, a hair from the text in the next. No space is
    drawn there, but PDFium also loses spaces: then only a gap that lines up with others tells.
    """
    gaps = [gap / run.size for run, (gap, _) in zip(runs, steps, strict=True)]
    near = [at for at, gap in enumerate(gaps) if most.CELL_EDGE <= gap < most.ONE_PHRASE]
    bare = {
        at
        for at in near
        if not runs[at].spaces
        if gaps[at] > 0.3 or abs(steps[at][1]) < 0.1 * runs[at].size  # and so is no raised mark
    }
    wordy = [at for at in near if runs[at - 1].text[-1].isalpha() and runs[at].text[0].isalpha()]
    if not bare or not wordy:
        return bare
    drawn = [at for at in wordy if at not in bare]
    usual = median(gaps[at] for at in (drawn if 4 * len(drawn) > len(wordy) else wordy))
    own = {
        font: [gaps[at] for at in drawn if runs[at].font == font]
        for font in {runs[at].font for at in drawn}
    }
    spaces = {font: median(widths) for font, widths in own.items()}
    starts = Counter(round(run.left) for run in runs)
    bare_starts = Counter(round(runs[at].left) for at in bare)
    ends = Counter(round(run.right) for run in runs)

    def wider(at: int) -> float:
        return gaps[at] - min(spaces.get(runs[at].font, usual), 1.3 * usual)

    lost = sum(at in bare and abs(wider(at)) < most.WIDER / 4 for at in wordy)
    keeps_spaces = lost <= 0.03 * len(wordy) and 2 * sum(at in bare for at in wordy) < len(wordy)

    def is_edge(at: int) -> bool:
        last, run, more = runs[at - 1], runs[at], wider(at)
        is_flush = max(starts[round(run.left)], ends[round(last.right)]) > 2
        if last.text[-1].isalpha() and run.text[0].isalpha() and abs(more) < most.WIDER:
            return False  # a space, a little narrower or wider for the letters beside it
        if keeps_spaces:
            return abs(more) > most.WIDER / 4 or bare_starts[round(run.left)] > 1
        is_hair = more < -most.WIDER and last.text[-1].isdigit()
        return is_flush and (more > most.WIDER or (is_hair and not is_figure(f"0 {run.text}")))

    return set(filter(is_edge, bare))


def _spelt(text: str, font: str) -> str:
    if text.isascii():
        return text
    # PDFium gives a character beyond the first 65,536, such as an emoji, in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    family = re.sub(r"^\w+\+|MT$|-Regular$", "", font)
    return _PRIVATE_USE.sub(lambda found: from_symbol_font(found[0], family), text)
