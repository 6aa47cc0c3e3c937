"""The evidence that each row is a total, from its formulas, words, looks and place."""

import numpy as np

from ..model.outline import Equation
from ..model.sheet import Flags
from ..words.totals import Says, subject_of
from .depths import parents_by_depth
from .derived_words import DIFFERENCE, OF_WHICH, ONLY_SUMMARY, SHARE, rate_columns
from .figures import Figures, Lines
from .formulas import borne_out
from .odds import BARE, LIKELY, NAMED, STRESSED, SURE, Hints
from .proof import check
from .row_facts import RowFacts
from .row_hints import (
    families,
    parent_bits,
)
from .unmarked import unmarked_groups


def row_evidence(facts: RowFacts) -> Hints:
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
        # Rows without a label among a parent's parts may be subtotals, and are tried first.
        between = np.cumsum((depths < 0) & facts.has_numbers & facts.unlabelled)
        proposed = [
            one
            for one in proposed
            if one.total < one.parts[0] or between[one.parts[0]] == between[one.total - 1]
        ]
    elif proposed := unmarked_groups(facts.figures.values, says > 0):
        placed[[one.total for one in proposed]] = SURE
    elif proposed := facts.long_runs:
        placed[[one.total for one in proposed]] = LIKELY

    named = np.choose(says, (-np.inf, NAMED, BARE))
    results = facts.matching(DIFFERENCE.search)
    named[results & facts.unlabelled & ~facts.records] = BARE  # "Net", set off under a bill's items
    bits = np.maximum(placed, named) + STRESSED * facts.stressed
    bits[_sure(facts)] = SURE + STRESSED
    total = np.full(len(bits), -np.inf)
    total[facts.tried] = bits[facts.tried]
    total[~facts.has_numbers] = -np.inf
    if written := _written(facts):
        # Where the totals are formulas, a typed number that nothing marks is none.
        typed = np.array(facts.formulas.typed, np.intp)
        total[typed[(says[typed] == 0) & (bits[typed] < SURE)]] = -np.inf
    total[facts.formulas.summaries] = -np.inf
    for line, is_total in facts.decided.items():
        total[line] = SURE + STRESSED if is_total else -np.inf
    difference = np.maximum(
        NAMED * results,
        np.minimum(placed + STRESSED * facts.stressed + 2 * (says > 0), LIKELY) - 1,
    )
    difference = np.where(np.isfinite(total), np.maximum(difference, 0), -np.inf)

    under_figures = (facts.parents >= 0) & facts.has_numbers[facts.parents]
    inner = facts.matching(OF_WHICH.match) | (under_figures & (says[facts.parents] == 0))
    shares = facts.matching(SHARE.search) | facts.matching(ONLY_SUMMARY.fullmatch)
    rates = rate_columns(facts.body.paths)[facts.probed]
    skippable = (inner | shares, shares)
    closing = frozenset(facts.closes)
    # Shading alone, or "loss" in a record's remarks, doesn't make it the total of its twin.
    weak = (facts.stressed & (bits <= STRESSED) & (difference < LIKELY)) | facts.records
    twins = frozenset(np.flatnonzero(weak & (total < BARE)).tolist())
    return Hints(
        total, difference, proposed, closing, skippable, _classes(facts), written, twins, rates
    )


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


def _written(facts: RowFacts) -> list[Equation]:
    equations = borne_out(facts.figures, facts.formulas)
    equations += [one for one in facts.formulas.copies if facts.said[0][one.total]]
    totals = {one.total for one in equations}
    meant = (_as_meant(facts, one, totals) for one in equations)
    return [one for one in meant if facts.decided.get(one.total, True)]


def _as_meant(facts: RowFacts, one: Equation, totals: set[int]) -> Equation:
    """A row "Other" that is a typed total less the rest is one more part of that total."""
    says = facts.said[0]
    if len(one.plus) != 1 or not one.minus or one.plus[0] in totals or not says[one.plus[0]]:
        return one
    is_result = says[one.total] or facts.stressed[one.total]
    if is_result or DIFFERENCE.search(facts.texts.get(one.total, "")):
        return one
    return Equation(one.plus[0], tuple(sorted((one.total, *one.minus))), expected=True)
