"""Which row each row lies under: by sections and depth, as far as the totals bear that out."""

from collections import Counter

import numpy as np

from ..model.outline import AllRows, Equation, Labels, Role, Tree
from ..model.sheet import Flags
from ..words.totals import Says, says_of, subject_of
from .depths import parents_by_depth
from .derived_words import DIFFERENCE
from .figures import Lines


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
        if of_parts.max() >= 0 and not 0 <= depths[one.total] <= of_parts.max():
            depths[one.total] = of_parts[of_parts >= 0].min()
    left_out = body.is_section & (not body.sections.size)
    parents = parents_by_depth(depths, ~closing & ~left_out)
    if leaves := _mere_neighbours(parents, below, tree):
        closing[leaves] = True
        parents = parents_by_depth(depths, ~closing & ~left_out)
    if body.sections.size and body.is_section.any():
        parents = _with_sections(body, parents, depths)
    _end_at_totals(parents, below, closes, depths)
    _adopt(parents, body, labels, tree, closes)
    return parents


def _mere_neighbours(parents: Lines, below: list[Equation], tree: Tree) -> list[int]:
    """Where parents stand below their children, the row above those is an item like any other."""
    beside = {part: one.total for one in tree.equations for part in one.parts}
    above = ((int(parents[one.parts[0]]), one.total) for one in below)
    return [
        row
        for row, total in above
        if row not in tree.equation_of
        and row in beside
        and beside[row] == beside.get(total)
        and parents[total] != row
    ]


def section_lines(body: AllRows) -> Lines:
    """The rows of the sections that each row stands under by the layout; -1 for its own."""
    rows = body.sheet.row[body.sections]
    over = (body.sections >= 0) & (rows < body.rows[:, None])
    return np.where(over, np.searchsorted(body.rows, rows), -1)


def _with_sections(body: AllRows, by_depth: Lines, depths: Lines) -> Lines:
    """Depth says where a section ends if its rows stand deeper. If not, it may just be centred."""
    is_flat = body.is_section & (np.diff(depths, append=-1) <= 0)
    over = section_lines(body)
    flat = np.where(is_flat[over], over, -1).max(axis=1)
    parents: Lines = np.where(is_flat, over.max(axis=1), np.maximum(flat, by_depth))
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
    sums = [one for one in tree.equation_of.values() if not one.minus]
    if not sums or not labels.columns:
        return
    totals = [one.total for one in sums]
    names = body.sheet.shown(labels.cells[totals])
    uses = Counter(name for _, name in set(zip(labels.cells[totals].tolist(), names, strict=True)))
    is_leaf = np.zeros(len(parents), bool)
    is_leaf[[part for one in sums for part in one.parts if part not in tree.equation_of]] = True
    leaves = _count_under(parents, is_leaf)
    has_details = is_leaf | np.isin(np.arange(len(parents)), parents)  # at or under it
    reach: dict[int, int] = {}
    for one, name in zip(sums, names, strict=True):
        total, parts = one.total, np.array(one.parts)
        reach[total] = sum(reach.get(part, 1) for part in one.parts)
        # The total of all that lies under a heading, or of the whole table, names nothing new.
        is_all = reach[total] >= leaves[parents[total]] or total in closes
        cells = labels.cells[parts]
        are_beside = (parents[parts] == parents[total]).all() and cells.min() >= 0
        is_name = name and says_of(name) != Says.TOTAL and len(np.unique(cells)) == len(cells)
        # "Total Units" over the rows of Units says what they say already.
        is_name = is_name and {name, subject_of(name)}.isdisjoint(
            filter(None, body.sheet.shown(body.ids[parts[0]]))
        )
        is_name = (
            is_name
            and not (parts[0] < total and _names_a_result(name))
            and (uses[name] == 1 or parts[0] > total)
        )
        if is_name and are_beside and not is_all and has_details[parts].any():
            parents[parts], has_details[total] = total, True


def _names_a_result(label: str) -> bool:
    """As "Gross profit" or "Carried forward", which is no name for the rows above it."""
    return bool(DIFFERENCE.search(label) or (says_of(label) and subject_of(label) == label))


def _count_under(parents: Lines, counted: Flags) -> Lines:
    """How many of these rows lie at or under each; and lastly, for -1, how many there are."""
    counts, lines = np.zeros(len(parents) + 1, np.intp), np.flatnonzero(counted)
    counts[-1] = len(lines)
    while len(lines):
        np.add.at(counts, lines, 1)
        lines = parents[lines][parents[lines] >= 0]
    return counts
