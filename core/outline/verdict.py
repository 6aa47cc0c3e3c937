"""Whether the result, as now set, adds up to its source's totals."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from ..model.draft import Draft
from ..model.grid import any_in_rows
from ..model.outline import Equation, Outline, Role
from ..model.phrases import counted, listed, quoted
from ..model.places import cell_name
from ..model.sheet import Flags, Sheet
from .figures import Numbers
from .leaves import broken_down_twice, outermost
from .naming import columns_labelled, disagreement, figure, label_of, rows_labelled
from .proof import check
from .sums import Audit, audits_of, disagreements

_NO_TOTALS = "The source has no totals to check the values against."
_OVER = 0.05  # more than rounding explains
_UNCHECKED = "No total could be checked against the values."


class Balance(StrEnum):
    ADDS_UP = "adds up"
    DISAGREES = "a total disagrees"
    TOTALS_INSIDE = "totals may still be in it"
    CANT_TELL = "can't tell"


@dataclass(frozen=True)
class SumCheck:
    state: Balance
    sentence: str  # may quote the person's cells
    has_totals: bool = True  # false where the source has nothing like a total, as a plain list


def verdict_of(result: Draft) -> SumCheck:
    outline = result.outline
    if not outline:
        return SumCheck(Balance.CANT_TELL, _NO_TOTALS, has_totals=False)
    first, count = disagreements(outline, 1)
    if first:
        more = f" {counted(count - 1, 'more total disagrees', 'more totals disagree')}."
        return SumCheck(Balance.DISAGREES, disagreement(first[0]) + more * (count > 1))
    is_swapped = result.lines is None
    is_long = result.lines is None or not np.diff(result.lines).all()
    if not (
        outline.rows.roles.any() or (is_long and outline.columns.roles.any()) or audits_of(outline)
    ):
        return SumCheck(Balance.CANT_TELL, _NO_TOTALS, has_totals=False)

    in_result = np.zeros(len(result.sheet.kind) + 1, bool)
    in_result[result.ids] = True
    in_result[-1] = False
    present = in_result[outline.body.ids] & outline.holds_values
    # Only what lies down a column of the result is counted twice in a sum.
    rows = any_in_rows(present) & (not is_swapped or len(result.rows) > len(outline.holds_values))
    columns = any_in_rows(present.T) & is_long
    if sentence := _totals_inside(outline, rows, columns):
        return SumCheck(Balance.TOTALS_INSIDE, sentence)
    if not audits_of(outline):
        return SumCheck(Balance.CANT_TELL, _UNCHECKED, bool(outline.rows.repeats.any()))
    return _against_totals(outline, audits_of(outline)[0], in_result)


def _totals_inside(outline: Outline, rows: Flags, columns: Flags) -> str:
    def named(of_rows: Flags, of_columns: Flags) -> list[str]:
        lines, places = np.flatnonzero(of_rows & rows), np.flatnonzero(of_columns & columns)
        return rows_labelled(outline, lines) + columns_labelled(outline, places)

    if found := named(outline.rows.repeats, outline.columns.repeats):
        return f"Totals are still in it, so a sum would count values twice: {listed(found, 2)}."
    kept, twice = [], []
    for tree in (outline.rows, outline.columns):
        flags = np.zeros((2, len(tree.roles)), bool)
        flags[0, [one.total for one in tree.equations]] = True
        flags[1, list(broken_down_twice(tree))] = True
        kept.append((flags[0] & ~tree.repeats) | (tree.roles == Role.UNPROVEN))
        twice.append(flags[1])
    if found := named(*kept):
        return f"Totals may still be in it: {listed(found, 2)}."
    found = rows_labelled(outline, np.flatnonzero(twice[0] & rows.any()))
    found += columns_labelled(outline, np.flatnonzero(twice[1] & columns.any()))
    if found:
        return f"It breaks {found[0]} down in more than one way, so a sum would count values twice."
    return ""


def _against_totals(outline: Outline, audit: Audit, in_result: Flags) -> SumCheck:
    """Sum the cells that are in the result now, and set them against the outermost totals."""
    by_rows = bool(outline.rows.equations)
    tree, across = (outline.rows, outline.columns) if by_rows else (outline.columns, outline.rows)
    tops, figures = outermost(tree), audit.figures
    there = in_result[audit.ids] & ~tree.repeats[:, None] & ~across.repeats
    # The totals of a column of rates or prices are no sums, and prove nothing either way.
    sound = (audit.checks.agrees & (audit.checks.terms > 0)).any(axis=0) & there.any(axis=0)
    totals = [one.total for one in tops]
    values = np.where(there, figures.values, np.nan)
    stated = values[totals] = figures.values[totals]
    judged = ~np.isnan(stated) & sound
    if by_rows and (sentence := _too_much(outline.body.sheet, audit, tops, there)):
        return SumCheck(Balance.TOTALS_INSIDE, sentence)
    if not judged.any():
        return SumCheck(Balance.CANT_TELL, _why_unchecked(outline, audit))

    timed = bool(audit.timed[totals][judged].all())
    now = check(replace(figures, values=values), tops)
    numbers, covered = there & ~np.isnan(figures.values) & sound, np.zeros(there.shape, bool)
    for one, cells in zip(tops, judged, strict=True):
        covered[list(one.parts)] |= cells
    count = np.count_nonzero(numbers & covered)
    subject, ending = (f"{count:,} values", "") if count != 1 else ("one value", "s")
    verb = f"add{ending} up to"
    if any(one.minus for one in tops):
        subject, verb = f"{subject}, added and subtracted as in the source,", f"come{ending} to"
    if (off := judged & ~now.agrees & ~now.blurred & (stated != now.sums)).any():
        got, wanted = figure(now.sums[judged].sum(), timed), figure(stated[judged].sum(), timed)
        cause = "it withholds some" if figures.withheld[:, sound].any() else "some may be missing"
        cause = "some are left out" if (off & check(figures, tops).agrees).any() else cause
        sentence = f"The {subject} {verb} {got}, not to the source's {wanted}: {cause}."
        return SumCheck(Balance.CANT_TELL, sentence)

    goal = f"{counted(judged.sum(), 'total')}, {figure(stated[judged].sum(), timed)} in all"
    goal = _goal(outline, tops, stated, judged) if by_rows else goal
    rounded = ", but for rounding" if (judged & (now.terms > 0) & ~now.exact).any() else ""
    sentence = f"The {subject} {verb} the source's {goal}{rounded}"
    if loose := np.count_nonzero(numbers & ~covered & figures.telling):
        return SumCheck(Balance.CANT_TELL, f"{sentence}, but no total takes in {loose:,} more.")
    return SumCheck(Balance.ADDS_UP, f"{sentence}.")


def _too_much(sheet: Sheet, audit: Audit, tops: list[Equation], there: Flags) -> str:
    """Values that come to more than the one total at their end may have subtotals among them."""
    lines = np.flatnonzero(any_in_rows(there & audit.figures.telling))
    if len(tops) != 1 or tops[0].minus or not len(lines) or lines[0] < tops[0].total < lines[-1]:
        return ""
    total, values = tops[0].total, np.nan_to_num(audit.figures.values) * there
    whole, largest, stated = values.sum(axis=0), values.max(axis=0), audit.figures.values[total]
    amounts = (stated >= largest) & (largest > 0)  # less than a part, it is a rate or an average
    over = amounts & (whole > (1 + _OVER) * stated)
    if not tops[0].expected or 2 * over.sum() <= amounts.sum():
        return ""
    at = int(over.argmax())
    got, wanted = (figure(of[at], audit.timed[total, at]) for of in (whole, stated))
    cell = cell_name(*(int(of[audit.ids[total, at]]) for of in (sheet.row, sheet.column)))
    return f"Totals may still be in it: the values add up to {got}, but {cell} says {wanted}."


def _why_unchecked(outline: Outline, audit: Audit) -> str:
    misses = np.argwhere(audit.checks.misses).tolist()
    if not misses:
        return _UNCHECKED
    one = audit.sum_at(outline.body.sheet, *misses[-1])
    return f"{disagreement(one).removesuffix('.')}, so it may be something other than their sum."


def _goal(outline: Outline, tops: list[Equation], stated: Numbers, judged: Flags) -> str:
    """The totals that were met, in as few figures as the source has for them."""
    shown = judged.copy()
    for one in outermost(outline.columns):
        whole = judged[:, list(one.parts)].all(axis=1) & ~np.isnan(stated[:, one.total])
        if not one.minus:
            shown[np.flatnonzero(whole)[:, None], list(one.parts)] = False
            shown[whole, one.total] = True
    timed = outline.timed[np.nonzero(shown)[1]]
    numbers = list(map(figure, stated[shown].tolist(), timed.tolist()))
    label = label_of(outline, tops[0].total) if len(tops) == 1 and tops[0].minus else ""
    if len(numbers) == 1:
        return f"{quoted(label) if label else 'total'}, {numbers[0]}"
    return f"{quoted(label) if label else 'totals'}: {listed(numbers, 3)}"
