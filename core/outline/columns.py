"""The tree over the columns: hints from the header, put to the proof."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from ..model.grid import any_in_rows
from ..model.outline import AllRows, Equation, Role, Tree
from ..model.places import column_index
from ..model.sheet import Flags
from ..words.totals import says_of
from .amounts import Amounts
from .arithmetic import find_equations, has_runs
from .coincidences import coincidences
from .derived import derived_lines
from .derived_words import DIFFERENCE, OF_WHICH, SHARE
from .figures import Figures, Lines, Numbers
from .formulas import Formulas, borne_out, read_formulas
from .odds import BARE, LIKELY, NAMED, STRESSED, SURE, Hints
from .periods import period_named
from .proof import check

Paths = Sequence[tuple[str, ...]]

_STRIDES = (2, 3, 4)
_NARROW = 60  # columns, among which parts are looked for at regular steps too
_FEW = 5  # among fewer, a total that no label announces has all its parts beside it
_MADE_OF = (("Quarter", "Month", 3), ("Year", "Quarter", 4), ("Year", "Month", 12))
_MANY_ROWS = 4
_UNLIKELY = -3.0  # bits


def column_tree(
    body: AllRows,
    amounts: Amounts,
    rows: Lines,
    holds_values: Flags,
    to_date: Flags,
    decided: Mapping[int, bool],
) -> Tree:
    """Going by these rows. The columns `to_date` accumulate another."""
    at = np.flatnonzero(holds_values)
    roles = np.zeros(len(body.paths), np.int8)
    tree = Tree(roles[at])
    if len(at) > 1 and len(rows):
        ids = body.ids[np.ix_(rows, at)].T
        places = np.array([column_index(body.keys[column]) for column in at.tolist()])
        formulas = read_formulas(body.sheet, ids, places, range(len(at)), across=True)
        known = {line: decided[one] for line, one in enumerate(at.tolist()) if one in decided}
        paths = _without_common_top([body.paths[column] for column in at.tolist()])
        tree = _among_values(amounts.figures(rows, at).turned(), paths, formulas, known)
    roles[at] = tree.roles
    roles[to_date] = Role.DERIVED
    for column, is_total in decided.items():
        roles[column] = Role.TOTAL if is_total else Role.DETAIL
    placed = (tuple(_placed(one, at) for one in own) for own in (tree.equations, tree.coincidences))
    return Tree(roles, *placed)


def _among_values(
    figures: Figures, paths: Paths, formulas: Formulas, decided: Mapping[int, bool]
) -> Tree:
    names = [path[-1] if path else "" for path in paths]
    said = {label: says_of(label) for path in paths for label in path}
    says = np.array([max(map(said.__getitem__, path), default=0) for path in paths])
    total = np.where(says > 0, np.choose(says, (0, NAMED, BARE)), _bits_of_places(paths))
    difference = NAMED * np.array([bool(DIFFERENCE.search(name)) for name in names])
    written = [one for one in borne_out(figures, formulas) if decided.get(one.total, True)]
    if written:  # among formulas, a typed number that nothing marks is no total
        total[
            [line for line in formulas.typed if not says[line] and not difference[line]]
        ] = -np.inf
    for line, said_so in decided.items():
        total[line] = SURE if said_so else -np.inf
    shares = np.array([bool(SHARE.search(name)) for name in names])
    inner = np.array([any(map(OF_WHICH.match, path)) for path in paths])
    proposed = [one for one in _longer_periods(names) if np.isfinite(total[one.total])]
    is_plain = len(paths) < _FEW and not ((total > 0).any() or difference.any() or written)
    equations = []
    if not is_plain or has_runs(figures.values):
        hints = Hints(
            total, difference, proposed,
            skippable=(shares | inner,), classes=_classes(paths), written=written,
        )  # fmt: skip
        equations = [
            one
            for one in find_equations(figures, hints)
            if one in written or one.total in decided or not _adds_its_peers(one, paths)
        ]
    unsure = _unsure(figures, equations, (total >= STRESSED) | (difference > 0), shares)
    by_chance = tuple(one for one in equations if one.total in unsure)
    equations = [one for one in equations if one.total not in unsure]

    is_total, summed = np.zeros(len(paths), bool), np.zeros(len(paths), bool)
    is_total[[one.total for one in equations]] = True
    summed[[part for one in equations for part in one.parts]] = True
    roles = np.where((says > 0) & ~summed & (says == 0).any(), Role.UNPROVEN, Role.DETAIL)
    roles[[*unsure, *(one.total for one in proposed)]] = Role.UNPROVEN
    roles[inner & ~summed] = Role.OF_WHICH
    roles[is_total] = Role.TOTAL
    roles[derived_lines(figures, dict(enumerate(names)), equations, is_total)] = Role.DERIVED
    roles[[line for line in formulas.summaries if not summed[line]]] = Role.DERIVED
    return Tree(roles.astype(np.int8), tuple(equations), by_chance)


def _unsure(figures: Figures, equations: list[Equation], marked: Flags, shares: Flags) -> set[int]:
    """A sum that holds in many rows is no coincidence, though nothing marks it."""
    if not equations:
        return set()
    checks, marked = check(figures, equations), marked.copy()
    many = np.count_nonzero(checks.bits * (checks.terms > 1), axis=1) >= _MANY_ROWS
    # But in Opening, In, Out and Closing, the first only seems a total while nothing comes in.
    many &= [shares[one.total + 1 : one.parts[0]].all() for one in equations]
    marked[[one.total for one in compress(equations, many)]] = True
    return coincidences(equations, marked, any_in_rows(figures.telling), {}, 3)


def _adds_its_peers(one: Equation, paths: Paths) -> bool:
    """June's profit is not the total of the other months', whatever the numbers say."""
    own, *parts = (paths[line] for line in (one.total, *one.parts))
    for level, label in enumerate(own):
        rest = (*own[:level], *own[level + 1 :])
        if (kind := period_named(label)) and not any(map(says_of, own)):
            alike = (path for path in parts if (*path[:level], *path[level + 1 :]) == rest)
            if sum(period_named("".join(path[level:][:1])) == kind for path in alike) == len(parts):
                return True
    return False


def _without_common_top(paths: Paths) -> Paths:
    """A label over all the values, such as "Total sales", tells none from another."""
    while all(len(path) > 1 for path in paths) and len({path[0] for path in paths}) == 1:
        paths = [path[1:] for path in paths]
    return paths


def _bits_of_places(paths: Paths) -> Numbers:
    """March is not the total of January and February, but Q1 among months is likely one."""
    names = [path[-1] if path else "" for path in paths]
    periods = {name: period_named(name) for name in set(names)}
    usual, count = Counter(map(periods.__getitem__, names)).most_common(1)[0]
    if not usual or count < 2:
        # A column that is named as a group is, or for less than its neighbours, may sum them.
        tops = {path[:-1] for path in paths if len(path) > 1}
        return np.array([LIKELY / 2 * (path in tops or not path) for path in paths])
    peer = (
        _UNLIKELY
        if len({path[:-1] for path in paths if path and periods[path[-1]] == usual}) > 1
        else -np.inf
    )
    return np.array([peer if periods[name] == usual else LIKELY for name in names])


def _longer_periods(names: Sequence[str]) -> list[Equation]:
    """Each quarter with the three months before it, and each year with its four quarters."""
    periods = [period_named(name) for name in names]
    return [
        Equation(at, tuple(range(at - count, at)))
        for at, period in enumerate(periods)
        for whole, part, count in _MADE_OF
        if period == whole and periods[max(0, at - count) : at] == [part] * count
        if periods[0] != whole  # or else it stands before its own
    ]


def _classes(paths: Paths) -> list[Lines]:
    """Columns with the same last label, and those that follow at regular steps."""
    every = np.arange(len(paths))
    found = [every % stride for stride in _STRIDES if 3 * stride <= len(paths) <= _NARROW]
    names = [path[-1] if path else "" for path in paths]
    _, classes, sizes = np.unique(names, return_inverse=True, return_counts=True)
    return [classes, *found] if len(sizes) > 1 and sizes.max() > 2 else found


def _placed(one: Equation, at: Lines) -> Equation:
    plus, minus = (tuple(at[list(parts)].tolist()) for parts in (one.plus, one.minus))
    return one._replace(total=int(at[one.total]), plus=plus, minus=minus)
