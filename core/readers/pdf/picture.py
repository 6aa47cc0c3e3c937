"""A page's picture with a table outlined, so that a person can check what was read."""

import json
import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from ...model.sheet import PagePart
from .process import child_output

_OUTLINE = (230, 80, 0)
_PADDING, _THICKNESS = 5, 4  # pixels


def page_picture(data: bytes, part: PagePart) -> bytes:
    """A PNG of the part's page in the PDF `data`, paled outside it. Raises UnreadableInput."""
    with child_output(data, "draw", part.page) as output:
        shape, drawn = output.readline(), output.read()
    height, stride, width, channels = json.loads(shape)
    rows = np.frombuffer(drawn, np.uint8).reshape(height, stride)[:, : width * channels]
    page = rows.reshape(height, width, channels)[..., :3]

    def area(margin: int) -> tuple[slice, slice]:
        top, left = round(part.top * height) - margin, round(part.left * width) - margin
        bottom, right = round(part.bottom * height) + margin, round(part.right * width) + margin
        return slice(max(top, 0), bottom), slice(max(left, 0), right)

    picture = 255 - (255 - page) // 2
    picture[area(_PADDING + _THICKNESS)] = _OUTLINE
    picture[area(_PADDING)] = page[area(_PADDING)]
    return _png(picture)


def _png(pixels: NDArray[np.uint8]) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width, _ = pixels.shape
    unfiltered = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8-bit RGB
    chunks = (header, b"IDAT" + zlib.compress(unfiltered.tobytes(), 3), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
