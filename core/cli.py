"""The `unmerge` command: it starts the app or, as `unmerge convert`, works without one."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .command.convert import convert
from .command.launch import launch
from .command.terminal import say
from .settings import SPECS, allowed
from .writers import FORMATS, CannotHold

REFUSED, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if arguments[:1] == ["convert"]:
            options = convert_parser().parse_intermixed_args(arguments[1:])
            return 0 if convert(options) else REFUSED
        parser = app_parser()
        for_streamlit = parser.parse_known_args(arguments)[1]
        if for_streamlit and not for_streamlit[0].startswith("-"):
            parser.error("to convert a file, write: unmerge convert FILE")
        return launch(for_streamlit)
    except (argparse.ArgumentTypeError, CannotHold) as error:
        say(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def app_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "unmerge",
        usage="unmerge [STREAMLIT OPTIONS]\n       unmerge convert FILE... [OPTIONS]",
        description="Start the app and open it in the browser. Options such as --server.port 8600 "
        "go to Streamlit. To convert files without the app, see: unmerge convert --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"unmerge {version('unmerge')}")
    return parser


def convert_parser() -> argparse.ArgumentParser:
    settings = "\n".join(f"  {name:22}{allowed(name)}" for name in SPECS)
    parser = argparse.ArgumentParser(
        "unmerge convert",
        description="Clean the tables in these files. Doubts go to standard error.",
        epilog=f"settings (write a list as a|b|c):\n{settings}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="a workbook, page or text file; - reads standard input",
    )
    add("--to", choices=FORMATS, help="the format; by default that of the output's name, or csv")
    add("-o", "--output", metavar="PATH", help="a file, a .zip, or a folder ending in /")
    add("--table", type=int, metavar="N", help="only the Nth table of each file, counted from 1")
    add("--combine", action="store_true", help="make one table of those with the same columns")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting")
    add("--recipe", type=Path, metavar="FILE", help="apply saved settings and corrections")
    add("--save-recipe", type=Path, metavar="FILE", help="save a recipe from the first file")
    return parser
