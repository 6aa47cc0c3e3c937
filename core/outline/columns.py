"""The tree over the columns: hints from the header, put to the proof."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from ..model.outline import Equation, Role, Tree
from ..model.sheet import Flags
from ..words.totals import says_of
from .arithmetic import find_equations, has_runs
from .derived import derived_lines
from .derived_words import DIFFERENCE, OF_WHICH, SHARE
from .figures import Figures, Lines, Numbers
from .odds import BARE, LIKELY, NAMED, SURE, Hints
from .periods import period_named

Paths = Sequence[tuple[str, ...]]

_STRIDES = (2, 3, 4)
_NARROW = 60  # columns, among which parts are looked for at regular steps too
_FEW = 5  # among fewer, a total that no label announces has all its parts beside it
_MADE_OF = (("Quarter", "Month", 3), ("Year", "Quarter", 4), ("Year", "Month", 12))
_UNLIKELY = -3.0  # bits


def column_tree(
    figures: Figures, paths: Paths, holds_values: Flags, decided: Mapping[int, bool]
) -> Tree:
    """`figures` has a line for each column that holds values."""
    at = np.flatnonzero(holds_values)
    roles = np.zeros(len(paths), np.int8)
    equations = []
    if len(at) > 1:
        own = [paths[column] for column in at.tolist()]
        known = {
            line: decided[column] for line, column in enumerate(at.tolist()) if column in decided
        }
        found, roles[at] = _among_values(figures, own, known)
        equations = [_placed(one, at) for one in found]
    for column, is_total in decided.items():
        roles[column] = Role.TOTAL if is_total else Role.DETAIL
    return Tree(roles, tuple(equations))


def _among_values(
    figures: Figures, paths: Paths, decided: Mapping[int, bool]
) -> tuple[list[Equation], Lines]:
    paths = _without_common_top(paths)
    names = [path[-1] if path else "" for path in paths]
    said = {label: says_of(label) for path in paths for label in path}
    says = np.array([max(map(said.__getitem__, path), default=0) for path in paths])
    total = np.where(says > 0, np.choose(says, (0, NAMED, BARE)), _bits_of_places(paths, names))
    difference = NAMED * np.array([bool(DIFFERENCE.search(name)) for name in names])
    for line, said_so in decided.items():
        total[line] = SURE if said_so else -np.inf
    shares = np.array([bool(SHARE.search(name)) for name in names])
    inner = np.array([any(map(OF_WHICH.match, path)) for path in paths])
    proposed = [one for one in _longer_periods(names) if np.isfinite(total[one.total])]
    hints = Hints(total, difference, proposed, skippable=(shares | inner,), classes=_classes(paths))
    is_plain = len(paths) < _FEW and not (total > 0).any() and not difference.any()
    equations = [] if is_plain and not has_runs(figures) else find_equations(figures, hints)

    is_total, summed = np.zeros(len(paths), bool), np.zeros(len(paths), bool)
    is_total[[one.total for one in equations]] = True
    summed[[part for one in equations for part in one.parts]] = True
    roles = np.where((says > 0) & ~summed & (says == 0).any(), Role.UNPROVEN, Role.DETAIL)
    roles[[one.total for one in proposed]] = Role.UNPROVEN
    roles[inner & ~summed] = Role.OF_WHICH
    roles[is_total] = Role.TOTAL
    # A tax in a column of its own is a part of each row's amount, and stays.
    derived = derived_lines(figures, dict(enumerate(names)), equations, is_total)
    roles[derived] = Role.DERIVED
    return equations, roles


def _without_common_top(paths: Paths) -> Paths:
    """A label over all the values, such as "Total sales", tells none from another."""
    while all(len(path) > 1 for path in paths) and len({path[0] for path in paths}) == 1:
        paths = [path[1:] for path in paths]
    return paths


def _bits_of_places(paths: Paths, names: Sequence[str]) -> Numbers:
    """March is not the total of January and February, but Q1 among months is likely one."""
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
