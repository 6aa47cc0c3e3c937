"""The `unmerge` command: it starts the app or, as `convert` or `fill`, works without one.

Each imports only its own part, since a script may call it once for each of a thousand files.
"""

import argparse
import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .command.terminal import say

REFUSED, INTERRUPTED = 2, 130
_OBJECTS_BETWEEN_SWEEPS = 100_000  # nearly all that the command makes, it keeps to the end


class _NoPandas:
    """Arrow imports pandas wherever it can, which doubles the command's time for a small file."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The command does without pandas.", name=name)


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    if arguments is None:
        arguments = sys.argv[1:]
        if Path(sys.argv[0]).stem == "unmerge":  # this process is ours alone
            sys.meta_path.insert(0, _NoPandas())
            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # see `arrays.POOL`
            gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    try:
        if arguments and arguments[0] in ("convert", "fill"):
            with _cleaning_up_when_ended():
                return 0 if _work(arguments[0], arguments[1:]) else REFUSED
        return _start_app(arguments)
    except argparse.ArgumentTypeError as error:
        say(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED


def app_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "unmerge",
        usage="unmerge [STREAMLIT OPTIONS]\n       unmerge convert FILE... [OPTIONS]\n"
        "       unmerge fill BOOK [OPTIONS]",
        description="Start the app and open it in the browser. Options such as --server.port 8600 "
        "go to Streamlit. To work without the app, see: unmerge convert --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser


def _start_app(arguments: Sequence[str]) -> int:
    from importlib.metadata import version

    from .command.launch import launch

    parser = app_parser()
    options, for_streamlit = parser.parse_known_args(arguments)
    if options.version:
        print(f"unmerge {version('unmerge')}")
        parser.exit()
    if for_streamlit and not for_streamlit[0].startswith("-"):
        parser.error("to convert a file, write: unmerge convert FILE")
    return launch(for_streamlit)


def _work(verb: str, arguments: Sequence[str]) -> bool:
    from .command.options import convert_parser
    from .errors import UnreadableInput
    from .writers import CannotHold
    from .writers.saving import CannotWrite

    try:
        if verb == "convert":
            from .command.convert import convert

            return convert(convert_parser().parse_intermixed_args(arguments))
        from .command.fill import fill, fill_parser

        fill(fill_parser().parse_args(arguments))
        return True
    except (CannotHold, CannotWrite, UnreadableInput) as error:
        say(str(error))
        return False


@contextmanager
def _cleaning_up_when_ended() -> Iterator[None]:
    """Left to itself, Python dies of these signals at once, and a half-written file would stay."""
    in_main = threading.current_thread() is threading.main_thread()
    endings = (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP") if in_main)
    caught = [one for one in endings if one and signal.getsignal(one) == signal.SIG_DFL]
    for one in caught:
        signal.signal(one, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for one in caught:
            signal.signal(one, signal.SIG_DFL)
