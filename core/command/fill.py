"""`unmerge fill`: the same workbook, unmerged and filled."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..document import source_bytes
from ..errors import UnreadableInput
from ..writers.saving import names_folder
from ..writers.unmerged import Choices, MergedWorkbook
from .output import inputs_of, new_file, save_file
from .terminal import STANDARD_INPUT, progress_bar, say


def fill_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "unmerge fill",
        description="Save the same Excel workbook with its merged cells unmerged and filled.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="BOOK", help="an .xlsx or .xlsm file; - reads standard input")
    add("-o", "--output", metavar="PATH", help="a file, or a folder ending in /")
    add("--sheet", action="append", metavar="NAME", help="only this worksheet; can be repeated")
    add("--keep-titles", action="store_true", help="leave titles and notes merged")
    add("--fill-numbers", action="store_true", help="also those that formulas or charts read")
    add("--fill-labels", action="store_true", help="also those that a sum or count goes by")
    return parser


def fill(options: Namespace) -> None:
    source, piped = Path(options.file), options.file == STANDARD_INPUT
    try:
        data = source_bytes(sys.stdin.buffer if piped else source)
        book = MergedWorkbook(data, "" if piped else source.name)
        choices = Choices(
            options.sheet, options.keep_titles, options.fill_numbers, options.fill_labels
        )
        seen = book.preview(choices)
        if seen.refusal:
            raise UnreadableInput(seen.refusal)
        path = _path(options.output, seen.file_name)
        with progress_bar(f"Unmerging {options.file}") as progress:
            filled = book.unmerged(choices, progress=progress)
    except UnreadableInput as error:
        raise ArgumentTypeError(f"{options.file}: {error}") from None
    for warning in seen.warnings:
        say(warning)
    plan = book.plan(choices)
    if plan.read_numbers and not choices.fill_numbers:
        say("To fill those numbers all the same, add --fill-numbers.")
    if plan.read_labels and not choices.fill_labels:
        say("To fill those labels all the same, add --fill-labels.")
    save_file(path, filled, inputs_of([options.file]), is_named=str(path) == options.output)


def _path(output: str | None, usual_name: str) -> Path:
    if not output:
        return new_file(usual_name)
    path, ending = Path(output), Path(usual_name).suffix
    if names_folder(output):
        return path / usual_name
    if path.suffix.lower() not in ("", ending):
        raise ArgumentTypeError(
            f"The workbook keeps its format, so its name must end in {ending}. "
            "For another format, use: unmerge convert"
        )
    return path
