"""Rows, columns and figures of the outline in words."""

from decimal import Decimal

import numpy as np

from ..model.outline import Outline
from ..model.phrases import LIST_LENGTH, QUOTE_LENGTH, quoted
from ..model.places import cell_name
from ..model.sheet import Ints, Kind
from ..words.totals import total_labels
from .durations import as_hours
from .figures import Lines
from .sums import Sum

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


def label_of(outline: Outline, line: int) -> str:
    """The text that calls a row a total, or else its last label before the values."""
    sheet, ids = outline.body.sheet, outline.body.ids[line]
    kinds, first = sheet.kinds(ids), int(outline.holds_values.argmax())
    says = total_labels(sheet, ids)
    texts = np.flatnonzero(kinds == Kind.TEXT)
    labels = [*texts[texts < first][::-1], *np.flatnonzero(kinds * ~outline.holds_values)]
    found = [says.argmax()] if says.any() else labels
    return sheet.shown(ids[found[:1]])[0] if found else ""


def name_of(outline: Outline, cell: int) -> str:
    sheet = outline.body.sheet
    return cell_name(int(sheet.row[cell]), int(sheet.column[cell]))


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
