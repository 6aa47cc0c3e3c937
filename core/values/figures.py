"""Cells as numbers to add up, before the Types step has judged their columns."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.sheet import Ints, Kind, Sheet
from .cells import Floats
from .marks import marked_form
from .number_forms import COMMA, PERCENT, POINT, NumberForm, forms_of
from .shapes import short_texts


def figures_in(sheet: Sheet, ids: Ints, decimal_mark: str = "auto") -> Floats:
    """A number for each id, or NaN; marks and currencies are passed over, and 12% is 0.12.

    Texts such as 1.234 go by the decimal mark that most of the others have.
    """
    flat = ids.ravel()
    if not len(sheet.kind):
        return np.full(ids.shape, np.nan)
    numbers = np.where(sheet.kinds(flat) == Kind.NUMBER, sheet.number[flat], np.nan)
    at, texts = short_texts(sheet, flat)
    spans = [form.value if (form := marked_form(shape)) else (0, 0) for shape in texts.shapes]
    found = [forms_of(shape[slice(*span)]) for shape, span in zip(texts.shapes, spans, strict=True)]
    wanted = [bool(forms) for forms in found]
    if any(wanted):
        if decimal_mark == "auto":
            decimal_mark = _usual_mark(found, np.bincount(texts.shape_ids).tolist(), sheet)
        forms = [one.get(decimal_mark) or next(iter(one.values())) for one in found if one]
        own = texts.only(wanted)
        bare = own.cut([span for span, want in zip(spans, wanted, strict=True) if want])
        digits = pc.replace_substring_regex(bare, r"([eE][-+]?[0-9]+)|[^0-9]", r"\1")
        scale = np.array([_scale(form) for form in forms])[own.shape_ids]
        numbers[at[texts.having(wanted)]] = digits.cast(pa.float64()).to_numpy() / scale
    return numbers.reshape(ids.shape)


def _usual_mark(found: list[dict[str, NumberForm]], cells: list[int], sheet: Sheet) -> str:
    votes = {POINT: 0.0, COMMA: 0.5 if sheet.separator == ";" else 0.0}
    for forms, count in zip(found, cells, strict=True):
        if len(forms) == 1:
            votes[next(iter(forms))] += count
    return max(votes, key=votes.__getitem__)


def _scale(form: NumberForm) -> float:
    sign = -1.0 if form.sign in ("-", "()") else 1.0
    return sign * 10.0 ** (form.decimals + 2 * (form.unit == PERCENT))
