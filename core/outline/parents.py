"""Which row each row lies under: by sections and depth, as far as the totals bear that out."""

import numpy as np

from ..model.sheet import Flags
from .depths import parents_by_depth
from .figures import Lines
from .proof import Equation
from .total_words import Says, says_of, subject_of
from .tree import AllRows, Labels, Role, Tree


def parents_of(body: AllRows, labels: Labels, tree: Tree, closes: dict[int, int]) -> Lines:
    """`closes` has, for a row such as "Total Fruit", the row that is labelled "Fruit"."""
    if not (labels.shown_by or body.sections.size or tree.equations):
        return np.full(len(body.ids), -1)
    below = [one for one in tree.equations if one.parts[-1] < one.total]
    closing = tree.roles == Role.DERIVED
    closing[[one.total for one in below]] = True
    depths = labels.depths.copy()
    for one in tree.equations:  # accountants indent a total past its items
        of_parts = depths[list(one.parts)]
        if depths[one.total] > of_parts.max() >= 0:
            depths[one.total] = of_parts[of_parts >= 0].min()
    left_out = body.is_section & (not body.sections.size)
    parents = parents_by_depth(depths, ~closing & ~left_out)
    if body.sections.size:
        parents = _with_sections(body, parents, depths)
    _end_at_totals(parents, below, closes, depths)
    _adopt(parents, body, labels, tree, closes)
    return parents


def _with_sections(body: AllRows, by_depth: Lines, depths: Lines) -> Lines:
    """A row lies under its section, or under a less indented row since then."""
    heads = np.flatnonzero(body.is_section)
    if not len(heads):
        return by_depth
    rows = np.where(body.sections >= 0, body.sheet.row[body.sections], -1)
    rows[rows >= body.rows[:, None]] = -1  # a section row's own label
    over = np.where(rows >= 0, np.searchsorted(body.rows, rows), -1).max(axis=1)
    # A section's own indent counts only if its rows are indented further: it may be centred.
    after = np.minimum(heads + 1, len(depths) - 1)
    by_depth = by_depth.copy()
    by_depth[heads[depths[after] <= depths[heads]]] = -1
    parents: Lines = np.maximum(over, by_depth)
    return parents


def _end_at_totals(
    parents: Lines, below: list[Equation], closes: dict[int, int], depths: Lines
) -> None:
    """Without indents, only its total shows where a section ends."""
    first: dict[int, int] = {}  # the first row that each total takes in
    ends = {head: total for total, head in closes.items()}
    for one in below:
        start = first[one.total] = min(first.get(part, part) for part in one.parts)
        head = parents[one.total]
        while head > start:  # it takes in more than that section
            ends[head] = min(ends.get(head, one.total), one.total - 1)
            head = parents[head]
    last = np.full(len(parents), len(parents))
    last[list(ends)] = list(ends.values())
    every = np.arange(len(parents))
    while (past := (parents >= 0) & (every > last[parents]) & (depths <= depths[parents])).any():
        parents[past] = parents[parents[past]]


def _adopt(
    parents: Lines, body: AllRows, labels: Labels, tree: Tree, closes: dict[int, int]
) -> None:
    """A total names its parts where nothing else does, as Europe among its countries."""
    sums = [one for one in tree.equations if not one.minus and one.total not in closes]
    if not sums or not labels.columns:
        return
    names = body.sheet.shown(labels.cells[[one.total for one in sums]])
    taken_in = {part for one in sums for part in one.parts}
    children = np.bincount(
        parents[(parents >= 0) & (tree.roles < Role.DERIVED)], minlength=len(parents)
    )
    details = np.count_nonzero(~tree.repeats & ~body.is_section)
    reach: dict[int, int] = {}
    adopted = np.zeros(len(parents), bool)
    for one, name in zip(sums, names, strict=True):
        parts = np.array(one.parts)
        reach[one.total] = sum(reach.get(part, 1) for part in one.parts)
        head = parents[one.total]
        is_all = (
            one.total not in taken_in and reach[one.total] >= details
            if head < 0
            else children[head] <= len(parts) + 1
        )
        if (
            is_all
            or not _names_a_group(name)
            or not _stand_beside(parts, one.total, parents, labels, adopted)
        ):
            continue
        if (
            len(parts) > 1
            or subject_of(name) != name
            or labels.depths[parts[0]] > labels.depths[one.total]
        ):
            parents[parts], adopted[parts] = one.total, True
            children[head] -= len(parts) * (head >= 0)


def _names_a_group(name: str) -> bool:
    return bool(name) and says_of(name) != Says.TOTAL


def _stand_beside(parts: Lines, total: int, parents: Lines, labels: Labels, adopted: Flags) -> bool:
    """The parts have labels of their own in the total's column, and have the same parent."""
    cells = labels.cells[parts]
    distinct = len(np.unique(cells)) == len(cells) and (cells >= 0).all()
    return bool(distinct and not adopted[parts].any() and (parents[parts] == parents[total]).all())
