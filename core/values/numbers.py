"""A column of texts read as numbers, and the reasons not to."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.arrays import cast_to, taken
from ..model.phrases import quoted
from ..model.sheet import Kind
from .cells import Floats
from .number_forms import COMMA, MINUS, PERCENT, TRIANGLES, NumberForm, forms_of
from .shapes import Conversion, Guess, Texts

EXACT_DIGITS = 15  # any number this long survives as a float, and in Excel
_GENERAL_DIGITS = 11  # past this, Excel shows 1.23E+11 unless it is given a format
_PHONE_DIGITS = 7
_PHONE_HEADER = re.compile(
    r"\b(?:(?:tele|cell ?)?phone|tel|tél|fax|mobile|t[eé]l[eé](?:fono?|phone)|telefoon|handy)"
    r"(?:\W*(?:number|no|nr|nummer))?\W*\d?(?:\((?:home|work|office|private)\))?$|電話|电话",
    re.IGNORECASE,
)
_VERSION_HEADER = re.compile(r"\bversion$", re.IGNORECASE)
_ACCOUNT_HEADER = re.compile(
    r"(?:^(?:g/?l |ledger |nominal )?(?:account|acct|a/c|\w*konto|compte|cuenta|conto|rekening)"
    r"|\b(?:code|id|ref)|(?:account|acct|konto|item|part|article)\W?(?:number|nummer|no|nr|#))"
    r"\.?$",
    re.IGNORECASE,
)
_CHOICE_HEADER = re.compile(
    r"\b(?:choices?|answers?|options?|select(?:ed|ions?)|responses?|codes|ids|q\d+[a-z]?)\b",
    re.IGNORECASE,
)
_MOST_CHOICES = 20
_WORD_BREAK = re.compile("_|(?<=[a-z])(?=[A-Z])")  # as in phone_number and HomePhone

A_LIST = Guess("the commas are decimal marks", "a list of choices")
A_PLUS = Guess("a plus at the end is only a sign", "that and more")
A_RISE = Guess("a triangle is a minus", "a rise", usual_in=r"[\p{Hiragana}\p{Katakana}円]")


@functools.lru_cache(maxsize=1024)
def words_of(name: str) -> str:
    return _WORD_BREAK.sub(" ", name)


def read_numbers(texts: Texts, marks: Sequence[str], name: str, forced: bool) -> list[Conversion]:
    """The best reading under these decimal marks; two when they read the texts differently.

    `forced` says that a person asked for numbers, so a currency sign needn't be on every one.
    """
    forms = [forms_of(shape) for shape in texts.shapes]
    if not any(forms):
        return []
    matters = any(len(set(found.values())) > 1 or len(found) == 1 for found in forms)
    best = best_marks(forms, texts.counts, marks) if matters else marks[:1]
    return [
        _reading(texts, [one.get(mark) for one in forms], mark if matters else "", name, forced)
        for mark in best
    ]


def best_marks(
    forms: Sequence[dict[str, NumberForm]], counts: Sequence[int], marks: Sequence[str]
) -> list[str]:
    """Those of these decimal marks that read the most cells, from each shape's forms and count."""
    fitting = [sum(compress(counts, [mark in one for one in forms])) for mark in marks]
    return [mark for mark, cells in zip(marks, fitting, strict=True) if cells == max(fitting) > 0]


def _reading(
    texts: Texts, found: list[NumberForm | None], mark: str, name: str, forced: bool
) -> Conversion:
    unit = _unit(texts, found, forced)
    units = {unit, ""} if forced and unit != PERCENT else {unit}
    fits = [form is not None and form.unit in units for form in found]
    forms = [form for form, fit in zip(found, fits, strict=True) if form and fit]
    fitting = texts.only(fits)
    values = number_values(fitting, forms, mark)
    objection = _objection(fitting, forms, values, name)
    guess = A_LIST if mark == COMMA and _may_be_lists(fitting, forms, values, name) else None
    if any(sign in form.before for form in forms for sign in TRIANGLES):
        guess = A_RISE
    elif _may_be_thresholds(forms, values):
        guess = A_PLUS
    code = _excel_format(forms, unit)
    return Conversion(Kind.NUMBER, texts.spread(fits, values), mark, code, unit, objection, guess)


def _may_be_thresholds(forms: list[NumberForm], values: Floats) -> bool:
    """3.50+ and $5.00+ are "or more". A bank's balances have thousands or odd cents."""
    if not any("+" in form.after for form in forms) or any(form.sign == "-" for form in forms):
        return False
    priced = any(form.unit for form in forms)  # as in $4.99+
    return priced or not (any(form.group for form in forms) or (np.rint(values * 100) % 5).any())


def _may_be_lists(texts: Texts, forms: list[NumberForm], values: Floats, name: str) -> bool:
    """Forms keep the ticked answers to a question as 2, or 1,3, or 4,11."""
    if any(f.before or f.after or f.group or f.exponent or f.decimals > 2 for f in forms):
        return False
    decimals = np.array([form.decimals for form in forms])[texts.shape_ids]
    pairs = decimals > 0
    first = np.floor(values[pairs])
    second = np.rint((values[pairs] - first) * 10 ** decimals[pairs])
    # No choice has a zero in front or is ticked twice.
    if not pairs.any() or not ((second >= 10 ** (decimals[pairs] - 1)) & (first != second)).all():
        return False
    if _CHOICE_HEADER.search(words_of(name)):
        return True
    if values.min() < 1 or max(values.max(), second.max()) > _MOST_CHOICES or (second == 5).all():
        return False
    in_order = (first < second).all() and (pairs.sum() > 2 or not pairs.all())
    return bool(in_order or (values.max() < 10 and 3 * pairs.sum() <= 2 * len(pairs)))


def _unit(texts: Texts, found: list[NumberForm | None], forced: bool) -> str:
    if len(units := {form.unit for form in found if form}) == 1:
        return units.pop()
    cells: Counter[str] = Counter()
    for form, count in zip(found, texts.counts, strict=True):
        if form:
            cells[form.unit] += count
    currencies = [unit for unit, _ in cells.most_common() if unit not in ("", PERCENT)]
    return currencies[0] if forced and currencies else cells.most_common(1)[0][0]


def number_values(texts: Texts, forms: list[NumberForm], mark: str) -> Floats:
    """NaN where a float would not keep every digit."""
    if any(form.before or form.after for form in forms):
        shaped = zip(texts.shapes, forms, strict=True)
        bare = texts.cut([(len(form.before), len(one) - len(form.after)) for one, form in shaped])
    else:
        bare = taken(texts.pool, texts.ids)
    for group in {form.group for form in forms} - {""}:
        bare = pc.replace_substring(bare, group, "")
    if mark == COMMA:
        bare = pc.replace_substring(bare, ",", ".")
    values: Floats = cast_to(bare, pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    long = [form.whole_digits + form.decimals > EXACT_DIGITS for form in forms]
    if any(long):
        rows = np.flatnonzero(texts.having(long))
        values[rows[_loses_digits(bare.take(rows), values[rows])]] = np.nan
        values[texts.having([form.whole_digits > EXACT_DIGITS for form in forms])] = np.nan
    if any(percent := [form.unit == PERCENT for form in forms]):
        values = np.where(texts.having(percent), _hundredths(values), values)
    negative = [form.sign in ("-", "()") for form in forms]
    # Adding zero turns -0.0 into 0.0.
    return np.where(texts.having(negative), -values, values) + 0.0 if any(negative) else values


def _loses_digits(bare: pa.Array, values: Floats) -> list[int]:
    """Programs write 0.30000000000000004, which a float holds; twenty digits of pi it doesn't."""
    rewritten = pc.not_equal(pa.array(values).cast(bare.type), bare)
    lost = []
    for at in np.flatnonzero(rewritten.to_numpy(zero_copy_only=False)).tolist():
        typed = Decimal(bare[at].as_py())
        digits = "".join(map(str, typed.as_tuple().digits)).rstrip("0") or "0"
        if typed not in (Decimal(f"{values[at]:.{len(digits)}g}"), Decimal(str(values[at]))):
            lost.append(at)
    return lost


def _hundredths(values: Floats) -> Floats:
    """By moving the point: dividing 1.1 by 100 would give 0.011000000000000001."""
    distinct, at = np.unique(values, return_inverse=True)
    return np.array([float(Decimal(repr(value)).scaleb(-2)) for value in distinct.tolist()])[at]


def _objection(texts: Texts, forms: list[NumberForm], values: Floats, name: str) -> str:
    if np.count_nonzero(np.isnan(values)):
        return f"{quoted(texts[int(np.isnan(values).argmax())])} has too many digits for a number"
    signs = {form.sign for form in forms}
    called_phone, called_version, called_code = _called(name)
    open_ended = all(
        form.after.strip() in set(MINUS) and not (form.decimals or form.group) for form in forms
    )
    # Brackets are a minus only beside numbers without them, and where no real minus is used.
    other_brackets = "-" in signs or (signs == {"()"} and not forms[0].unit)
    some_unsigned = signs == {"", "+"} and bool(
        values[texts.having([not form.sign for form in forms])].any()
    )
    checks = {
        "has a zero in front, as a code has": [form.zero_in_front for form in forms],
        "looks like a phone number": [_is_phone(form, called_phone) for form in forms],
        "looks like a version": [called_version and form.decimals > 0 for form in forms],
        "looks like a network address": [_are_addresses(forms, values)] * len(forms),
        "ends in a dash that may not be a minus": [open_ended] * len(forms),
        "ends in a plus that may mean more": [some_unsigned and "+" in f.after for f in forms],
        "is in brackets that may not be a minus": [
            other_brackets and form.sign == "()" for form in forms
        ],
    }
    for reason, flags in checks.items():
        if any(flags):
            return f"{quoted(texts.example(flags))} {reason}"
    return (called_code and _lost_zero(texts, forms, values)) or _numbering(texts, forms, values)


@functools.lru_cache(maxsize=256)
def _called(name: str) -> tuple[bool, ...]:
    """Whether a header says phone, version and code."""
    words, headers = words_of(name), (_PHONE_HEADER, _VERSION_HEADER, _ACCOUNT_HEADER)
    return tuple(bool(header.search(words)) for header in headers)


def _is_phone(form: NumberForm, called_phone: bool) -> bool:
    plain = not (form.decimals or form.unit or form.group == ",")
    return plain and form.whole_digits >= _PHONE_DIGITS and (form.sign == "+" or called_phone)


def _are_addresses(forms: list[NumberForm], values: Floats) -> bool:
    """192.168.100.200 has dots where thousands have them."""
    dotted = all(f.group == "." and 9 < f.whole_digits <= 12 and not f.decimals for f in forms)
    return dotted and all((values // 1000**place % 1000 < 256).all() for place in range(4))


def _lost_zero(texts: Texts, forms: list[NumberForm], values: Floats) -> str:
    """Account 4000.10 is not account 4000.1. A program that writes 17 as 17.0 means no code."""
    if any(f.unit or f.sign or f.group or f.exponent for f in forms):
        return ""
    decimals = np.array([form.decimals for form in forms])[texts.shape_ids]
    ends_in_zero = (decimals > 1) & (np.rint(values * 10.0**decimals) % 10 == 0)
    if not ends_in_zero.any():
        return ""
    return f"{quoted(texts[int(ends_in_zero.argmax())])} looks like a code, and would lose a zero"


def _numbering(texts: Texts, forms: list[NumberForm], values: Floats) -> str:
    """Item 2.10 follows item 2.9, and is not item 2.1."""
    if {form.decimals for form in forms} - {0} != {1, 2} or any(f.unit or f.sign for f in forms):
        return ""
    whole, hundredths = np.divmod(np.rint(values * 100), 100)
    short = texts.having([form.decimals == 1 for form in forms])
    tenths = np.flatnonzero((hundredths == 10) & ~short)
    if len(tenths):
        tenths = tenths[np.isin(whole[tenths], whole[short & np.isin(hundredths, (10, 90))])]
    if not len(tenths):
        return ""
    text = texts[int(tenths[0])]
    return f"{quoted(text)} looks like numbering, and would become {quoted(text[:-1])}"


def _excel_format(forms: list[NumberForm], unit: str) -> str:
    """One that shows the numbers as they were typed, as far as one format can."""
    decimals = {form.decimals for form in forms}
    grouped = any(form.group for form in forms)
    long = any(form.whole_digits > _GENERAL_DIGITS for form in forms)
    if any(form.exponent for form in forms) or max(decimals) > EXACT_DIGITS:
        return ""
    if not (unit or grouped or long or (len(decimals) == 1 and max(decimals))):
        return ""
    code = ("#,##0" if grouped else "0") + ("." + "0" * max(decimals)).rstrip(".")
    if unit == PERCENT:
        return code + PERCENT
    if unit and unit in forms[0].after:
        return f'{code} "{unit}"'
    return f'"{unit}"{code}' if unit else code
