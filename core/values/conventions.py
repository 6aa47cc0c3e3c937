"""What can be read two ways, settled by the rest of the table or by the column in other files."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..model.lazy import lazy
from ..model.sheet import Kind, Sheet
from ..settings import Settings
from .columns import Candidates
from .dates import A_CENTURY, DAY_FIRST, MONTH_FIRST
from .number_forms import COMMA, MINUS, PERCENT, POINT
from .numbers import A_LIST, A_PLUS
from .shapes import Conversion, written_in

# A date with dots, or a currency after its amount.
_CONTINENTAL = re.compile(r"^\d\d?\. ?\d\d?\. ?\d\d|\d\s?(?:€|EUR|kr|zł|Kč)$")
_ENDS_IN_MINUS = re.compile(rf"[.,]\d\d ?[{MINUS}]")


@dataclass(frozen=True, eq=False)
class Habits:
    """How one table writes its numbers and dates."""

    sheet: Sheet
    columns: Sequence[Candidates]
    settings: Settings
    before_actions: Callable[[], "Habits"] | None = None

    @lazy
    def witnesses(self) -> Sequence["Habits"]:
        """What a person takes out of a table still shows how the rest is written."""
        return [self.before_actions()] if self.before_actions else []

    @lazy
    def proved(self) -> set[str]:
        return proven(self.columns).union(*(one.proved for one in self.witnesses))

    @lazy
    def shown(self) -> set[str]:
        """Where decimals have a comma the day comes first, unless a date says otherwise."""
        is_implied = COMMA in self.proved and MONTH_FIRST not in self.proved
        return self.proved | {DAY_FIRST} if is_implied else self.proved

    @lazy
    def hints_at_comma(self) -> bool:
        """Whether the table is written as in countries that have a decimal comma."""
        return self.sheet.separator == ";" or any(map(_CONTINENTAL.search, self._shapes()))

    def _shapes(self) -> Iterator[str]:
        """Those of the columns that can be read as something."""
        for one in self.columns:
            yield from one.texts.shapes if one.readings and one.texts else ()
        for witness in self.witnesses:
            yield from witness._shapes()

    def allows(self, reading: Conversion) -> bool:
        """Whether what a reading guesses goes without asking here."""
        guess = reading.guess
        if guess is A_CENTURY:
            return self.settings.date_order != "auto"
        if guess is A_LIST:
            told = self.settings.decimal_mark == COMMA
            return told or COMMA in self.shown or self.hints_at_comma
        if guess is A_PLUS:  # where other amounts end in a minus
            return any(map(_ENDS_IN_MINUS.search, self._shapes()))
        return not guess or bool(guess.usual_in and written_in(self.sheet, guess.usual_in))


def proven(columns: Sequence[Candidates]) -> set[str]:
    """The conventions of the columns that can be read only one way."""
    return {
        reading.convention
        for one in columns
        for reading in one.readings
        if len(one.readings) == 1 and (one.choice or reading.guess is not A_LIST)
        if not reading.objection
    } - {""}


def settle(column: Candidates, habits: Habits, told: set[str] | None = None) -> Conversion | None:
    """The reading to take, or None when it is a toss-up.

    `told` is what holds for this very column in other tables; both ways at once leave it open.
    The table's own proof comes first: a file from abroad changes nothing in it.
    """
    readings = column.readings
    vouched = readings[0].guess is A_LIST and COMMA in (told or ())
    if not (column.choice or vouched or habits.allows(readings[0])):
        return None
    if len(readings) == 1:
        return readings[0]
    if len(backed := _backed(readings, habits.proved)) != 1:
        backed = _backed(readings, told or set()) or _backed(readings, habits.shown)
    if len(backed) == 1:
        return backed[0]
    usual = not backed and _point_is_usual(*readings) and not habits.hints_at_comma
    return readings[0] if column.choice or usual else None


def told_together(members: Sequence[tuple[Candidates, Habits]]) -> set[str]:
    """What holds for the pieces of one column that lie in several tables."""
    own = proven([column for column, _ in members])
    open_ones = [(one, habits) for one, habits in members if len(one.readings) == 2]
    if not open_ones or _backed(open_ones[0][0].readings, own):
        return own
    if backed := {r.convention for one, h in open_ones for r in _backed(one.readings, h.shown)}:
        return backed
    if all(settle(one, habits) for one, habits in open_ones):
        return set()
    return {reading.convention for one, _ in open_ones for reading in one.readings}


def as_codes_if_any(columns: Sequence[Candidates]) -> list[Candidates]:
    """1042 is a code where the same column of another table has 0042."""
    objections = (
        "another table shows zeros in front" if one.padded else one.readings[0].objection
        for one in columns
        if one.padded or (one.readings and not one.choice)
    )
    objection = next(filter(None, objections), "")
    return [as_codes(one, objection) if objection else one for one in columns]


def as_codes(column: Candidates, objection: str) -> Candidates:
    if not column.readings or column.readings[0].kind != Kind.NUMBER:
        return column
    readings = (replace(one, objection=objection) for one in column.readings)
    return replace(column, readings=tuple(readings))


def with_marks_as_blanks(columns: Sequence[Candidates]) -> list[Candidates]:
    """A table with only dashes in a column has no value there, if the others have values."""
    filled = [one for one in columns if one.texts or (one.cells.kinds and not one.marks)]
    values = filled and all(
        one.accepts(one.readings[0]) if one.readings else Kind.TEXT not in one.cells.kinds
        for one in filled
    )
    return [replace(one, among_values=True) if values and one.marks else one for one in columns]


def _backed(readings: Sequence[Conversion], conventions: set[str]) -> list[Conversion]:
    return [reading for reading in readings if reading.convention in conventions]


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
