"""Whether the result, as now set, adds up to its source's totals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from ..model.draft import Draft
from ..model.grid import any_in_rows
from ..model.sheet import Flags
from ..model.words import counted, listed, quoted
from ..settings import Settings
from .figures import Numbers
from .naming import columns_labelled, disagreement, figure, label_of, rows_labelled
from .proof import Equation, check
from .sums import Audit, audits_of, disagreements
from .tree import Outline, Role, Tree

_NO_TOTALS = "The source has no totals to check the values against."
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


def verdict_of(result: Draft, settings: Settings) -> SumCheck:
    outline = result.outline
    if not outline:
        return SumCheck(Balance.CANT_TELL, _NO_TOTALS, has_totals=False)
    first, count = disagreements(outline, 1)
    if first:
        more = f" {counted(count - 1, 'more total disagrees', 'more totals disagree')}."
        return SumCheck(Balance.DISAGREES, disagreement(first[0]) + more * (count > 1))
    if not (outline.rows.roles.any() or outline.columns.roles.any() or audits_of(outline)):
        return SumCheck(Balance.CANT_TELL, _NO_TOTALS, has_totals=False)

    in_result = np.zeros(len(result.sheet.kind) + 1, bool)
    in_result[result.ids] = True
    in_result[-1] = False
    present = in_result[outline.body.ids] & outline.holds_values
    # Only what lies down a column of the result is counted twice in a sum.
    rows = any_in_rows(present) & (settings.unpivot or not settings.transpose)
    columns = any_in_rows(present.T) & (settings.unpivot or settings.transpose)
    if sentence := _totals_inside(outline, rows, columns):
        return SumCheck(Balance.TOTALS_INSIDE, sentence)
    trees = [one for one in (outline.rows, outline.columns) if one.equations]
    if not trees:
        return SumCheck(Balance.CANT_TELL, _UNCHECKED, bool(outline.rows.repeats.any()))
    return _against_totals(outline, audits_of(outline)[0], trees[0], in_result)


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
        flags[1, list(_broken_down_twice(tree))] = True
        kept.append((flags[0] & ~tree.repeats) | (tree.roles == Role.UNPROVEN))
        twice.append(flags[1])
    if found := named(*kept):
        return f"Totals may still be in it: {listed(found, 2)}."
    found = rows_labelled(outline, np.flatnonzero(twice[0] & rows.any()))
    found += columns_labelled(outline, np.flatnonzero(twice[1] & columns.any()))
    if found:
        return f"It breaks {found[0]} down in more than one way, so a sum would count values twice."
    return ""


def _broken_down_twice(tree: Tree) -> Iterator[int]:
    """As by sex, and then again by age."""
    ways = Counter(one.total for one in tree.equations)
    seen: dict[int, set[int]] = {}
    for one in tree.equations:
        if ways[one.total] > 1:
            leaves = set(_down_to_details(tree, one).parts)
            if seen.setdefault(one.total, leaves).isdisjoint(leaves):
                yield one.total


def _down_to_details(tree: Tree, top: Equation) -> Equation:
    signed: Counter[int] = Counter()
    waiting, seen = [(top, 1)], {top.total}
    while waiting:
        one, sign = waiting.pop()
        for parts, way in ((one.plus, sign), (one.minus, -sign)):
            for part in parts:
                if part in tree.equation_of and part not in seen:
                    seen.add(part)
                    waiting.append((tree.equation_of[part], way))
                else:
                    signed[part] += way
    plus, minus = ([line for line, way in signed.items() if way * side > 0] for side in (1, -1))
    return Equation(top.total, tuple(plus), tuple(minus))


def _outermost(tree: Tree) -> list[Equation]:
    """The totals that no other takes in. One that takes in a tax gives way to its subtotal."""
    own = [one for one in tree.equation_of.values() if tree.roles[one.total] == Role.TOTAL]
    inner = {part for one in tree.equations for part in one.parts}
    whole = [_down_to_details(tree, one) for one in own if one.total not in inner]
    tops: list[Equation] = []
    while whole:
        one = whole.pop()
        if one.parts and not tree.repeats[list(one.parts)].any():
            tops.append(one)
        else:
            parts = (tree.equation_of.get(part) for part in tree.equation_of[one.total].parts)
            fresh = [part for part in parts if part and part.total in inner]
            inner -= {part.total for part in fresh}
            whole += [_down_to_details(tree, part) for part in fresh]
    return sorted(tops)


def _against_totals(outline: Outline, audit: Audit, tree: Tree, in_result: Flags) -> SumCheck:
    """Sum the cells that are in the result now, and set them against the outermost totals."""
    tops, figures = _outermost(tree), audit.figures
    by_rows = tree is outline.rows
    across = outline.columns if by_rows else outline.rows
    if not tops:
        return SumCheck(Balance.CANT_TELL, _UNCHECKED)
    totals = [one.total for one in tops]
    there = in_result[audit.ids] & ~tree.repeats[:, None] & ~across.repeats
    values = np.where(there, figures.values, np.nan)
    stated = values[totals] = figures.values[totals]
    source, now = check(figures, tops), check(replace(figures, values=values), tops)
    # The totals of a column of rates or prices are no sums, and prove nothing either way.
    sound = (audit.checks.agrees & (audit.checks.terms > 0)).any(axis=0) & there.any(axis=0)
    judged = ~np.isnan(stated) & sound
    if not judged.any():
        return SumCheck(Balance.CANT_TELL, _UNCHECKED)

    numbers = there & ~np.isnan(figures.values) & sound
    covered = np.zeros(numbers.shape, bool)
    for one, cells in zip(tops, judged, strict=True):
        covered[list(one.parts)] |= cells
    count = counted(np.count_nonzero(numbers & covered), "value")
    off = judged & ~now.agrees & (stated != now.sums)
    if off.any():
        got, wanted = figure(now.sums[judged].sum()), figure(stated[judged].sum())
        if (off & source.agrees).any():
            cause = "some are left out"
        else:
            cause = (
                "the source withholds some"
                if figures.withheld[:, sound].any()
                else "some don't fit"
            )
        sentence = f"The {count} add up to {got}, not to the source's {wanted}: {cause}."
        return SumCheck(Balance.CANT_TELL, sentence)

    goal = _goal(outline, tops, across, stated, judged) if by_rows else _sum_of(stated[judged])
    rounded = ", but for rounding" if (judged & now.agrees & ~now.exact).any() else ""
    verb = (
        "add up to"
        if not any(one.minus for one in tops)
        else ("added and subtracted as in the source, give")
    )
    sentence = f"the {count}{',' * (verb != 'add up to')} {verb} {goal}{rounded}"
    if loose := np.count_nonzero(numbers & ~covered & figures.telling):
        return SumCheck(
            Balance.CANT_TELL,
            f"No total takes in {counted(loose, 'value')}; of the others, {sentence}.",
        )
    return SumCheck(Balance.ADDS_UP, f"T{sentence[1:]}.")


def _goal(
    outline: Outline, tops: list[Equation], across: Tree, stated: Numbers, judged: Flags
) -> str:
    """The totals that were met, in as few figures as the source has for them."""
    shown = judged.copy()
    for one in _outermost(across):
        whole = judged[:, list(one.parts)].all(axis=1) & ~np.isnan(stated[:, one.total])
        if not one.minus:
            shown[np.flatnonzero(whole)[:, None], list(one.parts)] = False
            shown[whole, one.total] = True
    numbers = [figure(number) for number in stated[shown].tolist()]
    label = label_of(outline, tops[0].total) if len(tops) == 1 and tops[0].minus else ""
    if len(numbers) == 1:
        return f"the source's {quoted(label) if label else 'total'}, {numbers[0]}"
    return f"the source's {quoted(label) if label else 'totals'}: {listed(numbers, 3)}"


def _sum_of(stated: Numbers) -> str:
    return f"the source's {counted(len(stated), 'total')}, {figure(stated.sum())} in all"
