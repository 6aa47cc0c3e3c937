"""The tree over the rows: hints from words and layout, put to the proof."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..model.grid import any_in_rows
from ..model.outline import Equation, Role, Tree
from ..model.sheet import Flags
from ..words.totals import BALANCE, CARRIED, Says, name_totals
from .arithmetic import find_equations
from .charges import charges
from .coincidences import coincidences
from .derived import derived_lines, is_average
from .derived_words import OF_WHICH, ONLY_SUMMARY, TELLING
from .figures import Lines
from .leaves import with_zeros
from .odds import BARE, LIKELY, NAMED, STRESSED, SURE, Hints
from .row_evidence import row_evidence
from .row_facts import RowFacts
from .running import sums_to_date

_FOOT = 4  # rows
_FEWEST_PARTS = 3
_FEW = 4  # one row in so many, or fewer
_ROWS_TO_DATE, _CELLS_TO_DATE = 200, 12


def row_tree(facts: RowFacts) -> Tree:
    roles = np.zeros(len(facts.probes), np.int8)
    if facts.probes.size:
        roles[_carried_forward(facts) | _sums_to_date(facts)] = Role.DERIVED
    if not facts.probes.size or not len(facts.tried):
        return Tree(_as_decided(roles, facts))
    running, hints = roles > 0, row_evidence(facts)
    equations = find_equations(facts.figures, hints)
    if len(alike := _like_the_totals(facts, equations)):
        hints.total[alike] = np.maximum(hints.total[alike], BARE)
        hints = replace(hints, twins=hints.twins.difference(alike.tolist()))
        equations = find_equations(facts.figures, hints)
    counts = any_in_rows(facts.figures.telling)
    equations = _without_equal_values(equations, hints, counts)
    marked = (hints.total >= STRESSED) | (hints.difference >= NAMED)
    unsure = coincidences(equations, marked, counts, facts.texts, _FEWEST_PARTS)
    if all(len(one.parts) == 1 for one in equations):  # a twin that lacks a label may be an entry
        twins = (one.total for one in equations if one.parts[0] < one.total)
        unsure |= {line for line in twins if facts.unlabelled[line] and hints.total[line] <= LIKELY}
        unsure -= {one.total for one in hints.written}
    by_chance = tuple(one for one in equations if one.total in unsure)
    equations = [one for one in equations if one.total not in unsure]
    is_total = hints.total >= SURE
    is_total[[one.total for one in equations]] = True
    equations = _with_rows_missed(facts, equations, is_total)
    is_zero = ~any_in_rows(facts.figures.telling | facts.figures.withheld) & facts.has_numbers
    equations = with_zeros(equations, is_zero & ~is_total, facts.parents)

    summed = np.zeros(len(roles), bool)
    summed[[part for one in equations for part in one.parts]] = True
    own_amounts = np.zeros(len(roles), bool)  # a parent that is added to its children
    for one in equations:
        parts = np.array(one.parts)
        own_amounts[np.intersect1d(facts.parents[parts], parts)] = True
    roles[[one.total for one in hints.proposed if not own_amounts[one.total]]] = Role.UNPROVEN
    named = np.flatnonzero((facts.said[0] > facts.records) & facts.has_numbers)
    # "All ages" may be a total in the first or last row, but "All Saints" amid a list is none.
    at_an_end = np.isin(named, np.flatnonzero(facts.has_numbers)[[0, -1]] if len(named) else [])
    roles[named[name_totals(facts.body.sheet.shown(facts.said[1][named])) | at_an_end]] = (
        Role.UNPROVEN
    )
    roles[summed] = Role.DETAIL
    roles[list(unsure)] = Role.UNPROVEN
    roles[is_total] = roles[_empty_totals(facts)] = Role.TOTAL
    roles[_of_which(facts, summed, is_total, own_amounts)] = Role.OF_WHICH
    roles[derived_lines(facts.figures, facts.texts, equations, is_total)] = Role.DERIVED
    roles[_summaries(facts, is_total, summed)] = Role.DERIVED
    roles[charges(facts, equations, is_total)] = Role.DERIVED
    roles[[line for line in facts.formulas.summaries if not summed[line]]] = Role.DERIVED
    roles[running & ~is_total] = Role.DERIVED
    return Tree(_as_decided(roles, facts), tuple(equations), by_chance)


def _without_equal_values(equations: list[Equation], hints: Hints, counts: Flags) -> list[Equation]:
    """In a list with no longer sum, a few rows that equal their neighbours have the same price."""
    if any(len(one.parts) > 1 for one in equations) or _FEW * len(equations) > counts.sum():
        return equations
    written = {one.total for one in hints.written}
    return [one for one in equations if hints.total[one.total] >= SURE or one.total in written]


def _empty_totals(facts: RowFacts) -> list[int]:
    """ "Total for X" with nothing beside it closes a group that has no entries."""
    body = facts.body
    filled = (
        np.unique(body.ids[line][body.sheet.kinds(body.ids[line]) > 0]) for line in facts.closes
    )
    return [line for line, cells in zip(facts.closes, filled, strict=True) if len(cells) == 1]


def _as_decided(roles: NDArray[np.int8], facts: RowFacts) -> NDArray[np.int8]:
    for line, total in facts.decided.items():
        roles[line] = Role.TOTAL if total else Role.DETAIL
    return roles


def _like_the_totals(facts: RowFacts, equations: list[Equation]) -> Lines:
    """The rows with the label or the look that closes sums elsewhere, if some are no sums yet."""
    totals = {one.total for one in equations if not one.minus and one.parts[-1] < one.total}
    sure = [one.total for one in equations if one.total in totals and len(one.plus) > 1]
    words = {facts.texts.get(line, "") for line in sure if not facts.said[0][line]} - {""}
    alike = facts.matching(words.__contains__)
    if 2 * facts.stressed[sure].sum() > max(3, (facts.stressed & facts.has_numbers).sum()):
        alike |= facts.stressed
    free = [
        at for at in np.flatnonzero(alike & facts.has_numbers).tolist() if at not in facts.decided
    ]
    return np.array([] if totals.issuperset(free) else free, np.intp)


def _with_rows_missed(
    facts: RowFacts, equations: list[Equation], is_total: Flags
) -> list[Equation]:
    """A total whose formula was not drawn out over new rows is still meant to take them in."""
    free = facts.has_numbers & ~(is_total | facts.unlabelled | facts.stressed)
    free[[part for one in equations for part in one.parts]] = False
    depths, found = facts.labels.depths, []
    for one in equations:
        first, last, is_range = one.parts[0], one.parts[-1], one.total in facts.formulas.ranged
        missed = [line for line in range(last + 1, one.total) if facts.has_numbers[line]]
        above = first
        while is_range and last < one.total and above and free[above - 1]:
            above -= 1
        own = one
        for lines, beside in ((missed, last), (list(range(above, first)), first)):
            is_stale = (
                0 < len(lines) < len(one.parts)
                and not one.minus
                and (is_range or facts.said[0][one.total] == Says.TOTAL)
                and not is_total[beside]
                and free[lines].all()
                and (depths[lines] == depths[beside]).all()
                and not any(_is_no_part(facts.texts.get(line, "")) for line in lines)
            )
            if is_stale:
                own = own._replace(plus=tuple(sorted((*own.plus, *lines))), proven=False)
        found.append(own)
    return found


def _is_no_part(label: str) -> bool:
    return bool(TELLING.search(label) or CARRIED.search(label) or ONLY_SUMMARY.fullmatch(label))


def _of_which(facts: RowFacts, summed: Flags, is_total: Flags, own_amounts: Flags) -> Flags:
    """Rows that no total takes in, under a row that one does, or that say so themselves."""
    parents, loose = facts.parents, facts.has_numbers & ~summed & (facts.said[0] == 0)
    has_amount = any_in_rows(facts.figures.telling | facts.figures.withheld)
    counted = (parents >= 0) & (summed & has_amount & ~is_total & ~own_amounts)[parents]
    found: Flags = loose & (counted | facts.matching(OF_WHICH.match))
    while (more := ~found & (parents >= 0) & found[parents] & facts.has_numbers).any():
        found |= more
    return found


def _summaries(facts: RowFacts, is_total: Flags, summed: Flags) -> list[int]:
    """Averages and the like at the foot of the table or beside a total."""
    at_foot = np.arange(len(is_total)) >= max(len(is_total) - _FOOT, _FOOT - 1)
    beside = np.append(is_total[1:], False) | np.append(False, is_total[:-1])
    loose = facts.has_numbers & ~summed & ~is_total & ~facts.records
    worded = facts.matching(ONLY_SUMMARY.fullmatch)
    details = facts.has_numbers & ~is_total & ~worded
    if details.sum() < 2:
        return []
    marked = np.flatnonzero(loose & at_foot & (facts.stressed | facts.unlabelled | beside))
    averages = [line for line in marked.tolist() if is_average(facts.figures, line, details)]
    # A table of statistics has such rows for its data, and no others to speak of.
    worded &= details.sum() > worded.sum()
    return averages + np.flatnonzero(loose & worded & (at_foot | beside)).tolist()


def _carried_forward(facts: RowFacts) -> Flags:
    """Rows that only repeat the running balance. An opening balance stands nowhere else."""
    found = np.zeros(len(facts.probes), bool)
    if not facts.balances.any() or facts.has_numbers.all():
        return found
    every, column = np.arange(len(found)), np.flatnonzero(facts.balances)[-1:]
    balance = facts.amounts.cells(every, column).numbers[:, 0]
    lines = np.flatnonzero(~np.isnan(balance))
    same = np.diff(balance[lines]) == 0
    repeats = (np.append(same, False) | np.append(False, same)) & ~facts.has_numbers[lines]
    for line in lines[repeats].tolist() if len(lines) else ():
        texts = facts.body.sheet.shown(facts.body.ids[line])
        found[line] = any(BALANCE.search(text) or CARRIED.search(text) for text in texts)
    return found


def _sums_to_date(facts: RowFacts) -> Flags:
    """A row that accumulates another, month by month."""
    columns = np.flatnonzero(facts.holds_values)[:_CELLS_TO_DATE]
    if len(facts.probes) > _ROWS_TO_DATE or len(columns) < 4:
        return np.zeros(len(facts.probes), bool)
    values = facts.amounts.cells(np.arange(len(facts.probes)), columns).numbers
    return sums_to_date(values)
