"""PDFium's functions that are called for each letter, since some programs draw letters one by one.

They take plain addresses, at a third of the cost of typed pointers, and fill arrays in one `map`.
"""

import ctypes
from ctypes import c_int, c_uint, c_ulong, c_void_p
from typing import Any

import pypdfium2.raw as raw


def _by_address(function: Any, gives: Any, *more: Any) -> Any:
    return ctypes.cast(function, ctypes.PYFUNCTYPE(gives, c_void_p, *more))


letter_code = _by_address(raw.FPDFText_GetUnicode, c_uint, c_int)
letter_object = _by_address(raw.FPDFText_GetTextObject, c_void_p, c_int)
letter_box = _by_address(raw.FPDFText_GetLooseCharBox, c_int, c_int, c_void_p)
page_object = _by_address(raw.FPDFPage_GetObject, c_void_p, c_int)
form_object = _by_address(raw.FPDFFormObj_GetObject, c_void_p, c_ulong)
object_kind = _by_address(raw.FPDFPageObj_GetType, c_int)
object_box = _by_address(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 4)
fill_colour = _by_address(raw.FPDFPageObj_GetFillColor, c_int, *[c_void_p] * 4)
text_mode = _by_address(raw.FPDFTextObj_GetTextRenderMode, c_int)
first_mark = _by_address(raw.FPDFPageObj_GetMark, c_void_p, c_ulong)


def address_of(pointer: Any) -> int | None:
    return ctypes.cast(pointer, c_void_p).value


def handle_at(address: int) -> Any:
    return ctypes.cast(address, raw.FPDF_PAGEOBJECT)


def fours(function: Any, kind: Any, count: int, *arguments: Any, outputs: int = 4) -> list[Any]:
    """The four numbers that each of `count` calls writes, through one pointer or through four."""
    numbers = (kind * (4 * count))()
    first = ctypes.addressof(numbers)
    places = (range(first + 4 * at, first + 16 * count, 16) for at in range(outputs))
    list(map(function, *arguments, *places))
    return list(zip(*[iter(numbers[:])] * 4, strict=True))
