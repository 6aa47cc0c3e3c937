"""Bytes to text, for every format that is text, and the doubt where that is a guess."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import chardet
import numpy as np
import pyarrow.compute as pc
from chardet import EncodingEra

from ..errors import UnreadableInput
from ..model.doubt import Answer, Doubt
from ..model.phrases import listed, quoted
from ..model.places import Box, cell_name
from ..model.sheet import Sheet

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

_COMMONEST = "cp1252"
_A_TIE, _A_RIVAL = 0.85, 0.6  # shares of the best guess's confidence
_NOISE = 0.005  # where a few signs are all there is to go by, so small a lead means nothing
_CONTROLS = bytes(set(range(1, 32)) - set(b"\t\n\r\x1b"))  # Japanese e-mails need the escape
_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_LOST = "\ufffd"
_WORD = re.compile(r"[^\s,;:()]+")
_TEXTS_TO_COMPARE, _WORDS_TO_SHOW = 2000, 3


class Encoding(NamedTuple):
    name: str
    rivals: tuple[str, ...] = ()  # the others that fit nearly as well


def read_decoded(data: bytes, chosen: str, reader: Callable[[str], list[Sheet]]) -> list[Sheet]:
    """`chosen` is the person's encoding, or "" to detect it."""
    encoding = Encoding(chosen) if chosen else guessed(data)
    text = _decoded(data, encoding.name)
    sheets = reader(text)
    if _LOST in text and _LOST.encode() not in data:
        return [_with_loss_noted(sheet) for sheet in sheets]
    return [with_guess_noted(sheet, encoding) for sheet in sheets]


def guessed(data: bytes) -> Encoding:
    # A control character, or the capital of "BMI,Age", would make it take the text for a picture.
    sample = data if b"\0" in data else data.translate(_AS_SPACES).replace(b"\x1b[", b" [")
    ranked = chardet.detect_all(
        sample[:1].lower() + sample[1:],
        ignore_threshold=True,
        max_bytes=len(data),
        prefer_superset=True,
        compat_names=False,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,  # pages declare both
    )
    fits = {one["encoding"]: one["confidence"] for one in ranked if one["encoding"]}
    if not fits:
        raise UnreadableInput(
            "This is not a spreadsheet, a web page or a text file: save it as .xlsx or .csv "
            "from the program that made it."
        )
    best = max(fits.values())
    tie, close = (min(share * best, best - _NOISE) for share in (_A_TIE, _A_RIVAL))
    name = _COMMONEST if fits.get(_COMMONEST, -1) >= tie else next(iter(fits))
    # Each code page of Windows has a near twin in ISO, which only a page would be written in.
    others = (other for other in fits if other != name and not other.startswith("iso8859"))
    rivals = [other for other in others if fits[other] >= close]
    # One broken byte rules UTF-8 out for the library, but the person should see that reading.
    broken = ("utf-8",) if best < chardet.MINIMUM_THRESHOLD else ()
    return Encoding(name, (*broken, *sorted(rivals, key=_COMMONEST.__ne__)))


def _decoded(data: bytes, encoding: str) -> str:
    """A few broken bytes lose only themselves. More say that the encoding is the wrong one."""
    with suppress(UnicodeError, LookupError):
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        lost = text.count(_LOST) - data.count(_LOST.encode())
        if lost <= 0 or 2 * lost < len(text) - len(text.encode("ascii", "ignore")):
            return text
    raise UnreadableInput(
        f"The text can't be read as {encoding}: choose another encoding, or save it as CSV UTF-8."
    )


def with_guess_noted(sheet: Sheet, encoding: Encoding) -> Sheet:
    """Shows the words that the nearest rival would spell differently, if there are any."""
    if not encoding.rivals:
        return sheet
    texts = sheet.texts.filter(pc.invert(pc.string_is_ascii(sheet.texts)))[:_TEXTS_TO_COMPARE]
    words = dict.fromkeys(_WORD.findall(" ".join(texts.to_pylist())))
    for rival in encoding.rivals:
        spelled = ((w, w.encode(encoding.name, "replace").decode(rival, "replace")) for w in words)
        differing = [(w, other) for w, other in spelled if w != other and _LOST not in other]
        if differing := differing[:_WORDS_TO_SHOW]:
            ours, theirs = ([quoted(word) for word in way] for way in zip(*differing, strict=True))
            message = (
                f"The file's encoding is not certain: as {_in_words(encoding.name)} it reads "
                f"{listed(ours)}, but as {_in_words(rival)} {listed(theirs)}."
            )
            remark = Doubt(
                message,
                None,
                (Answer(f"It is {theirs[0]}", settings={"encoding": rival}),),
                chooser="encoding",
            )
            return replace(sheet, doubts=(*sheet.doubts, remark))
    return sheet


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
