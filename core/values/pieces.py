"""A column of measures taken apart: its numbers as plain text, and all else that it said."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .marks import RAISED_DIGITS, joined
from .measures import Measures
from .number_forms import PERCENT
from .quantities import is_currency
from .shapes import Span
from .stored import unit_shown

_STRING = pa.large_string()
_NOTHING = pa.scalar("", _STRING)
_LOWERED = str.maketrans(RAISED_DIGITS + "⁻⁺−", "0123456789-+-")
MARK, ASIDE = "mark", "in brackets"


class Addition(NamedTuple):
    """What some rows get in a new column."""

    rows: NDArray[np.intp]
    texts: pa.Array


class Pieces(NamedTuple):
    numbers: pa.Array  # for `Measures.rows`, in a form that Types reads
    unit: str  # for the column's name; "" where the numbers keep it, or it has a column
    others: dict[str, Addition]  # by what the new column's name ends in


def pieces_of(column: Measures, name_takes_unit: bool) -> Pieces:
    forms, texts, cells = column.forms, column.texts, column.cells
    stored = {one: unit_shown(cells.formats[one]) for one in cells.number_formats}
    units = {form.unit for form in forms} | set(stored.values())
    unit = _common_unit(units)
    # Types knows what to do with these, and gives Excel their format.
    kept = unit if unit == PERCENT or (is_currency(unit) and set(stored.values()) <= {unit}) else ""
    others = {
        "±": _numbers(column, [form.error for form in forms], kept, signed=False),
        "up to": _numbers(column, [form.upper for form in forms], kept, signed=False),
    }
    found = {end: Addition(column.rows, piece) for end, piece in others.items()}
    if units - {""} and not kept and not (unit and name_takes_unit):
        rows = [cells.numbers_in(one) for one in stored]
        drawn = pa.array(stored.values(), _STRING).take(
            np.repeat(np.arange(len(rows)), [len(own) for own in rows]).astype(np.intp)
        )
        typed = _by_shape(column, [form.unit for form in forms])
        end = "currency" if all(map(is_currency, units - {""})) else "unit"
        found[end] = Addition(
            np.concatenate([column.rows, *rows]), pa.concat_arrays([typed, drawn])
        )
        unit = ""
    found[ASIDE] = Addition(column.rows, texts.cut([form.aside for form in forms]))
    marks = ([getattr(form, place) for form in forms] for place in ("before", "middle", "after"))
    found[MARK] = Addition(column.rows, joined(*map(texts.cut, marks)))
    numbers = _numbers(column, [form.number for form in forms], kept, signed=True)
    filled = {end: _filled(piece) for end, piece in found.items()}
    return Pieces(numbers, "" if kept else unit, filled)


def _common_unit(units: set[str]) -> str:
    """ "" where they differ. Accounts put the currency on some rows only, and 1 day is in days."""
    named = units - {""}
    longest = max(named, key=len, default="")
    if len(named) == 1 and is_currency(longest):
        return longest
    singular = longest.removesuffix("s") if len(longest) > 3 else longest
    return longest if units <= {longest, singular} else ""


def _numbers(column: Measures, spans: Sequence[Span], unit: str, signed: bool) -> pa.Array:
    """1.2 billion is written 1.2e+9, so that the decimal mark is still for Types to judge."""
    forms = column.forms
    digits = column.texts.cut(spans)
    powers = column.texts.cut([form.power for form in forms]).dictionary_encode()
    raised = [_exponent(int(p.translate(_LOWERED) or 0)) for p in powers.dictionary.to_pylist()]
    front, back = ("", unit) if unit == PERCENT else (unit, "")
    whole = pc.binary_join_element_wise(
        _by_shape(column, [("-" if form.negative and signed else "") + front for form in forms]),
        digits,
        pa.array(raised, _STRING).take(powers.indices),
        _by_shape(column, [_exponent(form.scale) + back for form in forms]),
        _NOTHING,
    )
    return pc.if_else(pc.equal(digits, _NOTHING), _NOTHING, whole)


def _exponent(power: int) -> str:
    return f"e{power:+}" if power else ""


def _by_shape(column: Measures, texts: Sequence[str]) -> pa.Array:
    return pa.array(texts, _STRING).take(column.texts.shape_ids)


def _filled(piece: Addition) -> Addition:
    filled = np.asarray(pc.binary_length(piece.texts)) > 0
    return Addition(piece.rows[filled], piece.texts.filter(filled))
