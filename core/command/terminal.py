"""Standard error: messages, and a progress bar where a person is watching."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

STANDARD_INPUT = "-"

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a cell or a name could steer the terminal by these
_BAR_WIDTH = 20


def say(message: str) -> None:
    _tell(printable(message) + "\n")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _tell(text: str) -> None:
    """The work goes on when nobody listens any more, as after `2>&1 | head`."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send a stream that failed nowhere, or Python would complain of it again as it ends."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """The bar is wiped when the work ends, and is never drawn into a pipe or a log."""
    width = shutil.get_terminal_size().columns - 1

    def show(line: str) -> None:
        if sys.stderr.isatty():
            _tell(f"\r{' ' * width}\r{line[:width]}")

    def draw(share: float) -> None:
        bar = "#" * round(share * _BAR_WIDTH)
        show(f"[{bar:{_BAR_WIDTH}}] {share:4.0%} {_CONTROL.sub(' ', label)}")

    draw(0)
    try:
        yield draw
    finally:
        show("")
