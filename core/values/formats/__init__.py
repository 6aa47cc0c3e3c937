"""Stored values as their cells showed them, from Excel's format codes."""

import math

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...model.sheet import Ints, Kind, Sheet
from .codes import section_for
from .digits import drawn_number, general
from .moments import drawn_moment

_FORMATTED = (Kind.NUMBER, Kind.DATE, Kind.TIME, Kind.DURATION)


def formatted(number: float, number_format: str, kind: int = Kind.NUMBER) -> str:
    """`number` as a Sheet stores that kind. "" where the format hides it, or says nothing."""
    section = section_for(number_format, number if kind == Kind.NUMBER else 1)
    if not (section and section.tokens and math.isfinite(number)):
        return ""
    if kind == Kind.NUMBER:
        # A date's format on a number that no calendar has: Excel shows ####.
        hashed = section.kind != Kind.NUMBER and not {"0", "#", "?", "general"} & set(section.codes)
        text = "" if hashed else drawn_number(section, number)
    else:
        text = "" if "general" in section.codes else drawn_moment(section, number)
    return " ".join(text.split())  # a cell's gaps only line its numbers up


def as_displayed(sheet: Sheet, ids: Ints) -> pa.Array:
    """The text of each of a flat array of cells: 12.5%, $1,234.50, 25-Mar-24; null for a blank.

    A value that its format hides is shown plainly.
    """
    kinds = sheet.kinds(ids)
    if not kinds.any():
        return pa.nulls(len(ids), pa.large_string())
    stored = np.flatnonzero(kinds >= Kind.NUMBER)
    first, which = _distinct(sheet, ids[stored])
    cells = ids[stored[first]]
    texts = [
        _displayed(number, sheet.styles[style].number_format, kind, plain)
        for number, style, kind, plain in zip(
            sheet.number[cells].tolist(),
            sheet.style_id[cells].tolist(),
            sheet.kind[cells].tolist(),
            sheet.shown(cells),
            strict=True,
        )
    ]
    used, at = np.unique(sheet.text_id[ids], return_inverse=True)
    at[stored] = len(used) + which
    pool = pa.concat_arrays([sheet.texts.take(used), pa.array(texts, pa.large_string())])
    return pool.take(pa.array(at, mask=kinds == Kind.BLANK))


def _distinct(sheet: Sheet, cells: Ints) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """One of each set of cells that look the same, and the set that each cell belongs to."""
    number = np.unique(sheet.number[cells], return_inverse=True)[1]
    looks = (number * len(sheet.styles) + sheet.style_id[cells]) * len(Kind) + sheet.kind[cells]
    return np.unique(looks, return_index=True, return_inverse=True)[1:]


def _displayed(number: float, number_format: str, kind: int, plain: str) -> str:
    text = formatted(number, number_format, kind) if kind in _FORMATTED else ""
    return text or (general(number) if kind == Kind.NUMBER and not plain.isdigit() else plain)
