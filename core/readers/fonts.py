"""What a workbook's fonts say about a text: its raised and struck-out parts, and tick marks.

Cells share their texts, and a part with no font of its own is struck out only where its cell is.
So such a text travels with a tag before each part, until `with_fonts_read` has its cells.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.arrays import utf8_bytes
from ..model.sheet import Sheet
from .superscript import CITATION, lowered, raised
from .symbols import SYMBOL_FONTS

Shift = Literal["raised", "lowered", ""]

# Unicode keeps these four for a program's own use.
_AS_ITS_CELL, _STANDING, _STRUCK, _CITED = _TAGS = "\ufdd0\ufdd1\ufdd2\ufdd3"
_PART = re.compile(f"([{_TAGS}])([^{_TAGS}]*)")
_ANY_TAG = re.compile(b"|".join(tag.encode() for tag in _TAGS))
_TICKS = frozenset("✓✗☑☒☐")
_TAG_OF = {None: _AS_ITS_CELL, False: _STANDING, True: _STRUCK}


class Run(NamedTuple):
    """A part of a cell's text, in one font."""

    text: str
    shift: Shift = ""
    struck: bool | None = None  # None: as its cell is

    @classmethod
    def of_font(cls, position: int, struck: bool) -> "Run":
        """A font of Excel's binary formats."""
        return cls("", "raised" if position == 1 else "lowered" if position == 2 else "", struck)


def symbol_font(name: str | None) -> str:
    """The name of a font whose letters are drawn as ticks; "" for any other."""
    plain = (name or "").strip("'\" ").lower()
    return plain if plain in SYMBOL_FONTS else ""


def tagged(runs: Iterable[Run]) -> str:
    parts: list[tuple[str, str]] = []
    for text, shift, struck in filter(lambda run: run.text, runs):
        before = parts[-1][1] if parts else ""
        if shift == "raised" and CITATION.fullmatch(text):
            parts.append((_CITED, text))
        elif shift:
            parts.append(
                (_TAG_OF[struck], (raised if shift == "raised" else lowered)(text, before))
            )
        else:
            parts.append((_TAG_OF[struck], text))
    if all(tag == _AS_ITS_CELL for tag, _ in parts):
        return "".join(text for _, text in parts)
    return "".join(tag + text for tag, text in parts)


def in_runs(text: str, runs: Iterable[tuple[int, ...]], fonts: Sequence[Run]) -> str:
    """A run is where a font starts, counted in UTF-16 units, and which font it is."""
    units, ordered = text.encode("utf-16-le"), sorted(runs)
    starts = [0, *(2 * start for start, _ in ordered), len(units)]
    own = [Run(""), *(fonts[font] if font < len(fonts) else Run("") for _, font in ordered)]
    parts = (units[start:end].decode("utf-16-le", "replace") for start, end in pairwise(starts))
    return tagged(font._replace(text=part) for part, font in zip(parts, own, strict=True))


def side_by_side(parts: Iterable[tuple[str, bool]]) -> str:
    """Texts, each struck out or not. An old 12 beside a new 15 is not 1215."""
    whole, was_struck = "", False
    for text, struck in filter(lambda part: part[0], parts):
        whole += f" {text}" if struck != was_struck and _meet(whole, text) else text
        was_struck = struck
    return whole


def _meet(before: str, after: str) -> bool:
    """Whether two values meet, and not two parts of a word."""
    last, first = before[-1:], after[0]
    return bool(last.strip() and first.strip(" \n,.;:)")) and not (
        last.isalpha() and first.islower()
    )


def with_fonts_read(sheet: Sheet) -> Sheet:
    """The cells must be in their final order, since citations are noted by id."""
    return _with_ticks(_with_parts_read(sheet))


def _with_parts_read(sheet: Sheet) -> Sheet:
    if not _ANY_TAG.search(utf8_bytes(sheet.texts)[0].data):
        return sheet
    has_tags = np.asarray(pc.match_substring_regex(sheet.texts, f"^[{_TAGS}]"))
    cells = np.flatnonzero(has_tags.take(sheet.text_id)).astype(np.int32)
    styles = {style: at for at, style in enumerate(sheet.styles)}
    added, style_id = list(sheet.styles), sheet.style_id.copy()
    texts, uncited, unstruck = [], {}, {}
    for cell, text in zip(cells.tolist(), sheet.shown(cells), strict=True):
        style = sheet.styles[style_id[cell]]
        own = {_AS_ITS_CELL: _STRUCK if style.struck else _STANDING}
        parts = [(own.get(tag, tag), part) for tag, part in _PART.findall(text)]
        tags = {tag for tag, part in parts if part.strip()}
        texts.append(side_by_side((part, tag == _STRUCK) for tag, part in parts))
        if _CITED in tags:
            uncited[cell] = side_by_side((p, tag == _STRUCK) for tag, p in parts if tag != _CITED)
        if tags >= {_STRUCK, _STANDING}:
            unstruck[cell] = "".join(part for tag, part in parts if tag == _STANDING).strip()
        if (all_struck := tags - {_CITED} == {_STRUCK}) != style.struck:
            style = replace(style, struck=all_struck)
            style_id[cell] = styles.setdefault(style, len(added))
            added += [style] if styles[style] == len(added) else []
    sheet = replace(
        sheet, style_id=style_id, styles=tuple(added), uncited=uncited, unstruck=unstruck
    )
    return sheet.with_texts(cells, pa.array(texts, pa.large_string()))


def _with_ticks(sheet: Sheet) -> Sheet:
    """A lone ü in Wingdings is how a tick has long been typed in Excel."""
    if not any(style.symbol_font for style in sheet.styles):
        return sheet
    in_symbols = np.array([bool(style.symbol_font) for style in sheet.styles])
    is_one_sign = np.asarray(pc.utf8_length(sheet.texts)) == 1
    cells = np.flatnonzero(in_symbols[sheet.style_id] & is_one_sign[sheet.text_id]).astype(np.int32)
    fonts = (SYMBOL_FONTS[sheet.styles[at].symbol_font] for at in sheet.style_id[cells].tolist())
    drawn = (font.get(ord(sign)) for font, sign in zip(fonts, sheet.shown(cells), strict=True))
    ticks = {cell: tick for cell, tick in zip(cells.tolist(), drawn, strict=True) if tick in _TICKS}
    return replace(sheet, ticks=ticks)
