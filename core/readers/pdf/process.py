"""Runs PDFium in processes of its own, which get the file through a pipe and never from disk."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from ...errors import UnreadableInput

MAX_PAGES = 500
_MOST_SECONDS = 300
_FOLDER = Path(__file__).parent  # of the package `child`
_LOCKED_STATUS = 3

DAMAGED = "This PDF is damaged or was cut off: download it again, or save it as a PDF again."
_LOCKED = "This PDF is locked with a password: open it, print it to a new PDF and choose that file."
_TOO_LONG = (
    "This PDF has {:,} pages, and at most {} are read: "
    "print the pages that you need to a new PDF and choose that file."
)


@contextmanager
def child_output(data: bytes, *arguments: object) -> Iterator[IO[bytes]]:
    """What the child prints. Raises UnreadableInput afterwards if it failed or took too long."""
    command, pipe = [sys.executable, "-m", "child", *map(str, arguments)], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=_FOLDER, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdin and child.stdout
        watchdog = threading.Timer(_MOST_SECONDS, child.kill)
        watchdog.start()
        try:
            with suppress(OSError), child.stdin:  # a child that has died tells by its status
                # Servers put other bytes before and after a file.
                child.stdin.write(memoryview(data)[data.find(b"%PDF-") : data.rfind(b"%%EOF") + 6])
            yield child.stdout
            status = child.wait()
        finally:
            watchdog.cancel()
            child.kill()
    if status:
        raise UnreadableInput(_LOCKED if status == _LOCKED_STATUS else DAMAGED)


def drawn_pages(data: bytes) -> Iterator[tuple[dict[str, Any], int]]:
    """Each page as the child describes it, as soon as it is read, and the number of pages."""
    with ExitStack() as children:
        outputs = [children.enter_context(child_output(data, "read", MAX_PAGES, 0))]
        count, shares = map(int, outputs[0].readline().split() or (0, 0))
        if count > MAX_PAGES:
            raise UnreadableInput(_TOO_LONG.format(count, MAX_PAGES))
        for share in range(1, shares):
            outputs.append(children.enter_context(child_output(data, "read", MAX_PAGES, share)))
            outputs[-1].readline()
        for index in range(count):
            line = outputs[index % shares].readline()
            if not line.endswith(b"\n"):  # a crash can leave half of one
                raise UnreadableInput(DAMAGED)
            yield json.loads(line), count
