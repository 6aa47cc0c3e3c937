"""What a page draws, in its order: the shapes that may be rules, and where text and paint lie."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from . import calls
from .boxes import Corners, around, flipped

Point = tuple[float, float]
Colour = tuple[int, int, int, int]  # the last is its opacity

_ASKEW = 0.6  # points by which the ends of a straight rule may differ
_NEAR = 8  # points between text objects that are taken together
_THIN = 3  # points: a thicker shape is no rule, and can cover text

# Where PDFium puts its answers.
_FLOATS = [ctypes.c_float() for _ in range(2)]
_CHANNELS = [ctypes.c_uint() for _ in range(4)]
_FILLED, _STROKED = ctypes.c_int(), ctypes.c_int()


class Drawn(NamedTuple):
    order: int
    box: Corners
    colour: Colour | None  # None for a picture or a pattern
    addresses: Sequence[int] = ()  # of text objects that follow each other and are drawn alike
    mode: int = raw.FPDF_TEXTRENDERMODE_FILL
    is_nested: bool = False  # in a form object, which may be clipped or hidden as a whole


@dataclass
class PageObjects:
    texts: list[Drawn] = field(default_factory=list)
    paint: list[Drawn] = field(default_factory=list)
    # Straight strokes, dark or white; filled rectangles; other drawings; pictures.
    shapes: dict[str, list[Corners]] = field(
        default_factory=lambda: {kind: [] for kind in ("line", "white", "fill", "curve", "image")}
    )


def objects_on(page: Any) -> PageObjects:
    found, indices = PageObjects(), range(raw.FPDFPage_CountObjects(page))
    _collect(list(map(calls.page_object, repeat(calls.address_of(page.raw)), indices)), None, found)
    return found


def _collect(addresses: list[int], outer: Any, found: PageObjects) -> None:
    edges = calls.fours(calls.object_box, ctypes.c_float, len(addresses), addresses)
    edges = [outer.on_rect(*each) for each in edges] if outer else edges
    colours = calls.fours(calls.fill_colour, ctypes.c_uint, len(addresses), addresses)
    modes, marks = map(calls.text_mode, addresses), map(calls.first_mark, addresses, repeat(0))
    stop = 0
    for (mode, colour, _), alike in groupby(zip(modes, colours, marks, strict=True)):
        start, stop = stop, stop + len(list(alike))
        if mode == raw.FPDF_TEXTRENDERMODE_UNKNOWN:
            for at in range(start, stop):
                _add_drawing(addresses[at], flipped(*edges[at]), colour, outer, found)
            continue
        for own, box in _stretches(edges, start, stop):
            order = len(found.texts) + len(found.paint)
            found.texts.append(Drawn(order, box, colour, addresses[own], mode, outer is not None))


def _stretches(edges: list[Corners], start: int, stop: int) -> Iterator[tuple[slice, Corners]]:
    """Text objects that go on along a line."""
    gaps = [
        at
        for at, (last, one) in enumerate(pairwise(edges[start:stop]), start + 1)
        if not (-_NEAR < one[0] - last[2] < _NEAR and -_NEAR < one[1] - last[1] < _NEAR)
    ]
    for first, end in pairwise([start, *gaps, stop]):
        yield slice(first, end), flipped(*around(edges[first:end]))


def _add_drawing(address: int, box: Corners, fill: Colour, outer: Any, found: PageObjects) -> None:
    kind, colour, covers = calls.object_kind(address), None, True
    if kind == raw.FPDF_PAGEOBJ_FORM:
        handle = calls.handle_at(address)
        indices = range(raw.FPDFFormObj_CountObjects(handle))
        _collect(
            list(map(calls.form_object, repeat(address), indices)), _matrix(handle, outer), found
        )
        return
    if kind == raw.FPDF_PAGEOBJ_IMAGE:
        found.shapes["image"].append(box)
    elif kind == raw.FPDF_PAGEOBJ_PATH:
        colour, covers = _add_path(calls.handle_at(address), box, fill, outer, found.shapes)
    if covers:
        found.paint.append(Drawn(len(found.texts) + len(found.paint), box, colour))


def _matrix(handle: Any, outer: Any) -> Any:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix.multiply(outer) if outer else matrix


def _is_white(colour: Colour) -> bool:
    return min(colour[:3]) > 252 or not colour[3]


def _add_path(
    path: Any, box: Corners, fill: Colour, outer: Any, shapes: dict[str, list[Corners]]
) -> tuple[Colour | None, bool]:
    """Gives its colour, and whether it is broad enough to hide text."""
    raw.FPDFPath_GetDrawMode(path, _FILLED, _STROKED)
    filled, stroked = _FILLED.value, _STROKED.value
    unfilled = not filled or _is_white(fill)
    if filled and not stroked and _thickness(box) < _THIN and raw.FPDFPath_CountSegments(path) < 7:
        shapes["white" if unfilled else "line"].append(box)  # most rules are drawn so
        return fill, False
    red, green, blue, alpha = _CHANNELS
    has_ink = raw.FPDFPageObj_GetStrokeColor(path, *_CHANNELS)
    ink = (red.value, green.value, blue.value, alpha.value) if has_ink else (0, 0, 0, 255)
    matrix = _matrix(path, outer)
    for points in _outlines(path, matrix):
        sides = [_around([a, b]) for (a, _), (b, bent) in pairwise(points) if not bent]
        straight = [side for side in sides if _thickness(side) < _ASKEW]
        whole = _around([point for point, _ in points])
        if stroked:
            shapes["white" if _is_white(ink) else "line"] += straight
        if filled and _thickness(whole) < _THIN:
            shapes["white" if unfilled else "line"].append(whole)
        elif len(straight) < len(points) - 1:
            shapes["curve"].append(whole)
        elif not unfilled:
            shapes["fill"].append(whole)
    if filled:
        return fill, _thickness(box) >= _THIN
    raw.FPDFPageObj_GetStrokeWidth(path, _FLOATS[0])
    return ink, _FLOATS[0].value * max(map(abs, matrix.get()[:4])) >= _THIN


def _outlines(path: Any, matrix: Any) -> list[list[tuple[Point, bool]]]:
    """The points of each unbroken part of a path, and whether a curve leads to each."""
    outlines: list[list[tuple[Point, bool]]] = []
    x, y = _FLOATS
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        outlines[-1].append((matrix.on_point(x.value, y.value), kind == raw.FPDF_SEGMENT_BEZIERTO))
        if raw.FPDFPathSegment_GetClose(segment):
            outlines[-1].append((outlines[-1][0][0], False))
    return [outline for outline in outlines if len(outline) > 1]


def clip_boxes(handle: Any) -> Iterator[Corners]:
    """Around each path that an object is clipped to."""
    clip, (x, y) = raw.FPDFPageObj_GetClipPath(handle), _FLOATS
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        for index in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            points.append((x.value, y.value))
        yield _around(points or [(0, 0)])


def _around(points: list[Point]) -> Corners:
    return around([(x, -y, x, -y) for x, y in points])


def _thickness(box: Corners) -> float:
    return min(box[2] - box[0], box[3] - box[1])
