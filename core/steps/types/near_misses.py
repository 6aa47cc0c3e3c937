"""A column that a cell or two keep from being numbers or dates.

Reports are full of words among numbers that are meant so: totals, labels across a row, a
publisher's signs. Those are no doubt; Numbers out of text is the way to read such columns.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.corrections import Decision
from ...model.doubt import Answer, Doubt
from ...model.draft import Draft
from ...model.phrases import counted, listed, quoted
from ...model.sheet import Kind
from ...values.choices import TypeChoice
from ...values.columns import Candidates
from ...values.conventions import Habits, settle
from ...values.date_forms import form_of
from ...values.explain import NOUNS
from ...values.marks import stands_for_no_value
from ...values.measures import measures_in
from ...values.number_forms import may_be_number
from ...values.quantities import quantity_form
from ...values.shapes import Conversion
from ...words.currencies import CURRENCY
from ...words.totals import CHARGE, name_totals
from .doubts import answer, meaning, splitting, telling_text, where

_FEWEST_FITTING = 3
_FEW = 3  # a sign for "no value" in more cells than this is a habit of the file
_ERROR = re.compile(r"#[A-Z/0-9]+[!?]?|#{3,}|Err:\d+")
_WORD = re.compile(r"\D*[^\W\d]\D*|\?+")
_MISTYPED = re.compile(
    r"-?(?!\d+(?:,\d\d?){2,}$)[\d.,Ool]+"
)  # 1O5 or 1.2.5, but not the list 1,2,3
_WHOLE_WORD = re.compile(r"[^\W\d](?:[^\W\d]| ){3,}")
_STILL_SO = re.compile(r"\b(?:incumbent|present|current|ongoing|to date)\b", re.IGNORECASE)


class NearMiss(NamedTuple):
    column: int
    rows: NDArray[np.intp]  # of the cells in the way
    readings: Sequence[Conversion]  # of the other texts; none where those are stored values


def near_misses(draft: Draft, habits: Habits) -> list[Doubt]:
    """One doubt for the columns that are in want of the same answer."""
    alike: dict[object, list[NearMiss]] = {}
    for at, column in enumerate(habits.columns):
        if miss := _near_miss(draft, at, column, habits):
            alike.setdefault(tuple(one.kind for one in miss.readings), []).append(miss)
    return [_doubt(draft, habits.columns[misses[0].column], misses) for misses in alike.values()]


def _near_miss(draft: Draft, at: int, column: Candidates, habits: Habits) -> NearMiss | None:
    cells = column.cells
    if column.choice or column.padded or Kind.TEXT not in cells.kinds:
        return None
    if column.readings and column.readings[0].all_fit:
        return None
    if column.readings:
        kind, rows = column.readings[0].kind, column.misfits
    elif cells.kinds == {Kind.TEXT, Kind.NUMBER}:
        texts = cells.rows_of(Kind.TEXT)
        kind, rows = Kind.NUMBER, texts if column.rows is None else column.rows
    else:
        return None
    if not len(rows):
        return None
    fitting = np.count_nonzero(cells.kind) - len(rows) - len(column.marks or ())
    sparse = 2 * fitting < len(cells.kind) and fitting < 3 * _FEWEST_FITTING
    if fitting < _FEWEST_FITTING or sparse or len(rows) > max(fitting // 10, 1 + (fitting > 5)):
        return None
    if kind == Kind.NUMBER and _labels_rows(draft, at, column):
        return None
    if not _are_in_the_way(draft, at, rows, kind, stored=len(cells.kinds) > 1):
        return None
    if not column.readings:  # then only Numbers out of text has something to offer
        can_split = measures_in(draft.sheet, draft.ids[:, at], draft.names[at], labels=at == 0)
        return NearMiss(at, rows, ()) if can_split else None
    settled = settle(column, habits)
    return NearMiss(at, rows, [settled] if settled else column.readings)


def _labels_rows(draft: Draft, at: int, column: Candidates) -> bool:
    """Whole numbers in the first of several columns are ranks, years or codes."""
    if len(draft.columns) == 1 or any(one.sources for one in draft.columns[:at]):
        return False
    return not (column.readings and column.readings[0].number_format)


def _are_in_the_way(
    draft: Draft, at: int, rows: NDArray[np.intp], kind: Kind, stored: bool
) -> bool:
    ids = draft.ids[rows, at]
    texts = set(draft.sheet.shown(ids))
    if all(map(_ERROR.fullmatch, texts)):
        return not stored or len(rows) == 1 or 10 * len(rows) < len(draft.rows)
    across = (draft.ids[rows] == ids[:, None]).sum(axis=1) > 1
    if across.all() or (len(rows) > _FEW and all(map(stands_for_no_value, texts))):
        return False
    # Stored values stay what they are in Excel, so it takes a lone, whole word to be worth asking.
    if stored and (len(rows) > 1 or not all(map(_WHOLE_WORD.fullmatch, texts))):
        return False
    if kind == Kind.NUMBER:
        last = min(texts) if rows.tolist() == [len(draft.rows) - 1] else ""
        if may_be_number(last) and re.search(CURRENCY, last):  # as a closing balance has
            return True
        odd = all(
            _WORD.fullmatch(text) or _MISTYPED.fullmatch(text) or _is_phrase(text) for text in texts
        )
        return odd and not (name_totals(texts) | [bool(CHARGE.search(one)) for one in texts]).all()
    at_an_end = set(rows.tolist()) <= {0, len(draft.rows) - 1}
    return all(
        (
            (_WORD.fullmatch(text) or (at_an_end and text[0].isalpha()))
            and not _STILL_SO.search(text)
        )
        or (kind == Kind.DATE and form_of(text))  # a day that no calendar has
        for text in texts
    )


def _is_phrase(text: str) -> bool:
    """As "see note 3" is, and "about 3" is not."""
    return bool(_WHOLE_WORD.match(text)) and not quantity_form(text)


def _doubt(draft: Draft, column: Candidates, misses: list[NearMiss]) -> Doubt:
    at, rows, readings = misses[0]
    columns = [miss.column for miss in misses]
    kind = readings[0].kind if readings else Kind.NUMBER
    (name, place), noun = where(draft, at, rows[0]), NOUNS[kind]
    (text,) = draft.sheet.shown(draft.ids[rows[:1], at])
    more = sum(len(miss.rows) for miss in misses) - 1
    cells = f"{quoted(text)} in {name}" + (f" and {counted(more, 'more cell')}" if more else "")
    names = listed([quoted(draft.names[one]) for one in columns])
    message = f"{cells} {'keep' if more else 'keeps'} {names} from being read as {noun}s."
    rest = f"Read the rest as {noun}s"
    if not readings:
        return Doubt(message, place, (splitting(rest, draft, columns),))
    answers = []
    for reading in readings:
        words, choice = rest, TypeChoice(kind)
        if readings[1:] and column.texts:
            example = telling_text([reading, *(one for one in readings if one is not reading)])
            words = f"Read the rest: {column.texts[example]} is {meaning(reading, example)}"
            choice = TypeChoice(kind, reading.convention)
        answers.append(answer(words, draft, columns, choice))
    # As a balance does, above or below the bookings.
    if (
        not more
        and rows[0] in (0, len(draft.rows) - 1)
        and draft.rows[rows[0]] == place.top
        and draft.lines is not None
    ):
        fix = draft.correct_row(Decision.LEAVE_OUT_ROW, place.top)
        answers.append(Answer(f"Leave out row {place.top + 1}", (fix,)))
    return Doubt(message, place, tuple(answers))
