"""Rows, columns and figures of the outline in words."""

from decimal import Decimal

import numpy as np

from ..model.doubt import Doubt
from ..model.outline import Outline
from ..model.phrases import LIST_LENGTH, QUOTE_LENGTH, counted, quoted
from ..model.places import Box
from ..model.sheet import Ints, Kind
from ..words.totals import total_labels
from .durations import as_hours
from .figures import Lines
from .sums import Sum, disagreements

_MOST_DOUBTS = 3
_DIGITS = 14  # more would show the noise in a sum of floats


def figure(number: float, in_minutes: bool = False) -> str:
    if in_minutes:
        return as_hours(number)
    return f"{Decimal(f'{round(number, 6) + 0:.{_DIGITS}g}').normalize():,f}"


def disagreement(one: Sum) -> str:
    verb = "come to" if one.subtracted else "add up to"
    reach = " to ".join(dict.fromkeys((one.parts[0], one.parts[-1])))
    written = f" ({one.formula})" if 0 < len(one.formula) <= QUOTE_LENGTH else ""
    return (
        f"The total in {one.cell}{written} is {figure(one.stated, one.in_minutes)}, "
        f"but its parts ({reach}) {verb} {figure(one.computed, one.in_minutes)}."
    )


def sum_doubts(outline: Outline | None) -> list[Doubt]:
    """About the totals that disagree with their parts."""
    first, count = disagreements(outline, _MOST_DOUBTS) if outline else ([], 0)
    messages = [disagreement(one) for one in first]
    if more := count - len(first):
        messages[-1] += f" {counted(more, 'more total disagrees', 'more totals disagree')}."
    return [Doubt(text, Box.parse(one.cell)) for text, one in zip(messages, first, strict=True)]


def label_of(outline: Outline, line: int) -> str:
    """The text that calls a row a total, or else its own label, or else its first text."""
    sheet, ids = outline.body.sheet, outline.body.ids[line]
    is_text = sheet.kinds(ids) == Kind.TEXT
    is_label = ~outline.holds_values & (sheet.kinds(ids) > 0)
    telling = 4 * total_labels(sheet, ids) + 2 * (ids == outline.labels.cells[line]) + is_label
    telling = np.where(
        is_label | (is_text & (telling >= 4)), 2 * telling, is_text & ~is_label.any()
    )
    return sheet.shown(ids[[telling.argmax()]])[0] if telling.any() else ""


def rows_labelled(outline: Outline, lines: Lines | Ints) -> list[str]:
    """As "row 4 “North Total”"; but only as many as a list shows have their label."""
    named = [f"row {row + 1}" for row in outline.body.rows[lines].tolist()]
    for at, line in enumerate(lines[: LIST_LENGTH + 1].tolist()):
        if label := label_of(outline, line):
            named[at] += f" {quoted(label)}"
    return named


def columns_labelled(outline: Outline, places: Lines) -> list[str]:
    keys, paths = outline.body.keys, outline.body.paths
    return [f"column {quoted(' '.join(paths[at])) if paths[at] else keys[at]}" for at in places]
