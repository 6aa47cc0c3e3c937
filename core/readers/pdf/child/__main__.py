"""Takes a PDF on standard input.

`read MOST SHARE` prints the number of pages and of processes that are to share them, and then, if
there are MOST at most, a line of JSON for each page of its share. `draw N` writes page N's pixels.

A page is turned so that most of its text stands upright, and is measured in points from the
top left corner.
"""

import json
import sys
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .boxes import Corners, flipped, turned
from .damage import damaged_pages, has_lost_its_contents
from .letters import letters_to_runs, usual_turn
from .objects import objects_on
from .sight import annotations_on, unseen_letters

MOST_MEMORY_BYTES = 2 * 1024**3
LOCKED = 3  # an exit status
FEW_PAGES = 30  # are read before a second process has started
PICTURE_PIXELS = 1400  # along the longer side

_TYPED_IN = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    data = sys.stdin.buffer.read()
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        sys.exit(LOCKED if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY) else 1)
    document.init_forms()
    if sys.argv[1] == "draw":
        _draw(_with_form_filled(document, int(sys.argv[2]) - 1)[0])
        return
    most, share = map(int, sys.argv[2:])
    shares = 1 if len(document) <= FEW_PAGES else 2
    print(len(document), shares, flush=True)
    numbers = range(share, len(document) if len(document) <= most else 0, shares)
    damaged = damaged_pages(document, data, numbers)
    for index in numbers:
        try:
            page, annotations = _with_form_filled(document, index)
            drawn = _read(page, annotations)
            if not raw.FPDFPage_CountObjects(page) and has_lost_its_contents(document, index):
                damaged.add(index)
            page.close()
        except pdfium.PdfiumError:
            drawn = {"damaged": True}
        print(json.dumps({"damaged": index in damaged} | drawn), flush=True)


def _with_form_filled(document: Any, index: int) -> tuple[Any, list[tuple[int, Corners]]]:
    """What was typed into a page is no part of its text until the page is flattened."""
    page = document[index]
    annotations = annotations_on(page)
    if any(kind in _TYPED_IN for kind, _ in annotations):
        page.render(0.05)  # gives a look to the annotations that store none, or they would go
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = document[index]
    return page, annotations


def _draw(page: Any) -> None:
    page.set_rotation(90 * usual_turn(page.get_textpage()))
    bitmap = page.render(PICTURE_PIXELS / max(page.get_size()), rev_byteorder=True)
    shape = json.dumps([bitmap.height, bitmap.stride, bitmap.width, bitmap.n_channels])
    sys.stdout.buffer.write(shape.encode() + b"\n" + bytes(bitmap.buffer))


def _read(page: Any, annotations: list[tuple[int, Corners]]) -> dict[str, object]:
    text = page.get_textpage()
    turn = usual_turn(text)
    left, top, right, bottom = turned(flipped(*page.get_bbox()), turn)

    def placed(box: Corners, already: int = 0) -> list[float]:
        a, b, c, d = turned(box, turn - already)
        return [round(a - left, 2), round(b - top, 2), round(c - left, 2), round(d - top, 2)]

    objects = objects_on(page)
    unseen = unseen_letters(page, text, objects, annotations)
    runs = []
    for run in letters_to_runs(text, unseen, objects.shapes["line"]):
        its_turn = -1 if run.turn is None else (run.turn - turn) % 4
        runs.append([run.text, *placed(run.box, run.turn or 0), its_turn, *run[3:]])
    shapes = {kind: list(map(placed, boxes)) for kind, boxes in objects.shapes.items()}
    return {"width": right - left, "height": bottom - top, "runs": runs, **shapes}


if __name__ == "__main__":
    main()
