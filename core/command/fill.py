"""`unmerge fill`: the same workbook, unmerged and filled."""

import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from ..document import open_document, source_bytes
from ..errors import UnreadableInput
from ..writers.saving import names_folder
from ..writers.unmerged import MergedWorkbook
from .output import inputs_of, new_file, save_file
from .terminal import STANDARD_INPUT, progress_bar, say


def fill(options: Namespace) -> None:
    source, piped = Path(options.file), options.file == STANDARD_INPUT
    try:
        data = source_bytes(sys.stdin.buffer if piped else source)
        book = MergedWorkbook(data, "" if piped else source.name)
        titles_of = open_document(data).tables() if options.keep_titles else []
        seen = book.preview(options.sheet, titles_of)
        if seen.refusal:
            raise UnreadableInput(seen.refusal)
        path = _path(options.output, seen.file_name)
        with progress_bar(f"Unmerging {options.file}") as progress:
            filled = book.unmerged(options.sheet, titles_of, progress)
    except UnreadableInput as error:
        raise ArgumentTypeError(f"{options.file}: {error}") from None
    for warning in seen.warnings:
        say(warning)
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
