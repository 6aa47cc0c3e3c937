"""What can be read two ways: settled by the rest of the table if possible, else put to a person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from ..model.corrections import Action
from ..model.doubt import Doubt
from ..model.draft import Draft
from ..model.places import Box
from ..model.sheet import EPOCH, Kind, Sheet
from ..model.words import listed, quoted
from .columns import CHOICES, Candidates, TypeChoice
from .dates import DAY_FIRST
from .number_forms import COMMA, PERCENT, POINT
from .shapes import Conversion

# A date with dots, or a currency after its amount.
_CONTINENTAL = re.compile(r"^\d\d?\. ?\d\d?\. ?\d\d|\d\s?(?:€|EUR|kr|zł|Kč)$")


@dataclass(frozen=True)
class TwoWays(Doubt):
    """Neither reading was taken, so there is a button for each."""

    second: Doubt | None = None


def conventions_shown(candidates: Sequence[Candidates]) -> set[str]:
    """The decimal marks and date orders of the columns that can be read only one way."""
    sure = (one.readings[0] for one in candidates if len(one.readings) == 1)
    return {reading.convention for reading in sure if not reading.objection} - {""}


def hints_at_comma(sheet: Sheet, candidates: Sequence[Candidates]) -> bool:
    """Whether the table is written as in countries that have a decimal comma."""
    shapes = (
        shape for one in candidates if one.readings and one.texts for shape in one.texts.shapes
    )
    return sheet.separator == ";" or any(map(_CONTINENTAL.search, shapes))


def settle(
    column: Candidates, shown: set[str], settled_order: bool, comma_hinted: bool
) -> Conversion | None:
    """The reading to take, or None when it is a toss-up."""
    readings = column.readings
    if readings[0].guess and not (column.choice or settled_order):
        return None
    if len(readings) == 1:
        return readings[0]
    if COMMA in shown and readings[0].kind == Kind.DATE:
        shown = shown | {DAY_FIRST}  # where decimals have a comma, the day comes first
    backed = [reading for reading in readings if reading.convention in shown]
    if len(backed) == 1:
        return backed[0]
    usual = not (backed or comma_hinted) and _point_is_usual(*readings)
    return readings[0] if column.choice or usual else None


def _point_is_usual(first: Conversion, second: Conversion) -> bool:
    """Whether the reading with a decimal point is by far the likelier, all else unknown.

    Exactly three decimals after a comma are much rarer than thousands, so 1,234 is 1234; and
    1.234% is not over a thousand percent. But 1.234 is common in both senses.
    """
    if first.convention != POINT:
        return False
    has_thousands = bool((np.abs(first.numbers) > np.abs(second.numbers)).any())
    has_decimals = bool((np.abs(first.numbers) < np.abs(second.numbers)).any())
    return has_thousands != has_decimals and has_decimals == (first.unit == PERCENT)


def ask(draft: Draft, candidates: Sequence[Candidates], unsure: Sequence[int]) -> list[Doubt]:
    """One doubt for all the columns that pose the same question."""
    questions: dict[tuple[TypeChoice, ...], list[int]] = {}
    for at in unsure:
        ways = tuple(TypeChoice(one.kind, one.convention) for one in candidates[at].readings)
        questions.setdefault(ways, []).append(at)
    return [_doubt(draft, candidates[columns[0]], columns) for columns in questions.values()]


def _doubt(draft: Draft, column: Candidates, columns: list[int]) -> Doubt:
    first, last = column.readings[0], column.readings[-1]
    at = int(np.argmax(first.numbers != last.numbers))
    meanings = [_meaning(reading, at) for reading in column.readings]
    names = listed([quoted(draft.names[column]) for column in columns])
    typed = quoted(column.texts[at]) if column.texts else ""
    stay = "stays" if len(columns) == 1 else "stay"
    ways = " or ".join(meanings) + (", or of another century" if first.guess else "")
    message = f"{typed} may be {ways}, so {names} {stay} as typed."
    place = _place(draft, columns[0])
    words = {choice: words for words, choice in CHOICES.items()}
    answers = []
    for reading, meaning in zip(column.readings, meanings, strict=True):
        choice = words[TypeChoice(reading.kind, reading.convention)]
        fixes = (draft.correct_column(Action.SET_TYPE, draft.columns[c], choice) for c in columns)
        answers.append(Doubt(message, place, f"It is {meaning}", tuple(fixes)))
    one, *other = answers
    return TwoWays(message, place, one.other, one.corrections, second=other[0]) if other else one


def _meaning(reading: Conversion, at: int) -> str:
    number = float(reading.numbers[at])
    if reading.kind == Kind.DATE:
        moment = EPOCH + timedelta(seconds=number)
        return f"{moment.day} {moment:%B %Y}"
    return f"{number * 100:g}%" if reading.unit == PERCENT else f"{number:g}"


def _place(draft: Draft, column: int) -> Box:
    cells = draft.ids[draft.filled[:, column], column]
    rows, columns = draft.sheet.row[cells], draft.sheet.column[cells]
    return Box(int(rows.min()), int(columns.min()), int(rows.max()), int(columns.max()))
