"""Bytes to text, for every format that is text, and the doubt where that is a guess."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from ..errors import UnreadableInput
from ..model.doubt import Answer, Doubt
from ..model.hidden import changed
from ..model.phrases import listed, quoted
from ..model.places import Box, cell_name
from ..model.sheet import Sheet
from .damage import DAMAGED

CHOICES = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1258": "Vietnamese (Windows)",
    "cp874": "Thai (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC)",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
    "iso8859-15": "Western European (ISO)",
    "iso8859-2": "Central European (ISO)",
    "koi8-r": "Cyrillic (KOI8)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp866": "Cyrillic (DOS)",
}

_WESTERN, _LOST = "cp1252", "\ufffd"
_MARKS_OF_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARED = re.compile(
    rb"""<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=[\s"']*([\w.:-]+)""", re.IGNORECASE
)
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_WIPED, _SECTOR = bytes(64), 512
_OPENING = 4096  # bytes, within which a page declares its encoding
_AS_A_BROWSER_READS = {
    "ascii": _WESTERN, "iso8859-1": _WESTERN, "iso8859-9": "cp1254", "tis-620": "cp874",
    "shift_jis": "cp932", "euc_jp": "euc_jis_2004", "gb2312": "gb18030", "gbk": "gb18030",
    "big5": "big5hkscs", "euc_kr": "cp949", "utf-16": "utf-8", "utf-7": "utf-8",
}  # fmt: skip
_SOUND_FOR_EACH_BROKEN = 3  # letters; in other encodings few bytes make UTF-8 by chance
_FEW_LETTERS = 4  # distinct ones beyond ASCII, too few to tell a code page by
_MISTAKEN = frozenset(
    "àáâãäåæçèéêëìíîïñòóôõöøùúûüÀÁÂÃÄÅÆÇÈÉÊÌÑÒÕÖØÙÜß£€°½"
)  # the usual Western ones
_WORD = re.compile(r"[^\s,;:()]+")
_TEXTS_TO_COMPARE, _WORDS_TO_SHOW = 2000, 3


def read_decoded(
    data: bytes, chosen: str, reader: Callable[[str], list[Sheet]], declared: str = ""
) -> list[Sheet]:
    """`chosen` is the person's encoding, and `declared` that of an e-mail's part; either is ""."""
    if _is_partly_wiped(data):
        raise UnreadableInput(DAMAGED)
    known = chosen or _known(data, declared)
    encoding = known or guessed(data)
    text = _decoded(data, encoding, strictly=bool(chosen))
    sheets = reader(text)
    if _LOST in text and _LOST.encode() not in data:
        return [changed(sheet, _with_loss_noted) for sheet in sheets]
    if known:
        return sheets
    return [changed(sheet, partial(with_guess_noted, encoding=encoding)) for sheet in sheets]


def _is_partly_wiped(data: bytes) -> bool:
    """A failed copy leaves zeros in place of text. Old programs only pad the end with them."""
    start = data.find(_WIPED)
    if start <= 0 or (data.find(b"\0") < start and not data.startswith(_MARKS_OF_UTF16)):
        return False
    written = data.rstrip(b"\0")
    is_complete = written[-8:].lower().endswith((b"\n", b"\x1a", b"</html>"))
    return not (is_complete and len(written) == start > len(data) - _SECTOR)


def _known(data: bytes, declared: str) -> str:
    """What the file declares, or "". Only UTF-8, which shows in the bytes, can belie that."""
    if data.startswith(_MARKS_OF_UTF16) or b"\0" in data[:_OPENING].rstrip(b"\0"):
        return ""
    if data.startswith(codecs.BOM_UTF8) or (data.isascii() and b"\x1b$" not in data):
        return "utf-8"  # the escape is that of Japanese e-mails
    sound, broken = _letters(data, data.decode(errors="replace"))
    if sound > _SOUND_FOR_EACH_BROKEN * broken:
        return "utf-8"
    opening = _COMMENT.sub(b"", data[:_OPENING]).lstrip()
    if not declared and opening.startswith(b"<") and (tag := _DECLARED.search(opening)):
        declared = tag[1].decode()
    with suppress(LookupError, ValueError):  # then it names no encoding of text
        b"a".decode(declared, "replace")
        name = codecs.lookup(declared).name
        name = _AS_A_BROWSER_READS.get(name, name)
        return "" if name == "utf-8" and not sound and broken > 1 else name
    return ""


def guessed(data: bytes) -> str:
    import chardet  # slow to load, and needless for UTF-8

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, encoding_era=era)
    if not found["encoding"]:
        raise UnreadableInput(
            "This is not a spreadsheet, a web page or a text file: save it as .xlsx or .csv "
            "from the program that made it."
        )
    return codecs.lookup(found["encoding"]).name


def _letters(data: bytes, text: str) -> tuple[int, int]:
    """How many of those beyond ASCII were decoded, and how many not."""
    broken = text.count(_LOST) - data.count(_LOST.encode())
    return len(text) - len(text.encode("ascii", "ignore")) - broken, broken


def _decoded(data: bytes, encoding: str, strictly: bool) -> str:
    """Broken bytes lose only themselves. Many say that the person's choice is the wrong one."""
    with suppress(UnicodeError, LookupError):
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        sound, broken = _letters(data, text) if strictly else (0, 0)
        if broken <= 0 or broken < sound:
            return text
    raise UnreadableInput(
        f"The text can't be read as {encoding}: choose another encoding, or save it as CSV UTF-8."
    )


def with_guess_noted(sheet: Sheet, encoding: str) -> Sheet:
    """A few Western letters are often taken for those of another code page: show both ways."""
    if encoding == _WESTERN or not encoding.startswith("cp125"):
        return sheet
    texts = sheet.texts.filter(pc.invert(pc.string_is_ascii(sheet.texts)))[:_TEXTS_TO_COMPARE]
    words = dict.fromkeys(_WORD.findall(" ".join(texts.to_pylist())))
    western = {word: word.encode(encoding, "replace").decode(_WESTERN, "replace") for word in words}
    differing = [pair for pair in western.items() if pair[0] != pair[1]][:_WORDS_TO_SHOW]
    letters = {b for pair in western.items() for a, b in zip(*pair, strict=True) if a != b}
    if not differing or len(letters) >= _FEW_LETTERS or not letters <= _MISTAKEN:
        return sheet
    ours, theirs = ([quoted(word) for word in way] for way in zip(*differing, strict=True))
    message = (
        f"The file's encoding is not certain: as {_in_words(encoding)} it reads "
        f"{listed(ours)}, but as {_in_words(_WESTERN)} {listed(theirs)}."
    )
    answer = Answer(f"It is {theirs[0]}", settings={"encoding": _WESTERN})
    return replace(
        sheet, doubts=(*sheet.doubts, Doubt(message, None, (answer,), chooser="encoding"))
    )


def _in_words(encoding: str) -> str:
    return CHOICES.get(codecs.lookup(encoding).name, encoding).removesuffix(" (Windows)")


def _with_loss_noted(sheet: Sheet) -> Sheet:
    lost = np.asarray(pc.match_substring(sheet.texts, _LOST))[sheet.text_id]
    if not len(first := np.flatnonzero(lost)[:1].astype(np.int32)):
        return sheet
    place = int(sheet.row[first[0]]), int(sheet.column[first[0]])
    message = (
        f"A letter of {quoted(sheet.shown(first)[0])} in {cell_name(*place)} is broken in the "
        f"file, and stands as {_LOST} here."
    )
    remark = Doubt(message, Box(*place, *place), chooser="encoding")
    return replace(sheet, doubts=(*sheet.doubts, remark))
