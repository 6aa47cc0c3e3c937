"""The part of a person's own table that is worth stepping through: where its merges are."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..model.draft import Draft
from ..model.grid import merge_starts, merges_within, slots
from ..model.places import Box
from ..model.sheet import Ints, Sheet
from ..readers.placement import Span
from .written import MAX_SLOTS_SHOWN, Group, Written, WrittenCell, rewritten, slots_of

ROWS, COLUMNS = 12, 8  # shown, unless whole merges need more
LONGEST_TEXT = 60


class Excerpt(NamedTuple):
    table: Written
    place: Box  # on the sheet
    cut: list[Box]  # the merges that it shows only a part of
    merges: int  # in the whole table


def excerpt_of(found: Draft) -> Excerpt:
    """`found` is a table that is still merged."""
    sheet, region = found.sheet, found.region
    boxes = np.hstack([sheet.spans[:, :2], sheet.spans[:, :2] + sheet.spans[:, 2:] - 1])
    here = _reaching(boxes, region)
    filled = sheet.kinds(merge_starts(sheet)) > 0
    # A merge over several rows of data teaches most, and one without a value least.
    tall = filled & (sheet.spans[:, 2] > 1)
    wanted = (boxes[here & kind] for kind in (tall, filled, here))
    best = next((Box(*min(some.tolist())) for some in wanted if len(some)), None)
    place = _window(region, best, boxes, from_the_left=not sheet.stores_types)
    shown = (Box(*box) for box in boxes[_reaching(boxes, place)].tolist())
    cut = [box for box in shown if box.union(place) != place]
    return Excerpt(_written(sheet, place), place, cut, int(here.sum()))


def _reaching(boxes: Ints, place: Box) -> np.ndarray:
    top, left, bottom, right = boxes.T
    rows_meet = (top <= place.bottom) & (bottom >= place.top)
    return np.asarray(rows_meet & (left <= place.right) & (right >= place.left))


def _window(region: Box, merge: Box | None, boxes: Ints, from_the_left: bool) -> Box:
    """The largest that holds the merge and cuts none, if one is small enough.

    HTML is placed from each row's first column, so there the window starts at the left if it can.
    """
    top, left, right = region.top, 0 if from_the_left else region.left, 0
    if merge:
        top = top if merge.top < top + ROWS - 1 else merge.top - 1
        reach = MAX_SLOTS_SHOWN // ROWS if from_the_left else COLUMNS
        left, right = left if merge.left < left + reach else merge.left - 1, merge.left
    right = min(max(right, left + COLUMNS - 1), region.right)
    largest = Box(top, left, min(top + ROWS - 1, region.bottom), right)
    for bottom in range(largest.bottom, max(merge.top if merge else top, top) - 1, -1):
        window = largest._replace(bottom=bottom)
        while _size(window) <= MAX_SLOTS_SHOWN:
            touched = (Box(*box) for box in boxes[_reaching(boxes, window)].tolist())
            if (grown := reduce(Box.union, touched, window)) == window:
                return window
            window = grown
    return largest


def _size(box: Box) -> int:
    return (box.bottom - box.top + 1) * (box.right - box.left + 1)


def _written(sheet: Sheet, place: Box) -> Written:
    rows = np.arange(place.top, place.bottom + 1, dtype=np.int32)
    columns = np.arange(place.left, place.right + 1, dtype=np.int32)
    ids = slots(sheet, rows, columns)

    def cell(source: int, span: Span) -> WrittenCell:
        text = " ".join(sheet.shown(np.array([source], np.int32))[0].split())
        text = text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"
        return WrittenCell(text, span, th=source >= 0 and sheet.styles[sheet.style_id[source]].th)

    every = slots_of(Box(0, 0, len(rows) - 1, len(columns) - 1))
    cells = {slot: cell(int(ids[slot]), Span()) for slot in every}
    boxes, starts = merges_within(sheet, rows, columns)
    for (top, left, bottom, right), start in zip(boxes.tolist(), starts.tolist(), strict=True):
        cells[top, left] = cell(start, Span(bottom - top, right - left))
    table = rewritten(Written([Group("tbody", [[] for _ in rows])]), cells)
    return replace(table, corner=(place.top, place.left))
