"""The letters that nobody can see: blacked out, covered, invisible or on a layer that is off.

Text that may be such is put to the test: the page is drawn with it and without, and a letter that
changes no pixel is unseen. Most pages have no such text, and are not drawn.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, repeat
from typing import Any

import pypdfium2.raw as raw

from . import calls
from .boxes import Corners, around, flipped, inset, overlap
from .letters import BLACKED_OUT, HIDDEN, SEEN
from .objects import Colour, Drawn, PageObjects, clip_boxes

_SCALE, _MOST_PIXELS = 2, 3000  # pixels a point, and along a side
_FAINT = 10  # of 255: a smaller change of a pixel doesn't show
_DARK = 70  # of 255
_ALIKE = 64  # of 255, in each channel: text on such paint may not show
_BAND = 24  # points: the height of the strips in which things are looked up
_MOST_LAYERS = 4  # of text on text, that are told apart
_WHITE: Colour = (255, 255, 255, 255)
_INVISIBLE = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_NO_COVER = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def annotations_on(page: Any) -> list[tuple[int, Corners]]:
    """The kind and the place of each that may cover text."""
    found, rect, quad = [], raw.FS_RECTF(), raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        one = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(one)
        raw.FPDFAnnot_GetRect(one, rect)
        outlines = [[(rect.left, rect.top), (rect.right, rect.bottom)]]
        if kind == raw.FPDF_ANNOT_REDACT and (count := raw.FPDFAnnot_CountAttachmentPoints(one)):
            outlines = [
                [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
                for at in range(count)
                if raw.FPDFAnnot_GetAttachmentPoints(one, at, quad)
            ] or outlines
        raw.FPDFPage_CloseAnnot(one)
        if kind not in _NO_COVER:
            found += [(kind, around([(x, -y, x, -y) for x, y in each])) for each in outlines]
    return found


class Strips:
    """Finds the things that overlap a box, without looking at all of them."""

    def __init__(self, things: Iterable[Drawn], page: Corners) -> None:
        self._page, self._strips = page, defaultdict[int, list[Drawn]](list)
        for one in things:
            self.add(one)

    def add(self, one: Drawn) -> None:
        for strip in self._of(one.box):
            self._strips[strip].append(one)

    def at(self, box: Corners) -> Iterator[Drawn]:
        return (one for at in self._of(box) for one in self._strips[at] if overlap(one.box, box))

    def _of(self, box: Corners) -> range:
        top, bottom = max(box[1], self._page[1]), min(box[3], self._page[3])
        return range(int(top // _BAND), int(bottom // _BAND) + 1)


class Picture:
    """A part of the page as it is drawn now, in shades of grey."""

    def __init__(self, page: Any, part: Corners) -> None:
        left, top, right, bottom = flipped(*page.get_bbox())
        self._scale = scale = min(_SCALE, _MOST_PIXELS / max(right - left, bottom - top, 1))
        x, y = int((max(part[0], left) - left) * scale), int((max(part[1], top) - top) * scale)
        self._left, self._top = left + x / scale, top + y / scale
        self._width = width = max(int((min(part[2], right) - self._left) * scale), 0) + 2
        self._height = height = max(int((min(part[3], bottom) - self._top) * scale), 0) + 2
        pixels = ctypes.create_string_buffer(b"\xff" * (width * height))
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_Gray, pixels, width)
        size = round((right - left) * scale), round((bottom - top) * scale)
        raw.FPDF_RenderPageBitmap(bitmap, page, -x, -y, *size, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        self._pixels = pixels.raw

    def at(self, box: Corners) -> bytes:
        left, right = (int((edge - self._left) * self._scale) for edge in box[::2])
        top, bottom = (int((edge - self._top) * self._scale) for edge in box[1::2])
        left, right = max(left, 0), max(min(right + 1, self._width), 0)
        rows = range(max(top, 0) * self._width, min(bottom + 1, self._height) * self._width)
        return b"".join([self._pixels[at + left : at + right] for at in rows[:: self._width]])


def unseen_letters(
    page: Any, text: Any, objects: PageObjects, annotations: list[tuple[int, Corners]]
) -> dict[int, int]:
    """HIDDEN or BLACKED_OUT, by the letter's index in the page's text."""
    whole = flipped(*page.get_bbox())
    on_top = len(objects.texts) + len(objects.paint)
    covers = [*objects.paint, *(Drawn(on_top, box, None) for _, box in annotations)]
    paint = Strips(covers, whole)
    suspects = [one for one in objects.texts if _may_be_unseen(one, paint)]
    if not suspects:
        return {}
    letters = _letters_of(text, objects.texts)
    layers = _layers(suspects, objects.texts, letters, whole)
    if not layers:
        return {}
    page.set_rotation(0)
    part = around([one.box for layer in layers for one in layer])
    pictures = [Picture(page, part)]
    for layer in layers:
        for address in (address for one in layer for address in one.addresses):
            raw.FPDFPageObj_SetIsActive(calls.handle_at(address), False)
        pictures.append(Picture(page, part))
    unseen: dict[int, int] = {}
    for layer, (before, after) in zip(layers, pairwise(pictures), strict=True):
        for one in layer:
            unseen |= _unseen_in(one, letters[one.order], (before, after, pictures[-1]), paint)
    for one in _recognised(suspects, letters, unseen, objects, pictures[-1]):
        own = {at: unseen.pop(at, SEEN) for at in letters[one.order]}
        # One dark place is a thick stroke of the pictured letter, and two are a black box.
        for pair in pairwise(own):
            if own[pair[0]] == own[pair[1]] == BLACKED_OUT:
                unseen |= dict.fromkeys(pair, BLACKED_OUT)
    # A mark for redaction that was never applied shows only as a frame.
    for marked in (box for kind, box in annotations if kind == raw.FPDF_ANNOT_REDACT):
        for boxes in letters.values():
            unseen |= {
                at: BLACKED_OUT for at, box in boxes.items() if overlap(inset(box, 0.4), marked)
            }
    return unseen


def _may_be_unseen(text: Drawn, paint: Strips) -> bool:
    colour, box = text.colour, inset(text.box, 0.02)
    if text.is_nested or colour is None or colour[3] < _ALIKE or _alike(colour, _WHITE):
        return True
    for other in paint.at(box):
        is_bar = other.box[3] - other.box[1] < 4 * (box[3] - box[1])
        if other.order > text.order or (_alike(colour, other.colour) if other.colour else is_bar):
            return True
    first = calls.handle_at(text.addresses[0])
    return (
        text.mode != raw.FPDF_TEXTRENDERMODE_FILL
        or _is_on_a_layer(first)
        or not all(overlap(inset(box, 0.1), clip) for clip in clip_boxes(first))
    )


def _alike(one: Colour, other: Colour) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) < _ALIKE


_NAME, _LENGTH = (ctypes.c_ushort * 3)(), ctypes.c_ulong()


def _is_on_a_layer(handle: Any) -> bool:
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(handle, index), _NAME, 6, _LENGTH)
        if _LENGTH.value == 6 and bytes(_NAME) == "OC\0".encode("utf-16-le"):
            return True
    return False


def _letters_of(text: Any, objects: list[Drawn]) -> dict[int, dict[int, Corners]]:
    """By each object's order: the box around the ink of each of its letters."""
    orders = {address: one.order for one in objects for address in one.addresses}
    found: dict[int, dict[int, Corners]] = {one.order: {} for one in objects}
    owners = map(calls.letter_object, repeat(calls.address_of(text.raw)), range(text.count_chars()))
    for index, owner in enumerate(owners):
        if owner in orders and raw.FPDFText_GetUnicode(text, index) not in (0x20, 0xA0, 0xA, 0xD):
            found[orders[owner]][index] = flipped(*text.get_charbox(index))
    return found


def _layers(
    suspects: list[Drawn], texts: list[Drawn], letters: dict[int, dict[int, Corners]], page: Corners
) -> list[list[Drawn]]:
    """They and the text at their places, from the top down: new text mustn't pass for the old."""
    everything = Strips(texts, page)
    near = {other.order: other for one in suspects for other in everything.at(inset(one.box, 0.3))}
    near |= {one.order: one for one in suspects}
    layers: list[list[Drawn]] = [[] for _ in range(_MOST_LAYERS)]
    depths: dict[int, int] = {}
    for order, one in sorted(near.items(), reverse=True):
        if not letters[order]:
            continue
        others = list(everything.at(inset(one.box, 0.3)))
        deepest = max((depths.get(other.order, -1) for other in others), default=-1)
        depths[order] = min(deepest + 1, _MOST_LAYERS - 1)
        # PDFium gives no letters for a text that repeats another in its place.
        copies = [at for other in others if not letters[other.order] for at in other.addresses]
        layers[depths[order]].append(one._replace(addresses=[*one.addresses, *copies]))
    return list(filter(None, layers))


def _unseen_in(
    text: Drawn, letters: dict[int, Corners], pictures: tuple[Picture, ...], paint: Strips
) -> dict[int, int]:
    """The pictures are with this text, without it, and without any."""
    before, after, bare = pictures

    def changes(box: Corners) -> bool:
        old, new = before.at(box), after.at(box)
        return old != new and any(abs(a - b) > _FAINT for a, b in zip(old, new, strict=True))

    def sight(box: Corners) -> int:
        # A black box often leaves the tops and tails of its letters showing.
        core = inset(box, 0.2)
        if changes(core):
            return SEEN
        if max(bare.at(core), default=255) < _DARK:
            is_pale = text.colour is not None and min(text.colour[:3]) > 2 * _DARK
            return SEEN if is_pale and changes(box) else BLACKED_OUT
        return SEEN if changes(box) else HIDDEN

    sights = {at: sight(box) for at, box in letters.items()}
    unseen = {at: one for at, one in sights.items() if one != SEEN}
    if SEEN not in sights.values():
        return unseen
    # The end of a text that is too long for its cell is cut off, but is no secret.
    return {
        at: one
        for at, one in unseen.items()
        if one == BLACKED_OUT
        or any(other.order > text.order for other in paint.at(inset(letters[at], 0.4)))
    }


def _recognised(
    texts: list[Drawn],
    letters: dict[int, dict[int, Corners]],
    unseen: dict[int, int],
    objects: PageObjects,
    bare: Picture,
) -> list[Drawn]:
    """Unseen text that spells out a picture of itself: in a scan, or where letters are drawings."""

    def has_ink(text: Drawn) -> bool:
        boxes = [box for at, box in letters[text.order].items() if unseen.get(at) == HIDDEN]
        inked = sum(max(one) - min(one) > _ALIKE for one in map(bare.at, boxes) if one)
        return 2 * inked > len(boxes)

    def is_traced(box: Corners) -> bool:
        frame = inset(box, -0.25)
        inner = [one.box for one in objects.paint if around([frame, one.box]) == frame]
        return sum(one[2] - one[0] for one in inner) > (box[2] - box[0]) / 2

    hidden = [one for one in texts if any(unseen.get(at) == HIDDEN for at in letters[one.order])]
    is_scan = 2 * len(hidden) > len(objects.texts)

    def is_scanned(text: Drawn) -> bool:
        on_picture = any(overlap(text.box, image) for image in objects.shapes["image"])
        return on_picture and (is_scan or text.mode in _INVISIBLE)

    return [one for one in hidden if has_ink(one) and (is_scanned(one) or is_traced(one.box))]
