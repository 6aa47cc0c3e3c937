"""A PDF's pages as phrases and rules, got from PDFium in a process of its own."""

import json
import re
import subprocess
import sys
import tempfile
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ...errors import UnreadableInput
from ..aligned.lines import Phrase, Rect, around, phrases_to_lines, typed_rules, words_to_phrases
from ..progress import Progress
from ..superscript import raised
from ..symbols import from_symbol_font
from .rules import joined_rules, seen_on

MAX_PAGES = 500
_MOST_SECONDS = 300
_CHILD = Path(__file__).with_name("child.py")
_LOCKED_STATUS = 3

DAMAGED = "This PDF is damaged or was cut off: download it again, or save it as a PDF again."
_LOCKED = "This PDF is locked with a password: open it, print it to a new PDF and choose that file."
_TOO_LONG = (
    "This PDF has {:,} pages, and at most {} are read: "
    "print the pages that you need to a new PDF and choose that file."
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_PRIVATE_USE = re.compile("[\uf020-\uf0ff]")


@dataclass
class PdfPage:
    number: int  # from 1
    width: float
    height: float
    phrases: list[Phrase]
    across: list[Rect]  # rules, drawn or typed
    down: list[Rect]
    curves: list[Rect]  # the boxes around other drawings
    images: list[Rect]


@contextmanager
def child_output(data: bytes, task: str, number: int) -> Iterator[IO[bytes]]:
    """What child.py prints. Raises UnreadableInput afterwards if it failed or took too long."""
    command = [sys.executable, "-P", str(_CHILD), task, str(number)]
    with tempfile.TemporaryFile() as source:
        source.write(data)
        source.seek(0)
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            assert child.stdout
            watchdog = threading.Timer(_MOST_SECONDS, child.kill)
            watchdog.start()
            try:
                yield child.stdout
                status = child.wait()
            finally:
                watchdog.cancel()
                child.kill()
    if status:
        raise UnreadableInput(_LOCKED if status == _LOCKED_STATUS else DAMAGED)


def read_pages(data: bytes, progress: Progress) -> list[PdfPage]:
    pages: list[PdfPage] = []
    with child_output(data, "read", MAX_PAGES) as output:
        count = int(output.readline() or 0)
        for line in output:
            if line.endswith(b"\n"):  # a crash can leave half of one
                pages.append(_page(len(pages) + 1, json.loads(line)))
                progress(len(pages) / count)
    if count > MAX_PAGES:
        raise UnreadableInput(_TOO_LONG.format(count, MAX_PAGES))
    return pages


def _page(number: int, drawn: dict[str, Any]) -> PdfPage:
    width, height = drawn["width"], drawn["height"]
    lines, white, fills, curves, images = (
        [Rect(*box) for box in drawn[kind]] for kind in ("line", "white", "fill", "curve", "image")
    )
    words = [
        word
        for word in _runs_to_words(drawn["runs"])
        if word.right > 0 and word.left < width and word.bottom > 0 and word.top < height
    ]
    text, typed = typed_rules(phrases_to_lines(words_to_phrases(words)))
    phrases = sorted((one for line in text for one in line.phrases), key=lambda one: one.order)
    across, down = joined_rules(lines + seen_on(white, fills))
    return PdfPage(number, width, height, phrases, across + typed, down, curves, images)


def _runs_to_words(runs: list[dict[str, Any]]) -> list[Phrase]:
    """A run that touches the one before, such as a raised figure, is part of its word."""
    edges = _cell_edges(runs)
    words: list[Phrase] = []
    for at, run in enumerate(runs):
        text, box, size = _spelt(run["text"], run["font"]), Rect(*run["box"]), run["size"]
        follows = False
        if words and run["gap"] is not None and at not in edges:
            last = words[-1]
            em = max(size, last.size)
            gap, level = run["gap"] / em, abs(run["rise"]) < 0.6 * em
            if level and not run["spaces"] and -0.5 < gap < 0.15:
                is_raised = run["rise"] > 0.15 * em and size < 0.9 * em
                last.text += raised(text, last.text) if is_raised else text
                last.left, top, last.right, bottom = around([last, box])
                if size > last.size or run["turn"]:
                    last.top, last.bottom, last.size = top, bottom, em
                continue
            follows = level and -0.5 < gap < (0.9 if run["spaces"] == 1 else 0.7)
        words.append(Phrase(text, *box, size, len(words), run["bold"], follows))
    return words


def _cell_edges(runs: list[dict[str, Any]]) -> set[int]:
    """Where a page draws its spaces, a run after a gap without one opens a cell, however near.

    Excel sets a number at the right of its cell, a hair from the text in the next.
    """
    gaps = [(run["gap"] or 0) / run["size"] for run in runs]
    spaced = [run["spaces"] > 0 for run, gap in zip(runs, gaps, strict=True) if 0.2 < gap < 0.7]
    if 3 * sum(spaced) < len(spaced):
        return set()
    bare = {
        at
        for at, (run, gap) in enumerate(zip(runs, gaps, strict=True))
        if 0.12 <= gap < 0.7 and not run["spaces"]
        if gap > 0.3 or abs(run["rise"]) < 0.1 * run["size"]  # and so is no raised mark
    }
    spread = {at for at in bare if at + 1 in bare and len(runs[at]["text"]) == 1}  # L E T T E R S
    return {at for at in bare if at not in spread and at - 1 not in spread}


def _spelt(text: str, font: str) -> str:
    if text.isascii():
        return text
    # PDFium gives a character beyond the first 65,536, such as an emoji, in two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    family = re.sub(r"^\w+\+|MT$|-Regular$", "", font)
    return _PRIVATE_USE.sub(lambda found: from_symbol_font(found[0], family), text)
