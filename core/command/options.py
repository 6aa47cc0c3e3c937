"""The options of `unmerge convert`."""

import argparse
import re
from pathlib import Path

from ..actions import EVERY_ACTION
from ..model.places import Box
from ..settings import SPECS, allowed
from ..writers import FORMATS
from .actions import usage


def convert_parser() -> argparse.ArgumentParser:
    settings = "\n".join(f"  {name:22}{allowed(name)}" for name in SPECS)
    actions = "\n".join(f"  {usage(kind)}" for kind in EVERY_ACTION)
    parser = argparse.ArgumentParser(
        "unmerge convert",
        description="Clean the tables in these files. Doubts go to standard error.",
        epilog=f"settings (write a list as a|b|c):\n{settings}\n\nactions:\n{actions}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a file with tables; - reads standard input")
    add("--to", choices=FORMATS, help="the format; by default that of the output's name, or csv")
    add("-o", "--output", metavar="PATH", help="a file, a .zip, or a folder ending in /")
    add("--table", type=int, metavar="N", help="only the Nth table of each file, counted from 1")
    add("--sheet", metavar="NAME", help="only the tables of this worksheet")
    add("--range", type=_range, metavar="A4:F20", help="the table lies here")
    add("--header-rows", type=_rows, metavar="2-3", help="the header's rows; 0 for none")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting")
    add(
        "--do",
        nargs="+",
        action="append",
        default=[],
        metavar=("ACTION", "NAME=VALUE"),
        help="do an action; several are done in order",
    )
    add("--suggest", action="store_true", help="list the suggestions, and write no table")
    add("--take", action="append", default=[], metavar="N",
        help="take a suggestion, by its number or its first words; after any --do")  # fmt: skip
    add("--recipe", type=Path, metavar="FILE", help="apply saved settings and corrections")
    add("--save-recipe", type=Path, metavar="FILE", help="save a recipe of this job")

    add = parser.add_argument_group("combining").add_argument
    add("--combine", action="store_true", help="make one table of those with the same columns")
    add("--combine-all", action="store_true", help="make one table, though the columns differ")
    add("--label", action="append", default=[], metavar="FROM[=NAME]",
        help="add what differs in each table's title, sheet or file as a column")  # fmt: skip
    for flag, meaning in (("--together", "are one"), ("--apart", "are not one")):
        add(flag, nargs=2, action="append", default=[], metavar="NAME",
            help=f"these two columns {meaning}")  # fmt: skip
    return parser


def _range(text: str) -> str:
    try:
        return str(Box.parse(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _rows(text: str) -> range:
    if text == "0":
        return range(0)
    found = re.fullmatch(r"([1-9]\d{0,6})(?:[-:]([1-9]\d{0,6}))?", text)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise argparse.ArgumentTypeError("Write a row's number, or the first and last, as 2-3.")
    return range(int(found[1]), int(found[2] or found[1]) + 1)
