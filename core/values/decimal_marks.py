"""Whether 1,250 is a thousand and more or one and a quarter, as far as a whole file tells."""

from collections.abc import Sequence

from ..model.sheet import Ints, Kind, Sheet, per_sheet
from ..settings import Settings
from .choices import TypeChoice
from .columns import Candidates, candidates_for
from .conventions import Habits, settle
from .dates import MONTH_FIRST
from .figures import ambiguous_columns, mark_shown
from .number_forms import COMMA, DECIMAL_MARKS, POINT, forms_of

_TEXTS_LOOKED_AT = 2000  # of a table's own sheet, and again of the others


def column_marks(
    sheet: Sheet,
    ids: Ints,
    names: Sequence[str],
    choices: Sequence[TypeChoice | None],
    settings: Settings,
) -> tuple[str, ...]:
    """The decimal mark that Types reads each column by, or the likelier where it reads none."""
    ambiguous = ambiguous_columns(sheet, ids)
    if not ambiguous.any():
        return (POINT,) * len(names)
    shown = [
        mark_shown(sheet, own) if asks else "" for own, asks in zip(ids.T, ambiguous, strict=True)
    ]
    described = zip(ids.T, names, choices, strict=True)
    columns = [candidates_for(sheet, own, name, settings, one) for own, name, one in described]
    habits = Habits(sheet, columns, settings)
    proven = habits.shown & set(DECIMAL_MARKS) or set(filter(None, shown))
    usual = proven.pop() if len(proven) == 1 else COMMA if habits.hints_at_comma else POINT
    marks = []
    for column, own in zip(columns, shown, strict=True):
        reading = settle(column, habits) if column.readings else None
        ranked = (reading and reading.convention, settings.decimal_mark, own, usual)
        marks.append(next(mark for mark in ranked if mark and mark in DECIMAL_MARKS))
    return tuple(marks)


def thousands_assumed(column: Candidates, habits: Habits, told: set[str]) -> bool:
    """Whether a column of values such as 1,250 is read as thousands only because that is usual."""
    if not _could_be_decimals(column) or (told | habits.shown) & set(DECIMAL_MARKS):
        return False
    return not _point_is_shown(habits)


def thousands_together(members: Sequence[tuple[Candidates, Habits]]) -> set[str]:
    """What one column's pieces in several tables show: 950 in one makes 1,250 whole in the next."""
    open_ones = [(one, habits) for one, habits in members if _could_be_decimals(one)]
    if not open_ones or any(habits.hints_at_comma for _, habits in members):
        return set()
    others = sum(bool(one.readings) or Kind.NUMBER in one.cells.kinds for one, _ in members)
    shown = others > len(open_ones) or any(_point_is_shown(habits) for _, habits in open_ones)
    return {POINT} if shown else set()


def _could_be_decimals(column: Candidates) -> bool:
    """Whether every value is written as 1,250 is. Beside 950 or with a $, it has thousands."""
    if column.choice or len(column.readings) != 2 or column.cells.kinds != {Kind.TEXT}:
        return False
    forms = (forms_of(shape).get(POINT) for shape in column.texts.shapes) if column.texts else ()
    return all(form and form.group == "," and not form.unit for form in forms)


def _has_commas(column: Candidates) -> bool:
    first = column.readings[0]
    return first.convention == POINT and "#," in first.number_format and not first.objection


def _point_is_shown(habits: Habits) -> bool:
    """By the table's other columns, or by any text of its file."""
    grouped = (one for one in habits.columns if len(one.readings) == 2)
    return (
        bool(habits.shown & {POINT, MONTH_FIRST})
        or any(_has_commas(one) and not _could_be_decimals(one) for one in grouped)
        or _file_shows_point(habits.sheet)
        or any(map(_point_is_shown, habits.witnesses))
    )


@per_sheet
def _file_shows_point(sheet: Sheet) -> bool:
    others = sheet.file_texts[:: len(sheet.file_texts) // 20 + 1]
    samples = (pool[: _TEXTS_LOOKED_AT // len(others)] for pool in others)
    texts = (
        text for pool in (sheet.texts[:_TEXTS_LOOKED_AT], *samples) for text in pool.to_pylist()
    )
    marks = {mark for text in texts if (mark := _mark_needed(text.strip()))}
    return marks == {POINT}


def _mark_needed(text: str) -> str:
    forms = forms_of(text) if "," in text or "." in text else {}
    if len(forms) == 2:
        return POINT if forms[POINT].group == "," and forms[POINT].unit in ("$", "£", "¥") else ""
    return next(iter(forms), "")
