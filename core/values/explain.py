"""What the Types step did to each column, and why, in words."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..model.draft import Typed
from ..model.phrases import counted, listed, quoted
from ..model.sheet import Kind
from .choices import BUDDHIST_YEAR, SWAPPED
from .columns import Candidates
from .dates import BUDDHIST, DAY_FIRST, MONTH_FIRST
from .number_forms import COMMA, PERCENT, POINT
from .numbers import A_RISE
from .parts import MIXED
from .shapes import Conversion
from .sides import CREDIT_NEGATIVE, DEBIT_NEGATIVE

NOUNS = {Kind.NUMBER: "number", Kind.DATE: "date", Kind.TIME: "time", Kind.DURATION: "duration"}

_CONVENTIONS = {
    "": "",
    POINT: " with a decimal point (1,234.5)",
    COMMA: " with a decimal comma (1.234,5)",
    DAY_FIRST: " with the day first",
    MONTH_FIRST: " with the month first",
    DEBIT_NEGATIVE: " with debits negative",
    CREDIT_NEGATIVE: " with credits negative",
}
_REDATED = {
    SWAPPED: "day and month of the stored dates were swapped back, as you asked",
    BUDDHIST_YEAR: "the Buddhist years of the stored dates were made Western, as you asked",
}
_NUMBERS_AS_DATES = "the numbers stand for dates, and were read as such"


def _emptied(one: Candidates, reading: Conversion | None) -> int:
    return len(one.marks) if one.marks and (reading or one.only_marks) else 0


def what_was_done(candidates: Sequence[Candidates], taken: Sequence[Conversion | None]) -> str:
    kinds = [
        reading.kind if reading else Kind.DATE
        for one, reading in zip(candidates, taken, strict=True)
        if reading or one.redated
    ]
    read = [
        f"{counted(kinds.count(kind), 'column')} as {noun}s"
        for kind, noun in NOUNS.items()
        if kind in kinds
    ]
    done = [f"read {listed(read)}"] if read else []
    if years := [year for reading in taken if reading for year in reading.short_years]:
        span = " to ".join(map(str, sorted({min(years), max(years)})))
        done.append(f"took years of two digits as {span}")
    if buddhist := sum(bool(reading and reading.guess is BUDDHIST) for reading in taken):
        done.append(f"turned Buddhist years into Western ones in {counted(buddhist, 'column')}")
    if marks := sum(map(_emptied, candidates, taken)):
        done.append(f"read {counted(marks, 'mark')} for “no value” as blank")
    if padded := sum(one.padded for one in candidates):
        done.append(f"kept the zeros in front in {counted(padded, 'column')}")
    return ", ".join(done)


def reasons(
    names: Sequence[str],
    candidates: Sequence[Candidates],
    taken: Sequence[Conversion | None],
    typed: Sequence[Typed],
) -> tuple[str, ...]:
    """Each remark once, with all the columns that it holds for."""
    columns: dict[str, list[str]] = {}
    for name, one, reading, column in zip(names, candidates, taken, typed, strict=True):
        for remark in _remarks(one, reading, column):
            columns.setdefault(remark, []).append(quoted(name))
    return tuple(f"{listed(named)}: {remark}." for remark, named in columns.items())


def _remarks(one: Candidates, reading: Conversion | None, typed: Typed) -> Iterator[str]:
    if one.padded:
        yield "the workbook shows these numbers with zeros in front, so they are kept as text"
    if one.redated:
        yield _REDATED.get(one.choice.convention if one.choice else "", _NUMBERS_AS_DATES)
    if one.choice and one.choice.kind == Kind.TEXT:
        yield "kept as the text that each cell shows, as you asked"
    elif reading:
        yield from _about(one, reading)
    elif one.texts and one.readings:
        yield from _about_misfit(one, one.readings[0])
    elif one.texts and one.choice:
        yield f"no text here can be read as a {NOUNS[one.choice.kind]}, so it stays as typed"
    if one.marks and _emptied(one, reading):
        marks = listed([quoted(mark) for mark in one.marks.shapes])
        yield f"cells with only {marks} stand for no value, and are now empty"
    if typed.type == MIXED:
        yield "of mixed kinds; in Excel, JSON and SQLite each cell stays what it is"


def _about(one: Candidates, reading: Conversion) -> Iterator[str]:
    kind = f"{NOUNS[reading.kind]}{{}}{_CONVENTIONS[reading.convention]}"
    if not one.choice:
        yield f"every value is a {kind.format('')}"
    else:
        yield f"read as {kind.format('s')}, as you asked"
    if len(one.readings) > 1:
        yield "these values can be read two ways, and we took the one that the table suggests"
    if reading.guess:
        yield f"we take it that {reading.guess.assumes}"
    if reading.unit == PERCENT:
        yield "a percentage counts in hundredths, as in Excel: 12% is 0.12"
    elif reading.unit:
        yield f"the sign {reading.unit} goes to the column's name and to the cell format"
    if one.texts and not reading.all_fit:
        misfits = np.flatnonzero(~reading.fits)
        example = quoted(one.texts[int(misfits[0])])
        yield f"what doesn't fit stays as typed: {counted(len(misfits), 'cell')}, such as {example}"


def _about_misfit(one: Candidates, reading: Conversion) -> Iterator[str]:
    if reading.objection:
        yield f"left as typed, because {reading.objection}"
    elif reading.guess is A_RISE:
        yield "left as typed, because a triangle may be a minus or a rise"
    elif one.texts and not reading.all_fit:
        example = quoted(one.texts[int(reading.fits.argmin())])
        yield f"left as typed, because {example} is not a {NOUNS[reading.kind]} like the others"
