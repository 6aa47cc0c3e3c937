"""Cells as numbers to add up, whether or not the Types step will convert their columns."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from ..model.sheet import Flags, Ints, Kind, Sheet, per_sheet
from .cells import Floats
from .marks import NOWHERE, marked_form
from .number_forms import COMMA, DECIMAL_MARKS, POINT, NumberForm, forms_of
from .numbers import best_marks, number_values
from .shapes import Texts, shaped_like, short_texts


def figures_in(sheet: Sheet, ids: Ints, marks: str | Sequence[str] = "auto") -> Floats:
    """A number for each id, or NaN; footnote marks and currencies are passed over; 12% is 0.12.

    `marks` is the decimal mark for texts such as 1.234, or one for each column of `ids`.
    """
    flat = ids.ravel()
    if not len(sheet.kind):
        return np.full(ids.shape, np.nan)
    kinds = sheet.kinds(flat)
    numbers = np.where(kinds == Kind.NUMBER, sheet.number[flat], np.nan)
    if Kind.TEXT not in kinds.tobytes():
        return numbers.reshape(ids.shape)
    at, texts, forms = _numbers_among(sheet, flat)
    if isinstance(marks, str):
        usual = COMMA if sheet.separator == ";" else POINT
        marks = [marks if marks in DECIMAL_MARKS else _own_mark(texts, forms) or usual]
    comma = np.array([mark == COMMA for mark in marks], bool)[at % len(marks)]
    either = texts.having([len(one) == 2 for one in forms])
    comma = np.where(either, comma, texts.having([COMMA in one for one in forms]))
    for mark, own in ((POINT, ~comma), (COMMA, comma)):
        if own.any():
            fits = [mark in one for one in forms]
            values = number_values(
                texts.only(fits), [one[mark] for one in forms if mark in one], mark
            )
            numbers[at[own]] = texts.spread(fits, values)[own]
    return numbers.reshape(ids.shape)


def ambiguous_columns(sheet: Sheet, ids: Ints) -> Flags:
    """Those with a text that reads differently by the decimal mark."""
    texts = _ambiguous_texts(sheet)
    if not texts.any():
        return np.zeros(ids.shape[1], bool)
    return np.asarray((texts.take(sheet.text_id[ids]) & (ids >= 0)).any(axis=0))


@per_sheet
def _ambiguous_texts(sheet: Sheet) -> Flags:
    return shaped_like(sheet, r"(?:^|[^0-9.,])9{1,3}[.,][0-9]{3}(?:$|[^0-9.,])")


def mark_shown(sheet: Sheet, ids: Ints) -> str:
    """The decimal mark that most of these cells need, or ""."""
    return _own_mark(*_numbers_among(sheet, ids)[1:])


def _own_mark(texts: Texts, forms: list[dict[str, NumberForm]]) -> str:
    best = best_marks(forms, texts.counts, tuple(DECIMAL_MARKS))
    return best[0] if len(best) == 1 else ""


def _numbers_among(
    sheet: Sheet, ids: Ints
) -> tuple[NDArray[np.intp], Texts, list[dict[str, NumberForm]]]:
    """Where the texts are that hold a number, those numbers, and the forms of their shapes."""
    at, texts = short_texts(sheet, ids)
    spans = [form.value if (form := marked_form(shape)) else NOWHERE for shape in texts.shapes]
    found = [forms_of(shape[slice(*span)]) for shape, span in zip(texts.shapes, spans, strict=True)]
    wanted = [bool(forms) for forms in found]
    own, spans = texts.only(wanted), list(compress(spans, wanted))
    if spans != [(0, len(shape)) for shape in own.shapes]:
        own = own.pieces(spans)
    return at[texts.having(wanted)], own, list(compress(found, wanted))
