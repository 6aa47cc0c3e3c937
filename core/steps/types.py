"""Types: text to numbers and dates, a whole column at a time and only where that is safe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..model.corrections import Action, Corrections
from ..model.draft import Column, Draft, Outcome, Typed
from ..model.sheet import Kind
from ..model.words import counted, listed, quoted
from ..settings import Settings
from ..values.columns import CHOICES, Candidates, candidates_for
from ..values.dates import DAY_FIRST, MONTH_FIRST
from ..values.doubts import ask, conventions_shown, hints_at_comma, settle
from ..values.number_forms import COMMA, PERCENT, POINT, names_unit
from ..values.parts import MIXED
from ..values.shapes import Conversion

TYPE_CHOICES: tuple[str, ...] = tuple(CHOICES)

_KINDS = {Kind.NUMBER: "number", Kind.DATE: "date", Kind.TIME: "time"}
_CONVENTIONS = {
    "": "",
    POINT: " with a decimal point (1,234.5)",
    COMMA: " with a decimal comma (1.234,5)",
    DAY_FIRST: " with the day first",
    MONTH_FIRST: " with the month first",
}


def convert_types(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    candidates = []
    for column, name, ids in zip(draft.columns, draft.names, draft.ids.T.copy(), strict=True):
        asked = column.correction(Action.SET_TYPE, corrections)
        choice = CHOICES.get(asked.text) if asked else None
        candidates.append(candidates_for(draft.sheet, ids, name, settings, choice))

    shown, comma_hinted = conventions_shown(candidates), hints_at_comma(draft.sheet, candidates)
    taken: list[Conversion | None] = [None] * len(candidates)
    unsure = []
    for at, one in enumerate(candidates):
        if one.readings and one.accepts(one.readings[0]):
            taken[at] = settle(one, shown, settings.date_order != "auto", comma_hinted)
            if not taken[at]:
                unsure.append(at)

    typed = tuple(one.typed(reading) for one, reading in zip(candidates, taken, strict=True))
    columns = tuple(map(_with_unit, draft.columns, draft.names, typed))
    return Outcome(
        replace(draft, columns=columns, typed=typed),
        _did(candidates, taken),
        _why(draft.names, candidates, taken, typed),
        tuple(ask(draft, candidates, unsure)),
    )


def _with_unit(column: Column, name: str, typed: Typed) -> Column:
    """A currency sign taken off the values goes to the name, as CSV has no other place for it."""
    if typed.unit in ("", PERCENT) or names_unit(name, typed.unit) or column.name:
        return column
    return replace(column, name=f"{name} ({typed.unit})")


def _emptied(one: Candidates, reading: Conversion | None) -> int:
    return len(one.marks) if one.marks and (reading or one.only_marks) else 0


def _did(candidates: Sequence[Candidates], taken: Sequence[Conversion | None]) -> str:
    kinds = [reading.kind for reading in taken if reading]
    read = [
        f"{counted(kinds.count(kind), 'column')} as {noun}s"
        for kind, noun in _KINDS.items()
        if kind in kinds
    ]
    done = [f"read {listed(read)}"] if read else []
    if marks := sum(map(_emptied, candidates, taken)):
        done.append(f"read {counted(marks, 'mark')} for “no value” as blank")
    if padded := sum(one.padded for one in candidates):
        done.append(f"kept the zeros in front in {counted(padded, 'column')}")
    return ", ".join(done)


def _why(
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
    if one.choice and one.choice.kind == Kind.TEXT:
        yield "kept as text, as you asked"
    elif reading:
        yield from _about(one, reading)
    elif one.texts and one.readings:
        yield from _about_misfit(one, one.readings[0])
    elif one.texts and one.choice:
        yield f"no text here can be read as a {_KINDS[one.choice.kind]}, so it stays as typed"
    if one.marks and _emptied(one, reading):
        marks = listed([quoted(mark) for mark in one.marks.shapes])
        yield f"cells with only {marks} stand for no value, and are now empty"
    if typed.type == MIXED:
        yield "of mixed kinds; in Excel, JSON and SQLite each cell stays what it is"


def _about(one: Candidates, reading: Conversion) -> Iterator[str]:
    kind = f"{_KINDS[reading.kind]}{{}}{_CONVENTIONS[reading.convention]}"
    if not one.choice:
        yield f"every value is a {kind.format('')}"
    else:
        yield f"read as {kind.format('s')}, as you asked"
    if len(one.readings) > 1:
        yield "these values can be read two ways, and we took the one that the table suggests"
    if reading.guess:
        yield f"we take it that {reading.guess}"
    if reading.unit == PERCENT:
        yield "a percentage counts in hundredths, as in Excel: 12% is 0.12"
    elif reading.unit:
        yield f"the sign {reading.unit} goes to the column's name and to the cell format"
    if one.texts and (misfits := np.flatnonzero(~reading.fits)).size:
        example = quoted(one.texts[int(misfits[0])])
        yield f"what doesn't fit stays as typed: {counted(len(misfits), 'cell')}, such as {example}"


def _about_misfit(one: Candidates, reading: Conversion) -> Iterator[str]:
    if reading.objection:
        yield f"left as typed, because {reading.objection}"
    elif one.texts and not reading.fits.all():
        example = quoted(one.texts[int(reading.fits.argmin())])
        yield f"left as typed, because {example} is not a {_KINDS[reading.kind]} like the others"
