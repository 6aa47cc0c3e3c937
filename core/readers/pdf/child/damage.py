"""The pages whose contents are damaged. PDFium shows what is left of them, and says nothing."""

import io
import re
import zlib
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_STREAM = re.compile(rb">>\s*stream\r?\n")
_NOT_CONTENTS = re.compile(rb"/(?:Image|Length1|Type1C|CIDFontType0C|OpenType|N\s|Metadata|XRef)")
_PACKED = re.compile(rb"/Filter\s*\[?\s*/Fl")
_CHUNK = 1 << 14  # packed bytes, which come to 17 MB at most


def damaged_pages(document: Any, data: bytes, indices: range) -> set[int]:
    is_encrypted = indices and raw.FPDF_GetSecurityHandlerRevision(document) >= 0
    if not _has_broken_stream(_copy(document, list(indices)) if is_encrypted else data):
        return set()
    return {index for index in indices if _has_broken_stream(_copy(document, [index]))}


def has_lost_its_contents(document: Any, index: int) -> bool:
    """For a blank page. Programs that write one give it contents all the same."""
    return b"/Contents" not in _copy(document, [index])


def _copy(document: Any, indices: list[int]) -> bytes:
    """A PDF of just these pages, with their streams as stored but not encrypted."""
    copy, file = pdfium.PdfDocument.new(), io.BytesIO()
    try:
        copy.import_pages(document, indices)
    except pdfium.PdfiumError:
        return b""  # such a page doesn't load either, and is named for that
    copy.save(file)
    return file.getvalue()


def _has_broken_stream(data: bytes) -> bool:
    end = 0
    while found := _STREAM.search(data, end):
        entries = data[max(data.rfind(b" obj", end, found.start()), end) : found.start()]
        end = data.find(b"endstream", found.end()) % (len(data) + 1)
        stream = data[found.end() : end]
        if _NOT_CONTENTS.search(entries) or not stream.strip():
            continue
        if _PACKED.search(entries) and not _unpacks(stream):
            return True
        # Among a page's commands, zeros are at home only in an inline picture.
        is_commands = b"/Filter" not in entries and b" Tf" in stream and b"EI" not in stream
        if is_commands and bytes(32) in stream:
            return True
    return False


def _unpacks(stream: bytes) -> bool:
    """Some programs leave out the end mark or the checksum, and lose nothing by it."""
    unpacker = zlib.decompressobj()
    for start in range(0, len(stream), _CHUNK):
        try:
            unpacker.decompress(stream[start : start + _CHUNK])
        except zlib.error:
            return False
    return unpacker.eof or not stream.rstrip(b"\r\n").endswith(bytes(16))
