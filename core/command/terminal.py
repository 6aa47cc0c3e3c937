"""Standard error: messages, and a progress bar where a person is watching."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..readers import Progress

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a cell or a name could steer the terminal by these
_BAR_WIDTH = 20


def say(message: str) -> None:
    print(_CONTROL.sub(" ", message), file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """The bar is wiped when the work ends, and is never drawn into a pipe or a log."""
    width = shutil.get_terminal_size().columns - 1

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{' ' * width}\r{line[:width]}", end="", file=sys.stderr, flush=True)

    def draw(share: float) -> None:
        bar = "#" * round(share * _BAR_WIDTH)
        show(f"[{bar:{_BAR_WIDTH}}] {share:4.0%} {_CONTROL.sub(' ', label)}")

    draw(0)
    try:
        yield draw
    finally:
        show("")
