"""The tree over the rows: hints from words and layout, put to the proof."""

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import Equation, Role, Tree
from ..model.sheet import Flags
from ..words.totals import Says, name_totals, subject_of
from .arithmetic import find_equations
from .depths import parents_by_depth
from .derived import derived_lines, is_average
from .derived_words import DIFFERENCE, OF_WHICH, ONLY_SUMMARY, SHARE, TELLING, rate_columns
from .figures import Figures, Lines
from .leaves import with_zeros
from .odds import BARE, LIKELY, NAMED, STRESSED, SURE, Hints
from .proof import check
from .row_facts import RowFacts
from .row_hints import (
    families,
    parent_bits,
)
from .unmarked import unmarked_groups

_FOOT = 4  # rows


def row_tree(facts: RowFacts) -> Tree:
    roles = np.zeros(len(facts.probes), np.int8)
    if not facts.probes.size or not len(facts.tried):
        roles[[line for line, is_total in facts.decided.items() if is_total]] = Role.TOTAL
        return Tree(roles)
    hints = _hints(facts)
    equations = find_equations(facts.figures, hints)
    if len(alike := _labelled_as_totals(facts, equations)):
        hints.total[alike] = np.maximum(hints.total[alike], BARE)
        equations = find_equations(facts.figures, hints)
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
    named = np.flatnonzero((facts.said[0] > 0) & facts.has_numbers)
    # "All ages" may be a total in the first or last row, but "All Saints" amid a list is none.
    at_an_end = np.isin(named, np.flatnonzero(facts.has_numbers)[[0, -1]] if len(named) else [])
    roles[named[name_totals(facts.body.sheet.shown(facts.said[1][named])) | at_an_end]] = (
        Role.UNPROVEN
    )
    roles[summed] = Role.DETAIL
    roles[is_total] = Role.TOTAL
    roles[_of_which(facts, summed, is_total, own_amounts)] = Role.OF_WHICH
    roles[derived_lines(facts.figures, facts.texts, equations, is_total)] = Role.DERIVED
    roles[_summaries(facts, is_total, summed)] = Role.DERIVED
    roles[_deposits(facts, equations, is_total)] = Role.DERIVED
    for line, total in facts.decided.items():
        roles[line] = Role.TOTAL if total else Role.DETAIL
    return Tree(roles, tuple(equations))


def _hints(facts: RowFacts) -> Hints:
    says, depths = facts.said[0], facts.labels.depths
    proposed = families(facts.parents, facts.has_numbers)
    closed = set(facts.closes.values())  # their amounts are their own, and no sums
    proposed = [one for one in proposed if one.total not in closed]
    # A row that steps back out of a group, and heads none, stands where a total would.
    steps_out = np.diff(depths, prepend=depths[0]) < 0
    steps_out |= np.append(False, steps_out[:-1]) & (depths < 0)
    steps_out[facts.parents[facts.parents >= 0]] = False
    placed = np.maximum(LIKELY * facts.unlabelled, STRESSED * steps_out)
    labelled = depths[depths >= 0]
    if len(labelled) and labelled[0] > labelled.min() and not says[(depths >= 0).argmax()]:
        # A table that starts deep has its parents below their children.
        upwards = parents_by_depth(depths[::-1], np.ones(len(depths), bool))[::-1]
        below = families(np.where(upwards < 0, -1, len(depths) - 1 - upwards), facts.has_numbers)
        proposed = max(proposed, below, key=lambda these: _fitting(facts.figures, these))
    if proposed:
        placed[[one.total for one in proposed]] = parent_bits(facts.figures, proposed)
    elif proposed := unmarked_groups(facts.figures.values, says > 0):
        placed[[one.total for one in proposed]] = SURE

    named = np.choose(says, (-np.inf, NAMED, BARE))
    bits = np.maximum(placed, named) + STRESSED * facts.stressed
    bits[_sure(facts)] = SURE + STRESSED
    total = np.full(len(bits), -np.inf)
    total[facts.tried] = bits[facts.tried]
    total[~facts.has_numbers] = -np.inf
    for line, is_total in facts.decided.items():
        total[line] = SURE + STRESSED if is_total else -np.inf
    difference = np.maximum(
        NAMED * facts.matching(DIFFERENCE.search),
        np.minimum(placed + STRESSED * facts.stressed + 2 * (says > 0), LIKELY) - 1,
    )
    difference = np.where(np.isfinite(total), np.maximum(difference, 0), -np.inf)

    under_figures = (facts.parents >= 0) & facts.has_numbers[facts.parents]
    inner = facts.matching(OF_WHICH.match) | (under_figures & (says[facts.parents] == 0))
    shares = facts.matching(SHARE.search) | facts.matching(ONLY_SUMMARY.fullmatch)
    rates = rate_columns(facts.body.paths)[facts.probed]
    skippable = (inner | shares, shares)
    return Hints(
        total, difference, proposed, frozenset(facts.closes), skippable, _classes(facts), rates
    )


def _labelled_as_totals(facts: RowFacts, equations: list[Equation]) -> Lines:
    """The rows with a label that closes sums elsewhere, if some of them are not sums yet."""
    totals = {one.total for one in equations if not one.minus and one.parts[-1] < one.total}
    words = {facts.texts.get(line, "") for line in totals if not facts.said[0][line]} - {""}
    alike = [
        line for line, text in facts.texts.items() if text in words and facts.has_numbers[line]
    ]
    free = [line for line in alike if line not in facts.decided]
    return np.array([] if totals.issuperset(free) else free, np.intp)


def _fitting(figures: Figures, proposed: list[Equation]) -> int:
    return int(np.count_nonzero(check(figures, proposed).bits)) if proposed else 0


def _sure(facts: RowFacts) -> Flags:
    """Rows that are totals by their words. A firm called Total stands among others, unmarked."""
    says, numbered = facts.said[0], facts.has_numbers
    bare = (says == Says.TOTAL) & numbered
    inside = np.append(False, numbered[:-1]) & np.append(numbered[1:], False)
    inside &= np.diff(facts.labels.depths, prepend=-1) == 0
    sure: Flags = bare & (~inside | facts.unlabelled | (bare.sum() > 1))
    sure |= (says > 0) & facts.stressed & (bare | facts.unlabelled)
    sure[list(facts.closes)] = True
    return sure


def _classes(facts: RowFacts) -> list[Lines]:
    """Rows with the same last label, as where each region has a row for each year."""
    first = int(facts.holds_values.argmax())
    if not first or len(facts.tried) < len(facts.probes):
        return []
    filled = facts.body.sheet.kinds(facts.body.ids[:, :first]) > 0
    last = first - 1 - filled[:, ::-1].argmax(axis=1)
    texts = facts.body.sheet.shown(facts.body.ids[np.arange(len(last)), last])
    known = set(texts) - {""}  # "Total Units" goes with the rows of "Units"
    for line in np.flatnonzero(facts.said[0] == Says.MAYBE).tolist():
        texts[line] = subject if (subject := subject_of(texts[line])) in known else texts[line]
    _, classes, sizes = np.unique(texts, return_inverse=True, return_counts=True)
    classes[sizes[classes] < 3] = -1
    return [classes] if (classes >= 0).any() and len(sizes) > 1 else []


def _with_rows_missed(
    facts: RowFacts, equations: list[Equation], is_total: Flags
) -> list[Equation]:
    """A Total whose formula was not drawn out over new rows is still meant to take them in."""
    taken = {part for one in equations for part in one.parts}
    found = []
    for one in equations:
        missed = [line for line in range(one.parts[-1] + 1, one.total) if facts.has_numbers[line]]
        is_stale = (
            0 < len(missed) < len(one.parts)
            and not one.minus
            and facts.said[0][one.total] == Says.TOTAL
            and taken.isdisjoint(missed)
            and not (is_total | facts.unlabelled | facts.stressed)[missed].any()
            and (facts.labels.depths[missed] == facts.labels.depths[one.parts[-1]]).all()
            and not any(_is_no_part(facts.texts.get(line, "")) for line in missed)
        )
        found.append(one._replace(plus=(*one.plus, *missed), proven=False) if is_stale else one)
    return found


def _is_no_part(label: str) -> bool:
    return bool(TELLING.search(label) or ONLY_SUMMARY.fullmatch(label))


def _of_which(facts: RowFacts, summed: Flags, is_total: Flags, own_amounts: Flags) -> Flags:
    """Rows that no total takes in, under a row that one does, or that say so themselves."""
    parents, loose = facts.parents, facts.has_numbers & ~summed & (facts.said[0] == 0)
    counted = (parents >= 0) & (summed & ~is_total & ~own_amounts)[parents]
    found: Flags = loose & (counted | facts.matching(OF_WHICH.match))
    while (more := ~found & (parents >= 0) & found[parents] & facts.has_numbers).any():
        found |= more
    return found


def _summaries(facts: RowFacts, is_total: Flags, summed: Flags) -> list[int]:
    """Averages and the like at the foot of the table or beside a total."""
    at_foot = np.arange(len(is_total)) >= max(len(is_total) - _FOOT, _FOOT - 1)
    beside = np.append(is_total[1:], False) | np.append(False, is_total[:-1])
    loose = facts.has_numbers & ~summed & ~is_total
    worded = facts.matching(ONLY_SUMMARY.fullmatch)
    details = facts.has_numbers & ~is_total & ~worded
    if details.sum() < 2:
        return []
    marked = np.flatnonzero(loose & at_foot & (facts.stressed | facts.unlabelled | beside))
    averages = [line for line in marked.tolist() if is_average(facts.figures, line, details)]
    # A table of statistics has such rows for its data, and no others to speak of.
    worded &= details.sum() > worded.sum()
    return averages + np.flatnonzero(loose & worded & (at_foot | beside)).tolist()


def _deposits(facts: RowFacts, equations: list[Equation], is_total: Flags) -> list[int]:
    """What comes off an invoice's total, to give the amount that is left to pay."""
    return [
        paid
        for one in equations
        if len(one.parts) == 2 and is_total[one.parts[0]] and not is_total[paid := one.parts[1]]
        if facts.unlabelled[paid] and (one.minus or (facts.figures.values[paid] < 0).any())
    ]
