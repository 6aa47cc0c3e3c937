"""Reads .xlsb workbooks, and flawed .xls ones, with calamine, which gives values and no more.

It runs in a process of its own, because on some files it aborts the process that it is in.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import UnreadableInput
from ..model.doubt import Doubt
from ..model.sheet import Kind, Sheet
from .archive import Archive
from .builder import SheetBuilder
from .dates import stored_moment
from .progress import Progress
from .room import counted_in
from .worksheet import WorksheetFacts, finish, stored_number
from .xlsx.package import main_part

_CHILD = Path(__file__).with_name("values_only_child.py")
_MOST_SECONDS = 300
_FAILED = (
    "This .xlsb file is damaged, or too large to be read in that form: "
    "open it in Excel and save it as .xlsx."
)
_OF_XLSB = (
    "Merged cells, hidden rows and errors such as #N/A can't be seen in an .xlsb file: "
    "if it has any, save it from Excel as .xlsx."
)


def is_xlsb(archive: Archive) -> bool:
    return main_part(archive).endswith(".bin")


def read_xlsb(archive: Archive, progress: Progress) -> list[Sheet]:
    return read_values_only(archive.data, _OF_XLSB, progress)


def read_values_only(data: bytes, remark: str, progress: Progress) -> list[Sheet]:
    """`remark` tells the person what is missing."""
    lines = _run_child(data).splitlines()
    found: list[tuple[WorksheetFacts, SheetBuilder]] = []
    first_row = 0
    for at, line in enumerate(map(json.loads, lines)):
        if isinstance(line, dict):
            found.append((WorksheetFacts(line["name"], line["hidden"]), SheetBuilder()))
            first_row = at + 1
            progress(at / len(lines))
            continue
        for column, value in line:
            found[-1][1].add(at - first_row, column, *_value(value))
    sheets = (finish(cells.build(), layout) for layout, cells in found)
    return counted_in(replace(sheet, doubts=(Doubt(remark),)) for sheet in sheets)


def _run_child(data: bytes) -> bytes:
    # -P keeps this folder off the child's path, where our html would hide Python's own.
    command = [sys.executable, "-P", str(_CHILD)]
    try:
        return subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True
        ).stdout
    except subprocess.SubprocessError as error:
        raise UnreadableInput(_FAILED) from error


def _value(value: Any) -> tuple[Kind, float, str]:
    if isinstance(value, str):
        return Kind.TEXT, 0.0, value
    if isinstance(value, bool):
        return Kind.BOOLEAN, float(value), ""
    if not isinstance(value, dict):
        return stored_number(str(value))
    if "seconds" in value:
        return Kind.DURATION, value["seconds"], ""
    return stored_moment(value["iso"])
