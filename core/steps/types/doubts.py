"""The questions that a column's values leave for a person, each with its answers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import numpy as np

from ...actions.read_as import ReadAs
from ...actions.split_values import SplitValues
from ...model.doubt import Answer, Doubt
from ...model.draft import Draft
from ...model.phrases import listed, quoted
from ...model.places import Box, cell_name
from ...model.sheet import DAY, EPOCH, Kind
from ...values.choices import BUDDHIST_YEAR, CHOICES, SWAPPED, TypeChoice
from ...values.columns import Candidates
from ...values.dates import A_CENTURY, DATE_ORDERS, DAY_FIRST, are_buddhist
from ...values.number_forms import DECIMAL_MARKS, PERCENT
from ...values.numbers import A_LIST, A_RISE
from ...values.shapes import Conversion
from ...values.sides import DEBIT_NEGATIVE, SIDES
from ...values.stored import calendar_fields, from_buddhist, swapped_back, units_by_row

_WORDS = {choice: words for words, choice in CHOICES.items()}
_YEAR_2400 = (2400 - EPOCH.year) * 365 * DAY  # roughly; Buddhist years lie beyond it
_AS_TEXT = TypeChoice(Kind.TEXT)


def answer(words: str, draft: Draft, columns: Sequence[int], choice: TypeChoice) -> Answer:
    chosen = tuple(draft.columns[at].identity for at in columns)
    return Answer(words, actions=(ReadAs(chosen, _WORDS[choice]),))


def splitting(words: str, draft: Draft, columns: Sequence[int]) -> Answer:
    action = SplitValues(tuple(draft.columns[at].identity for at in columns))
    return Answer(words, actions=(action,), file_settings={"split_values": True})


def ask(
    draft: Draft, candidates: Sequence[Candidates], unsure: Sequence[int], read: bool = False
) -> list[Doubt]:
    """One doubt for all the columns that pose the same question.

    `read` says that they were given their first reading all the same.
    """
    questions: dict[object, list[int]] = {}
    for at in unsure:
        ways = tuple((one.kind, one.convention, one.guess) for one in candidates[at].readings)
        questions.setdefault(ways, []).append(at)
    return [_doubt(draft, candidates[columns[0]], columns, read) for columns in questions.values()]


def _doubt(draft: Draft, column: Candidates, columns: list[int], read: bool) -> Doubt:
    assert column.texts and column.rows is not None
    first, guess = column.readings[0], column.readings[0].guess
    at = telling_text(column.readings)
    cell = where(draft, columns[0], column.rows[at])[0]
    typed = f"{quoted(column.texts[at])} in {cell}"
    meanings = [meaning(reading, at) for reading in column.readings]
    labels = [f"It is {one}" for one in meanings]
    ways = " or ".join(meanings) + (f", or {guess.otherwise}" if guess else "")
    if first.convention in SIDES:
        typed += " has debit or credit for a sign and" if first.numbers[at] else ""
        labels = [
            f"{'Debits' if one.convention == DEBIT_NEGATIVE else 'Credits'} are negative"
            for one in column.readings
        ]
    names = listed([quoted(draft.names[column]) for column in columns])
    message = f"{typed} may be {ways}, so {names} {'stay' if columns[1:] else 'stays'} as typed."
    if read:
        message = f"{typed} was read as {meanings[0]}, but may be {meanings[1]}: check {names}."
    answers = [
        replace(
            answer(label, draft, columns, TypeChoice(reading.kind, reading.convention)),
            file_settings=_file_settings(reading),
        )
        for reading, label in zip(column.readings, labels, strict=True)
    ]
    if guess and guess is not A_CENTURY and len(answers) == 1:
        answers.append(answer("Keep it as text", draft, columns, _AS_TEXT))
    return Doubt(message, _extent(draft, columns[0]), tuple(answers))


def _file_settings(reading: Conversion) -> dict[str, str]:
    if reading.guess not in (None, A_CENTURY, A_LIST):
        return {}
    if reading.convention in DECIMAL_MARKS:
        return {"decimal_mark": reading.convention}
    return {"date_order": reading.convention or DAY_FIRST} if reading.kind == Kind.DATE else {}


def telling_text(readings: Sequence[Conversion]) -> int:
    """The first of the texts that shows what the question is."""
    first, last = readings[0].numbers, readings[-1].numbers
    if readings[0].guess is A_LIST:
        return int(np.argmax(first % 1 > 0))
    if readings[0].guess is A_RISE:
        return int(np.argmax(first < 0))
    # Best is one that fits both ways. Where they misfit different texts, there may be none.
    return int(np.argmax(readings[0].fits * (1 + (first != last) * (1 + readings[-1].fits))))


def meaning(reading: Conversion, at: int) -> str:
    number = float(reading.numbers[at])
    if reading.kind == Kind.DATE:
        return _day(number)
    return f"{number * 100:g}%" if reading.unit == PERCENT else f"{number:.15g}"


def half_swapped(draft: Draft, at: int, column: Candidates) -> Doubt | None:
    """Excel reads 04/03 by its own order, and leaves 18/03 as text where there is no month 18."""
    cells, readings = column.cells, column.readings
    if column.choice or Kind.DATE not in cells.kinds or len(readings) != 1 or not column.texts:
        return None
    if readings[0].convention not in DATE_ORDERS or not column.accepts(readings[0]):
        return None
    rows = cells.rows_of(Kind.DATE)
    _, month, day = calendar_fields(cells.number[rows])
    if day.max() > 12 or calendar_fields(readings[0].numbers)[2].min() <= 12 or all(day == month):
        return None
    row = rows[np.argmax(day != month)]
    (name, place), other = where(draft, at, row), _day(swapped_back(cells).number[row])
    message = (
        f"In {quoted(draft.names[at])}, dates such as {quoted(column.texts[0])} are text, and "
        "those up to the 12th are stored as dates. Excel may have swapped day and month in these: "
        f"{name} holds {_day(cells.number[row])}, and may mean {other}."
    )
    swap = answer(f"It is {other}", draft, [at], TypeChoice(Kind.DATE, SWAPPED))
    keep = answer("The dates are right", draft, [at], TypeChoice(Kind.DATE))
    return Doubt(message, place, (swap, keep))


def buddhist_years(draft: Draft, at: int, column: Candidates) -> Doubt | None:
    """Of stored dates, which were typed into an Excel that knew no better."""
    cells = column.cells
    if column.choice or Kind.DATE not in cells.kinds:
        return None
    if cells.number.max() < _YEAR_2400:
        return None
    rows = cells.rows_of(Kind.DATE)
    rows = rows[:: len(rows) // 100 + 1]  # most of them must be, so a sample tells
    if not (found := are_buddhist(calendar_fields(cells.number[rows])[0])).any():
        return None
    row = rows[found.argmax()]
    (name, place), other = where(draft, at, row), _day(from_buddhist(cells).number[row])
    message = f"{name} holds {_day(cells.number[row])}, which as a Buddhist year is {other}."
    convert = answer(f"It is {other}", draft, [at], TypeChoice(Kind.DATE, BUDDHIST_YEAR))
    keep = answer("The dates are right", draft, [at], TypeChoice(Kind.DATE))
    return Doubt(message, place, (convert, keep))


def differing_units(draft: Draft, candidates: Sequence[Candidates]) -> Doubt | None:
    """Numbers that look alike once their formats are gone, and must not be added up."""
    found = {at: units_by_row(one.cells) for at, one in enumerate(candidates) if not one.choice}
    columns = [at for at, units in found.items() if units and not _has_units_beside(draft, at)]
    if not columns:
        return None
    places = {unit: where(draft, columns[0], row) for unit, row in found[columns[0]].items()}
    units = listed([f"{unit} ({name})" for unit, (name, _) in places.items()])
    message = (
        f"The numbers in {listed([quoted(draft.names[at]) for at in columns])} are in {units}. "
        "Only the cell format says which is which, and only an Excel file keeps that."
    )
    place = list(places.values())[1][1]
    return Doubt(message, place, (splitting("Give them a column", draft, columns),))


def _has_units_beside(draft: Draft, at: int) -> bool:
    beside = {f"{draft.columns[at].identity} {end}" for end in ("unit", "currency")}
    return any(column.identity in beside for column in draft.columns)


def where(draft: Draft, column: int, row: int) -> tuple[str, Box]:
    """The name and place in the source of the cell in a slot."""
    cell = draft.ids[row, column]
    slot = int(draft.sheet.row[cell]), int(draft.sheet.column[cell])
    return cell_name(*slot), Box(*slot, *slot)


def _day(seconds: float) -> str:
    moment = EPOCH + timedelta(seconds=seconds)
    return f"{moment.day} {moment:%B %Y}"


def _extent(draft: Draft, column: int) -> Box:
    cells = draft.ids[draft.filled[:, column], column]
    rows, columns = draft.sheet.row[cells], draft.sheet.column[cells]
    return Box(int(rows.min()), int(columns.min()), int(rows.max()), int(columns.max()))
