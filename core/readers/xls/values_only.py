"""Reads a flawed .xls workbook with calamine, which gives values and no more.

It runs in a process of its own, because on some files it aborts the process that it is in.
"""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import UnreadableInput
from ...model.doubt import Doubt
from ...model.sheet import Kind, Sheet
from ..builder import SheetBuilder
from ..damage import DAMAGED
from ..dates import stored_moment
from ..progress import Progress
from ..room import counted_in
from ..worksheet import WorksheetFacts, finish, stored_number

_CHILD = Path(__file__).with_name("values_only_child.py")
_MOST_SECONDS = 300
_VALUES_ONLY = Doubt(
    "This .xls file has a flaw, so only its values could be read, and no merged cells, formats "
    "or errors such as #N/A: if it has any, save it from Excel as .xlsx."
)


def read_values_only(data: bytes, facts: list[WorksheetFacts], progress: Progress) -> list[Sheet]:
    lines = _run_child(data).splitlines()
    found: list[tuple[WorksheetFacts, SheetBuilder]] = []
    first_row = 0
    for at, line in enumerate(map(json.loads, lines)):
        if isinstance(line, dict):
            own = facts[len(found)] if len(found) < len(facts) else WorksheetFacts("")
            found.append((replace(own, name=line["name"], hidden=line["hidden"]), SheetBuilder()))
            first_row = at + 1
            progress(at / len(lines))
            continue
        for column, value in line:
            found[-1][1].add(at - first_row, column, *_value(value))
    sheets = (finish(cells.build(), layout) for layout, cells in found)
    return counted_in(replace(sheet, doubts=(*sheet.doubts, _VALUES_ONLY)) for sheet in sheets)


def _run_child(data: bytes) -> bytes:
    command = [sys.executable, str(_CHILD)]
    try:
        return subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True
        ).stdout
    except subprocess.SubprocessError as error:
        raise UnreadableInput(DAMAGED) from error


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
