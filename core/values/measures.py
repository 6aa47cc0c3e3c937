"""Whether a column's texts are numbers with something more to them, and not codes or scores."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..model.sheet import Flags, Ints, Kind, Sheet
from ..words.codes import names_code
from ..words.periods import MONTHS
from ..words.totals import name_totals
from .cells import ColumnCells
from .marks import NOWHERE, stands_for_no_value
from .number_forms import DECIMAL_MARKS, PERCENT, is_mark, may_be_number
from .numbers import read_numbers, words_of
from .quantities import QuantityForm, is_currency, is_unit, quantity_form
from .shapes import Texts
from .stored import units_by_row

_NUMBERS_A_WORD = 4  # with more words among its numbers, a column is one of words
_SAMPLE = 16
_YEARS = (1000, 2100)
_NO_MEASURE = re.compile(
    r"\b(?:no|number|address|seat|room|model|version|name|title|date|season"
    r"|scores?|results?|record|agg|aggregate|leg|sets?|w\W?l|odds)\W*$",
    re.IGNORECASE,
)
_CLOCK = re.compile(r"\d\d?\.\d\d")  # 8.00–8.45
_LETTERS_OF_MEASURES = "mgtlLhsdkVW"


@dataclass(frozen=True, eq=False)
class Measures:
    """A column that can be split."""

    cells: ColumnCells
    rows: NDArray[np.intp]  # of the texts that hold a number
    texts: Texts
    forms: list[QuantityForm]  # of each of their shapes
    wordy: NDArray[np.intp]  # the rows of texts that hold none, dashes apart
    dashes: NDArray[np.intp]
    unread: NDArray[np.intp]  # of texts such as 41oo, whose digits may be a number all the same


def is_ambiguous(column: Measures) -> bool:
    """Whether its numbers leave open which the decimal mark is."""
    numbers = column.texts.pieces([form.number for form in column.forms])
    return len(read_numbers(numbers, tuple(DECIMAL_MARKS), "", forced=False)) > 1


def measures_in(sheet: Sheet, ids: Ints, name: str, labels: bool) -> Measures | None:
    """None where there is nothing to gain, or something to spoil. `labels` name the rows."""
    cells = ColumnCells.of(sheet, ids)
    rows = cells.rows_of(Kind.TEXT)
    stored = int(np.count_nonzero(cells.kind == Kind.NUMBER))
    if not cells.kinds <= {Kind.TEXT, Kind.NUMBER}:
        return None
    if names_code(name) or _NO_MEASURE.search(words_of(name)):
        return None
    if len(rows) > max(stored, _SAMPLE) and _is_prose(cells, rows):
        return None
    every = Texts.of(sheet, cells.text_id[rows])
    dash = [is_mark(shape) for shape in every.shapes]
    sign = [is_mark(shape) or stands_for_no_value(shape) for shape in every.shapes]
    found = [None if no else quantity_form(s) for s, no in zip(every.shapes, sign, strict=True)]
    found = _with_millions(_with_real_units(_with_portions(found, every)))
    found = _with_real_powers(found, every)
    parsed = [form is not None for form in found]
    holds, dashes = every.having(parsed), every.having(dash)
    numbers, words = stored + holds.sum(), (~holds & ~every.having(sign)).sum()
    if numbers < 2 or words > (0 if labels else max(numbers // _NUMBERS_A_WORD, numbers > 2)):
        return None
    forms = [form for form in found if form]
    figured = [any(map(str.isnumeric, shape)) for shape in every.shapes]
    unread = ~holds & every.having(figured) & ~every.having(sign)
    wordy = ~(holds | dashes | unread)
    column = Measures(
        cells, rows[holds], every.only(parsed), forms, rows[wordy], rows[dashes], rows[unread]
    )
    units = {form.unit for form in forms} | ({""} if stored and forms else set())
    gains = len(units) > 1 or not all(form.is_plain for form in forms) or units_by_row(cells)
    rest = every.only([not (one or no) for one, no in zip(parsed, dash, strict=True)]).shapes
    # The label of a total is no reason to split, and no number may end up among the marks.
    if (not gains and name_totals(rest).all()) or any(map(may_be_number, rest)):
        return None
    return column if _is_sound(column, name) else None


def _is_prose(cells: ColumnCells, rows: NDArray[np.intp]) -> bool:
    """From a sample, which spares a look at every text of a long column."""
    sample = cells.texts.take(cells.text_id[rows[:: len(rows) // _SAMPLE]]).to_pylist()
    words = sum(not (is_mark(t) or stands_for_no_value(t) or quantity_form(t)) for t in sample)
    return 2 * words > len(sample)


def _with_portions(found: list[QuantityForm | None], texts: Texts) -> list[QuantityForm | None]:
    """A shape hides the digits of €/100 g. They go back in where all its texts agree on them."""
    found = found.copy()
    for at, form in enumerate(found):
        if form and form.portion != NOWHERE:
            own = texts.only([at == other for other in range(len(found))])
            digits, *others = pc.unique(own.cut([form.portion])).to_pylist()
            found[at] = None if others else form._replace(unit=re.sub("[0-9]+", digits, form.unit))
    return found


def _with_real_units(found: list[QuantityForm | None]) -> list[QuantityForm | None]:
    """A word that we don't know is a unit only where it is the column's one: 12 episodes."""
    units = {form.unit for form in found if form} - {"", PERCENT}
    unknown = {unit for unit in units if not (is_unit(unit) or is_currency(unit))}
    counts = len({unit.removesuffix("s") for unit in units}) == 1 and all(
        len(unit) > 2 and unit.islower() and unit not in MONTHS for unit in unknown
    )
    return found if counts else [None if f and f.unit in unknown else f for f in found]


def _with_real_powers(found: list[QuantityForm | None], texts: Texts) -> list[QuantityForm | None]:
    """One 380 km² in a column of km has a footnote."""
    cells: Counter[str] = Counter()
    for form, count in zip(found, texts.counts, strict=True):
        cells[form.unit if form else ""] += count
    return [
        form._replace(unit=form.unit[:-1], after=(len(shape) - 1, len(shape)))
        if form
        and form.unit.endswith(("²", "³"))
        and shape.endswith(form.unit)
        and cells[form.unit[:-1]] > 2 * cells[form.unit]
        else form
        for form, shape in zip(found, texts.shapes, strict=True)
    ]


def _with_millions(found: list[QuantityForm | None]) -> list[QuantityForm | None]:
    """1.2m beside 900k or 3bn is millions, and not metres."""
    forms = [form for form in found if form]
    if not any(form.scale and not form.unit for form in forms):
        return found
    if not all(form.unit in ("", "m") or is_currency(form.unit) for form in forms):
        return found
    return [
        f._replace(scale=6, unit="") if f and f.unit == "m" and not f.scale else f for f in found
    ]


def _is_sound(column: Measures, name: str) -> bool:
    texts, forms = column.texts, column.forms
    if not forms:
        return True
    numbers = texts.pieces([form.number for form in forms])
    readings = read_numbers(numbers, tuple(DECIMAL_MARKS), name, forced=False)
    if not readings or readings[0].objection or not readings[0].all_fit:
        return False
    values = readings[0].numbers
    bases = pc.unique(texts.cut([form.base for form in forms])).to_pylist()
    bare = texts.having([not (form.unit or form.scale) for form in forms])
    short = numbers.having([len(shape) == 4 for shape in numbers.shapes])
    years = short & (values >= _YEARS[0]) & (values <= _YEARS[1])
    return (
        set(bases) <= {"", "10"}
        and _letters_are_measures(column, numbers, years)
        and _ranges_are_real(column, values, bare, years)
    )


def _letters_are_measures(column: Measures, numbers: Texts, years: Flags) -> bool:
    """12A is a house, 3B a class, 720p a screen and 1990s a decade; 5m and 1.2M are not."""
    letters = {form.lone_letter for form in column.forms}
    if letters == {""}:
        return True
    if years[column.texts.having([form.lone_letter == "s" for form in column.forms])].any():
        return False
    if "" in letters or Kind.NUMBER in column.cells.kinds:
        letters -= {"", "p", "r", "e"}  # marks, as only some numbers have them
    decimals = any(not shape.isdigit() for shape in numbers.shapes)
    scales = set("KMB") if decimals or letters >= set("KM") else set()
    measures = set(_LETTERS_OF_MEASURES) if decimals or len(letters) == 1 else set("k")
    if all(form.scale for form in column.forms if form.lone_letter) and letters >= set("km"):
        return True
    return letters <= scales | measures


def _ranges_are_real(
    column: Measures, lower: NDArray[np.float64], bare: Flags, years: Flags
) -> bool:
    """A score may go down, a season is two years, and 555-1234 is a phone number."""
    wanted = [form.upper != NOWHERE for form in column.forms]
    if not any(wanted):
        return True
    ranged = column.texts.having(wanted)
    own = [form for form in column.forms if form.upper != NOWHERE]
    texts = column.texts.only(wanted)
    uppers = texts.pieces([form.upper for form in own])
    readings = read_numbers(uppers, tuple(DECIMAL_MARKS), "", forced=False)
    if not readings or readings[0].objection:
        return False
    upper = readings[0].numbers
    signs = np.where(texts.having([form.negative for form in own]), -1, 1)
    if not (lower[ranged] * signs < upper).all():
        return False
    if not bare[ranged].all():
        return True
    serial = any(re.fullmatch(r"\d{3,}-\d{4,}", shape) for shape in texts.shapes)
    alike = ranged.all() and len(texts.shapes) == 1 and re.fullmatch(r"\d+-\d{3,}", texts.shapes[0])
    rounded = (upper % 10 == 0).all() or (upper % 10 == 9).all()
    tally = ranged.all() and upper.max() < 10 and (upper % 1 == 0).all()
    hours = (
        all(map(_CLOCK.fullmatch, uppers.shapes))
        and (upper <= 24).all()
        and (upper % 1 < 0.6).all()
    )
    return not (
        years[ranged].any()
        or tally
        or (hours and upper.min() > 1)
        or ((serial or alike) and not rounded)
    )
