"""A column's sum in words, so that a person can check it in Excel."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..model.outline import Outline
from ..model.phrases import counted, listed, quoted
from .naming import figure, label_of, name_of
from .tally import Tally

_MOST_NAMED = 3  # columns


def adding_up(
    names: Sequence[str],
    tallies: Mapping[int, Tally],
    source: str = "",
    outline: Outline | None = None,
) -> str:
    """`source` names the totals of several tables; those of one are known from its `outline`."""
    (first, one), *others = tallies.items()
    if others and all(map(_is_plain, tallies.values())):
        shown = others if len(others) < _MOST_NAMED else others[: _MOST_NAMED - 2]
        sums = [f"{quoted(names[first])} adds up to {_total(one)}"]
        sums += [f"{quoted(names[at])} to {_total(own)}" for at, own in shown]
        if rest := len(others) - len(shown):
            return f"{listed(sums)}, as {source or 'the totals'} say. So do {rest:,} more columns."
        return f"{listed(sums)}, as {source or 'the totals'} say."
    if others:  # the last is the likeliest to be the amount, or the total of the others
        first, one = others[-1]
    name, goal = quoted(names[first]), source or _goal(one, outline)
    stated = f"{goal}, {figure(one.goal, one.in_minutes)}"
    if one.charges:
        charges = figure(abs(one.charges), one.in_minutes)
        added = f"less {charges} of tax and other charges"
        stated += f", {added}" if one.charges > 0 else f", before {charges} was taken off"
    if not one.is_exact:
        stated += ", but for rounding"
    if one.subtracts:
        said = f"{name} adds up to {_total(one)}. Added and subtracted as in the source, "
        said += f"that is {stated}."
    else:
        said = f"{name} adds up to {_total(one)}"
        said += f", {goal}." if _is_plain(one) else f": {stated}."
    if others:
        said += f" {counted(len(others), 'more column adds', 'more columns add')} up too."
    return said


def not_adding_up(name: str, one: Tally, outline: Outline) -> str:
    """ "" where every value stands once, and together they give the totals."""
    if one.twice:
        cause = f"the value of {name_of(outline, one.twice[0])} stands in it more than once"
    elif one.missing:
        cause = f"{counted(one.missing, 'value is', 'values are')} left out or changed"
    elif one.changed:
        cause = f"{counted(one.changed, 'value is', 'values are')} not as in the source"
    elif one.loose:
        cause = f"no total takes in {one.loose:,} of its values"
    elif not one.agrees:
        cause = "the source withholds some values" if one.is_withheld else "some may be missing"
    else:
        return ""
    goal = f"{_goal(one, outline)} {'is' if len(one.goals) == 1 else 'come to'}"
    if one.subtracts:
        return f"{quoted(name)} can't be confirmed against {_goal(one, outline)}: {cause}."
    stated = figure(one.goal - one.charges, one.in_minutes) + " before charges" * bool(one.charges)
    goal = goal.replace(" together", "")
    return f"{quoted(name)} adds up to {_total(one)}, and {goal} {stated}: {cause}."


def _is_plain(one: Tally) -> bool:
    return one.is_exact and not (one.subtracts or one.charges)


def _total(one: Tally) -> str:
    return figure(one.total, one.in_minutes)


def _goal(one: Tally, outline: Outline | None) -> str:
    if not outline or not one.goal_cells:
        return "the totals"
    cells = [name_of(outline, cell) for cell in (*one.goal_cells[:2], one.goal_cells[-1])]
    if len(one.goal_cells) > 2:
        return f"the {len(one.goal_cells):,} totals from {cells[0]} to {cells[-1]} together"
    if len(one.goal_cells) == 2:
        return f"the totals in {cells[0]} and {cells[1]} together"
    line = int(np.argwhere(outline.body.ids == one.goal_cells[0])[0, 0])
    label = label_of(outline, line) if one.subtracts and outline.rows.repeats[line] else ""
    return f"{quoted(label) if label else 'the total'} in {cells[0]}"
