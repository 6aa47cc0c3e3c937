"""A number and the mark that a publisher puts on it, or in its place: 5,861*, 2023p, [c]."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.sheet import Ints, Sheet
from .number_forms import is_mark, may_be_number
from .shapes import Span, short_texts

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"
_SIGN = rf"[*＊∗†‡§¶※{_RAISED_LETTERS}]|\[[^\[\]]{{1,20}}\]|\([A-Za-z]{{1,2}}\)"
_RAISED = rf"[{RAISED_DIGITS}]{{1,2}}"
# What may follow anything: a number, a unit or a word.
FOOTNOTE = rf"(?:{_SIGN}|⁽[^⁾]{{1,5}}⁾|{_RAISED}[)⁾])"
# Provisional, revised, estimated and the like. Apart from the first three they need a space,
# as 12b is a house; and m, g, s or t would be units.
_FLAG = r"(?:[pre]{1,2}|(?<= )(?:[bcdfux]|[bdepru]{2}|[EPR]|est\.?|\d[)/]))(?![A-Za-z])"
# 10⁹ and 2³² are powers.
_RAISED_NUMBER = rf"(?:(?<=[\d.,]{{3}})|(?<=[ %,A-Za-zа-я€])){_RAISED}"
TRAILING = rf"(?:{FOOTNOTE}|{_FLAG}|{_RAISED_NUMBER}|[#?+!])"
_QUALIFIER = (
    r"(?:[<>]=?|[≤≥≈~∼＜＞]|(?:ca?|approx|est)\.|(?i:about|around|circa|over|under|up to) )"
)
LEADING = rf"(?:{FOOTNOTE}+|{_QUALIFIER}|[pre] )"
_MARKED = re.compile(
    rf"\s*(?P<before>{LEADING})?\s*(?P<value>.*?\d.*?)"
    rf"\s*(?P<after>{TRAILING}(?:[ ,]*{TRAILING}){{0,4}})?\s*"
)
_IN_PLACE = re.compile(
    rf"\s*(?:(?:{FOOTNOTE} ?){{1,5}}|[xXF×?/]|\?\?+|#[A-Z/0-9]+[!?]?|[-–—.:…]{{1,3}} ?{TRAILING}"
    r"|\(?(?i:n\.?/? ?[acdsp]\.?|nan|nil|none|null|unknown|tb[acd]|k\. ?a\.?|s\.?o\.|missing"
    r"|not (?:available|applicable|known|stated)|no data)\)?)\s*"
)
_LONGEST = 80  # characters
NOWHERE = (0, 0)


class MarkedForm(NamedTuple):
    """Where the pieces of a text lie."""

    value: Span
    before: Span = NOWHERE
    after: Span = NOWHERE


def stands_for_no_value(text: str) -> bool:
    """[c], N/A, x or #DIV/0!: more than the dashes of `is_mark`, and so worth keeping."""
    return len(text) <= _LONGEST and bool(_IN_PLACE.fullmatch(text))


def marked_form(text: str) -> MarkedForm | None:
    """None unless the text is a number, with or without a mark."""
    if may_be_number(text):
        return MarkedForm((0, len(text)))
    found = _MARKED.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or not may_be_number(found["value"]):
        return None
    return MarkedForm(*(max(found.span(name), NOWHERE) for name in MarkedForm._fields))


def split_mark(text: str) -> tuple[str, str]:
    """ "2023p" is ("2023", "p"), "[c]" is ("", "[c]"), and any other text has no mark."""
    if stands_for_no_value(text):
        return "", text.strip()
    form = marked_form(text) or MarkedForm((0, len(text)))
    value, before, after = (text[start:stop] for start, stop in form)
    return value, f"{before.strip()} {after}".strip()


def split_marks(sheet: Sheet, ids: Ints) -> tuple[Sheet, Ints, Ints]:
    """A sheet with the marks apart, and the ids of values and of marks, each shaped as `ids`.

    A number keeps its id and its mark is a new cell; a mark alone moves, with its id. So no cell
    needs a fate. Dashes for "no value" move only where there are other marks as well.
    """
    values, marks = ids.flatten(), np.full(ids.size, -1, np.int32)
    at, texts = short_texts(sheet, values)
    alone = [stands_for_no_value(shape) for shape in texts.shapes]
    forms = [None if no else marked_form(s) for s, no in zip(texts.shapes, alone, strict=True)]
    wanted = [form is not None and form.before + form.after != 2 * NOWHERE for form in forms]
    if any(wanted):
        own = [form for form, want in zip(forms, wanted, strict=True) if form and want]
        bare, before, after = map(texts.only(wanted).cut, zip(*own, strict=True))
        slots = at[texts.having(wanted)]
        sheet = sheet.with_texts(values[slots], bare)
        sheet, marks[slots] = sheet.with_cells(joined(before, after), values[slots])
    if any(wanted) or any(alone):
        moving = [no or is_mark(shape) for shape, no in zip(texts.shapes, alone, strict=True)]
        slots = at[texts.having(moving)]
        marks[slots], values[slots] = values[slots], -1
    return sheet, values.reshape(ids.shape), marks.reshape(ids.shape)


def joined(*pieces: pa.Array) -> pa.Array:
    """Text by text, with a space between two that are not empty."""
    whole, space = pieces[0], pa.scalar(" ", pa.large_string())
    for piece in pieces[1:]:
        whole = pc.binary_join_element_wise(pc.utf8_trim_whitespace(whole), piece, space)
    return pc.utf8_trim_whitespace(whole)
