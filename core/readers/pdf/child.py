"""Run as a program by pages.py, since PDFium is not safe in threads and can crash.

It takes a PDF on standard input. `read N` prints the number of pages and then, if that is N at
most, a line of JSON for each; `draw N` writes the pixels of page N. It imports nothing of ours,
so that it starts quickly.

A page is turned so that most of its text stands upright, and is measured in points from the
top left corner.
"""

import ctypes
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

MOST_MEMORY_BYTES = 2 * 1024**3
LOCKED = 3  # an exit status
PICTURE_PIXELS = 1400  # along the longer side

Corners = tuple[float, float, float, float]
Point = tuple[float, float]

_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx", re.IGNORECASE)
_TOUCHING = 0.12  # of the font's size: letters further apart are two runs
_ASKEW = 0.6  # points by which the ends of a straight rule may differ
_HYPHENS = {0x2: "-", 0xFFFE: "-", 0xAD: "-"}  # as PDFium reports one at the end of a line


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    task, number = sys.argv[1], int(sys.argv[2])
    try:
        document = pdfium.PdfDocument(sys.stdin.buffer.read())
    except pdfium.PdfiumError as error:
        sys.exit(LOCKED if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else 1)
    if task == "draw":
        _draw(document[number - 1])
        return
    print(len(document), flush=True)
    if len(document) <= number:
        for page in document:
            print(json.dumps(_read(page)), flush=True)
            page.close()


def _draw(page: Any) -> None:
    page.set_rotation(90 * _usual_turn(page.get_textpage()))
    bitmap = page.render(PICTURE_PIXELS / max(page.get_size()), rev_byteorder=True)
    shape = json.dumps([bitmap.height, bitmap.stride, bitmap.width, bitmap.n_channels])
    sys.stdout.buffer.write(shape.encode() + b"\n" + bytes(bitmap.buffer))


def _read(page: Any) -> dict[str, object]:
    text = page.get_textpage()
    turn = _usual_turn(text)
    left, top, right, bottom = _turned(_flipped(*page.get_bbox()), turn)

    def placed(box: Corners, already: int = 0) -> list[float]:
        a, b, c, d = _turned(box, turn - already)
        return [round(edge, 2) for edge in (a - left, b - top, c - left, d - top)]

    shapes: dict[str, list[list[float]]] = {
        kind: [] for kind in ("line", "white", "fill", "curve", "image")
    }
    for kind, box in _shapes(page, pdfium.PdfMatrix()):
        shapes[kind].append(placed(box))
    runs = _runs(text)
    for run in runs:
        run["box"], run["turn"] = placed(run["box"], run["turn"]), (run["turn"] - turn) % 4
    return {"width": right - left, "height": bottom - top, "runs": runs, **shapes}


def _flipped(left: float, bottom: float, right: float, top: float) -> Corners:
    return left, -top, right, -bottom


def _turned(box: Corners, quarters: int) -> Corners:
    """Clockwise about the origin."""
    for _ in range(quarters % 4):
        box = -box[3], box[0], -box[1], box[2]
    return box


def _direction(text: Any, index: int) -> tuple[int | None, float]:
    """The quarter turns that set a letter upright, or None for a slanted one, and its size."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    return (round(quarters) % 4 if abs(quarters - round(quarters)) < 0.05 else None), size


def _usual_turn(text: Any) -> int:
    sample = (
        at for at in range(0, text.count_chars(), 7) if not raw.FPDFText_IsGenerated(text, at)
    )
    turns = Counter(_direction(text, at)[0] or 0 for at in sample)
    return max(turns, key=turns.__getitem__, default=0)


def _runs(page_text: Any) -> list[dict[str, Any]]:
    """Letters that touch, in the order in which they are drawn. Each box is set upright."""
    text, runs = page_text.raw, list[dict[str, Any]]()
    rectangle, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    font_name = ctypes.create_string_buffer(256)
    spaces, owner, turn, size, font = 0, b"", None, 0.0, b""
    for index in range(page_text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = _HYPHENS.get(code) or chr(code if 0 < code <= sys.maxunicode else 0xFFFD)
        if letter.isspace():
            spaces += not raw.FPDFText_IsGenerated(text, index)
            continue
        if owner != (owner := bytes(raw.FPDFText_GetTextObject(text, index))):
            turn, size = _direction(text, index)
            raw.FPDFText_GetFontInfo(text, index, font_name, len(font_name), None)
            font = font_name.value
        if turn is None:
            continue  # a watermark, or a label on a chart
        raw.FPDFText_GetLooseCharBox(text, index, rectangle)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        box = _flipped(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        left, top, right, bottom = _turned(box, turn)
        base = _turned((x.value, -y.value, x.value, -y.value), turn)[1]
        # A font's own height is often far off, and so is the size of a bitmap font.
        em = max(size if size > (bottom - top) / 4 else bottom - top, 0.1)
        top, bottom = base - 0.8 * em, base + 0.2 * em
        last = runs[-1] if runs and runs[-1]["turn"] == turn else None
        gap = rise = None
        if last:
            start, high, end, low = last["box"]
            gap, rise = max(left - end, start - right), low - bottom
            if not spaces and abs(rise) < 0.1 * em and -em < gap < _TOUCHING * em:
                last["text"] += letter
                last["box"] = min(start, left), high, max(end, right), low
                continue
        run = {"text": letter, "box": (left, top, right, bottom), "turn": turn, "size": em}
        looks = {"bold": bool(_BOLD.search(font)), "font": font.decode("latin-1")}
        runs.append(run | looks | {"spaces": spaces, "gap": gap, "rise": rise})
        spaces = 0
    return runs


def _shapes(holder: Any, outer: Any, form: Any = None) -> Iterator[tuple[str, Corners]]:
    """Straight strokes, dark or white; filled rectangles; images; the rest as "curve"."""
    for one in holder.get_objects(max_depth=1, form=form):
        if one.type == raw.FPDF_PAGEOBJ_FORM:
            yield from _shapes(holder, one.get_matrix().multiply(outer), one)
        elif one.type == raw.FPDF_PAGEOBJ_IMAGE:
            yield "image", _flipped(*outer.on_rect(*one.get_bounds()))
        elif one.type == raw.FPDF_PAGEOBJ_PATH:
            yield from _path_shapes(one.raw, one.get_matrix().multiply(outer))


def _path_shapes(path: Any, matrix: Any) -> Iterator[tuple[str, Corners]]:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    unfilled = not filled.value or _is_white(path, raw.FPDFPageObj_GetFillColor)
    stroke = "white" if _is_white(path, raw.FPDFPageObj_GetStrokeColor) else "line"
    for points in _outlines(path, matrix):
        sides = [_around([a, b]) for (a, _), (b, bent) in pairwise(points) if not bent]
        straight = [side for side in sides if _thickness(side) < _ASKEW]
        whole = _around([point for point, _ in points])
        if stroked.value:
            yield from ((stroke, side) for side in straight)
        if filled.value and _thickness(whole) < 3:
            yield "white" if unfilled else "line", whole
        elif len(straight) < len(points) - 1:
            yield "curve", whole
        elif not unfilled:
            yield "fill", whole


def _is_white(path: Any, get_colour: Any) -> bool:
    red, green, blue, alpha = colour = [ctypes.c_uint() for _ in range(4)]
    return get_colour(path, *colour) and (
        min(red.value, green.value, blue.value) > 252 or not alpha.value
    )


def _outlines(path: Any, matrix: Any) -> list[list[tuple[Point, bool]]]:
    """The points of each unbroken part of a path, and whether a curve leads to each."""
    outlines: list[list[tuple[Point, bool]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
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


def _around(points: list[Point]) -> Corners:
    xs, ys = zip(*points, strict=True)
    return _flipped(min(xs), min(ys), max(xs), max(ys))


def _thickness(box: Corners) -> float:
    return min(box[2] - box[0], box[3] - box[1])


if __name__ == "__main__":
    main()
