"""Tick boxes from Excel's Developer tab, which float above the cells in a drawing of their own."""

import html
import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...model.doubt import Doubt
from ...model.phrases import counted
from ...model.places import Box, cell_name
from ...model.sheet import Kind, Sheet
from ..worksheet import Place

# The drawing is not always well-formed XML, so it is searched and not parsed.
_SHAPE = re.compile(r"<v:shape\s.*?</v:shape>", re.DOTALL)
_IS_A_BOX = re.compile(r"""ObjectType=["'](?:Checkbox|Radio)""")
_ANCHOR = re.compile(r"Anchor>\s*" + r",\s*".join([r"(\d{1,7})"] * 8))
_TICKED = re.compile(r"Checked>\s*1")
_CAPTION = re.compile(r"<v:textbox.*</v:textbox>", re.DOTALL)
_TAG = re.compile(r"<[^>]*>")
_NO_CAPTION = re.compile(r"(?:Check Box|Option Button) \d+")
# It is hidden, or it writes its state into a cell of this sheet, which is read as any other.
_NOT_TO_READ = re.compile(r"visibility:\s*hidden|FmlaLink>[^!<]+<")
_ROW_PIXELS, _COLUMN_PIXELS, _PIXELS_TO_THE_TICK = 20, 64, 10  # as Excel has them by default


class TickBox(NamedTuple):
    place: Place
    ticked: bool
    caption: str


def tick_boxes(drawing: bytes) -> list[TickBox]:
    if b"Checkbox" not in drawing and b"Radio" not in drawing:
        return []  # most drawings hold only comments
    found = []
    for shape in _SHAPE.findall(drawing.decode(errors="replace")):
        anchor, words = _ANCHOR.search(shape), _CAPTION.search(shape)
        if anchor and _IS_A_BOX.search(shape) and not _NOT_TO_READ.search(shape):
            caption = " ".join(html.unescape(_TAG.sub("", words[0] if words else "")).split())
            caption = "" if _NO_CAPTION.fullmatch(caption) else caption
            place = _place(*map(int, anchor.groups()))
            found.append(TickBox(place, bool(_TICKED.search(shape)), caption))
    return found


def _place(
    left: int, indent: int, top: int, drop: int, right: int, _: int, bottom: int, reach: int
) -> Place:
    """The tick stands half-way down the left edge. Each corner is a cell, and pixels into it."""
    middle = (top + bottom + min(drop / _ROW_PIXELS, 0.99) + min(reach / _ROW_PIXELS, 0.99)) / 2
    starts_early = right > left + 1 and indent + _PIXELS_TO_THE_TICK > _COLUMN_PIXELS
    return int(middle), left + starts_early


def with_tick_boxes(cells: Sheet, boxes: list[TickBox]) -> Sheet:
    """A lone box in an empty cell is TRUE or FALSE; any other is ☑ or ☐ with the words beside it.

    The new cells come last, so each takes the place of what its slot held.
    """
    if not boxes:
        return cells
    by_place: dict[Place, list[TickBox]] = defaultdict(list)
    for box in boxes:
        by_place[box.place].append(box)
    under = np.flatnonzero(np.isin(cells.row, [row for row, _ in by_place])).astype(np.int32)
    slots = zip(cells.row[under].tolist(), cells.column[under].tolist(), strict=True)
    held = dict(zip(slots, cells.shown(under), strict=True))
    words = [
        " ".join([*(f"{'☐☑'[box.ticked]} {box.caption}" for box in some), held.get(place, "")])
        for place, some in by_place.items()
    ]
    texts = np.array([" ".join(text.split()) for text in words], object)
    alone, ticked = np.isin(texts, ["☐", "☑"]), texts == "☑"
    rows, columns = np.array(list(by_place), np.int32).T
    text_ids = np.where(alone, 0, len(cells.texts) + np.arange(len(texts))).astype(np.int32)
    first = min(by_place)
    remark = Doubt(
        f"{counted(len(boxes), 'tick box', 'tick boxes')} floated above this sheet, and each was "
        f"read into the cell under it, from {cell_name(*first)} on: check that they fit.",
        Box(first[0], int(columns.min()), int(rows.max()), int(columns.max())),
    )
    return replace(
        cells,
        row=np.append(cells.row, rows),
        column=np.append(cells.column, columns),
        kind=np.append(cells.kind, np.where(alone, Kind.BOOLEAN, Kind.TEXT).astype(np.uint8)),
        number=np.append(cells.number, ticked),
        text_id=np.append(cells.text_id, text_ids),
        texts=pa.concat_arrays([cells.texts, pa.array(texts, pa.large_string())]),
        style_id=np.append(cells.style_id, np.zeros_like(rows)),
        doubts=(remark,),
    )
